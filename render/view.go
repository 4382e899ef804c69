package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render/internal/frame"
)

const (
	// nearPlane is where the view starts, in map units.
	nearPlane = frame.NearPlane
	// A figure in the hand starts at handPlane, and its depth is handNearness times
	// what it would be, which puts it before the world out to 64 units.
	handPlane, handNearness = 0.6, frame.HandNearness
)

// axes are three unit vectors at right angles.
type axes [3]mgl32.Vec3

// turn returns where the X, Y and Z axes point after a roll, a pitch and a yaw.
func turn(angles mgl32.Vec3) axes {
	if angles == (mgl32.Vec3{}) {
		return axes{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}
	}
	m := mgl32.Rotate3DZ(mgl32.DegToRad(angles[1])).
		Mul3(mgl32.Rotate3DY(mgl32.DegToRad(angles[0]))).
		Mul3(mgl32.Rotate3DX(mgl32.DegToRad(angles[2])))
	return axes{m.Col(0), m.Col(1), m.Col(2)}
}

// measure returns a vector's length along each axis.
func (a *axes) measure(v mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{dot(&a[0], v[0], v[1], v[2]), dot(&a[1], v[0], v[1], v[2]), dot(&a[2], v[0], v[1], v[2])}
}

// compose undoes measure.
func (a *axes) compose(v mgl32.Vec3) mgl32.Vec3 {
	return a[0].Mul(v[0]).Add(a[1].Mul(v[1])).Add(a[2].Mul(v[2]))
}

func dot(a *mgl32.Vec3, x, y, z float32) float32 { return a[0]*x + a[1]*y + a[2]*z }

// view is the camera as seen from the map, or from one of its models.
type view struct {
	eye mgl32.Vec3
	// axes point right, down and ahead.
	axes
	// sides are the inward unit normals of the planes through the screen's edges.
	sides                [4]mgl32.Vec3
	focal, width, height float32
}

func newView(c Camera, width, height int) view {
	fov := float64(c.FOV)
	if !(fov > 0) {
		fov = 90
	}
	facing := turn(c.Angles)
	v := view{
		eye: c.Origin, axes: axes{facing[1].Mul(-1), facing[2].Mul(-1), facing[0]},
		focal: float32(float64(width) / 2 / math.Tan(min(max(fov, 1), 170)*math.Pi/360)),
		width: float32(width), height: float32(height),
	}
	for i, size := range [2]float32{v.width, v.height} {
		along, ahead := v.axes[i].Mul(v.focal), v.axes[2].Mul(size/2)
		v.sides[2*i], v.sides[2*i+1] = ahead.Add(along).Normalize(), ahead.Sub(along).Normalize()
	}
	return v
}

// within returns the view in the coordinates of a model that is placed in the map.
func (v *view) within(origin mgl32.Vec3, turned *axes) view {
	local := *v
	local.eye = turned.measure(v.eye.Sub(origin))
	for i := range v.axes {
		local.axes[i] = turned.measure(v.axes[i])
	}
	for i := range v.sides {
		local.sides[i] = turned.measure(v.sides[i])
	}
	return local
}

// place returns how far a point is right of, below and ahead of the eye.
func (v *view) place(p mgl32.Vec3) mgl32.Vec3 { return v.measure(p.Sub(v.eye)) }

// corner returns a polygon's corner at a point, before projection.
func (v *view) corner(p *mgl32.Vec3) frame.Vertex {
	x, y, z := p[0]-v.eye[0], p[1]-v.eye[1], p[2]-v.eye[2]
	return frame.Vertex{X: dot(&v.axes[0], x, y, z), Y: dot(&v.axes[1], x, y, z), Z: dot(&v.axes[2], x, y, z)}
}

// allSides has a bit for each of a view's sides.
const allSides = 1<<4 - 1

