package session

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const (
	// A projectile that comes to threaten the player gains on the view at hurry times the
	// speed of time.
	hurry = 3
	// threatMargin is how far beyond its blast, in metres, a projectile threatens: the
	// player can run that far before it comes.
	threatMargin = 5
	// barrelReach is the metres over which a flight is bent from the muzzle to its true
	// path, which begins at the eye.
	barrelReach = 3
)

// flightLook is how a flight is drawn.
type flightLook struct {
	// behind is how long before the player's time it is drawn.
	behind time.Duration
	begun  bool
	// barrel is the way from where it was launched to the muzzle. It is drawn off its path
	// by less and less of that, from one server time until another.
	barrel      mgl32.Vec3
	from, until time.Duration
	// arrived is set once it has been drawn at its end, and burst once that has been
	// shown. event is the server's for it.
	arrived, burst bool
	event          shared.Event
}

// placeFlights puts each projectile on one of the two timelines, in place of its proxy.
// The player's own, and any that threatens the player, are drawn at the player's time.
// The rest keep time with those whom they threaten.
func (l *level) placeFlights(elapsed time.Duration) {
	a, spare := &l.flights, len(l.proxies)
	for _, f := range a.list {
		handle := f.state.Handle
		if handle == (shared.Handle{}) {
			handle.Slot = uint16(min(spare, shared.MaxEntities-1))
			spare++
		}
		i, held := slices.BinarySearchFunc(l.drawn, handle.Slot, func(s shared.State, slot uint16) int { return cmp.Compare(s.Handle.Slot, slot) })
		if held && l.drawn[i].Handle != handle {
			continue
		}
		state, shown := l.placeFlight(f, elapsed)
		state.Handle = handle
		switch {
		case held && !shown && !f.look.arrived, held && shown && f.state.Ground != 0:
			// It is drawn before its last bounce, or lies on a mover, where its proxy is right.
		case held && shown:
			l.drawn[i] = state
		case held:
			l.drawn = slices.Delete(l.drawn, i, i+1)
		case shown:
			l.drawn = slices.Insert(l.drawn, i, state)
		}
	}
	a.list = slices.DeleteFunc(a.list, l.isOver)
}

// isOver reports whether a flight has been seen to end, and its proxy has too.
func (l *level) isOver(f *flight) bool {
	if f.state.Handle == (shared.Handle{}) {
		// The server has had its shot for a while, and never launched it or has not said so.
		return f.heard < l.player.heard-shotPatience/2
	}
	return f.told.ends() && f.told.at < l.view-longestTurn/2
}

func (l *level) placeFlight(f *flight, elapsed time.Duration) (shared.State, bool) {
	p, s := &l.player, f.state
	at := l.timeOf(f, elapsed)
	if l.worldTime(at) < s.Trajectory.Start {
		return s, false
	}
	if !f.look.begun {
		l.leaveBarrel(f, at)
	}
	next := f.now
	if !next.end.ends() && !p.own.Paused {
		next = l.advance(f, next, &p.partial)
	}
	wasThere := f.look.arrived
	f.look.arrived = next.end.ends() && at >= next.end.at
	if f.look.arrived {
		l.showEnd(f, &next.end)
		s.Origin = next.end.point
	} else {
		s.Origin = l.pointOf(f, &next, at).Add(f.look.bend(at, &next.end))
	}
	s.Angles = s.Trajectory.At(l.worldTime(at)).Angles
	s.Trajectory, s.Missile = move.Trajectory{}, shared.Missile{}
	// It is drawn once at its end, unless word of that came after it had been drawn past.
	return s, !f.look.arrived || !wasThere && at-next.end.at <= elapsed+move.Tick
}

// timeOf returns the server time to draw a flight at.
func (l *level) timeOf(f *flight, elapsed time.Duration) time.Duration {
	p, look := &l.player, &f.look
	lead := max(p.time-l.view, 0)
	switch {
	case f.state.Missile.Owner == p.own.Slot:
		look.behind = 0
	case !look.begun && l.threatens(f):
		// It leaves the muzzle as soon as it is heard of.
		look.behind = min(max(l.worldTime(p.time)-f.state.Trajectory.Start, 0), lead)
	case !look.begun:
		look.behind = lead
	case l.threatens(f):
		look.behind = max(look.behind-hurry*elapsed, 0)
	}
	return p.time - look.behind
}

