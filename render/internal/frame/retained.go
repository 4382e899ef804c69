package frame

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/model"
)

// Retained is one frame for a back end that keeps the map and the models on the card.
// It names what is solid, and leaves placing, skinning and clipping that to the card.
type Retained struct {
	// List holds the rest: whatever is blended, or changes shape. It has no Meshes.
	*List

	// Map may be nil. It changes only when Epoch does.
	Map *bsp.Map
	// Lightmaps go with the map's faces. Only those of Faces are up to date.
	Lightmaps []Lightmap
	// Axes point right, down and ahead, in the map.
	Axes [3]mgl32.Vec3
	// LightExponent is the power that the light at the map's vertices is raised to.
	LightExponent float32

	Placements []Placement
	// Faces come roughly nearest first.
	Faces  []Face
	Passes []Pass

	Groups []Group
	// Instances holds a record for each instance of each group, and is padded to a
	// multiple of InstanceRow.
	Instances [][4]float32
}

// Placement is where the world or one of its sub-models is.
type Placement struct {
	// ToView is three rows of four. It takes the model to right of, below and ahead of the eye.
	ToView [12]float32
	// Nearness multiplies depth.
	Nearness float32
}

// Face is one of the map's solid faces that may be in view.
type Face struct {
	Index, Placement int32 // in Map.Faces and Retained.Placements
	// Pass counts from 1 in Retained.Passes, and is 0 for a face that has no stages.
	Pass int32
	Paint
	// Shift is added to the texture's coordinates.
	Shift    mgl32.Vec2
	TwoSided bool
}

// Pass is what one stage of a shader does with the vertices of its faces.
type Pass struct {
	// Number is the stage's. Those of one face are drawn in order.
	Number uint8
	// The texture's coordinates are U*PerU + V*PerV + Shift.
	PerU, PerV, Shift mgl32.Vec2
	// Tint is the light, where 1 is 255, and then the opacity. Either may multiply the vertices' own.
	Tint                     mgl32.Vec4
	VertexLight, VertexAlpha bool
}

// Group is all the figures, or things held, that show one level of detail of a model.
type Group struct {
	Parts []Part
	// First is the place in Retained.Instances of the first of Count records.
	First, Count int32
	Bones        int32
	// InHand puts the group before the world, and Smooth filters its textures.
	InHand, Smooth bool
}

// Part is a solid mesh of a model.
type Part struct {
	Mesh *model.Mesh
	// Texture may be nil. Texels is how many of them it has to the metre.
	Texture *Texture
	Texels  float32
}

// Where things are in an instance's record, in vectors.
const (
	// RecordPlacement is three rows that take metres to the view.
	RecordPlacement = 0
	// RecordAmbient is the ambient light, and then how many pixels a metre covers.
	RecordAmbient = 3
	RecordTint    = 4
	// RecordLights is four pairs: a unit vector in the view towards a light, and its colour.
	// The first vector's fourth number is the brightness of what is unlit.
	RecordLights = 5
	// RecordVeil is Mesh.Veil, from 0 to 1.
	RecordVeil = 13
	// RecordBones is three rows for each bone, which take the bind pose to metres.
	RecordBones = 14

	// InstanceRow is the width of the texture that holds the records.
	InstanceRow = 2048
)

// RecordSize returns the vectors in each of the group's records.
func (g *Group) RecordSize() int32 { return RecordBones + 3*g.Bones }

const (
	// NearPlane is where the view starts, in map units.
	NearPlane = 2
	// HandNearness multiplies the depth of what is in the hand, which puts it before the
	// world out to 64 units.
	HandNearness = 32
)
