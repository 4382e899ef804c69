// Package geom has the small sums on vectors and boxes that the simulation's packages share.
package geom

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// Up returns a vertical vector.
func Up(height float32) mgl32.Vec3 { return mgl32.Vec3{0, 0, height} }

// Unit returns v at length 1, or zero for zero.
func Unit(v mgl32.Vec3) mgl32.Vec3 {
	if length := v.Len(); length > 1e-6 {
		return v.Mul(1 / length)
	}
	return mgl32.Vec3{}
}

// MaxNumber bounds every place, rate and key in a world.
const MaxNumber = 1e9

// Finite reports whether v is a usable place or rate.
func Finite(v mgl32.Vec3) bool {
	return mgl32.Abs(v[0])+mgl32.Abs(v[1])+mgl32.Abs(v[2]) <= 3*MaxNumber
}

// Upright returns a box that stands on its origin.
func Upright(halfWidth, height float32) bsp.Box {
	return bsp.Box{Min: mgl32.Vec3{-halfWidth, -halfWidth, 0}, Max: mgl32.Vec3{halfWidth, halfWidth, height}}
}

// Shift moves a box.
func Shift(b bsp.Box, by mgl32.Vec3) bsp.Box { return bsp.Box{Min: b.Min.Add(by), Max: b.Max.Add(by)} }

// Grow adds a margin to each side of a box.
func Grow(b bsp.Box, by float32) bsp.Box {
	margin := mgl32.Vec3{by, by, by}
	return bsp.Box{Min: b.Min.Sub(margin), Max: b.Max.Add(margin)}
}

// Union returns the box round two others.
func Union(a, b bsp.Box) bsp.Box {
	for i := range 3 {
		a.Min[i], a.Max[i] = min(a.Min[i], b.Min[i]), max(a.Max[i], b.Max[i])
	}
	return a
}

// Swept returns the space that a box passes through, with a margin.
func Swept(b bsp.Box, from, to mgl32.Vec3) bsp.Box {
	for i := range 3 {
		b.Min[i] += min(from[i], to[i]) - 1
		b.Max[i] += max(from[i], to[i]) + 1
	}
	return b
}

// NearestIn returns the point of b that is nearest to p.
func NearestIn(b bsp.Box, p mgl32.Vec3) mgl32.Vec3 {
	for i := range p {
		p[i] = mgl32.Clamp(p[i], b.Min[i], b.Max[i])
	}
	return p
}

// WrapDegrees brings an angle into the range from 0 up to 360.
func WrapDegrees(angle float32) float32 {
	if angle >= 0 && angle < 360 {
		return angle
	}
	return float32(math.Mod(math.Mod(float64(angle), 360)+360, 360))
}

// TickSeconds is move.Tick in seconds.
const TickSeconds = 0.025
