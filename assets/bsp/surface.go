package bsp

import (
	"image"
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp/shader"
)

// Face is one drawn surface: a convex polygon, or a triangle mesh where it has
// Indices. Corners run clockwise seen from the front. A face without vertices
// draws nothing.
type Face struct {
	Material int32
	Vertices Span
	// Indices lists triangles, counting from the face's first vertex.
	Indices Span
	// Plane faces the way the face does. Its normal is zero for a curved mesh.
	Plane Plane
	// Fog is the volume that the face is in, counting FogVolumes from 1, or 0. A face
	// in fog has a material with a Shader.
	Fog      int32
	Lightmap Lightmap
}

// Vertex is a corner of a face.
type Vertex struct {
	Position mgl32.Vec3
	// UV counts repeats of the texture, and is kept near zero.
	UV mgl32.Vec2
	// LightUV counts samples of the face's lightmap: (0, 0) is the centre of
	// the first, and (Width-1, Height-1) that of the last.
	LightUV mgl32.Vec2
	// Light lights a face that has no lightmap, on the lightmap's scale.
	Light color.RGBA
}

// VertexDetail is what only a shader needs of a vertex.
type VertexDetail struct {
	Normal mgl32.Vec3
	// PageUV is the place on the page that the face's lightmap was cut from, 0 to 1.
	PageUV mgl32.Vec2
	Alpha  float32 // 0 to 1
}

// NeutralLight is the light sample that leaves a texture as it is. Higher
// samples brighten it, up to twice.
const NeutralLight = 128

// Lightmap is the light baked for one face. It has no layers where the
// face is lit by its vertices.
type Lightmap struct {
	Width, Height int32
	// Layers add up, each scaled by the present value of its style.
	Layers []LightLayer
}

// LightLayer is the light that one style gives a face.
type LightLayer struct {
	Style uint8
	RGB   []byte // Width x Height samples of three bytes, rows first
}

// Material says how a face is drawn.
type Material struct {
	Name string
	// Frames has at least one texture. Several are shown in turn, each for
	// FrameTime. Alternate replaces them while the face's entity is switched on.
	Frames, Alternate []*Texture
	FrameTime         time.Duration
	Blend             Blend
	// Alpha is the opacity of a BlendAlpha or BlendAdd material, 0 to 1.
	Alpha float32
	// Scroll moves the texture, in repeats a second.
	Scroll mgl32.Vec2
	Flags  SurfaceFlags
	// Shader is nil unless the surface has stages or moves. The other fields then say
	// what it roughly looks like, for where it must be one still image.
	Shader *shader.Shader
}

// Blend is how a surface combines with what is behind it.
type Blend uint8

// The ways to blend.
const (
	BlendOpaque Blend = iota
	// BlendMask leaves out texels whose alpha is under a half.
	BlendMask
	BlendAlpha
	BlendAdd
	BlendMultiply
)

// SurfaceFlags are a material's special properties.
type SurfaceFlags uint16

// The surface flags.
const (
	// SurfaceSky shows the SkyBox or, without one, the material's own texture as
	// far clouds, with Alternate[0], if any, as a nearer and masked layer.
	SurfaceSky SurfaceFlags = 1 << iota
	// SurfaceWarp ripples like a liquid.
	SurfaceWarp
	SurfaceTwoSided
	SurfaceNoDraw
	SurfaceSlick
	SurfaceLadder
	// SurfaceFlare is the glare round a lamp. Its face is four vertices at the lamp,
	// with its colour and the way that it shines.
	SurfaceFlare
	// SurfaceCushion takes the harm out of a fall onto it.
	SurfaceCushion
)

// Texture is an image of any size, shared by the materials that use it.
type Texture struct {
	Name  string
	Image *image.NRGBA
	// Glow is nil, or as large as Image: texels where it is 255 ignore light.
	Glow *image.Alpha
}

// SkyBox holds the views along +X, -X, +Y, -Y, +Z and -Z, each as a camera at
// the centre sees it: upright for the sides, and for the last two as reached
// by looking along +X and then pitching up or down.
type SkyBox [6]*Texture
