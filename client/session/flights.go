package session

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	// mostFlights is how many projectiles are predicted at once. Any more are drawn
	// with the rest of the world.
	mostFlights = 128
	// flightPatience is how many ticks a flight is kept with no word of it: longer than
	// a grenade lies still.
	flightPatience = framesKept
)

// flights holds the projectiles that are predicted, and what they could meet.
type flights struct {
	list []*flight

	brushes []shared.State
	targets []target
	// airspace is the map and all its brush entities at the tick placed, or 0.
	airspace shared.Obstacles
	placed   wire.Tick
	near     []shared.State
}

// target is the newest word of a character or a solid prop, and how it was moving then.
type target struct {
	shared.State
	at       time.Duration
	velocity mgl32.Vec3
}

// launch starts the projectile of the player's shot, which was fired in a tick.
func (l *level) launch(attack *defs.Attack, tick wire.Tick) {
	p := &l.player
	gravity := l.bsp.Profile.Gravity
	if p.own.Status.Gravity > 0 {
		gravity *= p.own.Status.Gravity
	}
	f := &flight{heard: tick, state: shared.Launch(attack, p.sight.Eye, p.sight.Pellet(attack, 0, p.body.State.Handle), l.worldTime(tick.Time()), gravity)}
	f.state.Missile.Owner, f.state.Missile.Shot = p.own.Slot, uint8(p.sight.Number)
	l.flights.list = append(l.flights.list, f)
	l.gatherTargets()
	l.restart(f)
}

// hearFlight takes a sample, if it is of a projectile.
func (l *level) hearFlight(sample *wire.Sample) {
	s, tick := &sample.State, wire.TickAt(sample.Time)
	f := l.flightIn(s.Handle.Slot)
	switch {
	case f == nil && s.IsMissile() && l.proxy(s.Handle.Slot).samples.Newest().Time == sample.Time:
		l.adopt(s, tick)
	case f == nil || tick <= f.heard:
		return
	case s.Handle == f.state.Handle && s.IsMissile():
		f.state, f.heard = *s, tick
		if f.told.at <= sample.Time { // it was only out of sight
			f.told = ending{}
		}
	case !f.told.ends():
		f.told = ending{at: sample.Time, silent: true}
	}
	l.player.corrected = false
}

// adopt begins to follow one of the server's projectiles, which may be one that the
// player has launched already.
func (l *level) adopt(s *shared.State, tick wire.Tick) {
	for _, f := range l.flights.list {
		if m := &f.state.Missile; f.state.Handle == (shared.Handle{}) && m.Owner == s.Missile.Owner && m.Shot == s.Missile.Shot {
			f.state, f.heard = *s, tick
			return
		}
	}
	if len(l.flights.list) < mostFlights {
		l.flights.list = append(l.flights.list, &flight{state: *s, heard: tick})
	}
}

func (l *level) flightIn(slot uint16) *flight {
	for _, f := range l.flights.list {
		if f.state.Handle.Slot == slot && slot != 0 {
			return f
		}
	}
	return nil
}

// hearEnd takes an event if it is the end of a flight, to be shown when that gets there.
func (l *level) hearEnd(e shared.Event, tick wire.Tick) bool {
	f := l.flightIn(e.Source)
	if f == nil || e.Kind != shared.EventExplosion && e.Kind != shared.EventImpact || tick < f.heard {
		return false
	}
	f.told, f.look.event = ending{at: tick.Time(), point: e.At}, e
	l.player.corrected = false
	return true
}

// gatherTargets lists the newest word of whatever a projectile could meet.
func (l *level) gatherTargets() {
	a := &l.flights
	a.brushes, a.targets, a.placed = a.brushes[:0], a.targets[:0], 0
	for slot, p := range l.proxies {
		if p == nil || p.samples.Newest() == nil || uint16(slot) == l.player.own.Slot {
			continue
		}
		newest := p.samples.Newest()
		if newest.State.Kind == shared.KindBrush {
			a.brushes = append(a.brushes, newest.State)
		} else if state, ok := wire.Attach(newest, l.brushes); ok && state.Solid {
			t := target{State: state, at: newest.Time}
			if span, _ := p.samples.At(newest.Time); span.From != span.To && span.From.State.Ground == state.Ground && newest.Time > l.view-longestTurn/4 {
				t.velocity = span.To.Position.Sub(span.From.Position).Mul(1 / float32((span.To.Time - span.From.Time).Seconds()))
			}
			a.targets = append(a.targets, t)
		}
	}
}

func (l *level) airspaceAt(tick wire.Tick) *shared.Obstacles {
	a := &l.flights
	if a.placed != tick {
		a.airspace.Reset(&l.stage, a.brushes, shared.Handle{}, l.worldTime(tick.Time()))
		a.placed = tick
	}
	return &a.airspace
}

// restartFlights takes every flight back to the last word of it, and from there to the
// last word of the player.
func (l *level) restartFlights() {
	a, heard := &l.flights, l.player.heard
	a.list = slices.DeleteFunc(a.list, func(f *flight) bool { return f.heard < heard-flightPatience })
	if len(a.list) > 0 {
		l.gatherTargets()
	}
	for _, f := range a.list {
		l.restart(f)
		if !l.player.own.Paused {
			l.predictFlight(f, heard, nil)
		}
	}
}

// stepFlights brings every flight to a frame's tick. Their blasts throw the player in it.
func (l *level) stepFlights(player *frame) {
	if l.player.own.Paused {
		return
	}
	for _, f := range l.flights.list {
		l.predictFlight(f, player.tick, player)
	}
}
