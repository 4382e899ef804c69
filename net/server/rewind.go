package server

import (
	"math"
	"slices"
	"time"

	"footfall/net/interp"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// What a client's account of a shot is held to. Whatever goes beyond is replaced
// by the nearest thing that the server believes.
const (
	// viewAllowance is how old a picture may be beyond what the round trip
	// explains: the interpolator's delay, and a slow frame.
	viewAllowance = 250 * time.Millisecond
	// eyeTolerance is how far, in metres, the drawn eye may be from the server's.
	eyeTolerance = 2
	// aimTolerance is the cosine of the widest angle between a shot and its input.
	aimTolerance = math.Sqrt2 / 2
	// pathTolerance is how far, in metres, interpolation may have drawn a
	// character from where it was.
	pathTolerance = 1
	// claimTicks is how far apart the client and the server may be on the tick
	// in which a weapon fires.
	claimTicks = 8
)

// claim is a shot as its client told it, and the server time at which it did.
type claim struct {
	wire.Shot
	arrived time.Duration
}

// claims holds a client's shots until their ticks.
type claims struct {
	list []claim
	// used is the tick of the last one taken, so that copies of it are not.
	used wire.Tick
}

func (c *claims) add(shot wire.Shot, now wire.Tick, arrived time.Duration) {
	c.list = slices.DeleteFunc(c.list, func(old claim) bool { return old.Tick < now-claimTicks })
	known := slices.ContainsFunc(c.list, func(old claim) bool { return old.Tick == shot.Tick })
	if !known && shot.Tick > c.used && shot.Tick >= now-claimTicks && shot.Tick < now+inputsAhead {
		c.list = append(c.list, claim{shot, arrived})
	}
}

// overdue reports whether the client fired a shot that the server has yet to, as
// when the one before was late and left the weapon reloading.
func (c *claims) overdue(now wire.Tick) bool {
	return slices.ContainsFunc(c.list, func(old claim) bool { return old.Tick <= now && old.Tick >= now-claimTicks })
}

// take removes the claim that is nearest to a tick.
func (c *claims) take(now wire.Tick) (claim, bool) {
	best, least := -1, wire.Tick(claimTicks+1)
	for i := range c.list {
		if apart := max(c.list[i].Tick-now, now-c.list[i].Tick); apart < least {
			best, least = i, apart
		}
	}
	if best < 0 {
		return claim{}, false
	}
	taken := c.list[best]
	c.used = taken.Tick
	c.list = slices.DeleteFunc(c.list, func(old claim) bool { return old.Tick <= taken.Tick })
	return taken, true
}

// Rewind implements sim.Host. It runs the client's own interpolator on the
// history as it was sent, and so rebuilds the very poses that were drawn.
func (l *level) Rewind(shooter shared.Handle, seen *shared.Moment) bool {
	s, c := l.server, l.clientOf(shooter)
	if c == nil {
		return false
	}
	shot, ok := c.view.claims.take(s.tick)
	if !ok {
		return false
	}
	capped := s.tick.Time() - s.settings.maxRewind
	explained := shot.arrived - c.conn.Stats().RTT*3/2 - viewAllowance
	newest := (s.tick - 1).Time()
	view := min(max(shot.View, capped, explained), newest)

	l.believeAim(seen, &shot.Shot, l.world.Entity(shooter), c.view.inputs.last.input)
	brushes := l.rewindBrushes(s.scratch.brushes[:0], &shot.Shot, view)
	s.scratch.brushes, seen.States = brushes, append(seen.States, brushes...)
	for i, said := range shot.Seen {
		repeated := slices.ContainsFunc(shot.Seen[:i], func(other wire.Seen) bool { return other.Slot == said.Slot })
		if repeated || int(said.Slot) >= len(c.view.slots) {
			continue
		}
		turn := wire.Tick(c.view.slots[said.Slot].turn).Time()
		said.Time = min(max(said.Time, view-turn, capped), newest+interp.MaxExtrapolation)
		if state, ok := l.rewindCharacter(said, brushes); ok {
			seen.States = append(seen.States, state)
		}
	}
	s.showRewound(c, seen)
	return true
}

func (l *level) believeAim(seen *shared.Moment, shot *wire.Shot, body *sim.Entity, in shared.Input) {
	seen.Eye, seen.Yaw, seen.Pitch = body.Eye(), in.Yaw, in.Pitch
	near := shot.Eye.Sub(seen.Eye).Len() <= eyeTolerance*l.bsp.Profile.UnitsPerMetre
	if near && !l.world.Stage().Map.Trace(0, collide.Placement{}, collide.Sweep{Start: seen.Eye, End: shot.Eye, Mask: collide.MaskShot}).Hit() {
		seen.Eye = shot.Eye
	}
	if move.Direction(shot.Yaw, shot.Pitch).Dot(move.Direction(in.Yaw, in.Pitch)) >= aimTolerance {
		seen.Yaw, seen.Pitch = shot.Yaw, shot.Pitch
	}
}

// rewindBrushes places each brush entity at the view's time, or wherever between
// then and now the client says that it drew it.
func (l *level) rewindBrushes(brushes []shared.State, shot *wire.Shot, view time.Duration) []shared.State {
	now := l.server.tick
	for slot := range l.subjects {
		if l.subjects[slot].kind != shared.KindBrush {
			continue
		}
		tick, at := wire.TickAt(view), view
		i := slices.IndexFunc(shot.Seen, func(said wire.Seen) bool { return int(said.Slot) == slot })
		if i >= 0 {
			tick = min(max(shot.Seen[i].From, tick), now-1)
			at = min(max(shot.Seen[i].Time, view), now.Time())
		}
		from, ok := l.history.Sample(uint16(slot), tick)
		if !ok || from.State.Kind != shared.KindBrush {
			continue
		}
		sample := &from
		if to, ok := l.history.Sample(uint16(slot), tick+1); ok && i < 0 && to.Epoch == from.Epoch {
			sample = wire.InForce(&from, &to, at-l.start.Time())
		}
		brushes = append(brushes, wire.Place(sample, at-l.start.Time()))
	}
	return brushes
}

func (l *level) rewindCharacter(said wire.Seen, brushes []shared.State) (shared.State, bool) {
	before := min(wire.TickAt(said.Time), l.server.tick-2)
	truth, ok := l.between(wire.Seen{Slot: said.Slot, From: before, To: before + 1, Time: said.Time}, brushes)
	if !ok {
		return truth, false
	}
	drawn, ok := l.between(said, brushes)
	if ok && drawn.Handle == truth.Handle && drawn.Origin.Sub(truth.Origin).Len() <= pathTolerance*l.bsp.Profile.UnitsPerMetre {
		return drawn, true
	}
	return truth, true
}

func (l *level) between(said wire.Seen, brushes []shared.State) (shared.State, bool) {
	from, hasFrom := l.history.Sample(said.Slot, said.From)
	to, hasTo := l.history.Sample(said.Slot, said.To)
	if !hasFrom || !hasTo {
		return shared.State{}, false
	}
	state, ok := wire.Blend(interp.Between(&from, &to, said.Time), brushes)
	return state, ok && state.Kind == shared.KindCharacter
}

func (s *Server) showRewound(c *client, seen *shared.Moment) {
	if s.config.Rewound != nil {
		s.config.Rewound(c.view.body, seen)
	}
	if !c.player.Hitboxes {
		return
	}
	var capsules []wire.Capsule
	for i := range seen.States {
		if state := &seen.States[i]; state.Kind == shared.KindCharacter {
			capsules = wire.AppendCapsules(capsules, s.level.world.Stage(), state, &s.scratch.pose)
		}
	}
	if capsules != nil {
		c.send(wire.Message{Rewound: capsules})
	}
}
