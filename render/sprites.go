package render

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// Sprite is an unlit picture: a glow, a puff, a flame or a ripple.
type Sprite struct {
	Origin mgl32.Vec3
	Radius float32
	// Normal lays the sprite on a surface. Where it is zero, the sprite faces the camera.
	Normal mgl32.Vec3
	// Colour multiplies the shape's own.
	Colour   color.NRGBA
	Additive bool

	Shape Shape
	// Frame is the share, from 0 to 1, of the way through the shape's frames.
	Frame float32
	// Turn is in degrees, clockwise.
	Turn float32
	// Stretch, in place of Turn and Normal, draws the picture's top out so far from
	// Origin, and its bottom as far the other way.
	Stretch mgl32.Vec3
	// Depth is how far behind a wall Origin may be, and the sprite still show. A cloud
	// has some, or the floor would cut it along a straight line.
	Depth float32
	// InHand draws it over the world, among the figures that are.
	InHand bool
}

// Mark is a convex piece of a picture that lies on a solid surface, and takes its light.
type Mark struct {
	// Shape is one of those of marks, and Frame is as a Sprite's.
	Shape Shape
	Frame float32
	// Corners run clockwise seen from the front.
	Corners []MarkCorner
}

// MarkCorner is a corner of a Mark. The picture's top left is at a UV of (0, 0), and
// its bottom right at (1, 1).
type MarkCorner struct {
	Position mgl32.Vec3
	UV       mgl32.Vec2
}

func (r *Renderer) addSprite(s *Sprite) {
	if s.Colour.A == 0 || !(s.Radius > 0) || !r.view.seesBall(s.Origin, s.Radius+s.Stretch.Len()) {
		return
	}
	centre := r.view.place(s.Origin)
	distance := centre.Len()
	how := finish{order: distance, nearness: onSurface * distance / (distance - clamp(s.Depth, 0, distance/2)), Paint: frame.Paint{
		Texture: r.shapes.texture(s.Shape, s.Frame), Colour: packed(s.Colour), Blend: overOrAdd(s.Additive), Smooth: r.filters(s.Shape),
	}}
	if s.InHand {
		how.nearness, how.order = handNearness, distance/handNearness
	}
	across, down := r.spriteAxes(s, centre)
	if s.Normal != (mgl32.Vec3{}) {
		// A disc lies on something solid, so whatever else is blended is in front of it.
		// A ripple lies on a liquid, which is blended itself.
		how.twoSided, how.order = s.Shape == Ring, math.MaxFloat32
		if s.Shape == Ring {
			how.order = 0
		}
	}
	// No shape reaches its corners, so an octagon saves a sixth of the pixels.
	const cut = math.Sqrt2 - 1
	r.clipper.corners = r.clipper.corners[:0]
	for _, at := range [...]mgl32.Vec2{{-cut, -1}, {cut, -1}, {1, -cut}, {1, cut}, {cut, 1}, {-cut, 1}, {-1, cut}, {-1, -cut}} {
		p := centre.Add(across.Mul(at[0])).Add(down.Mul(at[1]))
		r.clipper.corners = append(r.clipper.corners, frame.Vertex{X: p[0], Y: p[1], Z: p[2], U: (at[0] + 1) / 2, V: (at[1] + 1) / 2})
	}
	r.emit(&how)
}

// filters reports whether a sprite's shape is filtered. Those that may fill the screen
// are fine enough to do without, which makes them twice as quick for the processor. To
// render/gl, filtering is free.
func (r *Renderer) filters(s Shape) bool {
	return s != Disc && (s != Smoke && s != Fireball || r.retaining)
}

// spriteAxes returns the ways, in the view, from a sprite's centre to its right edge and to its bottom.
func (r *Renderer) spriteAxes(s *Sprite, centre mgl32.Vec3) (across, down mgl32.Vec3) {
	across, down = mgl32.Vec3{s.Radius, 0, 0}, mgl32.Vec3{0, s.Radius, 0}
	stretch := r.view.measure(s.Stretch)
	if aside := unit(centre.Cross(stretch)); aside != (mgl32.Vec3{}) {
		// Its ends are rounded off on the screen, so that end on it is still a disc.
		return aside.Mul(s.Radius), unit(centre.Cross(aside)).Mul(s.Radius).Sub(stretch)
	}
	if normal := unit(s.Normal); normal != (mgl32.Vec3{}) {
		aside := mgl32.Vec3{0, 0, 1}
		if abs(normal[2]) > 0.9 {
			aside = mgl32.Vec3{1, 0, 0}
		}
		aside = unit(aside.Cross(normal)).Mul(s.Radius)
		across, down = r.view.measure(aside), r.view.measure(aside.Cross(normal))
	}
	if s.Turn == 0 {
		return across, down
	}
	sin, cos := math.Sincos(float64(mgl32.DegToRad(s.Turn)))
	return across.Mul(float32(cos)).Add(down.Mul(float32(sin))), down.Mul(float32(cos)).Sub(across.Mul(float32(sin)))
}

// addMark multiplies a surface by twice a picture, which may so lighten it or darken it.
func (r *Renderer) addMark(m *Mark) {
	r.clipper.corners = r.clipper.corners[:0]
	for i := range m.Corners {
		corner := r.view.corner(&m.Corners[i].Position)
		corner.U, corner.V = m.Corners[i].UV[0], m.Corners[i].UV[1]
		r.clipper.corners = append(r.clipper.corners, corner)
	}
	how := finish{nearness: onSurface, order: math.MaxFloat32, Paint: frame.Paint{
		Texture: r.shapes.texture(m.Shape, m.Frame), Colour: 0xffffffff, Blend: frame.BlendBy(frame.DestColour, frame.SourceColour),
		Smooth: true, Warp: m.Shape == Caustics,
	}}
	if len(m.Corners) >= 3 {
		r.emit(&how)
	}
}