// cull tests a box against some of the sides. It returns those that the box
// crosses, and false if it is wholly outside one.
func (v *view) cull(box *bsp.Box, sides uint8) (uint8, bool) {
	if sides == 0 {
		return 0, true
	}
	// Maps round their boxes to whole units, not always outwards. Like the centre
	// and the reach, the slack is doubled.
	const slack = 4
	x, y, z := box.Min[0]+box.Max[0]-2*v.eye[0], box.Min[1]+box.Max[1]-2*v.eye[1], box.Min[2]+box.Max[2]-2*v.eye[2]
	dx, dy, dz := box.Max[0]-box.Min[0], box.Max[1]-box.Min[1], box.Max[2]-box.Min[2]
	for i := range v.sides {
		if sides>>i&1 == 0 {
			continue
		}
		n := &v.sides[i]
		distance, reach := dot(n, x, y, z), abs(n[0])*dx+abs(n[1])*dy+abs(n[2])*dz
		if !(distance >= -reach-slack) {
			return 0, false
		}
		if distance >= reach {
			sides &^= 1 << i
		}
	}
	return sides, true
}

// seesBall reports whether any of a ball may be on the screen.
func (v *view) seesBall(centre mgl32.Vec3, radius float32) bool {
	d := centre.Sub(v.eye)
	for i := range v.sides {
		if !(dot(&v.sides[i], d[0], d[1], d[2]) >= -radius) {
			return false
		}
	}
	return true
}

// extent is where something is on the screen.
type extent struct {
	bounds frame.Rect
	// nearest is the least distance ahead of the eye.
	nearest float32
}

// boxExtent returns the extent of a box.
func (v *view) boxExtent(box bsp.Box) extent {
	centre, half := v.place(box.Min.Add(box.Max).Mul(0.5)), box.Max.Sub(box.Min).Mul(0.5)
	var reach mgl32.Vec3
	for i, a := range v.axes {
		reach[i] = abs(a[0])*half[0] + abs(a[1])*half[1] + abs(a[2])*half[2]
	}
	return v.extent(centre, reach)
}

// extent returns that of a box along the view's axes, given its placed centre.
func (v *view) extent(centre, reach mgl32.Vec3) extent {
	e := extent{frame.Rect{Right: int16(v.width), Bottom: int16(v.height)}, centre[2] - reach[2]}
	if !(e.nearest > nearPlane) {
		return e
	}
	near, far := v.focal/e.nearest, v.focal/(centre[2]+reach[2])
	span := func(axis int, size float32) (first, end int16) {
		low, high := centre[axis]-reach[axis], centre[axis]+reach[axis]
		return int16(clamp(min(low*near, low*far)+size/2, 0, size)), int16(clamp(max(high*near, high*far)+size/2+1, 0, size))
	}
	e.bounds.Left, e.bounds.Right = span(0, v.width)
	e.bounds.Top, e.bounds.Bottom = span(1, v.height)
	return e
}

// around returns the box that reaches as far each way from a point.
func around(centre mgl32.Vec3, reach float32) bsp.Box {
	d := mgl32.Vec3{reach, reach, reach}
	return bsp.Box{Min: centre.Sub(d), Max: centre.Add(d)}
}

// placeBox returns a box round one that has been turned and moved.
func placeBox(box bsp.Box, origin mgl32.Vec3, turned *axes) bsp.Box {
	centre, half := turned.compose(box.Min.Add(box.Max).Mul(0.5)).Add(origin), box.Max.Sub(box.Min).Mul(0.5)
	var reach mgl32.Vec3
	for i := range reach {
		reach[i] = abs(turned[0][i])*half[0] + abs(turned[1][i])*half[1] + abs(turned[2][i])*half[2]
	}
	return bsp.Box{Min: centre.Sub(reach), Max: centre.Add(reach)}
}

func overlap(a, b *bsp.Box) bool {
	return a.Min[0] <= b.Max[0] && b.Min[0] <= a.Max[0] && a.Min[1] <= b.Max[1] && b.Min[1] <= a.Max[1] &&
		a.Min[2] <= b.Max[2] && b.Min[2] <= a.Max[2]
}

// gap returns the square of the distance from a point to a box.
func gap(p mgl32.Vec3, box *bsp.Box) float32 {
	var sum float32
	for i := range p {
		d := p[i] - clamp(p[i], box.Min[i], box.Max[i])
		sum += d * d
	}
	return sum
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// clamp returns low for NaN.
func clamp(x, low, high float32) float32 {
	if x > high {
		return high
	}
	if x > low {
		return x
	}
	return low
}

// packColour packs a colour whose channels run from 0 to 1, without alpha.
func packColour(c mgl32.Vec3) uint32 { return frame.Pack(toByte(c[0]), toByte(c[1]), toByte(c[2]), 0) }

func toByte(share float32) uint8 { return uint8(clamp(share, 0, 1)*255 + 0.5) }
