package model

import (
	"image"
	"image/color"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/model/internal/scene"
)

// Material says how a mesh is drawn.
type Material struct {
	Name string
	// Texture multiplies the vertex colour. It is nil for a plain colour.
	Texture *image.NRGBA
	// Emissive is added after lighting. It is sRGB, where 1 is white, and multiplies
	// EmissiveTexture if there is one, so it may be more than 1.
	Emissive        mgl32.Vec3
	EmissiveTexture *image.NRGBA
	// Wrap says how both textures go on past 0 and 1, in U and in V.
	Wrap [2]Wrap
	// Pixelated asks for square texels, even where other textures are filtered.
	Pixelated bool
	// Masked leaves out texels whose alpha is under Cutoff, or under a half if that is 0.
	Masked bool
	Cutoff uint8
	// Blended shows what is behind, by the alpha of the texture times the vertex's.
	Blended  bool
	TwoSided bool
	// Unlit ignores light, as a flame or a lamp does.
	Unlit bool
	// Tinted takes on the player's colour.
	Tinted bool
}

// Wrap is how a texture goes on past its edge.
type Wrap = scene.Wrap

// The ways to wrap.
const (
	Repeat = scene.Repeat
	Clamp  = scene.Clamp
	Mirror = scene.Mirror
)

// solidMaterial returns how to draw the triangles of a material that hide all
// that is behind them.
func solidMaterial(from *scene.Material) Material {
	m := Material{
		Name: from.Name, Texture: from.Texture, EmissiveTexture: from.EmissiveTexture, Wrap: from.Wrap, Pixelated: from.Pixelated,
		TwoSided: from.TwoSided, Unlit: from.Unlit, Tinted: strings.HasPrefix(strings.ToLower(from.Name), "tint"),
	}
	for i, x := range from.Emissive {
		m.Emissive[i] = encodeSRGB(x)
	}
	return m
}

// encodeSRGB takes linear light to sRGB. Above 1 it follows the same curve.
func encodeSRGB(x float32) float32 {
	if x > 0.0031308 {
		return float32(1.055*math.Pow(float64(x), 1/2.4) - 0.055)
	}
	return 12.92 * max(x, 0)
}

func sRGB(linear mgl32.Vec4) color.RGBA {
	level := func(x float32) uint8 { return uint8(255*min(max(x, 0), 1) + 0.5) }
	return color.RGBA{level(encodeSRGB(linear[0])), level(encodeSRGB(linear[1])), level(encodeSRGB(linear[2])), level(linear[3])}
}

// colourEncoder remembers the last colour, which the next vertex usually has too.
type colourEncoder struct {
	linear  mgl32.Vec4
	encoded color.RGBA
}

func (e *colourEncoder) sRGB(linear mgl32.Vec4) color.RGBA {
	if linear != e.linear {
		e.linear, e.encoded = linear, sRGB(linear)
	}
	return e.encoded
}
