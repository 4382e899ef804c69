package move

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
)

const (
	// FloorNormal is the least upward part of the normal of a surface that can
	// be stood on: a slope of a little over 45 degrees.
	FloorNormal = 0.7
	// maxContacts bounds the surfaces that one move may meet.
	maxContacts = 8
	// kerbReach is how far a step may carry over a steep edge to find a tread.
	kerbReach = 10
	// sameFacing is the cosine above which two normals count as one.
	sameFacing = 0.9999
)

func walkable(t *collide.Trace) bool { return t.Normal[2] >= FloorNormal }

// run is a tick on the ground.
func (b *body) run() {
	b.Velocity[2] = 0
	switch {
	case b.Rolling() > 0 && b.Shoved == 0:
		b.Velocity = b.rollVelocity()
	case b.Slick || b.Shoved > 0:
		b.steer(mgl32.Vec3{})
	default:
		b.grip(b.wish(), gripTime)
	}
	b.walk(b.Velocity.Add(level(b.Blown)).Mul(dt))
}

// walk covers a level displacement over the ground, however that rises and falls.
func (b *body) walk(move mgl32.Vec3) {
	distance := length(move)
	floor := mgl32.Vec3{0, 0, 1}
	var last, wall, nudge mgl32.Vec3
	for i := 0; i < maxContacts && move != (mgl32.Vec3{}); i++ {
		climb := -(move[0]*floor[0] + move[1]*floor[1]) / floor[2]
		t := b.trace(b.Origin, b.Origin.Add(raised(move, climb)).Add(nudge))
		b.Origin = t.End
		if !t.Hit() || t.AllSolid {
			break
		}
		move, nudge, last = move.Mul(1-t.Fraction), nudgeOff(t.Normal, last), t.Normal
		if walkable(&t) {
			floor = t.Normal
		} else if rest, ok := b.stepUp(move, b.profile.StepHeight); ok {
			move, floor = rest, mgl32.Vec3{0, 0, 1}
		} else {
			b.result.bump(t)
			b.result.Blocked = true
			// The wall blocks along the line where it meets the floor.
			facing := level(t.Normal.Sub(floor.Mul(t.Normal[2] / floor[2])))
			move, b.Velocity = alongWall(move, facing, wall), alongWall(b.Velocity, facing, wall)
			wall = facing
		}
	}
	b.settle(distance)
}

// nudgeOff returns a little push away from a surface that has been hit twice
// running, which means that rounding has worn the gap to it away.
func nudgeOff(normal, last mgl32.Vec3) mgl32.Vec3 {
	if normal.Dot(last) > sameFacing {
		return normal.Mul(collide.Skin / 2)
	}
	return mgl32.Vec3{}
}

// alongWall returns the part of a level vector that runs along a wall, or none
// where that leads into the wall before.
func alongWall(v, facing, before mgl32.Vec3) mgl32.Vec3 {
	const tolerance = 1e-3
	size := facing.Dot(facing)
	if size < tolerance*tolerance {
		return mgl32.Vec3{}
	}
	v = v.Sub(facing.Mul(min(v.Dot(facing), 0) / size))
	if v.Dot(before) < -tolerance*length(v) {
		return mgl32.Vec3{}
	}
	return v
}

// stepUp tries to go on over an obstacle no higher than rise. It returns what is
// left of the move, which may meet the next stair.
func (b *body) stepUp(move mgl32.Vec3, rise float32) (rest mgl32.Vec3, ok bool) {
	distance := length(move)
	if distance == 0 {
		return move, false
	}
	top := b.trace(b.Origin, raised(b.Origin, rise+collide.Skin)).End
	for _, reach := range [...]float32{max(distance, 4*collide.Skin), kerbReach} {
		over := b.trace(top, top.Add(move.Mul(reach/distance)))
		if reach < distance || over.Fraction*reach < 2*collide.Skin {
			break
		}
		down := b.trace(over.End, raised(over.End, b.Origin[2]-top[2]))
		if !down.Hit() || walkable(&down) {
			b.result.Stepped += down.End[2] - b.Origin[2]
			b.Origin = down.End
			return move.Mul(max(0, 1-over.Fraction*reach/distance)), true
		}
	}
	return move, false
}

// settle keeps the feet on ground that has dropped away by a stair or a slope
// over the distance just walked, or else starts a fall.
func (b *body) settle(distance float32) {
	reach := max(b.profile.StepHeight+1, min(distance, b.profile.Height/2))
	if b.Shoved > 0 {
		reach = 1
	}
	t := b.trace(b.Origin, raised(b.Origin, -reach))
	if !t.Hit() || !walkable(&t) && !b.wedged(t.End) {
		b.leaveGround()
		return
	}
	slope := length(level(t.Normal)) / max(t.Normal[2], FloorNormal)
	if drop := b.Origin[2] - t.End[2]; drop > distance*slope+1 {
		b.result.Stepped -= drop
	}
	b.Origin = t.End
	b.stand(&t)
}

// wedged reports whether steep surfaces hold a body up between them.
func (b *body) wedged(at mgl32.Vec3) bool {
	trial := *b
	trial.Origin, trial.Velocity = at, mgl32.Vec3{0, 0, -4 / dt}
	trial.slide(trial.Velocity.Mul(dt), false)
	return at[2]-trial.Origin[2] < 4*collide.Skin
}

// stand puts the character's weight on what a trace hit.
func (b *body) stand(t *collide.Trace) {
	if t.Slot != 0 {
		b.result.bump(*t)
	}
	b.OnGround, b.Ground, b.Slick = true, t.Slot, t.Surface&bsp.SurfaceSlick != 0
	b.Velocity[2], b.Drift = 0, mgl32.Vec3{}
}

// leaveGround keeps the motion of what was stood on, but for any descent: a jump
// from a sinking lift should still be a jump.
func (b *body) leaveGround() {
	b.Drift[2] = max(b.Drift[2], 0)
	b.Velocity = b.Velocity.Add(b.Drift)
	b.OnGround, b.Slick = false, false
}