// threatens reports whether a projectile may come near enough to hurt the player.
func (l *level) threatens(f *flight) bool {
	const foresight = 1 // seconds
	m, reach := &f.now, f.state.Missile.Radius+threatMargin*l.bsp.Profile.UnitsPerMetre
	from, way := f.points[0], m.origin.Add(m.velocity.Mul(foresight)).Sub(f.points[0])
	if m.gravity != 0 || way.Len() == 0 { // it may bounce any way
		return from.Sub(l.camera.eye).Len() < reach+way.Len()
	}
	return shared.NearRay(l.camera.eye, reach, from, way.Normalize(), way.Len())
}

// pointOf returns where a flight is at a server time before its end. Next is the tick
// after its last point.
func (l *level) pointOf(f *flight, next *motion, at time.Duration) mgl32.Vec3 {
	i := int(wire.TickAt(at) - f.heard)
	if i < 0 || l.player.own.Paused {
		origin, _ := shared.Course(&f.state.Trajectory, f.state.Missile.Gravity, l.worldTime(at))
		return origin
	}
	i = min(i, len(f.points)-1)
	tick, to, length := f.heard+wire.Tick(i), next.origin, move.Tick
	if i+1 < len(f.points) {
		to = f.points[i+1]
	}
	if next.end.ends() && next.tick == tick+1 {
		length = max(next.end.at-tick.Time(), 1)
	}
	return f.points[i].Add(to.Sub(f.points[i]).Mul(min(float32(at-tick.Time())/float32(length), 1)))
}

// leaveBarrel bends a flight that is first drawn at a time, if it is at its shooter's weapon.
func (l *level) leaveBarrel(f *flight, at time.Duration) {
	const astray = 2.5 // metres
	f.look.begun = true
	shooter, path, metre := wire.Find(l.drawn, f.state.Missile.Owner), &f.state.Trajectory, l.bsp.Profile.UnitsPerMetre
	if shooter == nil || shooter.Kind != shared.KindCharacter || shooter.Weapon == 0 {
		return
	}
	muzzle, _ := l.muzzle(shooter)
	if barrel := muzzle.Sub(path.Base.Origin); barrel.Len() < astray*metre {
		f.look.barrel, f.look.from = barrel, at-(l.worldTime(at)-path.Start)
		f.look.until = f.look.from + time.Duration(min(barrelReach*metre/path.Velocity.Len(), 1)*float32(time.Second))
	}
}

// bend returns how far off its path a flight is drawn at a time. It has joined it by its end.
func (look *flightLook) bend(at time.Duration, end *ending) mgl32.Vec3 {
	until := look.until
	if end.ends() {
		until = min(until, end.at)
	}
	if at >= until || until <= look.from {
		return mgl32.Vec3{}
	}
	return look.barrel.Mul(float32(until-at) / float32(until-look.from))
}

// showEnd shows, once, how a flight ended: at once where that is sure, and otherwise
// when the server says.
func (l *level) showEnd(f *flight, end *ending) {
	e, radius := f.look.event, f.state.Missile.Radius
	switch {
	case f.told.ends() && !f.told.silent:
		f.look.event = shared.Event{}
		if e != (shared.Event{}) && !l.wasForeseen(e) {
			l.events.due = append(l.events.due, e)
		}
	case end.silent || end.unsure || f.look.burst:
	case radius > 0:
		f.look.burst = true
		l.foresee(shared.Event{Kind: shared.EventExplosion, At: end.point.Add(end.normal), Amount: uint16(min(radius, 4096)), Sound: l.soundID(builtin.SoundExplosion)})
	case !end.direct && end.normal != mgl32.Vec3{}:
		f.look.burst = true
		l.foresee(shared.Event{Kind: shared.EventImpact, At: end.point, To: end.point.Add(end.normal), Sound: l.soundID(builtin.SoundImpact)})
	}
}
