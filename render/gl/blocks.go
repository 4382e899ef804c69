package gl

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// frameBlock and drawBlock are the uniform blocks that shaders/glsl/common.glsl
// describes, laid out by the std140 rules.
type frameBlock struct {
	axes                                       [3]mgl32.Vec4
	haze                                       mgl32.Vec4
	lampPlaces, lampColours                    [frame.MaxLamps]mgl32.Vec4
	zoom, cloudShift                           mgl32.Vec2
	warpPhase, fogDensity, lightExponent, seam float32
}

type drawBlock struct {
	placement                     [12]float32
	fogColour                     mgl32.Vec3
	texelsPerMetre                float32
	tint, mapping                 mgl32.Vec4
	shift, depthRange, alphaRange mgl32.Vec2
	flags                         flags
	lamps                         int32
	firstRecord, recordSize       int32
	_                             [2]int32
}

// flags are the switches of a draw. The shaders know them by the names in flagNames.
type flags int32

const (
	textured flags = 1 << iota
	lightmapped
	glowing
	warp
	// grown closes the cracks between faces.
	grown
	vertexLight
	vertexAlpha
	// curvedLight applies the brightness to the light at vertices.
	curvedLight
	tinted
	unlit
	skyBox
	overlaid
	anisotropic
	// squareTexels keeps them square under an anisotropic filter.
	squareTexels
	premultiply
	// coverage smooths the edge of a mask.
	coverage
)

const flagNames = "TEXTURED LIGHTMAPPED GLOWING WARP GROWN VERTEX_LIGHT VERTEX_ALPHA CURVED_LIGHT " +
	"TINTED UNLIT SKY_BOX OVERLAID ANISOTROPIC SQUARE_TEXELS PREMULTIPLY COVERAGE"

// when returns the flags, or none.
func (f flags) when(set bool) flags {
	if set {
		return f
	}
	return 0
}

func newFrameBlock(f *frame.Retained) frameBlock {
	b := frameBlock{
		haze: colourOf(f.Fog.Colour).Vec4(float32(f.Fog.Haze) / 255),
		zoom: mgl32.Vec2{2 * f.Focal / float32(f.Width), 2 * f.Focal / float32(f.Height)}, cloudShift: f.CloudShift,
		warpPhase: f.WarpPhase, fogDensity: f.Fog.Density, lightExponent: f.LightExponent, seam: frame.Seam / f.Focal,
	}
	for i, axis := range f.Axes {
		b.axes[i] = axis.Vec4(0)
	}
	for i, lamp := range f.Lamps {
		b.lampPlaces[i], b.lampColours[i] = lamp.Position.Vec4(lamp.Radius), lamp.Colour.Vec4(0)
	}
	return b
}

func colourOf(packed uint32) mgl32.Vec3 {
	red, green, blue, _ := frame.Unpack(packed)
	return mgl32.Vec3{red / 255, green / 255, blue / 255}
}

// handShare of the depth buffer, at its near end, is for what is in the hand. That
// is 16 bits for the hand, and the world's first hundredth of a unit.
const handShare = 1.0 / 256

// worldDepth returns the depthRange of the world, times some nearness.
func worldDepth(nearness float32) mgl32.Vec2 {
	return mgl32.Vec2{1, 2 * frame.NearPlane * nearness}
}

// handDepth returns the depthRange of what is in the hand. It starts just short of
// the nearest that a list's polygons come.
func handDepth() mgl32.Vec2 {
	const near = 0.99 * frame.HandNearness / frame.MaxZ
	return mgl32.Vec2{2*handShare - 1, 2 * handShare * near}
}
