package game

import (
	"math"
	"slices"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// mourning is how long a dead player must wait before asking to respawn.
const mourning = time.Second

// player is what the rules know of a player or a bot.
type player struct {
	frags, deaths int
	armour        int
	keys          shared.DoorKeys
	// powerUps holds the time at which each ends, by its name.
	powerUps map[string]time.Duration
	// faint and glowing are set while power-ups change the player's look.
	faint, glowing bool

	// breath is the last time at which their head was out of liquid.
	breath time.Duration
	diedAt time.Duration
	// released is set once a dead player has let go of every key that respawns.
	released bool
	// ready is set for one who wants the warm-up to end.
	ready bool
	// follows is whom a spectator watches, if anybody, and held the buttons of their last tick.
	follows *sim.Entity
	held    move.Buttons
}

// Respawn gives a player a fresh body, where and as the mode has it.
func (g *Game) Respawn(e *sim.Entity) {
	if e.IsPlayer() {
		g.dropFlag(e)
		g.players[e].follows = nil
		g.mode().respawn(e)
		for _, tell := range g.watchers {
			(*tell)(e)
		}
	}
}

// OnRespawn tells of each body after a player's first, once it is placed and armed, until stop is called.
func (g *Game) OnRespawn(tell func(player *sim.Entity)) (stop func()) {
	g.watchers = append(g.watchers, &tell)
	return func() {
		g.watchers = slices.DeleteFunc(slices.Clone(g.watchers), func(p *func(*sim.Entity)) bool { return p == &tell })
	}
}

// place respawns a player at the first of some points that is free.
func (g *Game) place(e *sim.Entity, points []viewpoint) {
	e.Respawn(g.chooseSpawn(e, points))
	*e.Arms() = startingArms(g.Catalogue())
	p := g.players[e]
	p.armour, p.breath = 0, g.Time()
	delete(g.burns, e)
}

func (g *Game) stepPlayer(e *sim.Entity) {
	p := g.players[e]
	if e.Bodiless() {
		g.stepSpectator(e)
		return
	}
	if e.Dead() {
		asking, waited := e.Input().Buttons&(move.Fire|move.Jump|move.Use) != 0, g.Time()-p.diedAt
		p.released = p.released || !asking
		if waited >= mourning && (asking && p.released || e.IsBot()) || waited >= g.mode().longestDeath() {
			g.Respawn(e)
			e.Arms().Reload = uint8(time.Second / 2 / move.Tick) // the key that asked is still down
		}
		return
	}
	p.showPowers(e)
	if g.Time()%time.Second != 0 {
		return
	}
	if e.Health() > sim.FullHealth {
		e.SetHealth(e.Health() - 1)
	}
	for id, ammo := range g.Catalogue().Ammo.All() {
		raise(&e.Arms().Ammo[id], 1, ammo.Spare)
	}
}

// Status returns what a player knows of their own character. It is zero for anything else.
func (g *Game) Status(e *sim.Entity) shared.Status {
	s, p := e.Status(), g.players[e]
	if p == nil {
		return s
	}
	s.Armour, s.DoorKeys = int16(p.armour), p.keys
	if p.follows.Alive() {
		s.Follows = p.follows.Handle().Slot
	}
	for name, until := range p.powerUps {
		s.PowerUps[g.Catalogue().PowerUps.Find(name)] = uint8(min(max(until-g.Time()+time.Second-1, 0)/time.Second, math.MaxUint8))
	}
	return s
}
