package anim

import (
	"cmp"
	"errors"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim/internal/geom"
	"footfall/anim/skeleton"
)

// standUp finds the transform that stands the figure on the origin, facing +X
// with Z up, at the standard height.
func (b *builder) standUp() error {
	f := b.figure
	b.standing = b.standingPose()
	points := f.Skin(b.standing, f.Points)
	lo, hi := bounds(points)
	if soles, ok := b.lowestOfLegs(points); ok {
		lo[1] = soles
	}
	height := tallness(lo, hi)
	if !(height > 1e-9 && height < 1e12) {
		return errors.New("its size is zero, or too large to measure")
	}
	scale := float64(cmp.Or(b.settings.Height, Height)) / height
	b.height = cmp.Or(b.settings.Height, Height)
	b.scale, b.facing = float32(scale), b.findFacing()

	// An origin under the body is the artist's choice. Any other is an accident.
	floor := lo.Add(hi).Mul(0.5)
	if lo[0] <= 0 && hi[0] >= 0 && lo[2] <= 0 && hi[2] >= 0 {
		floor = mgl64.Vec3{}
	}
	floor[1] = lo[1]
	zUp := mgl64.Mat3{0, scale, 0, 0, 0, scale, scale, 0, 0}.Mat4()
	b.upright = zUp.Mul4(mgl64.HomogRotate3DY(-mgl64.DegToRad(float64(b.facing)))).
		Mul4(mgl64.Translate3D(-floor[0], -floor[1], -floor[2]))
	b.points = make([]geom.Vec, len(points))
	for i, p := range points {
		b.points[i] = b.toBody(p)
	}
	b.middle = b.toBody(lo.Add(hi).Mul(0.5))
	return nil
}

// lowestOfLegs finds the floor under a humanoid, whose gun or hem may reach below its soles.
func (b *builder) lowestOfLegs(points []mgl64.Vec3) (y float64, ok bool) {
	f, inLeg := b.figure, b.humanoid.InLegs()
	for i, p := range points {
		if inLeg[f.Bones[f.Points[i].Bones[0]].Node] && (!ok || p[1] < y) {
			y, ok = p[1], b.humanoid.Upright
		}
	}
	return y, ok
}

func (b *builder) toBody(p mgl64.Vec3) geom.Vec {
	q := b.upright.Mul4x1(p.Vec4(1))
	return geom.V(float32(q[0]), float32(q[1]), float32(q[2]))
}

// standingPose is the start of the idle or, without one, the mean of the
// slowest gait. The rest pose comes last, since it may be anything.
func (b *builder) standingPose() []mgl64.Mat4 {
	f := b.figure
	if idle := b.sources[RoleIdle]; idle != nil {
		return slices.Clone(idle.at(0))
	}
	role, ok := b.cast.slowestGait()
	if !ok || b.candidates[b.cast[role]].lender != nil {
		return f.Worlds(f.Locals(nil, 0))
	}
	const samples = 16
	c := b.candidates[b.cast[role]].clip
	mean := f.Locals(c, c.Start)
	for n := 1; n < samples; n++ {
		for i, t := range f.Locals(c, c.Time(float64(n)/samples)) {
			mean[i] = mean[i].Blend(t, 1/float64(n+1))
		}
	}
	return f.Worlds(mean)
}

func bounds(points []mgl64.Vec3) (lo, hi mgl64.Vec3) {
	for i, p := range points {
		for k := range p {
			if i == 0 {
				lo[k], hi[k] = p[k], p[k]
			}
			lo[k], hi[k] = min(lo[k], p[k]), max(hi[k], p[k])
		}
	}
	return lo, hi
}

// tallness is a box's height, unless it is so flat that this would be absurd.
func tallness(lo, hi mgl64.Vec3) float64 {
	size := hi.Sub(lo)
	return max(size[1], size[0]/2.5, size[2]/2.5)
}

// findFacing goes by the figure's shape or, for one that is no humanoid, by the way
// its gait travels, rounded to a quarter turn. Where it is unclear, glTF's +Z holds.
func (b *builder) findFacing() float32 {
	if b.settings.Facing != nil {
		return *b.settings.Facing
	}
	if role, ok := b.cast.slowestGait(); ok && !b.humanoid.Upright {
		if way, treads := b.heading(b.sources[role]); treads {
			return wrapYaw(90 * float32(math.Round(math.Atan2(way[0], way[2])/(math.Pi/2))))
		}
	}
	if b.humanoid.Upright || b.humanoid.Sure {
		return wrapYaw(b.humanoid.Facing)
	}
	return 0
}

// heading returns the way that a clip would carry the figure, which is against
// the way its lowest points move, and whether they move enough for a gait.
func (b *builder) heading(c *source) (mgl64.Vec3, bool) {
	const samples, mostPoints, leastStride = 24, 1500, 0.25 // the last in heights
	f := b.figure
	var some []skeleton.Point
	for i := 0; i < len(f.Points); i += len(f.Points)/mostPoints + 1 {
		some = append(some, f.Points[i])
	}
	from := f.Skin(c.at(0), some)
	height := tallness(bounds(from))
	var way, votes mgl64.Vec3
	for n := range samples {
		to := f.Skin(c.at(float32(n+1)/samples), some)
		step := tread(from, to, math.Inf(1)).Sub(tread(from, to, 0.01*height))
		step[1] = 0
		if step.Len() > 0 {
			way, votes = way.Add(step), votes.Add(step.Normalize())
		}
		from = to
	}
	// A leg that swings like a pendulum scuffs the floor both ways, and says nothing.
	return way, way.Len() > leastStride*height && votes.Len() > samples/2
}

// tread returns the mean movement of the points that end within depth of the lowest.
func tread(from, to []mgl64.Vec3, depth float64) (sum mgl64.Vec3) {
	lo, _ := bounds(to)
	count := 0.0
	for i, p := range to {
		if p[1] <= lo[1]+depth {
			sum, count = sum.Add(p.Sub(from[i])), count+1
		}
	}
	return sum.Mul(1 / max(count, 1))
}
