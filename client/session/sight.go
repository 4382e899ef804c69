package session

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	// nearMisses is how many characters a shot names besides those that it struck.
	// They count only if the server moves the shot, or has a model that the client lacks.
	nearMisses = 6
	// riderReach is how far, in metres, a shot that strikes a rider may pass from its ground.
	riderReach = 3
)

// sight is what the screen showed as the trigger was pulled, or a spell was asked for.
type sight struct {
	taken bool
	// Moment holds whatever could stop a pellet or a spell, in slot order, and seen how each of
	// those was drawn.
	shared.Moment
	seen []wire.Seen
	view time.Duration
}

// takeSight records the last frame, from the view as it has now turned. It keeps the
// entities that matter along an aim.
func (l *level) takeSight(into *sight, matters func(s *shared.State, aim mgl32.Vec3) bool) {
	c := &l.camera
	*into = sight{taken: true, view: l.view, seen: into.seen[:0],
		Moment: shared.Moment{Eye: c.eye, Yaw: c.yaw, Pitch: c.pitch, States: into.States[:0]}}
	for i := range l.drawn {
		if s := &l.drawn[i]; s.Kind == shared.KindCharacter {
			s.Level = l.proxies[s.Handle.Slot].level
		}
	}
	if c.origin != c.eye {
		into.Yaw, into.Pitch = l.aimAtCrosshair()
	}
	aim := move.Direction(into.Yaw, into.Pitch)
	for i := range l.drawn {
		s := &l.drawn[i]
		if s.Handle.Slot == l.player.own.Slot || !matters(s, aim) {
			continue
		}
		seen := l.proxies[s.Handle.Slot].seen
		seen.Level = s.Level
		into.States, into.seen = append(into.States, *s), append(into.seen, seen)
	}
}

func (l *level) sightShot() {
	spread := tangent(l.weapon(l.player.drawn.Weapon).Attack.Spread)
	l.takeSight(&l.player.sight, func(s *shared.State, aim mgl32.Vec3) bool { return l.mayStop(s, aim, spread) })
}

// claim returns what a server is told of it, but for whom it names.
func (s *sight) claim(tick wire.Tick) wire.Shot {
	return wire.Shot{Number: s.Number, Tick: tick, Eye: s.Eye, Yaw: s.Yaw, Pitch: s.Pitch, View: s.view}
}

// lagWithinRewind limits how much later than the view something is drawn, so that a shot
// at it can still be rewound. On a starved link it is extrapolated for the rest.
func (l *level) lagWithinRewind(lag time.Duration) time.Duration {
	const spare = 3 * move.Tick // for the wait for a tick, and a lost input
	room := l.player.own.MaxRewind - (l.player.time - l.view) - spare
	if room < -spare {
		return lag // not even the view can be
	}
	return min(lag, max(room, 0))
}

func tangent(degrees float32) float32 { return float32(math.Tan(float64(mgl32.DegToRad(degrees)))) }

// mayStop reports whether an entity matters to a shot from the eye that strays by
// so much for each unit that it flies.
func (l *level) mayStop(s *shared.State, aim mgl32.Vec3, spread float32) bool {
	eye, metre := l.camera.eye, l.bsp.Profile.UnitsPerMetre
	switch s.Kind {
	case shared.KindCharacter:
		// Limbs leave the movement box, so it is the rig's reach that counts.
		reach := l.stage.Rig(s.Model).Radius() * metre
		return s.Flags&shared.Dead == 0 && shared.NearRay(s.Origin, reach+spread*(s.Origin.Sub(eye).Len()+reach), eye, aim, defs.ShotReach)
	case shared.KindBrush:
		// The server places one that is not named by its own record, so that place counts too.
		model := l.bsp.Models[s.Model].Bounds
		drawn, usual := placement(s).Bounds(model), s.Trajectory.At(l.worldTime(l.view)).Bounds(model)
		return nearCone(drawn, riderReach*metre, eye, aim, spread) || nearCone(usual, 0, eye, aim, spread)
	}
	return s.Solid
}

// nearCone reports whether a box may be within a margin of a cone.
func nearCone(box bsp.Box, margin float32, tip, axis mgl32.Vec3, spread float32) bool {
	furthest := box.Min.Sub(tip).Len() + box.Max.Sub(box.Min).Len()
	grow := mgl32.Vec3{1, 1, 1}.Mul(margin + spread*furthest + 1)
	t := collide.TraceBox(bsp.Box{Min: box.Min.Sub(grow), Max: box.Max.Add(grow)}, collide.Sweep{Start: tip, End: tip.Add(axis.Mul(defs.ShotReach))})
	return t.Hit() || t.StartSolid
}

// aimAtCrosshair returns the way from the eye to what a camera behind it has in
// its centre.
func (l *level) aimAtCrosshair() (yaw, pitch float32) {
	c, seen := &l.camera, shared.Moment{States: l.drawn}
	forward := move.Direction(c.yaw, c.pitch)
	// Whatever is behind the player, or all but touching them, is not their target.
	from := c.origin.Add(forward.Mul(c.eye.Sub(c.origin).Dot(forward) + l.bsp.Profile.UnitsPerMetre))
	return shared.Bearing(seen.Trace(&l.stage, l.player.drawn.Handle, from, forward, defs.ShotReach).Point.Sub(c.eye))
}

// relevance orders what a shot may name. The server needs all before nearMiss to
// come to the same hits.
type relevance uint8

const (
	struck relevance = iota
	// offView is a brush entity that was drawn at another time than the view's.
	offView
	nearMiss
	// onView is one that the server places alike, unless news of it was on its way.
	onView
)

// witness is an entity that a shot may name.
type witness struct {
	state     *shared.State
	seen      wire.Seen
	relevance relevance
	// order is the number of the pellet, or else a distance.
	order float32
}

// witnesses returns what a shot with some hits names, most telling first. A
// character that no pellet struck changes nothing, however many stand near the line.
// It reports false if there is no room for all that the server needs.
func (l *level) witnesses(s *sight, hits []shared.Hit) (named []witness, whole bool) {
	for i := range s.States {
		if s.States[i].Kind != shared.KindProp {
			named = append(named, l.witness(s, &s.States[i], s.seen[i], hits))
		}
	}
	slices.SortFunc(named, func(a, b witness) int {
		return cmp.Or(cmp.Compare(a.relevance, b.relevance), cmp.Compare(a.order, b.order))
	})
	misses := 0
	named = slices.DeleteFunc(named, func(w witness) bool {
		if w.relevance == nearMiss {
			misses++
		}
		return w.relevance == nearMiss && misses > nearMisses
	})
	return atMost(named, wire.MaxSeen), len(named) <= wire.MaxSeen || named[wire.MaxSeen].relevance >= nearMiss
}

func (l *level) witness(s *sight, state *shared.State, seen wire.Seen, hits []shared.Hit) witness {
	if i := slices.IndexFunc(hits, func(hit shared.Hit) bool { return hit.Handle == state.Handle }); i >= 0 {
		seen.Struck = true
		return witness{state, seen, struck, float32(i)}
	}
	if state.Kind == shared.KindCharacter {
		middle := state.Origin.Add(mgl32.Vec3{0, 0, l.bsp.Profile.Height / 2})
		return witness{state, seen, nearMiss, middle.Sub(s.Eye).Cross(move.Direction(s.Yaw, s.Pitch)).Len()}
	}
	w := witness{state, seen, onView, l.centre(state).Sub(s.Eye).Len()}
	if view := l.worldTime(s.view); state.Trajectory.At(view) != placement(state) || state.Trajectory.Start > view {
		w.relevance = offView
	}
	return w
}
