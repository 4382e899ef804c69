package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// vec is a vector in double precision, which keeps distances to planes exact
// enough far from the origin. It is a struct so that it can live in registers.
type vec struct{ x, y, z float64 }

func widen(v mgl32.Vec3) vec { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }

// widenFrom and narrowTo spare the copy of an array, which has to go through memory.
func widenFrom(v *mgl32.Vec3) vec { return vec{float64(v[0]), float64(v[1]), float64(v[2])} }

func (a vec) narrowTo(v *mgl32.Vec3) { v[0], v[1], v[2] = float32(a.x), float32(a.y), float32(a.z) }

func (a vec) narrow() mgl32.Vec3  { return mgl32.Vec3{float32(a.x), float32(a.y), float32(a.z)} }
func (a vec) add(b vec) vec       { return vec{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vec) sub(b vec) vec       { return vec{a.x - b.x, a.y - b.y, a.z - b.z} }
func (a vec) scale(k float64) vec { return vec{a.x * k, a.y * k, a.z * k} }
func (a vec) dot(b vec) float64   { return a.x*b.x + a.y*b.y + a.z*b.z }
func (a vec) abs() vec            { return vec{math.Abs(a.x), math.Abs(a.y), math.Abs(a.z)} }

// reach is how far a box of the given half size extends along a from its centre.
func (a vec) reach(half vec) float64 { return a.abs().dot(half) }

// along is a's distance along a plane's normal.
func (a vec) along(n *mgl32.Vec3) float64 {
	return a.x*float64(n[0]) + a.y*float64(n[1]) + a.z*float64(n[2])
}

func centreAndHalf(b bsp.Box) (centre, half vec) {
	lo, hi := widen(b.Min), widen(b.Max)
	return lo.add(hi).scale(0.5), hi.sub(lo).scale(0.5)
}
