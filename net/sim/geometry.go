package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// Bearing returns the yaw and pitch of a vector, in degrees. It is the inverse
// of move.Direction.
func Bearing(v mgl32.Vec3) (yaw, pitch float32) {
	x, y, z := float64(v[0]), float64(v[1]), float64(v[2])
	return float32(math.Atan2(y, x) * 180 / math.Pi), float32(math.Atan2(-z, math.Hypot(x, y)) * 180 / math.Pi)
}

func up(height float32) mgl32.Vec3 { return mgl32.Vec3{0, 0, height} }

// unit returns v at length 1, or zero for zero.
func unit(v mgl32.Vec3) mgl32.Vec3 {
	if length := v.Len(); length > 1e-6 {
		return v.Mul(1 / length)
	}
	return mgl32.Vec3{}
}

// finite reports whether v is a usable place or rate.
func finite(v mgl32.Vec3) bool {
	return mgl32.Abs(v[0])+mgl32.Abs(v[1])+mgl32.Abs(v[2]) <= 3*maxNumber
}

// upright returns a box that stands on its origin.
func upright(halfWidth, height float32) bsp.Box {
	return bsp.Box{Min: mgl32.Vec3{-halfWidth, -halfWidth, 0}, Max: mgl32.Vec3{halfWidth, halfWidth, height}}
}

func shift(b bsp.Box, by mgl32.Vec3) bsp.Box { return bsp.Box{Min: b.Min.Add(by), Max: b.Max.Add(by)} }

func grow(b bsp.Box, by float32) bsp.Box {
	margin := mgl32.Vec3{by, by, by}
	return bsp.Box{Min: b.Min.Sub(margin), Max: b.Max.Add(margin)}
}

func union(a, b bsp.Box) bsp.Box {
	for i := range 3 {
		a.Min[i], a.Max[i] = min(a.Min[i], b.Min[i]), max(a.Max[i], b.Max[i])
	}
	return a
}

// swept returns the space that a box passes through, with a margin.
func swept(b bsp.Box, from, to mgl32.Vec3) bsp.Box {
	for i := range 3 {
		b.Min[i] += min(from[i], to[i]) - 1
		b.Max[i] += max(from[i], to[i]) + 1
	}
	return b
}

// nearestIn returns the point of b that is nearest to p.
func nearestIn(b bsp.Box, p mgl32.Vec3) mgl32.Vec3 {
	for i := range p {
		p[i] = mgl32.Clamp(p[i], b.Min[i], b.Max[i])
	}
	return p
}
