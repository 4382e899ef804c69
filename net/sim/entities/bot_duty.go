package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/shared"
)

// Lengths here are in map units.
const (
	// A guard collects items until it is guardLeash from its flag, and then stands within guardPost for guardTime.
	guardLeash, guardPost = 900, 160
	guardTime             = 2500 * time.Millisecond
	// A carrier who waits for its own flag does the same, within carrierLeash.
	carrierLeash = 320
	// escortGap is how near an escort keeps to the carrier.
	escortGap = 220
	// huntRange is how near an attacker must be to its own flag to turn aside for it.
	huntRange = 1000
	// A bot turns aside for an item within detourRange, for at most detourTime.
	detourRange = 320
	detourTime  = 2500 * time.Millisecond
	// equipTime is the longest that it goes looking for items.
	equipTime = 14 * time.Second
	// After dutyPatience without getting anywhere, it roams for dutyRest and tries again from elsewhere.
	dutyPatience, dutyRest = 3 * time.Second, 4 * time.Second
)

// post is what a bot keeps in mind in capture the flag.
type post struct {
	// restUntil ends a time off duty, and guardUntil a guard's stay at its flag.
	restUntil, guardUntil time.Duration
	// detour is an item on the way, until detourUntil.
	detour      *sim.Entity
	detourUntil time.Duration
	// stay measures the time that it has got nowhere, though it tried to.
	stay spell
	// It collects items until equipUntil, which is set as deaths grows or as hurt becomes true.
	equipUntil time.Duration
	deaths     int
	hurt       bool
	// lookedAt is when it last looked for a detour.
	lookedAt time.Duration
}

// order is a place to go to, and how near is near enough.
type order struct {
	to     mgl32.Vec3
	within float32
}

// duty returns the heading for what the mode asks of the bot, or false to leave it
// to chase enemies and collect items.
func (b *bot) duty(e *sim.Entity) (nav.Heading, bool) {
	p, now := &b.post, e.World().Time()
	o, ok := p.orders(e)
	if !ok || now < p.restUntil || p.equips(e) {
		return nav.Heading{}, false
	}
	if item := p.turnAside(e); item != nil {
		o = order{to: item.Origin()}
	}
	gap := o.to.Sub(e.Origin())
	if gap.Len() < o.within {
		p.stay = spell{}
		return nav.Heading{}, true
	}
	h := steer(e, &b.pilot, o.to)
	if h.Progress != nav.Planning {
		p.stay.extend(e)
	}
	_, onLift := sim.As[*plat](e.Ground())
	switch {
	case h.Progress == nav.Lost && p.detour != nil:
		p.detourUntil = now
	case h.Progress == nav.Lost && gap.Len() > 96, p.stay.length > dutyPatience && !onLift, p.stay.length > 3*dutyPatience:
		p.restUntil, p.stay = now+dutyRest, spell{}
		b.pilot.Reset()
	case h.Progress == nav.Arrived || h.Progress == nav.Lost:
		// What has not been touched yet is a step further on, or overhead.
		h.Along, h.Jump = gap.Vec2().Vec3(0).Mul(1/max(gap.Vec2().Len(), 8)), gap[2] > 16 && !e.Character().Move.JumpHeld
	}
	return h, true
}

// equips reports whether a bot leaves the flags be to collect what it needs: for a while
// after it starts, and again when it is badly hurt. That also varies its way across the map.
func (p *post) equips(e *sim.Entity) bool {
	g := game.Of(e.World())
	now, own, theirs := g.Time(), g.Flag(e.Team()), g.Flag(shared.Rival(e.Team()))
	hurt := e.Health() < sim.FullHealth/2
	if _, deaths := g.Score(e); deaths != p.deaths || hurt && !p.hurt {
		p.deaths, p.equipUntil = deaths, now+time.Duration(g.Rand().Float32()*float32(equipTime))
	}
	p.hurt = hurt
	return now < p.equipUntil && own.AtHome() && theirs.AtHome() && theirs.Home.Sub(e.Origin()).Len() > huntRange
}

