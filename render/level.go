package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/bsp/shader"
	"footfall/render/internal/frame"
	"footfall/render/internal/pool"
)

// level is a map, with what the renderer has prepared of it.
type level struct {
	*bsp.Map
	faces     []face
	materials materials
	lightmaps *lightmaps
	sight     *sight
	ornaments ornaments
	sun       *sun // may be nil
	// walk counts the walks of the tree, and nodeWalk holds the last to enter each node.
	walk     uint32
	nodeWalk []uint32
	// mostVertices is how many the largest face has.
	mostVertices int32
	// mesh is scratch space for the vertices of one face.
	mesh []frame.Vertex
}

// face goes with one of the map's faces.
type face struct {
	bounds bsp.Box
	plane  bsp.Plane
	// pieces is how many polygons it is made of, and corners how many each has.
	pieces, corners int32
	// walk is the last walk of the tree that met the face.
	walk uint32
	// drawn is false for a face that never shows, and ground true for one that a
	// shadow may fall on.
	drawn, ground bool
	// marked is true for one that a decal lies on.
	marked bool
	// solid is true for one that becomes solid polygons and nothing else, unless it moves.
	solid, twoSided bool
}

// mayShow reports whether the face is turned to the eye, and may be on the screen.
func (f *face) mayShow(v *view) bool {
	if !f.twoSided && height(&f.plane, &v.eye) < 0 {
		return false
	}
	_, shown := v.cull(&f.bounds, allSides)
	return shown
}

// steepestGround is the least that the normal of a surface with a disc on it points up.
const steepestGround = 0.5

func newLevel(m *bsp.Map, workers *pool.Pool) *level {
	l := &level{
		Map: m, faces: make([]face, len(m.Faces)), nodeWalk: make([]uint32, len(m.Nodes)),
		materials: newMaterials(m, workers), lightmaps: newLightmaps(m, workers.Workers()), sight: newSight(m),
	}
	for i := range m.Faces {
		f := &m.Faces[i]
		if f.Vertices.Count < 3 || f.Material < 0 {
			continue
		}
		material := &m.Materials[f.Material]
		l.mostVertices = max(l.mostVertices, f.Vertices.Count)
		l.faces[i] = face{
			bounds: boundsOf(l.corners(f)), plane: f.Plane, pieces: 1, corners: f.Vertices.Count,
			twoSided: material.Flags&bsp.SurfaceTwoSided != 0,
			drawn:    material.Flags&bsp.SurfaceNoDraw == 0,
			ground:   material.Flags&(bsp.SurfaceNoDraw|bsp.SurfaceSky|bsp.SurfaceWarp) == 0 && material.Blend == bsp.BlendOpaque,
		}
		l.faces[i].solid = l.faces[i].drawn && material.Shader == nil && (material.Blend == bsp.BlendOpaque || material.Blend == bsp.BlendMask)
		if f.Indices.Count != 0 {
			l.faces[i].pieces, l.faces[i].corners = f.Indices.Count/3, 3
		}
		if material.Shader != nil {
			l.faces[i].bounds = deformedBounds(l.faces[i].bounds, material.Shader)
		}
	}
	l.prepareOrnaments(workers)
	l.sun = findSun(l)
	return l
}

func (l *level) corners(f *bsp.Face) []bsp.Vertex {
	return l.Vertices[f.Vertices.First:f.Vertices.End()]
}

func boundsOf(vertices []bsp.Vertex) bsp.Box {
	box := bsp.Box{Min: vertices[0].Position, Max: vertices[0].Position}
	for i := range vertices {
		for axis, x := range vertices[i].Position {
			box.Min[axis], box.Max[axis] = min(box.Min[axis], x), max(box.Max[axis], x)
		}
	}
	return box
}

// deformedBounds returns a box that holds a face wherever its shader moves it.
func deformedBounds(box bsp.Box, sh *shader.Shader) bsp.Box {
	for i := range sh.Deforms {
		reach := sh.Deforms[i].Reach(box.Max.Sub(box.Min).Len())
		box = bsp.Box{Min: around(box.Min, reach).Min, Max: around(box.Max, reach).Max}
	}
	return box
}

// enter reports whether the present walk has yet to enter a node, and notes that
// it has. A tree may reach one node by many ways.
func (l *level) enter(node int32) bool {
	first := l.nodeWalk[node] != l.walk
	l.nodeWalk[node] = l.walk
	return first
}

// meet is enter for a face.
func (l *level) meet(index int32) bool {
	f := &l.faces[index]
	first := f.walk != l.walk
	f.walk = l.walk
	return first
}

// height returns how far a point is in front of a plane.
func height(p *bsp.Plane, point *mgl32.Vec3) float32 {
	return dot(&p.Normal, point[0], point[1], point[2]) - p.Dist
}

// sidesOf reports whether a box reaches in front of and behind a plane.
func sidesOf(p *bsp.Plane, box *bsp.Box) (front, back bool) {
	n := &p.Normal
	distance := dot(n, box.Min[0]+box.Max[0], box.Min[1]+box.Max[1], box.Min[2]+box.Max[2]) - 2*p.Dist
	reach := abs(n[0])*(box.Max[0]-box.Min[0]) + abs(n[1])*(box.Max[1]-box.Min[1]) + abs(n[2])*(box.Max[2]-box.Min[2])
	return distance >= -reach, distance <= reach
}
