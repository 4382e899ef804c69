// Package scene reads a glTF file into a skeleton.Figure and the primitives
// that clothe it. It checks every count, offset, index and number, so that
// nothing after it needs to.
package scene

import (
	"fmt"
	"image"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/qmuntal/gltf"

	"footfall/anim/skeleton"
)

// Limits on one model. They bound the time and memory that reading it takes.
const (
	MaxFileBytes  = 256 << 20 // the model and all that it refers to
	maxObjects    = 1 << 19   // JSON objects
	maxValues     = 1 << 23   // JSON values
	maxNumbers    = 1 << 26   // numbers read from accessors
	MaxNodes      = 2048
	maxBones      = 4096
	maxPrimitives = 4096
	MaxVertices   = 1 << 19
	MaxTriangles  = 1 << 18
	maxClips      = 4096
	maxChannels   = 4 * MaxNodes // in one clip
	maxSide       = 8192         // of a texture, in pixels
	maxPixels     = 1 << 26      // of all textures
	maxWarnings   = 16
)

// Scene is what a glTF file shows.
type Scene struct {
	// Figure has its morph targets at their default weights.
	Figure skeleton.Figure
	// Primitives divide up the Figure's points and triangles, in order.
	Primitives []Primitive
	// FileNodes gives each of the Figure's nodes its index in the file.
	FileNodes []int
	// Joints lists the nodes that skins use or, without skins, that clips move.
	Joints   []int
	Warnings []string
	// Numbers is how many were read from accessors.
	Numbers int

	// morphs holds, for each clip, the curves of nodes' morph weights.
	morphs []map[int]skeleton.Curve
}

// Primitive is a run of vertices with one material.
type Primitive struct {
	Node int
	// First and Count place its vertices among the Figure's points.
	First, Count int
	// Indices lists triangles, counting from First.
	Indices []uint32
	// Normals, UVs and Colours, which are linear, are nil where the file has none.
	// Without normals, each triangle is flat.
	Normals  []mgl32.Vec3
	UVs      []mgl32.Vec2
	Colours  []mgl32.Vec4
	Material Material

	// mesh is the name of the mesh that it is part of.
	mesh string
	// targets holds each morph target's offsets, and weights their defaults.
	targets [][]float32
	weights []float64
}

// Open returns a file that a model refers to, by a clean, slash-separated name
// that stays inside the model's folder. Only a picture's may start with "../".
type Open func(name string) ([]byte, error)

// reader holds what is shared while one file is read.
type reader struct {
	Scene
	doc   gltf.Document
	open  Open
	chunk []byte // a .glb file's binary chunk

	buffers   map[int][]byte
	accessors map[int][]float32
	images    map[int]*image.NRGBA
	materials map[int]*materialSource
	// decompressed holds the buffer views that were compressed.
	decompressed map[int][]byte
	// vrmMaterials is nil until the first material is read.
	vrmMaterials []vrmMaterial
	// nodes gives each of the file's nodes its index in the Figure.
	nodes []int
	// shown says which of the Figure's nodes are in the scene.
	shown []bool
	// skins gives each skin that has been read its first bone.
	skins map[int]int

	numbers, pixels int // spent so far
}

// Read reads a .gltf or .glb file.
func Read(data []byte, open Open) (*Scene, error) {
	r := newReader(open)
	return r.read(data, r.readNodes, r.readHumanoid, r.readMeshes, r.readClips)
}

func newReader(open Open) *reader {
	return &reader{
		open: open, buffers: map[int][]byte{}, decompressed: map[int][]byte{}, accessors: map[int][]float32{},
		images: map[int]*image.NRGBA{}, materials: map[int]*materialSource{}, skins: map[int]int{},
	}
}

func (r *reader) read(data []byte, steps ...func() error) (*Scene, error) {
	if err := r.readDocument(data); err != nil {
		return nil, err
	}
	for _, step := range steps {
		if err := step(); err != nil {
			return nil, err
		}
	}
	r.listJoints()
	r.Numbers = r.numbers
	scene := r.Scene // a copy, so that the document can be freed
	return &scene, nil
}

func (r *reader) warn(format string, args ...any) {
	if len(r.Warnings) < maxWarnings {
		r.Warnings = append(r.Warnings, fmt.Sprintf(format, args...))
	}
}

// item returns an element of one of the document's lists.
func item[T any](list []*T, i int, what string) (*T, error) {
	if i < 0 || i >= len(list) || list[i] == nil {
		return nil, fmt.Errorf("there is no %s %d", what, i)
	}
	return list[i], nil
}

func tooMany(what string, limit int) error {
	return fmt.Errorf("more than the limit of %d %s", limit, what)
}
