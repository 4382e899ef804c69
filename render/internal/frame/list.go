// Package frame defines the draw list: what the front end makes of a scene, and
// all that a back end sees of it.
//
// Screen positions are in pixels from the top left corner, so the first pixel's
// centre is (0.5, 0.5). Depth is called Z, and is one over the distance along
// the view: it is linear on the screen, and larger is nearer. Colours are packed
// with red in the low byte and alpha in the high one.
package frame

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/pool"
)

// Limits that the front end keeps and the back ends rely on.
const (
	// MaxSize is the most pixels that a picture has either way.
	MaxSize = 16384
	// MaxLamps is the most dynamic lights that reach the world in one frame.
	MaxLamps = 16
	// MinZ and MaxZ bound the depths that are told apart.
	MinZ = 1.0 / (1 << 17)
	MaxZ = 64
	// NeutralLight is the level of light that leaves a texture as it is.
	NeutralLight = 128
)

// List is one frame, clipped and projected.
type List struct {
	// Workers are the front end's, lent to the back end while they are still awake.
	Workers *pool.Pool

	Width, Height int
	// Focal is the distance to the screen, in pixels.
	Focal float32
	// Background fills whatever nothing covers.
	Background uint32
	Fog        Fog
	// WarpPhase is the place of liquids in their ripple, from 0 up to 1.
	WarpPhase float32
	// CloudShift is how far the far and near clouds have drifted, in repeats.
	CloudShift [2]float32
	Lamps      []Lamp
	// Epoch changes when the textures and lightmaps of earlier lists are given up.
	Epoch uint64

	// Vertices holds the corners of all polygons.
	Vertices []Vertex
	// Solid polygons and then Meshes write depth, and come roughly nearest first.
	// Of two at the same depth, the earlier shows.
	Solid  []Polygon
	Meshes []Mesh
	// Blended polygons are laid over the rest in order, and only test depth.
	// Those that are a Coat come first.
	Blended []Polygon
}

// Fog hides what is d units along the view by 1 - exp(-(Density*d)²).
type Fog struct {
	Density float32
	Colour  uint32
	// Haze is how much of the sky it hides, out of 255.
	Haze uint8
}

// FogSteps is such that exp(-x²) is close to (1 - (x/FogSteps)²) to the power FogSteps².
const FogSteps = 8

// Unfogged returns the share that fog leaves, given Density*d/FogSteps. Below a half
// the base leaves nothing to see, and stopping there keeps clear of slow denormals.
func Unfogged(x float32) float32 {
	x = 1 - float32(x*x)
	if !(x > 0.5) {
		x = 0.5
	}
	for range 6 {
		x *= x
	}
	return x
}

// Lamp adds Colour * (1 - d²/Radius²)² to the light at distance d, where a Colour
// of 1 is NeutralLight. Its position is right of, below and ahead of the eye.
type Lamp struct {
	Position mgl32.Vec3
	Radius   float32
	Colour   mgl32.Vec3
}

// Vertex is a corner of a polygon.
type Vertex struct {
	X, Y, Z float32
	// U and V count repeats of the texture.
	U, V float32
	// Light means what the polygon's Shading says.
	Light [3]float32
	// Fade is the share of a textured polygon's alpha that is lost here.
	Fade float32
}

// Polygon is convex, and its corners run clockwise on the screen.
type Polygon struct {
	First, Count int32 // in List.Vertices
	// Bounds holds every pixel that the polygon may cover, and is on the screen.
	Bounds Rect
	Paint
}

// Rect holds the pixels from Left and Top up to, but without, Right and Bottom.
type Rect struct{ Left, Top, Right, Bottom int16 }

// NoPixels returns the empty rectangle that a Union leaves no trace of.
func NoPixels() Rect { return Rect{Left: MaxSize, Top: MaxSize} }

// Empty reports whether r holds no pixel.
func (r Rect) Empty() bool { return r.Left >= r.Right || r.Top >= r.Bottom }

// Overlaps reports whether two rectangles that are not empty share a pixel.
func (r Rect) Overlaps(s Rect) bool {
	return r.Left < s.Right && s.Left < r.Right && r.Top < s.Bottom && s.Top < r.Bottom
}

