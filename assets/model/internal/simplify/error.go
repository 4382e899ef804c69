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
		centre mgl64.Vec3
		radius float64
	}
	balls := make([]ball, len(s.triangles))
	for i := range balls {
		p := s.positions(&s.triangles[i])
		centre := p[0].Add(p[1]).Add(p[2]).Mul(1.0 / 3)
		balls[i] = ball{centre, max(p[0].Sub(centre).Len(), p[1].Sub(centre).Len(), p[2].Sub(centre).Len())}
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
			x, y, z, reach := p[0]-b.centre[0], p[1]-b.centre[1], p[2]-b.centre[2], nearest+b.radius
			if x*x+y*y+z*z < reach*reach {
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
	return s.points[point].Position.Sub(s.points[heir].Position).Len()
}

// distance returns how far a point is from a triangle.
func distance(p mgl64.Vec3, t [3]mgl64.Vec3) float64 {
	normal := t[1].Sub(t[0]).Cross(t[2].Sub(t[0]))
	nearest, over := p.Sub(t[0]).Len(), normal.LenSqr() > 0
	for i, a := range t {
		edge, offset := t[(i+1)%3].Sub(a), p.Sub(a)
		over = over && edge.Cross(offset).Dot(normal) >= 0
		along := mgl64.Clamp(offset.Dot(edge)/(edge.LenSqr()+1e-30), 0, 1)
		nearest = min(nearest, offset.Sub(edge.Mul(along)).Len())
	}
	if over {
		return mgl64.Abs(p.Sub(t[0]).Dot(normal)) / normal.Len()
	}
	return nearest
}
