// Package bsp reads compiled maps of every supported family into one Map that
// knows no format.
//
// Load reads a map from a search path or a file, and Decode from memory. The
// families are Quake, GoldSrc, Quake II, Quake III and Nightfire. A damaged file
// is an error; what a sound one merely lacks, such as a texture, is made up for
// and told in Map.Warnings.
//
// A Map holds geometry, materials, light, visibility and the entities' keys, in
// the map's own units with Z up. Its Profile says what those units and keys mean.
// Nothing changes it after loading, so goroutines may share it.
package bsp

import (
	"crypto/sha256"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/bsp/shader"
	"footfall/assets/profile"
)

// Map is a loaded level, in the map's own units with Z up. Every index in it is
// in range and its trees have no cycles. Nothing changes it after loading, so
// goroutines may share it.
type Map struct {
	// Name is the file's name without its folder or extension.
	Name string
	// Format names the file's family and version, for reports only.
	Format  string
	Profile profile.Profile
	// Entities holds the entity text in file order; the first is worldspawn.
	Entities []Dict
	// Models[0] is the world. An entity whose model is "*n" uses Models[n].
	Models []Model

	Planes      []Plane
	Nodes       []Node
	Leaves      []Leaf
	LeafFaces   []int32
	LeafBrushes []int32

	Faces     []Face
	Vertices  []Vertex
	Indices   []int32
	Materials []Material
	// Details goes with Vertices in a map whose materials may have shaders.
	Details []VertexDetail

	Brushes    []Brush
	BrushSides []BrushSide
	ClipNodes  []Node

	// Clusters is the number of visibility clusters.
	Clusters int
	// Areas is one more than the highest Leaf.Area. Area 0 is joined to all others.
	Areas       int
	AreaPortals []AreaPortal
	Fog         Fog
	FogVolumes  []FogVolume
	// SkyBox is nil where each sky surface draws its own material.
	SkyBox *SkyBox
	// Ornaments holds the sprites, decals and beams, by their places in Entities.
	Ornaments map[int]*Ornament

	// Warnings say what was missing or odd, and what to do about it.
	Warnings []string
	Summary  Summary
	// Sources are the files that the map was made from: its own, then its
	// collections, the strongest first, and then the others by name.
	Sources []Source
	// LeakPath leads from an entity to the void, in a map that was compiled to be
	// played at once and is not sealed. No file holds it.
	LeakPath []mgl32.Vec3
	// Fetched is set by whoever got the map, and so some of its Files, from a stranger.
	Fetched bool

	files  *assets.Path
	vis    visibility
	grid   lightGrid
	floors floorIndex
	// keyLight points to where characters are lit from, if the map's light has no direction.
	keyLight mgl32.Vec3
}

// Summary says what a map's file holds and lacks, for reports.
type Summary struct {
	// Faces and Leaves count records in the file, drawn or not.
	Faces, Leaves int
	// Submodels leaves out the world.
	Submodels, Entities       int
	Vis, Lightmaps, LightGrid bool
	// MissingTextures names those drawn as a placeholder, sorted. One that has no
	// name is called by its number, as in "#3".
	MissingTextures []string
	// MissingSky names a sky box that was asked for in vain.
	MissingSky string
}

// Source is a file that a map was made from.
type Source struct {
	// Name is the file's name on the search path.
	Name string
	Size int64
	// Hash is the SHA-256 of its content.
	Hash [sha256.Size]byte
}

// Box is an axis-aligned box.
type Box struct{ Min, Max mgl32.Vec3 }

// Span is a run of consecutive elements in one of the Map's slices.
type Span struct{ First, Count int32 }

// End is one past the span's last element.
func (s Span) End() int32 { return s.First + s.Count }

// Plane holds the points p with Normal·p = Dist. Its front is where Normal points.
type Plane struct {
	Normal mgl32.Vec3
	Dist   float32
}

// Node splits space by a plane. Children[0] is in front. A child c >= 0 is a
// node; c < 0 is leaf -1-c, or in ClipNodes the value Contents(-1-c).
type Node struct {
	Plane    int32
	Children [2]int32
	Bounds   Box // zero in ClipNodes
}

// Leaf is a convex cell at the end of a tree.
type Leaf struct {
	// Contents fill the whole leaf. Brushes listed in it may add more.
	Contents Contents
	// Cluster is the leaf's row of the PVS, or -1 in solid.
	Cluster int32
	Area    int32
	Bounds  Box
	Faces   Span // in LeafFaces
	Brushes Span // in LeafBrushes
}

// Model is the world or one entity's geometry, relative to the entity's origin.
type Model struct {
	Bounds Box
	Faces  Span
	// Root is the model's tree, coded like a Node's child. A format whose
	// sub-models have no nodes gives each a single leaf that lists its brushes.
	Root int32
	// Hulls are trees grown in advance for boxes of fixed sizes. Where there
	// are none, the model collides by the brushes in its leaves. Where there
	// are some, a point collides with the leaves' own contents.
	Hulls []Hull
}

// Hull is a tree in ClipNodes that a point may trace in place of Box.
type Hull struct {
	Box  Box
	Root int32
}

// Brush is a convex volume: whatever is behind all its sides. The sides include
// the bevels that a box sweep needs. Curved surfaces arrive as thin brushes.
type Brush struct {
	Contents Contents
	Sides    Span
	Bounds   Box
}

// BrushSide is one outward plane of a brush.
type BrushSide struct {
	Plane    int32
	Material int32 // -1 for none
}

// Contents says what fills a volume. Zero is open air.
type Contents uint32

// The kinds of contents.
const (
	Solid Contents = 1 << iota
	// Window is solid, but can be seen through.
	Window
	Water
	Slime
	Lava
	// Sky is solid, and swallows what is shot at it.
	Sky
	PlayerClip
	MonsterClip
	Ladder
	// Trigger marks a volume that exists only to be touched.
	Trigger

	Liquid = Water | Slime | Lava
)

// AreaPortal joins two areas while the portal with its Number is open.
type AreaPortal struct {
	Number int32
	Areas  [2]int32
}

// Fog hides a point d units away by 1 - exp(-(Density*d)²).
type Fog struct {
	Density float32
	Colour  mgl32.Vec3 // 0 to 1
}

// FogVolume is fog that fills part of the map.
type FogVolume struct {
	shader.Fog
	Bounds Box
	// Surface faces out of the one side from which it can be looked into. Its normal
	// is zero if there is none.
	Surface Plane
}
