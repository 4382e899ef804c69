package skin

import (
	"math"

	"footfall/render/internal/frame"
)

// Cull keeps the triangles of m that face the eye, lie wholly past the near plane and may cover
// a pixel. The points of out must be those that Project made of m, and it borrows m's triangles.
func (s Skinner) Cull(out *frame.Mesh, m *Mesh, stage *Stage) {
	out.Triangles, out.Patches, out.Boxes, out.Bounds = m.triangles, out.Patches[:0], out.Boxes[:0], frame.NoPixels()
	if len(out.Points) < len(m.vertices) || m.Empty() {
		return
	}
	if !s.vector {
		stage.addPatches(out, 0)
		return
	}
	patches, boxes := grow(out.Patches, m.patches()), grow(out.Boxes, m.patches())
	kept := cullVector(&patches[0], &boxes[0], &out.Points[0], &m.offsets[0], len(patches), stage)
	out.Patches, out.Boxes = patches[:kept], boxes[:kept]
	for i := range out.Patches {
		out.Bounds = out.Bounds.Union(out.Patches[i].Bounds)
	}
}

// addPatches culls a mesh's triangles from first on.
func (s *Stage) addPatches(out *frame.Mesh, first int) {
	for ; first < len(out.Triangles); first += frame.PatchSize {
		var boxes frame.Boxes
		patch := frame.Patch{Bounds: frame.NoPixels(), Z: math.MinInt16, First: int32(first)}
		for i, corners := range out.Triangles[first:min(first+frame.PatchSize, len(out.Triangles))] {
			if bounds, z := s.reach(out.Points, corners); !bounds.Empty() {
				boxes.Set(i, bounds, z)
				patch.Bounds, patch.Z, patch.Kept = patch.Bounds.Union(bounds), max(patch.Z, boxes.Z[i]), patch.Kept|1<<i
			}
		}
		if patch.Kept != 0 {
			out.Patches, out.Boxes, out.Bounds = append(out.Patches, patch), append(out.Boxes, boxes), out.Bounds.Union(patch.Bounds)
		}
	}
}

// reach returns the pixels in which a triangle may show, if any, and the depth of its nearest corner.
func (s *Stage) reach(points []frame.Point, corners [3]uint32) (frame.Rect, float32) {
	p, q, r := &points[corners[0]], &points[corners[1]], &points[corners[2]]
	if !(float32((q.X-p.X)*(r.Y-p.Y)) > float32((q.Y-p.Y)*(r.X-p.X)) && p.Z > 0 && q.Z > 0 && r.Z > 0) {
		return frame.Rect{}, 0
	}
	pixel := func(position, size float32) int16 {
		return int16(math.Ceil(float64(min(max(position, 0), size) - 0.5)))
	}
	return frame.Rect{
		Left: pixel(min(p.X, q.X, r.X), s.Width), Top: pixel(min(p.Y, q.Y, r.Y), s.Height),
		Right: pixel(max(p.X, q.X, r.X), s.Width), Bottom: pixel(max(p.Y, q.Y, r.Y), s.Height),
	}, max(p.Z, q.Z, r.Z)
}

// Clip adds what shows of the triangles that cross the near plane, with new
// points, and UVs if out has a texture. It must follow Project and Cull of m.
func Clip(out *frame.Mesh, m *Mesh, bones []Bone, stage *Stage) {
	if len(out.Points) < len(m.vertices) {
		return
	}
	for _, t := range m.triangles {
		shown := [3]bool{out.Points[t[0]].Z > 0, out.Points[t[1]].Z > 0, out.Points[t[2]].Z > 0}
		if shown[0] == shown[1] && shown[1] == shown[2] {
			continue
		}
		corners := make([]uint32, 0, 4)
		for i := range t {
			next := (i + 1) % 3
			if shown[i] {
				corners = append(corners, t[i])
			}
			if shown[i] && !shown[next] {
				corners = append(corners, stage.cut(out, m, bones, t[i], t[next]))
			} else if !shown[i] && shown[next] {
				corners = append(corners, stage.cut(out, m, bones, t[next], t[i]))
			}
		}
		for i := 2; i < len(corners); i++ {
			out.Triangles = append(out.Triangles, [3]uint32{corners[0], corners[i-1], corners[i]})
		}
	}
	stage.addPatches(out, len(m.triangles))
}

// cut adds the point where an edge meets the near plane. It always measures from
// the end that shows, so that both triangles along the edge get the same point.
func (s *Stage) cut(out *frame.Mesh, m *Mesh, bones []Bone, shown, hidden uint32) uint32 {
	a, _ := m.vertices[shown].place(bones)
	b, _ := m.vertices[hidden].place(bones)
	// The vector loop rounds otherwise, so by this sum both ends may be on one side.
	share := (a[2] - s.Near) / (a[2] - b[2])
	if !(share > 0) {
		share = 0
	}
	share = min(share, 1)
	p := s.screen(a[0]+(b[0]-a[0])*share, a[1]+(b[1]-a[1])*share, s.Near)
	p.Colour = frame.Mix(out.Points[shown].Colour, out.Points[hidden].Colour, uint32(share*256))
	out.Points = append(out.Points, p)
	if out.Texture != nil {
		out.UVs = append(out.UVs, out.UVs[shown].Add(out.UVs[hidden].Sub(out.UVs[shown]).Mul(share)))
	}
	return uint32(len(out.Points) - 1)
}
