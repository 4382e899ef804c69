package builtin

// Prop is the name of a model in the catalogue that is not a character. A game
// folder may declare others than these.
type Prop string

// File returns the name in FS of a built-in prop, such as "models/props/rifle.glb".
// It is empty for PropNone.
func (p Prop) File() string { return file("models/props/", string(p), ".glb") }

// The built-in props. PropHands holds any weapon in view, from the same origin.
const (
	PropNone            Prop = ""
	PropRifle           Prop = "rifle"
	PropShotgun         Prop = "shotgun"
	PropGrenadeLauncher Prop = "grenade_launcher"
	PropRocketLauncher  Prop = "rocket_launcher"
	PropGrenade         Prop = "grenade"
	PropRocket          Prop = "rocket"
	PropSpike           Prop = "spike"
	PropGib             Prop = "gib"
	PropHealthSmall     Prop = "health_small"
	PropHealth          Prop = "health"
	PropHealthMega      Prop = "health_mega"
	PropArmour          Prop = "armour"
	PropBullets         Prop = "bullets"
	PropShells          Prop = "shells"
	PropRockets         Prop = "rockets"
	PropKey             Prop = "key"
	PropPowerUp         Prop = "power_up"
	PropBarrel          Prop = "barrel"
	PropTorch           Prop = "torch"
	PropBrazier         Prop = "brazier"
	PropLamp            Prop = "lamp"
	PropHands           Prop = "hands"
	PropFlag            Prop = "flag"
	// While the left hand casts a spell, these two stand in for PropHands.
	PropHandRight   Prop = "hand_right"
	PropHandCasting Prop = "hand_casting"
)

// Sound is the name of a sound in the catalogue. A game folder may declare others than these.
type Sound string

// File returns the name in FS of a built-in sound, such as "sounds/jump.wav". It
// is empty for SoundNone.
func (s Sound) File() string { return file("sounds/", string(s), ".wav") }

// The built-in sounds.
const (
	SoundNone      Sound = ""
	SoundStep1     Sound = "step1"
	SoundStep2     Sound = "step2"
	SoundStep3     Sound = "step3"
	SoundStep4     Sound = "step4"
	SoundJump      Sound = "jump"
	SoundLand      Sound = "land"
	SoundSplash    Sound = "splash"
	SoundRifle     Sound = "rifle"
	SoundShotgun   Sound = "shotgun"
	SoundGrenade   Sound = "grenade"
	SoundRocket    Sound = "rocket"
	SoundEmpty     Sound = "empty"
	SoundMelee     Sound = "melee"
	SoundBounce    Sound = "bounce"
	SoundExplosion Sound = "explosion"
	SoundImpact    Sound = "impact"
	SoundHit       Sound = "hit"
	SoundHeadShot  Sound = "head_shot"
	SoundKill      Sound = "kill"
	SoundStrike    Sound = "strike"
	SoundRoll      Sound = "roll"
	SoundPain      Sound = "pain"
	SoundDeath     Sound = "death"
	SoundGib       Sound = "gib"
	SoundAlert     Sound = "alert"
	SoundDoorStart Sound = "door_start"
	SoundDoorStop  Sound = "door_stop"
	SoundLocked    Sound = "locked"
	SoundButton    Sound = "button"
	SoundLiftStart Sound = "lift_start"
	SoundLiftStop  Sound = "lift_stop"
	SoundTeleport  Sound = "teleport"
	SoundJumpPad   Sound = "jump_pad"
	SoundBreak     Sound = "break"
	SoundHealth    Sound = "health"
	SoundArmour    Sound = "armour"
	SoundAmmo      Sound = "ammo"
	SoundKey       Sound = "key"
	SoundPowerUp   Sound = "power_up"
	SoundRespawn   Sound = "respawn"
	SoundSecret    Sound = "secret"
	SoundMessage   Sound = "message"
	SoundMenu      Sound = "menu"
	SoundRicochet  Sound = "ricochet"
	SoundBlocked   Sound = "blocked"
	SoundWeakSpot  Sound = "weak_spot"
	SoundScrap     Sound = "scrap"
	SoundLoopMotor Sound = "loop_motor"
	SoundLoopFire  Sound = "loop_fire"
	SoundLoopWater Sound = "loop_water"
	SoundLoopWind  Sound = "loop_wind"
	SoundLoopHum   Sound = "loop_hum"
	SoundLoopDrip  Sound = "loop_drip"
)

func file(folder, name, extension string) string {
	if name == "" {
		return ""
	}
	return folder + name + extension
}
