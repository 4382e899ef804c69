package anim

import (
	"math"
	"slices"

	"footfall/anim/internal/body"
	"footfall/anim/internal/fit"
	"footfall/anim/internal/geom"
)

const (
	// surfaceSamples is how many points of the surface capsules are fitted to.
	surfaceSamples = 5000
	// leastShare is the share of the surface that earns a joint its own capsule.
	// It also bounds their number.
	leastShare = 0.006
)

// hitbox is a capsule in a joint's frame.
type hitbox struct {
	fit.Capsule
	joint int
	part  Part
}

// fitHitboxes wraps what each joint carries. Fingers, toes and other small
// things go with their parents.
func (b *builder) fitHitboxes() {
	groups := b.sampleSurface()
	b.nameParts(groups)
	for joint := len(groups) - 1; joint >= 0; joint-- {
		points, parent := groups[joint], int(b.body.Parents[joint])
		small := len(points) < leastShare*surfaceSamples
		if parent != 0 && b.parts[parent] == b.parts[joint] && (small || b.isDigit(joint)) {
			groups[parent] = append(groups[parent], points...)
			continue
		}
		if len(points) < leastShare*surfaceSamples/5 {
			continue
		}
		local, stretch := geom.Inverse(&b.rest.World[joint]), geom.Stretch(&b.rest.World[joint])
		for _, c := range fit.Capsules(points, min(4, 1+len(points)*30/surfaceSamples)) {
			c = fit.Capsule{A: geom.Apply(&local, c.A), B: geom.Apply(&local, c.B), Radius: c.Radius / max(stretch, 1e-15)}
			b.hitboxes = append(b.hitboxes, hitbox{c, joint, b.parts[joint]})
		}
	}
	slices.Reverse(b.hitboxes)
}

// isDigit reports whether a joint is beyond a wrist or an ankle.
func (b *builder) isDigit(joint int) bool {
	return slices.ContainsFunc(slices.Concat(b.body.Arms[:], b.body.Legs[:]), func(l body.Limb) bool {
		return l.Mid != 0 && joint != l.Tip && b.body.Under(joint, l.Tip)
	})
}

// sampleSurface spreads points evenly over the standing body, since vertices
// crowd where there is detail, and returns those that each joint moves most.
func (b *builder) sampleSurface() [][]geom.Vec {
	area := func(t []uint32) float64 {
		a := b.points[t[0]]
		return float64(b.points[t[1]].Sub(a).Cross(b.points[t[2]].Sub(a)).Len())
	}
	var total, passed float64
	for t := range slices.Chunk(b.figure.Indices, 3) {
		total += area(t)
	}
	groups := make([][]geom.Vec, len(b.body.Parents))
	n := 0
	for t := range slices.Chunk(b.figure.Indices, 3) {
		for passed += area(t); n < surfaceSamples && (float64(n)+0.5)*total < passed*surfaceSamples; n++ {
			// The plastic number's powers make an even sequence in two dimensions.
			u, v := float32(math.Mod(float64(n)*0.7548776662, 1)), float32(math.Mod(float64(n)*0.5698402910, 1))
			if u+v > 1 {
				u, v = 1-u, 1-v
			}
			shares := []float32{1 - u - v, u, v}
			var p geom.Vec
			for k, share := range shares {
				p = p.Add(b.points[t[k]].Mul(share))
			}
			joint := b.jointOf(int(t[slices.Index(shares, slices.Max(shares))]))
			groups[joint] = append(groups[joint], p)
		}
	}
	return groups
}

// nameParts gives each joint its part. The waist is where the lower two fifths
// of the way from hips to head end.
func (b *builder) nameParts(groups [][]geom.Vec) {
	bd := b.body
	var waist float32
	if bd.HasLegs() && bd.Head != 0 {
		waist = mix(b.rest.At(bd.Legs[body.Left].Root).Z, b.rest.At(bd.Head).Z, 0.4)
	}
	b.parts = make([]Part, len(bd.Parents))
	for joint := range b.parts {
		at := b.rest.At(joint)
		if len(groups[joint]) > 0 {
			at = geom.Centroid(groups[joint])
		}
		part := PartChest
		switch {
		case bd.Under(joint, bd.Head):
			part = PartHead
		case b.plan == Quadruped:
			part = b.paws.part(bd, joint, at)
		case bd.Under(joint, bd.Arms[body.Left].Root):
			part = PartLeftArm
		case bd.Under(joint, bd.Arms[body.Right].Root):
			part = PartRightArm
		case bd.Under(joint, bd.Legs[body.Left].Root):
			part = PartLeftLeg
		case bd.Under(joint, bd.Legs[body.Right].Root):
			part = PartRightLeg
		case at.Z < waist && (len(bd.Spine) == 0 || !bd.Under(joint, bd.Spine[len(bd.Spine)-1])):
			part = PartBelly
		}
		b.parts[joint] = part
	}
}
