// Package shader describes Quake III's shaders, reads them from its scripts, and
// works out what they do at each vertex.
//
// Parse reads a shader, and Resolve gives it its images and makes it ready to draw.
// A renderer then moves a Mesh by the shader's Deforms, and draws it once for each
// Stage, with that stage's Image, Coordinates and Colours. Times are in seconds.
package shader

import (
	"image"

	"github.com/go-gl/mathgl/mgl32"
)

// The limits on one shader, which are those of the game. Anything past them is ignored.
const maxStages, maxFrames, maxTexMods, maxDeforms = 8, 8, 4, 3

// Shader is the part of a script's entry that we use.
type Shader struct {
	Stages  []Stage
	Deforms []Deform
	// EditorImage is what the map's author saw.
	EditorImage string
	// SkyBox is the start of the names of a sky's six images.
	SkyBox string
	// CloudHeight is how far a sky's stages are above the eye, in units.
	CloudHeight float32
	// Fog is what fills a volume that has this shader, or nil.
	Fog *Fog

	Sky, NoDraw, TwoSided bool
	// Decal surfaces lie on others, and must be drawn in front of them.
	Decal  bool
	portal bool
}

// Solid reports whether the first stage hides what is behind it, where it is drawn.
func (sh *Shader) Solid() bool { return len(sh.Stages) > 0 && sh.Stages[0].replaces() }

// Fog is the look of a volume.
type Fog struct {
	Colour mgl32.Vec3 // 0 to 1
	// Opaque is how many units of it hide everything. It is at least 1.
	Opaque float32
}

// Stage is one layer of a shader.
type Stage struct {
	// Images are shown in turn, and must not be changed. Without any, the stage is white.
	Images []*image.NRGBA
	// Clamp stretches an image's edges outwards, where it would repeat.
	Clamp bool
	// Lit multiplies the stage by its face's light. A lit stage that has images
	// has white Colours.
	Lit bool
	// What is drawn is the stage times Source, plus what is there times Dest.
	Source, Dest Factor
	Test         AlphaTest
	// OnFirst keeps a later stage to where a solid first one was drawn.
	OnFirst bool

	names         []string
	frameRate     float32
	colour, alpha generator
	texGen        texGen
	texMods       []texMod
	// mapped is false for a stage that has named no image, not even a white one.
	mapped, writesDepth bool
}

// Image returns which of the Images shows at a time.
func (s *Stage) Image(seconds float64) int {
	count := max(len(s.Images), 1)
	return min(int(fraction(seconds*float64(s.frameRate)/float64(count))*float64(count)+1e-6), count-1)
}

func (s *Stage) replaces() bool { return s.Source == One && s.Dest == Zero }

// filters reports whether the stage only multiplies what is there by its colour.
func (s *Stage) filters() bool { return s.Source == DestColour && s.Dest == Zero }

// multiplies reports whether the stage leaves black as it is, and so has no light of its own.
func (s *Stage) multiplies() bool { return s.Source == DestColour || s.Source == Zero }

// Factor is one side of a blend.
type Factor uint8

// The factors. Each odd one is one minus the one before.
const (
	Zero Factor = iota
	One
	SourceColour
	InverseSourceColour
	SourceAlpha
	InverseSourceAlpha
	DestColour
	InverseDestColour
)

// OfAlpha reports whether the factor depends on the stage's alpha.
func (f Factor) OfAlpha() bool { return f&^1 == SourceAlpha }

// AlphaTest leaves out the pixels whose alpha fails it.
type AlphaTest uint8

// The tests.
const (
	NoTest AlphaTest = iota
	AboveZero
	BelowHalf
	AtLeastHalf
)

// Mesh is a face while it is drawn. Its triangles run clockwise seen from the front.
type Mesh struct {
	Vertices []Vertex
	Indices  []int32
}

// Vertex is all that a shader may ask about a corner.
type Vertex struct {
	Position, Normal mgl32.Vec3
	// UV counts repeats of the texture, and PageUV of the page that holds the lightmap.
	UV, PageUV mgl32.Vec2
	// Colour is the map's light there and an alpha, each from 0 to 1. Light of a
	// half leaves a texture as it is.
	Colour mgl32.Vec4
}

// View is when and from where a mesh is seen, in the mesh's own coordinates.
type View struct {
	Seconds                 float64
	Eye, Right, Down, Ahead mgl32.Vec3
	// Steady holds the waves of colour and alpha at their means.
	Steady bool
}
