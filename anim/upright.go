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
	points := f.Skin(f.Worlds(b.standing), f.Points)
	lo, hi := bounds(points)
	height := tallness(lo, hi)
	if !(height > 1e-9 && height < 1e12) {
		return errors.New("its size is zero, or too large to measure")
	}
	scale := float64(cmp.Or(b.settings.Height, Height)) / height
	b.scale, b.facing = float32(scale), b.findFacing(points, lo[1], height)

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
	return nil
}

func (b *builder) toBody(p mgl64.Vec3) geom.Vec {
	q := b.upright.Mul4x1(p.Vec4(1))
	return geom.V(float32(q[0]), float32(q[1]), float32(q[2]))
}

// standingPose is the start of the idle or, without one, the mean of the
// slowest gait. The rest pose comes last, since it may be anything.
func (b *builder) standingPose() []skeleton.Transform {
	f := b.figure
	if idle := b.source(RoleIdle); idle != nil {
		return f.Locals(idle, idle.Start)
	}
	role, ok := b.cast.slowestGait()
	if !ok {
		return f.Locals(nil, 0)
	}
	const samples = 16
	c := b.source(role)
	mean := f.Locals(c, c.Start)
	for n := 1; n < samples; n++ {
		for i, t := range f.Locals(c, timeIn(c, float64(n)/samples)) {
			mean[i] = mean[i].Blend(t, 1/float64(n+1))
		}
	}
	return mean
}

// timeIn returns the time a fraction f of the way through a clip.
func timeIn(c *skeleton.Clip, f float64) float64 { return c.Start + (c.End-c.Start)*f }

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

// findFacing goes by the way a gait travels, or without one by the way the toes
// point. Either is rounded to a quarter turn. Where it is unclear, glTF's +Z holds.
func (b *builder) findFacing(points []mgl64.Vec3, floor, height float64) float32 {
	if b.settings.Facing != nil {
		return *b.settings.Facing
	}
	quarter := func(way mgl64.Vec3) float32 {
		return wrapYaw(90 * float32(math.Round(math.Atan2(way[0], way[2])/(math.Pi/2))))
	}
	if role, ok := b.cast.slowestGait(); ok {
		if way, treads := b.heading(b.source(role)); treads {
			return quarter(way)
		}
		return 0
	}
	middle := func(from, to float64) mgl64.Vec3 {
		lo, hi := bounds(slices.DeleteFunc(slices.Clone(points), func(p mgl64.Vec3) bool {
			return p[1] < floor+from*height || p[1] > floor+to*height
		}))
		return lo.Add(hi).Mul(0.5)
	}
	shins := middle(0.06, 0.12)
	toes := middle(0, 0.03).Sub(shins)
	if shins != (mgl64.Vec3{}) && math.Hypot(toes[0], toes[2]) > 0.025*height {
		return quarter(toes)
	}
	return 0
}

// heading returns the way that a clip would carry the figure, which is against
// the way its lowest points move, and whether they move enough for a gait.
func (b *builder) heading(c *skeleton.Clip) (mgl64.Vec3, bool) {
	const samples, mostPoints, leastStride = 24, 1500, 0.25 // the last in heights
	f := b.figure
	var some []skeleton.Point
	for i := 0; i < len(f.Points); i += len(f.Points)/mostPoints + 1 {
		some = append(some, f.Points[i])
	}
	from := f.Skin(f.Worlds(f.Locals(c, c.Start)), some)
	height := tallness(bounds(from))
	var way, votes mgl64.Vec3
	for n := range samples {
		to := f.Skin(f.Worlds(f.Locals(c, timeIn(c, float64(n+1)/samples))), some)
		step := tread(from, to, math.Inf(1)).Sub(tread(from, to, 0.01*height))
		if step[1] = 0; step.Len() > 0 {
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
