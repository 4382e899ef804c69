package sim

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// MoveTo sends a mover to an origin at a speed in units a second, and then calls
// Arrive. It gives e MovePush unless it has MoveStop.
func (e *Entity) MoveTo(origin mgl32.Vec3, speed float32) {
	e.Travel(collide.Placement{Origin: origin, Angles: e.at.Angles}, travelTime(origin.Sub(e.at.Origin), speed))
}

// TurnTo is MoveTo for angles, at a speed in degrees a second. It does not look
// for the short way round.
func (e *Entity) TurnTo(angles mgl32.Vec3, speed float32) {
	e.Travel(collide.Placement{Origin: e.at.Origin, Angles: angles}, travelTime(angles.Sub(e.at.Angles), speed))
}

func travelTime(way mgl32.Vec3, speed float32) time.Duration {
	if !(speed > 0) {
		return 0
	}
	seconds := min(float64(way.Len())/float64(speed), geom.MaxNumber)
	return time.Duration(math.Round(seconds/geom.TickSeconds)) * move.Tick
}

// Travel is MoveTo and TurnTo at once, taking a given time.
func (e *Entity) Travel(to collide.Placement, duration time.Duration) {
	if !geom.Finite(to.Origin) || !geom.Finite(to.Angles) {
		return
	}
	if !e.moveType.mover() {
		e.SetMoveType(MovePush)
	}
	if !e.moveType.mover() {
		return
	}
	duration = wholeTicks(duration)
	rate := float32(1 / duration.Seconds())
	e.goal = to
	e.path = move.Trajectory{
		Base: e.at, Start: e.world.now, Duration: duration,
		Velocity: to.Origin.Sub(e.at.Origin).Mul(rate), Spin: to.Angles.Sub(e.at.Angles).Mul(rate),
	}
}

// Stop halts a mover where it is, without a call to Arrive.
func (e *Entity) Stop() { e.place(e.at) }

// Moving reports whether a mover is on its way, or spinning.
func (e *Entity) Moving() bool {
	return e.path.Duration > 0 || e.path.Velocity != mgl32.Vec3{} || e.path.Spin != mgl32.Vec3{}
}

// shifted is what is needed to put back an entity that a mover has moved.
type shifted struct {
	entity *Entity
	origin mgl32.Vec3
	body   shared.Character
	turned float32
}

func (e *Entity) stepMover() {
	w := e.world
	if !e.Moving() || e.path.Start >= w.now {
		return
	}
	if blocker := e.push(e.path.At(w.now)); blocker != nil {
		e.path.Start += move.Tick
		callWith(e, "Blocked", e.On.Blocked, blocker)
		return
	}
	if e.path.Duration > 0 && w.now >= e.path.Start+e.path.Duration {
		e.place(e.goal)
		e.call("Arrive", e.On.Arrive)
	}
}

// push takes a mover to a placement with all that rides it or is in its way. If
// something has no room, nothing moves, and push returns that.
func (e *Entity) push(to collide.Placement) (blocker *Entity) {
	w, from, before := e.world, e.at, e.bounds
	e.at = to
	e.link()
	if !e.blocks() || e.kind != shared.KindBrush {
		return nil
	}
	b := shared.Brush{Slot: e.handle.Slot, Model: e.model, At: to, Was: from}
	w.shifted = w.shifted[:0]
	w.each(geom.Grow(geom.Union(before, e.bounds), 2), layerLoose, func(other *Entity) bool {
		if !e.shove(&b, other) && other.blocks() {
			blocker = other
		}
		return blocker == nil
	})
	for _, s := range w.shifted {
		if c := s.entity.character; blocker != nil {
			s.entity.at.Origin = s.origin
			if c != nil {
				c.Character = s.body
			}
		} else if c != nil && s.entity.player == nil {
			c.input.Yaw += s.turned
		}
		s.entity.link()
	}
	if blocker != nil {
		e.at = from
		e.link()
	}
	return blocker
}

// shove moves other along with a mover, and reports false where it cannot.
func (e *Entity) shove(b *shared.Brush, other *Entity) (ok bool) {
	w, origin, riding := e.world, other.at.Origin, other.ground == e
	body := collide.Sweep{Box: other.box, Start: origin, End: origin, Mask: collide.MaskShot}
	if c := other.character; c != nil {
		body.Mask = c.Mask()
	}
	reach := 2*b.At.ToWorld(b.Was.ToLocal(origin)).Sub(origin).Len() + 2
	o := w.gather(geom.Grow(other.bounds, reach), layerBrush, nil)
	if !riding && e.moveType == MoveStop {
		return !o.Engulfs(b, body)
	}
	undo := shifted{entity: other, origin: origin}
	if c := other.character; c != nil {
		undo.body = c.Character
		undo.turned, ok = c.Yield(o, b)
		other.at.Origin = c.Move.Origin
	} else {
		other.at.Origin, ok = o.Displace(b, body, riding)
		if !ok && riding && !other.blocks() {
			body.Box = geom.Upright(0, 0)
			other.at.Origin, ok = o.Displace(b, body, true)
		}
	}
	w.shifted = append(w.shifted, undo)
	return ok
}
