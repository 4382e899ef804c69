package skin

import (
	"math"
	"slices"

	"footfall/render/internal/frame"
)

// Cull gives out the triangles of m that face the eye, lie wholly past the near
// plane and may cover a pixel. Its points must be those that Project made of m.
func (s Skinner) Cull(out *frame.Mesh, m *Mesh, stage *Stage) {
	out.Triangles, out.Patches, out.Bounds = out.Triangles[:0], out.Patches[:0], frame.NoPixels()
	if len(out.Points) < len(m.vertices) {
		return
	}
	for triangles := range slices.Chunk(m.triangles, patchSize) {
		patch := openPatch(out)
		if s.vector {
			room := grow(out.Triangles, len(triangles))
			out.Triangles = room[:int(patch.First)+cullVector(&room[patch.First], &patch, &out.Points[0], &triangles[0], len(triangles), stage)]
		} else {
			for _, corners := range triangles {
				stage.keep(out, &patch, corners)
			}
		}
		closePatch(out, &patch)
	}
}

func openPatch(out *frame.Mesh) frame.Patch {
	return frame.Patch{Bounds: frame.NoPixels(), First: int32(len(out.Triangles))}
}

func closePatch(out *frame.Mesh, patch *frame.Patch) {
	patch.End = int32(len(out.Triangles))
	if patch.End > patch.First {
		out.Patches, out.Bounds = append(out.Patches, *patch), out.Bounds.Union(patch.Bounds)
	}
}

// keep appends a triangle if it may show.
func (s *Stage) keep(out *frame.Mesh, patch *frame.Patch, corners [3]uint32) {
	p, q, r := &out.Points[corners[0]], &out.Points[corners[1]], &out.Points[corners[2]]
	if !(float32((q.X-p.X)*(r.Y-p.Y)) > float32((q.Y-p.Y)*(r.X-p.X)) && p.Z > 0 && q.Z > 0 && r.Z > 0) {
		return
	}
	pixel := func(position, size float32) int16 {
		return int16(math.Ceil(float64(min(max(position, 0), size) - 0.5)))
	}
	bounds := frame.Rect{
		Left: pixel(min(p.X, q.X, r.X), s.Width), Top: pixel(min(p.Y, q.Y, r.Y), s.Height),
		Right: pixel(max(p.X, q.X, r.X), s.Width), Bottom: pixel(max(p.Y, q.Y, r.Y), s.Height),
	}
	if !bounds.Empty() {
		z := max(p.Z, q.Z, r.Z)
		out.Triangles = append(out.Triangles, frame.Triangle{Corners: corners, Bounds: bounds, Z: z})
		patch.Bounds, patch.Z = patch.Bounds.Union(bounds), max(patch.Z, z)
	}
}

// Clip adds what shows of the triangles that cross the near plane, with new
// points, and UVs if out has a texture. It must follow Project and Cull of m.
func Clip(out *frame.Mesh, m *Mesh, bones []Bone, stage *Stage) {
	if len(out.Points) < len(m.vertices) {
		return
	}
	patch := openPatch(out)
	defer closePatch(out, &patch)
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
			stage.keep(out, &patch, [3]uint32{corners[0], corners[i-1], corners[i]})
		}
	}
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
