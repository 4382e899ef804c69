package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// room holds the arrays that all figures' meshes are in. Each mesh is given the
// most that it could need, so that goroutines can fill them without allocating.
type room struct {
	meshes    stock[frame.Mesh]
	points    stock[frame.Point]
	triangles stock[[3]uint32]
	patches   stock[frame.Patch]
	boxes     stock[frame.Boxes]
	uvs       stock[mgl32.Vec2]
}

// share gives every mesh its room, and reports whether there was enough. If there
// was not, there will be next time. With blendedOnly, solid meshes need none.
func (r *room) share(actors []actor, blendedOnly bool) bool {
	for i := range actors {
		for j := range actors[i].parts {
			if p := &actors[i].parts[j]; p.preparedModel != nil && (p.detail.blended || !blendedOnly) {
				r.give(p, actors[i].clipped(), blendedOnly)
			}
		}
	}
	return r.meshes.settle()+r.points.settle()+r.triangles.settle()+r.patches.settle()+r.boxes.settle()+r.uvs.settle() == 0
}

func (r *room) give(p *part, clipped, blendedOnly bool) {
	p.meshes = r.meshes.take(len(p.detail.meshes))
	for i, mesh := range p.detail.meshes {
		points, triangles, patches := mesh.Room(clipped)
		if blendedOnly && !p.Meshes[i].Material.Blended {
			points, triangles, patches = 0, 0, 0
		}
		m := frame.Mesh{Points: r.points.take(points), Triangles: r.triangles.take(triangles), Patches: r.patches.take(patches), Boxes: r.boxes.take(patches)}
		if clipped && p.textures[i] != nil {
			m.UVs = r.uvs.take(points)
		}
		if p.meshes != nil {
			p.meshes = append(p.meshes, m)
		}
	}
}

// stock hands out pieces of an array, and counts what was asked for past its end.
type stock[T any] struct {
	all   []T
	taken int
}

// take returns an empty slice with room for n, or nil once the array has run out.
func (s *stock[T]) take(n int) []T {
	s.taken += n
	if s.taken > cap(s.all) {
		return nil
	}
	return s.all[s.taken-n : s.taken-n : s.taken]
}

// settle makes the array as long as all that was asked for, and starts the count
// again. It returns how many elements were lacking.
func (s *stock[T]) settle() (lacking int) {
	lacking = max(s.taken-cap(s.all), 0)
	if lacking > 0 {
		s.all = make([]T, s.taken*3/2)
	}
	s.all, s.taken = s.all[:s.taken], 0
	return lacking
}
