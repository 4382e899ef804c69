package simplify

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Error returns the distance from the surface within which 49 in 50 of the
// original points lie, sampled by area so that fine detail does not count for more.
// Where triangles lie too thickly to try them all, it errs on the high side.
func (s *Surface) Error() float64 {
	const samples, mostBalls, mostTriangles = 400, 1 << 22, 1 << 17
	type ball struct {
		centre Vec
		radius float64
	}
	balls := make([]ball, len(s.triangles))
	for i := range balls {
		p := s.positions(&s.triangles[i])
		centre := p[0].add(p[1]).add(p[2]).mul(1.0 / 3)
		balls[i] = ball{centre, max(p[0].sub(centre).len(), p[1].sub(centre).len(), p[2].sub(centre).len())}
	}
	count := min(samples, 50+mostBalls/(len(balls)+1))
	// furthest holds the greatest distances so far, least first. A point that is
	// known to be nearer than all of them needs no more work.
	furthest, tries := make([]float64, count-count*49/50), mostTriangles
	for n := range count {
		i, _ := slices.BinarySearch(s.areas, s.areas[len(s.areas)-1]*(float64(n)+0.5)/float64(count))
		p, nearest := s.points[i].Position, s.nearHeir(int32(i))
		for t := 0; t < len(balls) && nearest > furthest[0] && (tries > 0 || math.IsInf(nearest, 1)); t++ {
			b := &balls[t]
			if reach := nearest + b.radius; p.sub(b.centre).lenSqr() < reach*reach {
				nearest, tries = min(nearest, distance(p, s.positions(&s.triangles[t]))), tries-1
			}
		}
		furthest[0] = max(furthest[0], nearest)
		slices.Sort(furthest)
	}
	return furthest[0]
}

// nearHeir returns a point's distance from where it was collapsed to, which
// bounds its distance from the surface, unless that part has gone altogether.
func (s *Surface) nearHeir(point int32) float64 {
	heir := point
	for s.heirs[heir] != heir {
		heir = s.heirs[heir]
	}
	if len(s.faces[heir]) == 0 {
		return math.Inf(1)
	}
	return s.points[point].Position.sub(s.points[heir].Position).len()
}

// distance returns how far a point is from a triangle.
func distance(p Vec, t [3]Vec) float64 {
	normal := t[1].sub(t[0]).cross(t[2].sub(t[0]))
	nearest, over := p.sub(t[0]).len(), normal.lenSqr() > 0
	for i, a := range t {
		edge, offset := t[(i+1)%3].sub(a), p.sub(a)
		over = over && edge.cross(offset).dot(normal) >= 0
		along := mgl64.Clamp(offset.dot(edge)/(edge.lenSqr()+1e-30), 0, 1)
		nearest = min(nearest, offset.sub(edge.mul(along)).len())
	}
	if over {
		return math.Abs(p.sub(t[0]).dot(normal)) / normal.len()
	}
	return nearest
}
