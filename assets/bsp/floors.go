package bsp

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// floor is a triangle of the world that faces up.
type floor struct {
	face    int32
	corners [3]int32 // in Vertices
}

// floorIndex finds the floor under a point, in any format, by sorting floors into square columns.
type floorIndex struct {
	floors []floor
	origin mgl32.Vec2
	side   float32
	size   [2]int32
	// Column i lists the floors in entries[starts[i]:starts[i+1]].
	starts, entries []int32
}

func newFloorIndex(m *Map) floorIndex {
	x := floorIndex{floors: findFloors(m)}
	if len(x.floors) == 0 {
		return x
	}
	bounds := make([][2]mgl32.Vec2, len(x.floors))
	low, high := mgl32.Vec2{maxCoordinate, maxCoordinate}, mgl32.Vec2{-maxCoordinate, -maxCoordinate}
	for i, f := range x.floors {
		a, b, c := f.points(m)
		for axis := range 2 {
			bounds[i][0][axis], bounds[i][1][axis] = min(a[axis], b[axis], c[axis]), max(a[axis], b[axis], c[axis])
			low[axis], high[axis] = min(low[axis], bounds[i][0][axis]), max(high[axis], bounds[i][1][axis])
		}
	}
	x.origin = low
	// Columns widen until they and their entries number only a few for each floor.
	for x.side = 64; x.sizeFor(high, bounds) > 4096+16*len(bounds); {
		x.side *= 2
	}
	x.starts = make([]int32, x.size[0]*x.size[1]+1)
	x.eachColumn(bounds, func(column, _ int32) { x.starts[column]++ })
	for i := 1; i < len(x.starts); i++ {
		x.starts[i] += x.starts[i-1]
	}
	x.entries = make([]int32, x.starts[len(x.starts)-1])
	x.eachColumn(bounds, func(column, floor int32) {
		x.starts[column]--
		x.entries[x.starts[column]] = floor
	})
	return x
}

func findFloors(m *Map) (floors []floor) {
	const most = 1 << 21 // characters over any more take a default light
	world := m.Models[0].Faces
	for i := world.First; i < world.End(); i++ {
		f := &m.Faces[i]
		material := &m.Materials[f.Material]
		if material.Flags&(SurfaceSky|SurfaceWarp|SurfaceNoDraw) != 0 || material.Blend > BlendMask {
			continue
		}
		for corners := range m.triangles(f) {
			candidate := floor{i, corners}
			if n := candidate.normal(m); n[2] > 0.01 && n[2] > 0.3*n.Len() && len(floors) < most {
				floors = append(floors, candidate)
			}
		}
	}
	return floors
}

func (f floor) points(m *Map) (a, b, c *mgl32.Vec3) {
	return &m.Vertices[f.corners[0]].Position, &m.Vertices[f.corners[1]].Position, &m.Vertices[f.corners[2]].Position
}

// normal is as long as twice the floor's area.
func (f floor) normal(m *Map) mgl32.Vec3 {
	a, b, c := f.points(m)
	return c.Sub(*a).Cross(b.Sub(*a))
}

// sizeFor makes the columns reach to high, and returns how many of them and of entries there would be.
func (x *floorIndex) sizeFor(high mgl32.Vec2, bounds [][2]mgl32.Vec2) int {
	x.size = [2]int32{int32((high[0]-x.origin[0])/x.side) + 1, int32((high[1]-x.origin[1])/x.side) + 1}
	total := int(x.size[0]) * int(x.size[1])
	for _, b := range bounds {
		first, last := x.column(b[0]), x.column(b[1])
		total += int(last[0]-first[0]+1) * int(last[1]-first[1]+1)
	}
	return total
}

func (x *floorIndex) column(point mgl32.Vec2) (at [2]int32) {
	for axis := range at {
		at[axis] = int32(clamp((point[axis]-x.origin[axis])/x.side, 0, float32(x.size[axis]-1)))
	}
	return at
}

func (x *floorIndex) eachColumn(bounds [][2]mgl32.Vec2, visit func(column, floor int32)) {
	for i, b := range bounds {
		first, last := x.column(b[0]), x.column(b[1])
		for row := first[1]; row <= last[1]; row++ {
			for column := first[0]; column <= last[0]; column++ {
				visit(row*x.size[0]+column, int32(i))
			}
		}
	}
}

// below returns the highest floor under a point, or nil, and each corner's share of the spot.
func (x *floorIndex) below(m *Map, point mgl32.Vec3) (found *floor, weights [3]float32) {
	if len(x.floors) == 0 {
		return nil, weights
	}
	// Feet may be a little under the floor, and a point on an edge is on both sides of it.
	const sunk, edge = 2, -1e-4
	at, highest := x.column(point.Vec2()), float32(-math.MaxFloat32)
	column := at[1]*x.size[0] + at[0]
	for _, i := range x.entries[x.starts[column]:x.starts[column+1]] {
		a, b, c := x.floors[i].points(m)
		bx, by, cx, cy, px, py := b[0]-a[0], b[1]-a[1], c[0]-a[0], c[1]-a[1], point[0]-a[0], point[1]-a[1]
		scale := 1 / (bx*cy - by*cx)
		u, v := (px*cy-py*cx)*scale, (bx*py-by*px)*scale
		z := a[2] + u*(b[2]-a[2]) + v*(c[2]-a[2])
		if u >= edge && v >= edge && 1-u-v >= edge && z > highest && z <= point[2]+sunk {
			found, weights, highest = &x.floors[i], [3]float32{1 - u - v, u, v}, z
		}
	}
	return found, weights
}
