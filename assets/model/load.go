package model

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/model/internal/scene"
)

// Load reads a character from a .glb or .gltf file. Whatever that refers to
// must be in its folder or below, but for pictures, which may be anywhere in files.
func Load(files Files, name string) (*Model, error) {
	return load(files, name, name, characterWith(readLender))
}

// LoadFile is Load for a path in the operating system's files. Its pictures may be
// anywhere in its game folder: one of games, or the one above a folder called models.
func LoadFile(path string, games ...string) (*Model, error) {
	d := onDisk(path, games)
	m, err := load(d, d.name, path, characterWith(readLender))
	if err == nil {
		m.Name = NameOf(filepath.ToSlash(d.file))
	}
	return m, err
}

// LoadProp reads something that is not a character, at rest and at its own
// size. The file's +Z becomes +X, and its +Y becomes +Z.
func LoadProp(files Files, name string) (*Model, error) { return load(files, name, name, prop) }

// finisher makes a character or a prop of a file that has been read.
type finisher func(*Model, *scene.Scene, *folder) error

// load calls the file label in messages.
func load(files Files, name, label string, finish finisher) (*Model, error) {
	f := newFolder(files, name)
	s, err := f.readScene()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	m := &Model{Name: NameOf(name), Warnings: s.Warnings}
	if err := finish(m, s, f); err != nil {
		return nil, fmt.Errorf("%s: %w", label, err)
	}
	m.Files, m.Hash, m.contents = f.names, f.hash(), f.contents
	return m, nil
}

// prop fixes every vertex where the rest pose has it.
func prop(m *Model, s *scene.Scene, _ *folder) error {
	const largest = 1e4 // metres
	f := &s.Figure
	m.Meshes = meshesOf(s)
	worlds := f.Worlds(f.Locals(nil, 0))
	skin := make([]anim.Matrix, len(f.Bones))
	for i, b := range f.Bones {
		world := worlds[b.Node].Mul4(b.InverseBind)
		for k := range skin[i] {
			skin[i][k] = float32(world.At((k/4+2)%3, k%4))
		}
	}
	for _, mesh := range m.Meshes {
		for i := range mesh.Vertices {
			v := &mesh.Vertices[i]
			v.Position, v.Normal = v.skinned(skin)
			v.Bones, v.Weights = [4]uint16{}, [4]float32{1}
			m.Radius = max(m.Radius, v.Position.Len())
			if !(m.Radius < largest) {
				return errors.New("it is too large for a prop, which is in metres")
			}
		}
	}
	m.Levels = makeLevels(m.Meshes, []anim.Matrix{{0: 1, 5: 1, 10: 1}}, func(Level) {})
	return nil
}

func (v *Vertex) skinned(skin []anim.Matrix) (position, normal mgl32.Vec3) {
	for k, w := range v.Weights {
		m := &skin[v.Bones[k]]
		position, normal = position.Add(m.Point(v.Position).Mul(w)), normal.Add(m.Vector(v.Normal).Mul(w))
	}
	if l := normal.Len(); l > 1e-18 && l < 1e18 {
		return position, normal.Mul(1 / l)
	}
	return position, v.Normal
}
