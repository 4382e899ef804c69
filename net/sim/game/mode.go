package game

import (
	"maps"
	"time"

	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// mode is a sim.Mode that also decides how players come back.
type mode interface {
	sim.Mode
	// respawn gives a player a body and something to fight with.
	respawn(e *sim.Entity)
	// longestDeath is the time after which the dead come back unasked.
	longestDeath() time.Duration
}

func (g *Game) mode() mode {
	switch g.rules.Mode() {
	case shared.CaptureTheFlag:
		return captureTheFlag{teamDeathmatch{deathmatch{g}}}
	case shared.TeamDeathmatch:
		return teamDeathmatch{deathmatch{g}}
	case shared.Deathmatch:
		return deathmatch{g}
	}
	return coop{g}
}

// presence says in which games an entity is left out.
type presence struct {
	notSkill               [3]bool
	notDeathmatch, notCoop bool
	// These tell the kinds of deathmatch apart.
	notFree, notTeams, notFlags bool
}

func (p *presence) keys(k *sim.KeySet) {
	k.Flag(&p.notSkill[0], "not_easy", 256, "Left out of co-op at skill 0.")
	k.Flag(&p.notSkill[1], "not_normal", 512, "Left out of co-op at skill 1.")
	k.Flag(&p.notSkill[2], "not_hard", 1024, "Left out of co-op at skill 2.")
	k.Flag(&p.notDeathmatch, "not_deathmatch", 2048, "Left out of deathmatch, with teams or without.")
	k.Flag(&p.notCoop, "not_coop", 4096, "Left out of co-op.")
	for _, key := range [...]struct {
		to         *bool
		name, help string
	}{
		{&p.notFree, "not_ffa", "1 leaves it out of a deathmatch without teams."},
		{&p.notTeams, "not_tdm", "1 leaves it out of team deathmatch."},
		{&p.notFlags, "not_ctf", "1 leaves it out of capture the flag."},
	} {
		var value int
		k.Integer(&value, key.name, 0, key.help)
		*key.to = value != 0
	}
}

func presenceOf(k *sim.KeySet) (p presence) {
	p.keys(k)
	return p
}

// CommonKeys returns the keys and flags that every class has.
func CommonKeys() []sim.Key { return sim.CommonKeys(new(presence).keys) }

// Join implements sim.Mode.
func (g *Game) Join(e *sim.Entity) {
	g.players[e] = &player{}
	g.mode().respawn(e)
}

// Leave implements sim.Mode.
func (g *Game) Leave(e *sim.Entity) {
	g.dropFlag(e)
	delete(g.players, e)
}

// Tick implements sim.Mode.
func (g *Game) Tick() {
	if now := g.Time(); now%time.Second == 0 {
		maps.DeleteFunc(g.burns, func(_ *sim.Entity, until time.Duration) bool { return until <= now })
	}
	g.steerCrowd()
}

// Stepped implements sim.Mode.
func (g *Game) Stepped(e *sim.Entity, step *shared.Outcome) {
	if e.IsPlayer() {
		g.endure(e, step)
		g.stepPlayer(e)
		return
	}
	if arms := e.Arms(); step.Fired {
		arms.Ammo[g.Catalogue().Weapons.At(arms.Weapon).Ammo] = 1 // only players run out
	}
	if step.Landed > 0 || step.Liquid != 0 {
		g.endure(e, step)
	}
}

// Attack implements sim.Mode.
func (g *Game) Attack(attacker *sim.Entity, a defs.Attack) defs.Attack {
	a.Damage *= PowersOf(attacker).Damage
	return a
}

// mitigate is sim.Mode's Damage, given whether players spare each other.
func (g *Game) mitigate(victim *sim.Entity, d sim.Damage, truce bool) (amount, absorbed int) {
	const armourShare = 0.6
	p := g.players[victim]
	switch {
	case PowersOf(victim).Invulnerable:
		return 0, 0
	case d.Attacker == victim:
		d.Amount = (d.Amount + 1) / 2
	case truce && p != nil && wasPlayer(d.Attacker), g.Spares(d.Attacker, victim):
		return 0, 0
	}
	if p != nil && !d.Direct {
		absorbed = min(p.armour, int(armourShare*float64(d.Amount)))
		p.armour -= absorbed
	}
	return d.Amount - absorbed, absorbed
}

// wasPlayer is true even of one who has left while their rocket flew.
func wasPlayer(e *sim.Entity) bool { return e != nil && e.Class() == "player" }
