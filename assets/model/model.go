// Package model reads glTF characters and props into meshes and an anim.Rig.
package model

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
)

// Mesh is a list of triangles with one material. Rigid geometry is bound wholly
// to one bone, so that there is one way to draw everything.
type Mesh struct {
	Vertices []Vertex
	// Indices lists triangles, anticlockwise seen from the front.
	Indices  []uint32
	Material Material
}

// Vertex is a point in the bind pose. A pose's skin matrices, mixed by Weights,
// carry it to metres, Z up, about the model's origin.
type Vertex struct {
	Position, Normal mgl32.Vec3
	UV               mgl32.Vec2
	// Colour is sRGB, and includes the material's base colour. Its alpha is not
	// premultiplied, and counts only in a Blended mesh.
	Colour color.RGBA
	// Bones index the skin matrices, heaviest first. Weights sum to 1.
	Bones   [4]uint16
	Weights [4]float32
}

// Model is a loaded character or prop. Nothing changes it after loading, so
// goroutines may share it.
type Model struct {
	Name   string
	Meshes []Mesh
	// Levels are ever coarser versions of Meshes, the first being Meshes itself.
	Levels []Level
	// Rig poses a character. It is nil for a prop, whose vertices are in metres
	// as they stand and all name bone 0.
	Rig *anim.Rig
	// Radius bounds the model about its origin, in metres, in every pose.
	Radius float32
	// Files lists what the model was read from, its own file first, by
	// slash-separated names relative to its folder. A picture's may start with "../".
	Files []string
	// Hash identifies the contents of those files.
	Hash Hash
	// Parts names the meshes in a character's file, as its settings would to hide them.
	Parts []string
	// Warnings say what was missing or odd, and what to do about it.
	Warnings []string

	contents map[string][]byte
	clips    []clipName
	joints   []fileJoint
}

// Content returns one of the model's Files as it was read, or nil. The caller
// must not change it.
func (m *Model) Content(name string) []byte { return m.contents[name] }

// Level is a level of detail. Its meshes match the model's one for one, though
// some may be empty, and list only the vertices that they use.
type Level struct {
	Meshes    []Mesh
	Triangles int
	// Error is about how far, in metres, the surface strays from the original.
	Error float32
}
