// Package builtin holds the map, character, props, textures and sounds that
// are embedded in the program. "make assets" generates all of them.
package builtin

// Prop names a built-in model that is not a character.
type Prop uint8

// The props. They travel by number, so new ones go last.
const (
	PropNone Prop = iota
	PropRifle
	PropShotgun
	PropGrenadeLauncher
	PropRocketLauncher
	PropGrenade
	PropRocket
	PropSpike
	PropGib
	PropHealthSmall
	PropHealth
	PropHealthMega
	PropArmour
	PropBullets
	PropShells
	PropRockets
	PropKey
	PropPowerUp
	PropBarrel
	PropTorch
	PropBrazier
	PropLamp
	// PropHands holds any weapon in view, from the same origin.
	PropHands
)

// Sound names a built-in sound.
type Sound uint8

// The sounds. They travel by number, so new ones go last.
const (
	SoundNone Sound = iota
	SoundStep1
	SoundStep2
	SoundStep3
	SoundStep4
	SoundJump
	SoundLand
	SoundSplash
	SoundRifle
	SoundShotgun
	SoundGrenade
	SoundRocket
	SoundEmpty
	SoundMelee
	SoundBounce
	SoundExplosion
	SoundImpact
	SoundHit
	SoundPain
	SoundDeath
	SoundGib
	SoundAlert
	SoundDoorStart
	SoundDoorStop
	SoundLocked
	SoundButton
	SoundLiftStart
	SoundLiftStop
	SoundTeleport
	SoundJumpPad
	SoundBreak
	SoundHealth
	SoundArmour
	SoundAmmo
	SoundKey
	SoundPowerUp
	SoundRespawn
	SoundSecret
	SoundMessage
	SoundMenu
	SoundLoopMotor
	SoundLoopFire
	SoundLoopWater
	SoundLoopWind
	SoundLoopHum
	SoundLoopDrip
)
