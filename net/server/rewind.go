package server

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/interp"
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
	// lostTurns is how many of its turns in snapshots a character may be drawn late
	// by. A client that loses some waits longer than the server did.
	lostTurns = 3
	// eyeTolerance is how far, in metres, the drawn eye may be from the server's.
	eyeTolerance = 2
	// aimTolerance is the cosine of the widest angle between a shot and its input.
	aimTolerance = math.Sqrt2 / 2
	// pathTolerance is how far, in metres, interpolation may have drawn a
	// character from where it was.
	pathTolerance = 1
)

// rewinder turns one claim into the Moment that the server believes.
type rewinder struct {
	*level
	shot *claim
	view *view
	// capped and explained are the earliest times that sv_maxrewind and the link allow.
	capped, explained time.Duration
	// fired is the tick that the shot counts for. Nothing can have been seen after it.
	fired wire.Tick
	// picture is the time at which most things are believed to have been drawn.
	picture time.Duration
	// verdict is the first thing that was not believed.
	verdict verdict
}

// Rewind implements sim.Host. It runs the client's own interpolator on the
// history as it was sent, and so rebuilds the very poses that were drawn.
func (l *level) Rewind(shooter shared.Handle, seen *shared.Moment) bool {
	s, c := l.server, l.clientOf(shooter)
	if c == nil {
		return false
	}
	if seen.Spell != 0 {
		return l.rewindCast(c, seen)
	}
	q, arms := &c.view.shots, l.world.Entity(shooter).Character().Arms
	shot, late, ok := q.fire(s.tick, wire.Tick(arms.Reload))
	if !ok {
		return false
	}
	s.report(c, "shot", l.believe(c, &shot, late, seen))
	s.showRewound(c, seen, l.content.Weapons.At(shot.Weapon).Attack)
	return true
}

// believe fills in the Moment of a claim that counts for so many ticks ago.
func (l *level) believe(c *client, shot *claim, late wire.Tick, seen *shared.Moment) verdict {
	s := l.server
	// While the server makes up a stall, a shot may have come after the tick that runs it.
	outage := c.view.shots.outage.ticks(s.tick)
	r := rewinder{level: l, shot: shot, view: c.view, fired: s.tick - late, capped: s.tick.Time() - s.settings.maxRewind,
		explained: min(shot.arrived, s.tick.Time()) - c.conn.Stats().RTT*3/2 - viewAllowance - outage.Time()}
	seen.Number, seen.Late = shot.Number, int(late)
	r.picture, r.verdict = r.believeTime(shot.View, 0, (r.fired-1).Time()+interp.MaxExtrapolation)
	r.placeBrushes(seen)
	r.placeCharacters(seen)
	r.believeAim(seen)
	r.believeEye(seen, late+outage)
	return r.verdict
}

func (r *rewinder) doubt(why verdict) { r.verdict = cmp.Or(r.verdict, why) }

// earliest returns the oldest time at which something may have been drawn, if it
// may lag so far behind the rest.
func (r *rewinder) earliest(lag time.Duration) time.Duration {
	return min(max(r.capped, r.explained-lag), (r.server.tick - 1).Time())
}

// believeTime returns the nearest that is allowed to a time of drawing.
func (r *rewinder) believeTime(said, lag, latest time.Duration) (time.Duration, verdict) {
	switch earliest := r.earliest(lag); {
	case said >= earliest:
		return max(min(said, latest), earliest), asAimed
	case earliest == r.explained-lag:
		return earliest, unexplained
	default:
		return earliest, overCap
	}
}

func (r *rewinder) believeAim(seen *shared.Moment) {
	shot, in := r.shot, &r.shot.input
	seen.Yaw, seen.Pitch = shot.Yaw, shot.Pitch
	if move.Direction(shot.Yaw, shot.Pitch).Dot(move.Direction(in.Yaw, in.Pitch)) < aimTolerance {
		seen.Yaw, seen.Pitch = in.Yaw, in.Pitch
		r.doubt(wideAim)
	}
}

// believeEye holds the eye to the server's in some recent ticks, through which the
// server may have been guessing, back to the news in its picture. A shot from too far
// off leaves from as near as is allowed, towards the point that it was aimed at.
func (r *rewinder) believeEye(seen *shared.Moment, ticks wire.Tick) {
	stage, said, now := r.world.Stage(), r.shot.Eye, r.server.tick
	seen.Eye = r.world.Entity(r.view.body).Eye()
	for tick := max(now-ticks, wire.TickAt(r.picture-interp.MaxExtrapolation), r.view.shots.began); tick <= now; tick++ {
		if eye := r.view.shots.eyes[tick%inputsAhead]; eye.Sub(said).LenSqr() < seen.Eye.Sub(said).LenSqr() {
			seen.Eye = eye
		}
	}
	if r.withinSight(seen.Eye, said, eyeTolerance) {
		seen.Eye = said
		return
	}
	r.doubt(farEye)
	r.leaveOutMissed(seen)
	aim, in := move.Direction(seen.Yaw, seen.Pitch), &r.shot.input
	if !r.withinSight(seen.Eye, said, defs.ShotReach/stage.Profile.UnitsPerMetre) {
		return
	}
	reach := eyeTolerance * stage.Profile.UnitsPerMetre
	if way := said.Sub(seen.Eye); way.Len() > reach {
		seen.Eye = seen.Eye.Add(way.Mul(reach / way.Len()))
	}
	yaw, pitch := shared.Bearing(seen.Trace(stage, r.view.body, said, aim, defs.ShotReach).Point.Sub(seen.Eye))
	if move.Direction(yaw, pitch).Dot(move.Direction(in.Yaw, in.Pitch)) >= aimTolerance {
		seen.Yaw, seen.Pitch = yaw, pitch
	}
}

