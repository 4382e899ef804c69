package shared

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/defs"
)

// Notice says where a text is shown.
type Notice uint8

// The kinds of notice.
const (
	// NoticeLine goes to the console and the corner of the screen.
	NoticeLine Notice = iota
	NoticeCentre
	NoticeKill
	NoticeChat
	// NoticeFault is a NoticeLine about something broken, which stands out and stays longer.
	NoticeFault
	// NoticeTeamChat is a NoticeChat that only a team or the spectators get.
	NoticeTeamChat
)

// Event is something brief to see or hear. It may be lost on the way.
type Event struct {
	Kind EventKind
	// Source is the slot of whoever caused it.
	Source uint16
	// Only, if not 0, is the slot of the one player who gets it.
	Only   uint16
	At, To mgl32.Vec3
	Sound  defs.SoundID
	Weapon defs.WeaponID
	Part   anim.Part
	// Amount is damage dealt or taken, or the radius of a blast.
	Amount uint16
	Spell  defs.SpellID
	// Fatal marks a hit that killed.
	Fatal bool
}

// EventKind says what happened.
type EventKind uint8

// The kinds of event. Any of them may carry a Sound, which is heard from At.
const (
	// EventSound, with an Amount, is the file of the speaker at that place among the map's Entities.
	EventSound EventKind = iota
	// EventShot is Source firing Weapon from At towards To.
	EventShot
	// EventImpact is a hit on a wall at At. To is one unit out from the wall.
	EventImpact
	// EventBlood is a hit on a body at At.
	EventBlood
	EventExplosion
	EventTeleport
	// EventDebris is something breaking within the box from At to To.
	EventDebris
	// EventHit tells a shooter that they dealt Amount to Part.
	EventHit
	// EventHurt tells a player that they took Amount from the direction of At.
	EventHurt
	// EventPickUp tells a player that they took an item.
	EventPickUp
	// EventSpell is Source casting Spell from At towards To.
	EventSpell
	// EventSparks is EventBlood for a body of metal.
	EventSparks
	// EventRicochet is a hit on armour at At. To is one unit out from it.
	EventRicochet
	// EventWarning is Source's eye at At as it winds up. Amount is the radius of a coming shock at To.
	EventWarning
	// EventShock is a wave along the floor from At, out to Amount.
	EventShock
)