// orders decides between attacking, defending, escorting, and bringing a flag home.
func (p *post) orders(e *sim.Entity) (order, bool) {
	g := game.Of(e.World())
	own, theirs := g.Flag(e.Team()), g.Flag(shared.Rival(e.Team()))
	if own == nil || theirs == nil {
		return order{}, false
	}
	guards, alone := roleOf(e)
	near := own.Place().Sub(e.Origin()).Len() < huntRange
	switch {
	case theirs.Carrier == e && own.AtHome():
		return order{to: own.Home}, true
	case theirs.Carrier == e && !alone && (!own.Dropped || !near):
		return p.guard(e, own, carrierLeash)
	case !own.AtHome() && (guards || near || theirs.Carrier != nil):
		return order{to: own.Place()}, true
	case guards && !allOut(e):
		return p.guard(e, own, guardLeash)
	case theirs.Carrier != nil:
		return order{theirs.Place(), escortGap}, true
	}
	return order{to: theirs.Place()}, true
}

// allOut reports whether e's team leaves its flag unguarded, as one that is not ahead
// does in every other minute. Otherwise two even teams only trade lives in the middle.
func allOut(e *sim.Entity) bool {
	g := game.Of(e.World())
	m, own := g.Match(), int(e.Team()-shared.Red)
	return m.Scores[own] <= m.Scores[1-own] && int((g.Time()-m.Began)/time.Minute)%2 == own
}

func (p *post) guard(e *sim.Entity, own *game.Flag, leash float32) (order, bool) {
	now, far := e.World().Time(), own.Home.Sub(e.Origin()).Len()
	if far > leash || now < p.guardUntil && far > guardPost {
		p.guardUntil = now + guardTime
	}
	return order{own.Home, guardPost}, now < p.guardUntil
}

// roleOf reports whether a bot is the one in every three of its team who guards,
// and whether it has no team-mate. People count first, since they mostly attack.
func roleOf(e *sim.Entity) (guards, alone bool) {
	size, rank := 0, 0
	for _, other := range e.World().Players() {
		if !game.Allies(e, other) {
			continue
		}
		if size++; !other.IsBot() || other.Handle().Slot < e.Handle().Slot {
			rank++
		}
	}
	return rank%3 == 2, size == 1
}

// turnAside returns an item that is worth a few steps out of the way, if any is.
func (p *post) turnAside(e *sim.Entity) *sim.Entity {
	const leastWorth, step = 2.5, 40
	w := e.World()
	now := w.Time()
	if p.detour != nil && (now >= p.detourUntil || worth(e, p.detour, nil) == 0) {
		p.detour, p.lookedAt = nil, max(now, p.detourUntil)
	}
	if p.detour != nil || now < p.lookedAt+time.Second/2 {
		return p.detour
	}
	p.lookedAt = now
	for other := range w.Within(around(e.Origin(), detourRange)) {
		_, isItem := sim.As[*item](other)
		gap := other.Origin().Sub(e.Origin())
		if isItem && mgl32.Abs(gap[2]) < step && worth(e, other, nil) >= leastWorth && waysFor(e).Safe(e.Origin(), gap) {
			p.detour, p.detourUntil = other, now+detourTime
			break
		}
	}
	return p.detour
}

// hurries reports whether a bot has a flag, or is so far on its way to one that it should
// shoot as it runs.
func hurries(e *sim.Entity) bool {
	const lastDash = 700
	g := game.Of(e.World())
	own, theirs := g.Flag(e.Team()), g.Flag(shared.Rival(e.Team()))
	if own == nil || theirs == nil {
		return false
	}
	// In the enemy's half, whoever it stopped to kill would soon be back, and unhurt.
	if guards, _ := roleOf(e); own.AtHome() && theirs.AtHome() && (!guards || allOut(e)) &&
		theirs.Home.Sub(e.Origin()).Len() < own.Home.Sub(e.Origin()).Len() {
		return true
	}
	near := func(f *game.Flag) bool { return f.Carrier == nil && f.Place().Sub(e.Origin()).Len() < lastDash }
	return theirs.Carrier == e && (own.AtHome() || own.Home.Sub(e.Origin()).Len() > lastDash) || near(theirs) || own.Dropped && near(own)
}
