package anim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// Grip moves a held prop from the palm, along the axes that it has in the aim.
type Grip struct {
	// Offset is metres forward, left and up.
	Offset mgl32.Vec3
	// Angles are degrees of pitch, yaw and roll.
	Angles mgl32.Vec3
}

// palm returns the middle of an arm's hand as it stands.
func (b *builder) palm(arm body.Limb) geom.Vec {
	var hand []geom.Vec
	var longest float32
	for _, i := range b.pointsUnder(arm.Tip) {
		hand = append(hand, b.points[i])
		longest = max(longest, b.points[i].Sub(b.rest.At(arm.Tip)).Len())
	}
	if len(hand) == 0 {
		return b.rest.At(arm.Tip)
	}
	// An arm in one piece has its hand at the far end. Fingers have most of a
	// real hand's vertices, and the palm lies short of them.
	if arm.Mid == 0 {
		return geom.Centroid(slices.DeleteFunc(hand, func(p geom.Vec) bool { return p.Sub(b.rest.At(arm.Tip)).Len() < 0.75*longest }))
	}
	way := geom.Centroid(hand).Sub(b.rest.At(arm.Tip))
	return b.rest.At(arm.Tip).Add(way.Unit().Mul(min(way.Len(), longest/2)))
}

// findGrip fixes a prop in the right hand so that it is level and points
// forward in the aim. Whatever way the hand's own axes lie, it is then right.
func (b *builder) findGrip() {
	arm := b.body.Arms[body.Right]
	palm := geom.V(0.3, -0.15, 0.7*Height)
	b.hand = arm.Tip
	if arm.Root != 0 {
		palm = b.palm(arm)
	} else if n := len(b.body.Spine); n > 0 {
		b.hand = b.body.Spine[n-1]
	}
	fromRest := geom.Inverse(&b.rest.World[b.hand])
	aiming := b.show(b.clips[RoleAim], 0).World[b.hand]
	by := b.settings.Grip
	turn := geom.Yaw(by.Angles[1]).Mul(geom.Pitch(by.Angles[0])).Mul(geom.About(geom.V(1, 0, 0), by.Angles[2]))
	level := geom.Rigid(turn, geom.Vec{}, geom.Apply(&aiming, geom.Apply(&fromRest, palm)).Add(geom.From(by.Offset)))
	fromAiming := geom.Inverse(&aiming)
	b.grip = geom.Mul(&fromAiming, &level)
	if b.settings.Armed != nil {
		b.armed = *b.settings.Armed
	} else {
		b.armed = b.findOwnWeapon()
	}
}

// findOwnWeapon reports whether the right hand has a gun in it: something that
// reaches far ahead of the wrist in the aim.
func (b *builder) findOwnWeapon() bool {
	const barrel = 0.45 // metres, which no hand is
	arm := b.body.Arms[body.Right]
	aiming := b.show(b.clips[RoleAim], 0)
	return slices.ContainsFunc(b.pointsUnder(arm.Tip), func(i int) bool {
		p, joint := &b.figure.Points[i], b.jointOf(i)
		at := geom.Apply(&aiming.World[joint], geom.Apply(&b.inverseBinds[p.Bones[0]], geom.From(p.Position)))
		return arm.Mid != 0 && at.X-aiming.At(arm.Tip).X > barrel
	})
}

// firesFromAim reports whether the shooting clip starts with the hand about where
// the aim has it. One that does not would throw the weapon about.
func (b *builder) firesFromAim() bool {
	const near, degrees = 0.25, 30
	hand := b.body.Arms[body.Right].Tip
	aiming, firing := b.show(b.clips[RoleAim], 0).World[hand], b.show(b.clips[RoleFire], 0).World[hand]
	undo := geom.Inverse(&aiming)
	change := geom.Mul(&firing, &undo)
	ahead := geom.V(1, 0, 0)
	return geom.Origin(&firing).Sub(geom.Origin(&aiming)).Len() < near && geom.Angle(geom.Rotation(&change).Rotate(ahead), ahead) < degrees
}
