// Package blocks makes small maps out of brushes, for tests of what collides.
package blocks

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/profile"
)

// Block is a box, less whatever is in front of its Cuts.
type Block struct {
	bsp.Box
	Cuts     []bsp.Plane
	Contents bsp.Contents
	Surface  bsp.SurfaceFlags
}

// Box returns a solid block between two corners.
func Box(x0, y0, z0, x1, y1, z1 float32) Block {
	return Block{Box: bsp.Box{Min: mgl32.Vec3{x0, y0, z0}, Max: mgl32.Vec3{x1, y1, z1}}, Contents: bsp.Solid}
}

// Floor returns a wide slab whose top is at height 0.
func Floor() Block { return Box(-4096, -4096, -64, 4096, 4096, 0) }

// Of returns the block filled with something else.
func (b Block) Of(contents bsp.Contents) Block {
	b.Contents = contents
	return b
}

// Ramp returns the block cut to a wedge that rises along X, or with a negative
// way falls.
func (b Block) Ramp(way float32) Block {
	size, foot := b.Max.Sub(b.Min), b.Min
	if way < 0 {
		foot[0] = b.Max[0]
	}
	normal := mgl32.Vec3{-way * size[2], 0, size[0]}.Normalize()
	b.Cuts = []bsp.Plane{{Normal: normal, Dist: normal.Dot(foot)}}
	return b
}

// Moved returns the block shifted.
func (b Block) Moved(by mgl32.Vec3) Block {
	b.Min, b.Max = b.Min.Add(by), b.Max.Add(by)
	b.Cuts = append([]bsp.Plane(nil), b.Cuts...)
	for i := range b.Cuts {
		b.Cuts[i].Dist += b.Cuts[i].Normal.Dot(by)
	}
	return b
}

// Stairs returns a flight that rises along X from x, and a long landing.
func Stairs(x, tread, riser float32, steps int) (flight []Block) {
	for i := range steps {
		flight = append(flight, Box(x+float32(i)*tread, -256, 0, x+2048, 256, float32(i+1)*riser))
	}
	return flight
}

// Map returns a map of the named profile with one model for each list of
// blocks. The first is the world.
func Map(profileName string, models ...[]Block) *bsp.Map {
	m := &bsp.Map{Name: "blocks", Entities: []bsp.Dict{{{Key: "classname", Value: "worldspawn"}}}}
	m.Profile, _ = profile.Named(profileName)
	for _, list := range models {
		leaf := bsp.Leaf{Brushes: bsp.Span{First: int32(len(m.Brushes)), Count: int32(len(list))}, Bounds: list[0].Box}
		for _, b := range list {
			add(m, b)
			for i := range 3 {
				leaf.Bounds.Min[i] = min(leaf.Bounds.Min[i], b.Min[i])
				leaf.Bounds.Max[i] = max(leaf.Bounds.Max[i], b.Max[i])
			}
		}
		m.Leaves = append(m.Leaves, leaf)
		m.Models = append(m.Models, bsp.Model{Bounds: leaf.Bounds, Root: -int32(len(m.Leaves))})
	}
	return m
}

func add(m *bsp.Map, b Block) {
	var planes []bsp.Plane
	for i := range 3 {
		var axis mgl32.Vec3
		axis[i] = 1
		planes = append(planes, bsp.Plane{Normal: axis, Dist: b.Max[i]}, bsp.Plane{Normal: axis.Mul(-1), Dist: -b.Min[i]})
	}
	planes = append(planes, b.Cuts...)
	sides := bsp.Span{First: int32(len(m.BrushSides)), Count: int32(len(planes))}
	for _, p := range planes {
		m.BrushSides = append(m.BrushSides, bsp.BrushSide{Plane: int32(len(m.Planes)), Material: int32(len(m.Materials))})
		m.Planes = append(m.Planes, p)
	}
	m.Materials = append(m.Materials, bsp.Material{Flags: b.Surface})
	m.LeafBrushes = append(m.LeafBrushes, int32(len(m.Brushes)))
	m.Brushes = append(m.Brushes, bsp.Brush{Contents: b.Contents, Sides: sides, Bounds: b.Box})
}