// leaveOutMissed keeps a shot that is moved from hurting those whom it was seen to miss.
func (r *rewinder) leaveOutMissed(seen *shared.Moment) {
	seen.States = slices.DeleteFunc(seen.States, func(s shared.State) bool {
		return s.Kind == shared.KindCharacter &&
			!slices.ContainsFunc(r.shot.Seen, func(said wire.Seen) bool { return said.Struck && said.Slot == s.Handle.Slot })
	})
}

// withinSight reports whether two points are within some metres, with no wall between.
func (l *level) withinSight(from, to mgl32.Vec3, metres float32) bool {
	return to.Sub(from).Len() <= metres*l.bsp.Profile.UnitsPerMetre &&
		!l.world.Stage().Map.Trace(0, collide.Placement{}, collide.Sweep{Start: from, End: to, Mask: collide.MaskShot}).Hit()
}

// placeBrushes adds each brush entity as it was at the view's time, or as the client
// says that it drew it: by a trajectory that it had lately, at up to the present.
func (r *rewinder) placeBrushes(seen *shared.Moment) {
	now, view := r.server.tick, min(r.picture, (r.fired-1).Time())
	for slot := range r.subjects {
		if r.subjects[slot].kind != shared.KindBrush {
			continue
		}
		tick, at := wire.TickAt(view), view
		i := slices.IndexFunc(r.shot.Seen, func(said wire.Seen) bool { return int(said.Slot) == slot })
		if i >= 0 {
			tick = min(max(r.shot.Seen[i].From, wire.TickAt(r.earliest(0))), now-1)
			at = min(max(r.shot.Seen[i].Time, view), now.Time())
		}
		from, ok := r.history.Sample(uint16(slot), tick)
		if !ok || from.State.Kind != shared.KindBrush {
			continue
		}
		sample := &from
		if to, ok := r.history.Sample(uint16(slot), tick+1); ok && i < 0 && to.Epoch == from.Epoch {
			sample = wire.InForce(&from, &to, at-r.start.Time())
		}
		seen.States = append(seen.States, wire.Place(sample, at-r.start.Time()))
	}
}

// placeCharacters adds those that the shot names, after the brushes. One that was
// missed is left out rather than moved, so that it cannot come into the line of fire.
func (r *rewinder) placeCharacters(seen *shared.Moment) {
	brushes := seen.States
	for i, said := range r.shot.Seen {
		repeated := slices.ContainsFunc(r.shot.Seen[:i], func(other wire.Seen) bool { return other.Slot == said.Slot })
		body := r.world.InSlot(int(said.Slot))
		if repeated || int(said.Slot) >= len(r.view.slots) || !body.IsCharacter() || body.Dead() {
			continue
		}
		state, why := r.believeCharacter(said, brushes)
		there := state.Handle == body.Handle()
		if there && state.Warps != body.State().Warps {
			there, why = false, warped
		}
		if said.Struck {
			r.doubt(why)
		}
		if there && (said.Struck || why == asAimed) {
			state.Level = uint8(min(int(said.Level), max(r.Rig(state.Model).Levels()-1, 0)))
			seen.States = append(seen.States, state)
		}
	}
}

// believeCharacter returns a character as it was drawn, if it was near there at the
// time said or, as one that is held still for want of news was, at an earlier one
// that is allowed. The State is zero if nobody was in its slot then.
func (r *rewinder) believeCharacter(said wire.Seen, brushes []shared.State) (state shared.State, why verdict) {
	// step is the time in which a sprint covers the tolerance.
	const step = 100 * time.Millisecond
	lag := lostTurns * wire.Tick(r.view.slots[said.Slot].turn).Time()
	said.Time, why = r.believeTime(said.Time, lag, r.picture)
	drawn, ok := r.between(said, brushes)
	for at := said.Time; ok && at >= r.earliest(lag); at -= step {
		truth, known := r.truth(said.Slot, at, brushes)
		if known && drawn.Handle == truth.Handle && drawn.Origin.Sub(truth.Origin).Len() <= pathTolerance*r.bsp.Profile.UnitsPerMetre {
			return drawn, why
		}
	}
	if truth, known := r.truth(said.Slot, said.Time, brushes); known {
		state = truth
	}
	return state, cmp.Or(why, strayTarget)
}

// truth returns a character as a client that was sent every tick would draw it.
func (l *level) truth(slot uint16, at time.Duration, brushes []shared.State) (shared.State, bool) {
	before := min(wire.TickAt(at), l.server.tick-2)
	return l.between(wire.Seen{Slot: slot, From: before, To: before + 1, Time: at}, brushes)
}

func (l *level) between(said wire.Seen, brushes []shared.State) (shared.State, bool) {
	from, hasFrom := l.history.Sample(said.Slot, said.From)
	to, hasTo := l.history.Sample(said.Slot, said.To)
	if !hasFrom || !hasTo {
		return shared.State{}, false
	}
	state, ok := wire.Blend(interp.Between(&from, &to, said.Time), brushes, l.Rig)
	return state, ok && state.Kind == shared.KindCharacter
}
