package shared

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim/move"
)

// MaxEntities is the size of the pool of slots. Slot 0 is the world.
const MaxEntities = 8192

// Limits on a prop: its Size, and its Scale along each axis.
const (
	MaxPropSize = 4096
	MinScale    = 1.0 / 64
	MaxScale    = 64
)

// Handle names one entity for ever: a slot, and which of its tenants is meant.
// The zero Handle names nobody.
type Handle struct {
	Slot       uint16
	Generation uint32
}

// Kind is how an entity appears to clients.
type Kind uint8

// The kinds.
const (
	// KindHidden is never sent.
	KindHidden Kind = iota
	// KindCharacter is drawn with character model number Model.
	KindCharacter
	// KindBrush is drawn with the map's sub-model number Model.
	KindBrush
	// KindProp is drawn as the catalogue's prop number Model, which may be none.
	KindProp
	// KindOrnament is drawn as the map's ornament number Model. A sprite began to play
	// at its Trajectory's Start, and a beam reaches as far as that one's Velocity.
	KindOrnament
)

// Flags is the byte of switches that a character carries each tick.
type Flags uint8

// The flags.
const (
	InAir Flags = 1 << iota
	Mounted
	Cast
	Lumos
	Dead
	Crouched
	// Bodiless marks a player who only watches, and whom nobody else is told of.
	Bodiless
	// Lifted marks one whom a spell holds in the air.
	Lifted
)

// Effects change how an entity is drawn.
type Effects uint16

// The effects.
const (
	// EffectSpin turns and bobs a pick-up.
	EffectSpin Effects = 1 << iota
	EffectFlame
	EffectSmokeTrail
	EffectBloodTrail
	// EffectGlow gives off light of the entity's colour.
	EffectGlow
	// EffectAlternate shows a brush's second set of textures.
	EffectAlternate
	EffectAdditive
	// EffectInvisible leaves an entity undrawn, though it may be solid or heard.
	EffectInvisible
	// EffectHover floats a prop where a rider would sit.
	EffectHover
)

// State is what clients may know of an entity at the end of a tick.
type State struct {
	Handle Handle
	Kind   Kind
	Model  uint16
	// Origin and Angles (pitch, yaw, roll) are in the world. A character's
	// origin is between its feet, and its angles are in Anim instead.
	Origin, Angles mgl32.Vec3
	// Ground is the slot of the brush entity that this one rides, or 0.
	Ground uint16
	// Warps counts teleports and respawns. Nothing is interpolated across one.
	Warps uint8
	// Solid entities block characters: a character by its Body, a
	// brush by its model, and a prop by Size.
	Solid bool
	// Size is the half width and the height of a solid prop, in whole units.
	Size [2]uint16
	// Scale stretches a prop's model along its own axes. Zero counts as 1.
	Scale mgl32.Vec3

	Colour color.RGBA // alpha is ignored
	// Fade runs from 0, opaque, to 255, unseen.
	Fade    uint8
	Effects Effects
	// Loop is a sound that the entity keeps making.
	Loop defs.SoundID

	// Trajectory is a brush entity's path; Origin and Angles lie on it.
	Trajectory move.Trajectory
	// Missile is for a projectile, which has a Trajectory too.
	Missile Missile
	// Contents, if not 0, is the liquid that fills a brush which is not solid.
	Contents bsp.Contents

	// The rest is for characters. Anim.Pitch is the aim pitch.
	Flags Flags
	// MountID counts while it is Mounted, and SpellID while it has Cast set.
	MountID defs.MountID
	SpellID defs.SpellID
	Weapon  defs.WeaponID
	Body    defs.Body
	// Team is 0 for none.
	Team uint8
	// HasGait is false where clients must work Anim out from positions.
	HasGait bool
	Anim    anim.State
	// Level is the level of detail at which a client drew it. No snapshot carries it.
	Level uint8
}

// DoorKeys is a set of door keys.
type DoorKeys uint8

// The keys.
const (
	SilverKey DoorKeys = 1 << iota
	GoldKey
)

// Status is what a player alone knows of their character: enough to predict it
// and to fill in the HUD.
type Status struct {
	Move move.State
	// Gravity scales the profile's.
	Gravity float32
	// Pad is the nearest jump pad or teleporter, if any is near.
	Pad Pad
	// Mount and UseHeld are the Character's.
	Mount   Mount
	UseHeld bool
	// Turns counts the times that the game has set the view, last to ViewYaw.
	Turns   uint8
	ViewYaw float32

	Health, Armour int16
	Arms
	DoorKeys DoorKeys
	// PowerUps holds the whole seconds that are left of each, by its ID.
	PowerUps [defs.MaxPowerUps + 1]uint8
	// Follows is the slot of the player whom a spectator watches, or 0.
	Follows uint16
}

// Input is what a player asks for in one tick.
type Input struct {
	move.Command
	// Weapon is the one to change to, or 0 to keep the present one.
	Weapon defs.WeaponID
	// Spell is the one to cast, or 0.
	Spell defs.SpellID
}
