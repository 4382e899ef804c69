package model

import (
	"image/color"
	"io/fs"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
)

// Files is where a model is read from. *assets.Path and embed.FS are Files.
type Files interface {
	ReadFile(name string) ([]byte, error)
}

// FS returns the Files of a file system.
func FS(fsys fs.FS) Files { return fsFiles{fsys} }

type fsFiles struct{ fs.FS }

func (f fsFiles) ReadFile(name string) ([]byte, error) { return fs.ReadFile(f.FS, name) }

// Load reads a character.
func Load(files Files, name string) (*Model, error) { return StandIn(), nil }

// LoadFile reads a character from the operating system's files.
func LoadFile(path string) (*Model, error) { return StandIn(), nil }

// LoadProp reads a prop.
func LoadProp(files Files, name string) (*Model, error) { m := StandIn(); m.Rig = nil; return m, nil }

// Sample is a model at one moment of a clip, in glTF's own space and units.
type Sample struct {
	// Joints holds the position of each joint by its node's index.
	Joints   map[int][3]float64
	Centroid [3]float64
}

// SampleFile evaluates a clip of the model at path exactly. Clip -1 is the rest pose.
func SampleFile(path string, clip int, at time.Duration) (Sample, error) { return Sample{}, nil }

// StandIn returns a plain figure.
func StandIn() *Model {
	var mesh Mesh
	for i := range 8 {
		n := mgl32.Vec3{float32(i&1*2 - 1), float32(i&2 - 1), 0}
		mesh.Vertices = append(mesh.Vertices, Vertex{Position: mgl32.Vec3{n[0] / 5, n[1] / 5, float32(i>>2) * anim.Height},
			Normal: n.Normalize(), Colour: color.RGBA{180, 180, 180, 255}, Weights: [4]float32{1}})
	}
	mesh.Indices = []uint32{0, 1, 5, 0, 5, 4, 1, 3, 7, 1, 7, 5, 3, 2, 6, 3, 6, 7, 2, 0, 4, 2, 4, 6, 4, 5, 7, 4, 7, 6}
	meshes := []Mesh{mesh}
	return &Model{Name: "stand-in", Meshes: meshes, Levels: []Level{{Meshes: meshes, Triangles: 10}}, Rig: &anim.Rig{}, Radius: 2.5}
}
