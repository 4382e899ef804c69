package move

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/profile"
	"footfall/net/sim/collide"
)

// airControl is the acceleration without grip, as a share of gravity. It is
// enough to hold a curve in a jump, and too little to climb a steep slope.
const airControl = 0.7

// steer changes the level velocity, as seen from something drifting, by the
// command. With no command it takes no speed away.
func (b *body) steer(drift mgl32.Vec3) {
	wish := b.wish()
	want := length(wish)
	if want == 0 {
		return
	}
	own := level(b.Velocity.Sub(drift))
	if p := b.profile; p.AirAcceleration > 0 && b.isPlayer() {
		way := wish.Mul(1 / want)
		gain := way.Mul(mgl32.Clamp(min(want, p.AirSpeed)-own.Dot(way), 0, p.AirAcceleration*want*dt))
		b.Velocity = b.Velocity.Add(gain)
		return
	}
	// This turns the velocity, and never adds speed beyond the pace.
	wish = wish.Mul(max(length(own)/want, 1))
	b.Velocity = b.Velocity.Add(approach(own, wish, airControl*b.profile.Gravity*dt).Sub(own))
}

// fall is a tick in the air. It follows the parabola exactly.
func (b *body) fall() {
	b.steer(b.Drift)
	move := raised(b.Velocity.Add(level(b.Blown)), -b.gravity*dt/2).Mul(dt)
	b.Velocity[2] -= b.gravity * dt
	b.slide(move, true)
}

// slide covers a displacement, turning it and the velocity along whatever is in
// the way. With feet, it lands on floors and takes stairs in its stride.
func (b *body) slide(move mgl32.Vec3, feet bool) {
	var normals [maxContacts]mgl32.Vec3
	var last, nudge mgl32.Vec3
	for n := range maxContacts {
		t := b.trace(b.Origin, b.Origin.Add(move).Add(nudge))
		b.Origin = t.End
		if !t.Hit() || t.AllSolid {
			return
		}
		move, nudge, last = move.Mul(1-t.Fraction), nudgeOff(t.Normal, last), t.Normal
		if feet && b.findsFooting(&t, &move, n) {
			if b.OnGround {
				return
			}
			continue
		}
		b.result.bump(t)
		b.result.Blocked = b.result.Blocked || mgl32.Abs(t.Normal[2]) < FloorNormal
		normals[n] = t.Normal
		move, b.Velocity = deflect(move, normals[:n+1]), deflect(b.Velocity, normals[:n+1])
		if move == (mgl32.Vec3{}) {
			return
		}
	}
}

// findsFooting lands on or steps over what was hit after some earlier contacts,
// if it can, and then leaves in move what is still to be covered in the air.
func (b *body) findsFooting(t *collide.Trace, move *mgl32.Vec3, earlier int) bool {
	rising := b.Velocity[2] > 0
	if walkable(t) {
		if rising && (b.Shoved > 0 || b.Velocity[2] > b.profile.JumpSpeed) {
			return false
		}
		b.land(t, *move)
		return true
	}
	if t.Normal[2] > 0.05 && earlier > 0 && !rising && b.wedged(b.Origin) {
		b.land(t, mgl32.Vec3{})
		return true
	}
	rise, ok := b.stepInAir(rising)
	if !ok {
		return false
	}
	rest, ok := b.stepUp(level(*move), rise)
	if ok {
		*move = raised(rest, move[2])
	}
	return ok
}

// stepInAir returns how high a step the character may take while off the ground, if any.
func (b *body) stepInAir(rising bool) (rise float32, ok bool) {
	rise, steps := b.profile.StepHeight, profile.AirStepsNever
	if b.isPlayer() {
		steps = b.profile.AirSteps
	}
	if b.Depth >= waistDeep || steps == profile.AirStepsAlways || steps == profile.AirStepsFalling && !rising {
		return rise, true
	}
	below := b.trace(b.Origin, raised(b.Origin, -rise))
	if steps == profile.AirStepsNever {
		// A stair counts from the ground below, so that it adds nothing to a jump.
		rise *= 1 - below.Fraction
	}
	return rise, walkable(&below)
}

// land ends a fall, and walks what is left of the tick's move.
func (b *body) land(t *collide.Trace, rest mgl32.Vec3) {
	b.result.bump(*t)
	b.result.Landed = max(-b.Velocity[2], 0)
	if t.Slot == b.Ground {
		b.Velocity = b.Velocity.Sub(level(b.Drift))
	}
	b.stand(t)
	if level(rest) != (mgl32.Vec3{}) {
		b.walk(level(rest))
	}
}

// deflect returns the nearest vector to v that leads into none of the surfaces,
// of which the last is new: along that one, along a crease, or nowhere.
func deflect(v mgl32.Vec3, normals []mgl32.Vec3) mgl32.Vec3 {
	newest := normals[len(normals)-1]
	if along := v.Sub(newest.Mul(min(v.Dot(newest), 0))); leadsClear(along, normals) {
		return along
	}
	for _, other := range normals[:len(normals)-1] {
		crease := newest.Cross(other)
		if size := crease.Dot(crease); size > 1e-8 {
			if along := crease.Mul(v.Dot(crease) / size); leadsClear(along, normals) {
				return along
			}
		}
	}
	return mgl32.Vec3{}
}

func leadsClear(v mgl32.Vec3, normals []mgl32.Vec3) bool {
	tolerance := -1e-4 * (1 + length(v))
	for _, n := range normals {
		if v.Dot(n) < tolerance {
			return false
		}
	}
	return true
}

// wishFreely is the velocity that the command asks for where up and down are
// open too: along the view, rising with Jump and sinking with Crouch.
func (b *body) wishFreely() mgl32.Vec3 {
	sin, cos := sincos(b.cmd.Yaw)
	wish := Direction(b.cmd.Yaw, b.cmd.Pitch).Mul(b.cmd.Forward).Add(mgl32.Vec3{sin, -cos, 0}.Mul(b.cmd.Right))
	if b.cmd.Buttons&Jump != 0 {
		wish[2]++
	}
	if b.cmd.Buttons&Crouch != 0 {
		wish[2]--
	}
	return wish.Mul(b.pace() / max(length(wish), 1))
}

// fly is a tick without gravity.
func (b *body) fly() {
	const noclipShare = 2
	b.OnGround, b.OnLadder, b.Slick, b.Drift = false, false, false, mgl32.Vec3{}
	if b.Mode == Noclip {
		b.grip(b.wishFreely().Mul(noclipShare), gripTime)
		b.Origin = b.Origin.Add(b.Velocity.Mul(dt))
		return
	}
	if b.Shoved == 0 {
		b.grip(b.wishFreely(), 2*gripTime)
	}
	b.slide(b.Velocity.Mul(dt), false)
}
