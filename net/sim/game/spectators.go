package game

import (
	"slices"

	"footfall/net/sim"
	"footfall/net/sim/move"
)

// Spectate takes a player out of their team and their body, until Respawn.
func (g *Game) Spectate(e *sim.Entity) {
	if !e.IsPlayer() || e.Bodiless() {
		return
	}
	g.dropFlag(e)
	p, arms := g.players[e], *e.Arms()
	p.ready, p.powerUps, p.held = false, nil, e.Input().Buttons
	p.showPowers(e)
	e.Disembody()
	e.Arms().Weapons, e.Arms().Ammo, e.Arms().Spells.Known = arms.Weapons, arms.Ammo, arms.Spells.Known // for co-op, whose maps do not offer them again
	if g.rules.Teams {
		e.SetTeam(0)
	}
}

// stepSpectator follows the next player at a press of fire, and flies free at one of jump.
func (g *Game) stepSpectator(e *sim.Entity) {
	p, buttons := g.players[e], e.Input().Buttons
	pressed := buttons &^ p.held
	p.held = buttons
	switch {
	case pressed&move.Jump != 0:
		p.follows = nil
	case pressed&move.Fire != 0, p.follows != nil && (!p.follows.Alive() || p.follows.Bodiless()):
		p.follows = g.nextToFollow(p.follows)
	}
	// From there the spectator is sent all that the player sees and hears.
	if p.follows != nil {
		e.SetOrigin(p.follows.Origin())
	}
}

func (g *Game) nextToFollow(after *sim.Entity) *sim.Entity {
	players := g.Players()
	from := slices.Index(players, after) + 1
	for i := range players {
		if next := players[(from+i)%len(players)]; !next.Bodiless() {
			return next
		}
	}
	return nil
}
