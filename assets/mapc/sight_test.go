package mapc_test

import (
	"math/rand/v2"
	"slices"

	"footfall/assets/bsp"
)

// eyes returns points spread over the leaves that can be stood or flown in.
func (l level) eyes(random *rand.Rand, count int) (points []vec) {
	for len(points) < count {
		leaf := l.Leaves[random.IntN(len(l.Leaves))]
		p := leaf.Bounds.Min
		for axis, size := range leaf.Bounds.Max.Sub(p) {
			p[axis] += size * random.Float32()
		}
		if leaf.Cluster >= 0 && l.Leaves[l.LeafAt(p)].Cluster >= 0 && !l.ray(p, p).StartSolid {
			points = append(points, p)
		}
	}
	return points
}

func direction(random *rand.Rand) vec {
	return vec{float32(random.NormFloat64()), float32(random.NormFloat64()), float32(random.NormFloat64())}.Normalize()
}

// sight counts what went wrong with the rays of a survey.
type sight struct {
	rays int
	// escaped rays met nothing, bare ones a wall without a face, and hidden
	// ones a face that the PVS leaves out.
	escaped, bare, hidden int
	// example is the start and end of a ray that went wrong.
	example [2]vec
}

// survey casts rays from random points, and checks that each ends on a face that would be drawn.
func (l level) survey(random *rand.Rand, rays int) sight {
	clusters := make([][]int32, len(l.Faces))
	for _, leaf := range l.Leaves {
		for _, face := range l.LeafFaces[leaf.Faces.First:leaf.Faces.End()] {
			clusters[face] = append(clusters[face], leaf.Cluster)
		}
	}
	s := sight{rays: rays}
	for _, eye := range l.eyes(random, rays) {
		hit := l.ray(eye, eye.Add(direction(random).Mul(16384)))
		visible := l.Visible(l.Leaves[l.LeafAt(eye)].Cluster)
		faces := l.facesNear(l.Models[0].Root, hit.End, nil)
		switch {
		case !hit.Hit():
			s.escaped++
		case len(faces) == 0 && hit.Surface&bsp.SurfaceNoDraw == 0:
			s.bare++
		case len(faces) > 0 && !slices.ContainsFunc(faces, func(f int32) bool { return slices.ContainsFunc(clusters[f], visible.Has) }):
			s.hidden++
		default:
			continue
		}
		s.example = [2]vec{eye, hit.End}
	}
	return s
}

// facesNear appends the faces within a hair of p, found through the leaves that list them.
func (l level) facesNear(child int32, p vec, found []int32) []int32 {
	const hair = 0.25
	if child < 0 {
		span := l.Leaves[-1-child].Faces
		for _, face := range l.LeafFaces[span.First:span.End()] {
			if l.holds(&l.Faces[face], p, hair) {
				found = append(found, face)
			}
		}
		return found
	}
	node := l.Nodes[child]
	height := l.Planes[node.Plane].Normal.Dot(p) - l.Planes[node.Plane].Dist
	if height > -hair {
		found = l.facesNear(node.Children[0], p, found)
	}
	if height < hair {
		found = l.facesNear(node.Children[1], p, found)
	}
	return found
}

// meanVisibleFaces returns how many faces the PVS leaves to be drawn from the mean eye.
func (l level) meanVisibleFaces(eyes []vec) (sum int) {
	for _, eye := range eyes {
		visible, seen := l.Visible(l.Leaves[l.LeafAt(eye)].Cluster), make([]bool, len(l.Faces))
		for _, leaf := range l.Leaves {
			for _, face := range l.LeafFaces[leaf.Faces.First:leaf.Faces.End()] {
				if visible.Has(leaf.Cluster) && !seen[face] {
					seen[face] = true
					sum++
				}
			}
		}
	}
	return sum / len(eyes)
}