// Intersect returns the pixels that are in both rectangles.
func (r Rect) Intersect(s Rect) Rect {
	return Rect{max(r.Left, s.Left), max(r.Top, s.Top), min(r.Right, s.Right), min(r.Bottom, s.Bottom)}
}

// Union returns the least rectangle that holds both.
func (r Rect) Union(s Rect) Rect {
	return Rect{min(r.Left, s.Left), min(r.Top, s.Top), max(r.Right, s.Right), max(r.Bottom, s.Bottom)}
}

// Paint says how a polygon's pixels get their colour.
type Paint struct {
	// Texture may be nil with ShadeFlat alone, for a plain Colour.
	Texture *Texture
	// Overlay is the near layer of ShadeClouds, or nil.
	Overlay *Texture
	// Lightmap lights ShadeLightmap.
	Lightmap *Lightmap
	// Colour holds the opacity in its alpha, and the tint of ShadeFlat.
	Colour uint32
	// Lamps has a bit for each of the list's lamps that reaches the polygon.
	Lamps   uint16
	Shading Shading
	Blend   Blend
	// Warp ripples the texture, and Smooth filters it bilinearly.
	Warp, Smooth bool
	// Clamp stretches the texture's edges outwards, where it would repeat.
	Clamp bool
	Test  AlphaTest
	Layer Layer
}

// Wrap returns how a paint's texture, which it must have, goes on past its edges.
func (p *Paint) Wrap() [2]Wrap {
	if p.Clamp {
		return [2]Wrap{Clamp, Clamp}
	}
	return p.Texture.Wrap
}

// Shading is where a polygon's light comes from.
type Shading uint8

// The kinds of shading.
const (
	// ShadeFlat multiplies the texture by Paint.Colour.
	ShadeFlat Shading = iota
	// ShadeLightmap takes Vertex.Light as a place in the lightmap, in samples.
	ShadeLightmap
	// ShadeVertex takes Vertex.Light as red, green and blue light.
	ShadeVertex
	// ShadeClouds takes Vertex.Light as a direction, and looks it up on a dome.
	ShadeClouds
	// ShadeSkyBox takes Vertex.Light as a direction, and looks it up in a texture
	// of six squares: +X, +Y and +Z above -X, -Y and -Z.
	ShadeSkyBox
)

// Sky reports whether the shading shows the sky, which has no light and no distance.
func (s Shading) Sky() bool { return s >= ShadeClouds }

// Blend is how a polygon combines with what is behind it.
type Blend uint8

// The ways to blend. The first two are for solid polygons, and BlendBy makes more.
const (
	Opaque Blend = iota
	Masked
	Over
	Add
	Multiply
)

// The shapes of liquids and clouds.
const (
	// WarpDepth is how far a ripple moves the texture, in repeats.
	WarpDepth = 0.06
	// DomeSquash flattens the dome of clouds, and DomeRepeats is how often they
	// repeat from overhead to the horizon.
	DomeSquash  = 3
	DomeRepeats = 3
)

// Pack returns a packed colour.
func Pack(r, g, b, a uint8) uint32 {
	return uint32(r) | uint32(g)<<8 | uint32(b)<<16 | uint32(a)<<24
}

// Unpack returns a packed colour's channels, each from 0 to 255.
func Unpack(c uint32) (r, g, b, a float32) {
	return float32(uint8(c)), float32(uint8(c >> 8)), float32(uint8(c >> 16)), float32(c >> 24)
}

// Corners returns a polygon's vertices.
func (l *List) Corners(p *Polygon) []Vertex { return l.Vertices[p.First : p.First+p.Count] }

// FogColour returns what fog turns a polygon into: the colour that has no
// effect under its blend, or the fog's own.
func (l *List) FogColour(blend Blend) uint32 {
	if neutral, ok := blend.Neutral(); ok {
		return neutral
	}
	return l.Fog.Colour
}

// Resize returns a slice of some length, with any contents. It leaves room to
// spare, so that frames which differ a little do not allocate.
func Resize[T any](s []T, length int) []T {
	if length > cap(s) {
		return make([]T, length, 2*length)
	}
	return s[:length]
}
