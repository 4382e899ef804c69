package sim

import (
	"footfall/assets/defs"
	"footfall/net/sim/shared"
)

// Mode is the rules of a game. The World tells it what happened and asks it what
// is allowed, always from inside the World's own methods.
type Mode interface {
	// Includes reports whether one of the map's entities belongs in this game,
	// by whichever of its keys the Mode reads.
	Includes(keys *KeySet) bool
	// Join follows AddPlayer, and gives the player a place with Respawn.
	Join(player *Entity)
	// Leave comes just before a player is removed.
	Leave(player *Entity)
	// Tick runs in each Step, after the delayed calls and before anything moves.
	Tick()
	// Stepped follows each tick of each character, living or dead.
	Stepped(character *Entity, step *shared.Outcome)
	// Attack may change an attack that is about to be made.
	Attack(attacker *Entity, a defs.Attack) defs.Attack
	// Damage returns how much of a blow reaches a victim's health, and how much
	// its armour takes. It is not asked about Fatal damage.
	Damage(victim *Entity, d Damage) (amount, absorbed int)
	// Death precedes the victim's own Die.
	Death(victim *Entity, d Damage)
}

// Mode returns the rules in force.
func (w *World) Mode() Mode { return w.mode }

// SetMode changes the rules of a world that is in play.
func (w *World) SetMode(m Mode) { w.mode = m }
