package anim

import (
	"slices"

	"footfall/anim/internal/body"
	"footfall/anim/internal/gait"
	"footfall/anim/internal/geom"
	"footfall/anim/internal/kernel"
)

// findFeet measures the legs, and picks points that outline each sole.
func (b *builder) findFeet() {
	b.legLength = Height / 2
	if !b.body.HasLegs() {
		return
	}
	for side, leg := range b.body.Legs {
		// On a stubby leg, the shin has part of the sole.
		foot := b.outline(slices.DeleteFunc(b.pointsUnder(leg.Root), func(i int) bool {
			return !b.body.Under(b.jointOf(i), leg.Tip) && b.points[i].Z > 0.05
		}))
		var flat []geom.Vec
		for _, i := range foot {
			b.soles[side] = append(b.soles[side], b.figure.Points[i])
			b.softSoles = b.softSoles || b.points[i].Z < 0.05 && b.shareOf(i, leg.Tip) < 0.9
			flat = append(flat, geom.V(b.points[i].X, b.points[i].Y, 0))
		}
		b.stance[side], b.toes[side], b.heels[side] = b.rest.At(leg.Tip), flat[0], flat[min(1, len(flat)-1)]
		b.instep[side] = geom.Centroid(flat).Sub(b.stance[side])
		b.legLength = b.rest.Length(leg)
		if leg.Mid == 0 {
			b.legLength = b.rest.At(leg.Root).Z
		}
	}
}

// shareOf returns the weight that a joint and its descendants have in moving a point.
func (b *builder) shareOf(point, joint int) (weight float32) {
	p := &b.figure.Points[point]
	for k, bone := range p.Bones {
		if b.body.Under(int(b.boneJoints[bone]), joint) {
			weight += p.Weights[k]
		}
	}
	return weight
}

// outline returns those of a foot's points that could touch the floor first,
// whichever way it tilts, and a few more from along its underside. The toe is first,
// and the heel second.
func (b *builder) outline(foot []int) (outline []int) {
	const extra = 16
	furthest := func(way geom.Vec) int {
		best := foot[0]
		for _, i := range foot {
			if b.points[i].Dot(way) > b.points[best].Dot(way) {
				best = i
			}
		}
		return best
	}
	add := func(i int) {
		if !slices.ContainsFunc(outline, func(j int) bool { return b.points[i].Sub(b.points[j]).Len() < 0.004 }) {
			outline = append(outline, i)
		}
	}
	add(furthest(geom.V(1, 0, -1)))
	add(furthest(geom.V(-1, 0, -2)))
	for pitch := -120; pitch <= 120; pitch += 10 {
		for _, roll := range []float32{-0.4, 0, 0.4} {
			sin, cos := geom.Sincos(float32(pitch))
			add(furthest(geom.V(sin, roll, -cos)))
		}
	}
	floor := b.points[furthest(geom.V(0, 0, -1))].Z
	under := slices.DeleteFunc(slices.Clone(foot), func(i int) bool { return b.points[i].Z > floor+0.02 })
	for n := 0; n < len(under); n += len(under)/extra + 1 {
		add(under[n])
	}
	return outline
}

// trace records the legs of the body at each phase of a cycle.
func (b *builder) trace(c *gait.Cycle, at func(phase float32) body.Pose) {
	skin := make([]Matrix, b.Bones())
	var fromRest [2]geom.Quat
	for side, limb := range b.body.Legs {
		fromRest[side] = geom.Rotation(&b.rest.World[limb.Tip]).Inverse()
	}
	for frame := range gait.Frames {
		p := at(float32(frame) / gait.Frames)
		kernel.Gather(skin, p.World, b.boneJoints, b.inverseBinds)
		for side, limb := range b.body.Legs {
			leg := &c[side][frame]
			left := geom.Rotation(&p.World[limb.Tip]).Mul(fromRest[side]).Rotate(geom.V(0, 1, 0))
			sole := slices.Grow(leg.Sole[:0], len(b.soles[side]))
			*leg = gait.Leg{Yaw: geom.Heading(left.Y, -left.X), Hip: p.At(limb.Root), Ankle: p.At(limb.Tip), Length: p.Length(limb), Sole: sole}
			for i := range b.soles[side] {
				point := &b.soles[side][i]
				var sum geom.Vec
				for k := 0; k < len(point.Bones) && point.Weights[k] > 0; k++ {
					sum = sum.Add(geom.Apply(&skin[point.Bones[k]], geom.From(point.Position)).Mul(point.Weights[k]))
				}
				leg.Sole = append(leg.Sole, sum)
			}
		}
	}
}

// onTheSpot returns the body at each phase of a clip, less any root motion.
func (b *builder) onTheSpot(role Role) func(phase float32) body.Pose {
	at := func(phase float32) body.Pose { return b.place(b.sources[role].at(phase)) }
	marker := max(b.body.Legs[body.Left].Root, b.extents[0].joint)
	drift := at(1).At(marker).Sub(at(0).At(marker))
	drift.Z = 0
	if drift.Len() < 0.1 {
		return at
	}
	return func(phase float32) body.Pose {
		p := at(phase)
		shift(p, drift.Mul(-phase))
		return p
	}
}

// bakeGait bakes one cycle of a role's clip, started so that every gait has
// the same foot down at the same phase.
func (b *builder) bakeGait(role Role, whole func(phase float32) body.Pose) *clip {
	repeats := float32(1)
	cycle := func(phase float32) body.Pose { return whole(phase / repeats) }
	var m gait.Measure
	var measured bool
	if b.body.HasLegs() {
		var c gait.Cycle
		b.trace(&c, cycle)
		repeats = float32(c.Repeats())
		if repeats > 1 {
			b.trace(&c, cycle)
		}
		m, measured = c.Measure()
	}
	seconds := geom.Clamp(b.sources[role].seconds/repeats, 0.2, 4)
	if speed := b.settings.Speeds[role]; speed > 0 && !b.borrowed[role] {
		m.Stride, measured = speed*b.scale*seconds, true
	}
	if !measured {
		m = gait.Measure{Stride: role.speed() * seconds}
	} else if i := b.cast[role]; i >= 0 && b.infos[i].Stride == 0 {
		b.infos[i].Stride, b.infos[i].Speed, b.infos[i].Phase = m.Stride, m.Stride/seconds, m.Forward/repeats
	}
	c := b.bake(gait.Frames, seconds, func(phase float32) body.Pose { return cycle(wrap(m.Start + phase)) })
	c.stride, c.duty, c.measured = geom.Clamp(m.Stride, 0.2, 20), m.Duty, measured || b.borrowed[role]
	return c
}

// speed returns the metres a second at which a gait has a blend to itself.
func (r Role) speed() float32 {
	return [roleCount]float32{
		RoleWalk: WalkSpeed, RoleRun: RunSpeed, RoleSprint: SprintSpeed, RoleCrouchWalk: WalkSpeed / 2,
		RoleWalkBack: WalkSpeed, RoleWalkLeft: WalkSpeed, RoleWalkRight: WalkSpeed,
		RoleRunBack: RunSpeed, RoleRunLeft: RunSpeed, RoleRunRight: RunSpeed,
	}[r]
}
