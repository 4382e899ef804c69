package surface

import (
	"math"
	"slices"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/source"
)

// maxCorners leaves room, within the 64 that some engines allow, for the
// corners that mending adds.
const maxCorners = 24

// merge joins faces that look alike wherever two of them make a convex polygon.
func merge(faces []*Face) []*Face {
	type look struct {
		plane    geom.PlaneID
		material *scene.Material
		owner    *source.Entity
		shades   bool
	}
	type edge struct {
		look
		from, to [3]int32
	}
	edgeOf := func(f *Face, from, to geom.Vec) edge {
		return edge{look{f.PlaneID, f.Material, f.Owner, f.Shades}, gridPoint(from, 16), gridPoint(to, 16)}
	}
	// A face that has been merged into another has no polygon, but stays in the table.
	owners := map[edge]*Face{}
	for _, face := range faces {
		for i := 0; i < len(face.Polygon); i++ {
			from, to := face.Polygon.Edge(i)
			other := owners[edgeOf(face, to, from)]
			if other == nil || other.Polygon == nil {
				continue
			}
			if joined := join(face.Polygon, i, other.Polygon, face.Plane.Normal); joined != nil {
				face.Polygon, other.Polygon, i = joined, nil, -1
			}
		}
		for i := range face.Polygon {
			from, to := face.Polygon.Edge(i)
			owners[edgeOf(face, from, to)] = face
		}
	}
	return slices.DeleteFunc(faces, func(f *Face) bool { return f.Polygon == nil || f.Polygon.Sliver() })
}

// gridPoint rounds p to a grid with the given steps to a unit, whose
// boundaries avoid round numbers.
func gridPoint(p geom.Vec, steps float64) [3]int32 {
	round := func(x float64) int32 { return int32(math.Floor(x*steps + 0.457)) }
	return [3]int32{round(p.X), round(p.Y), round(p.Z)}
}

// join returns the union of a and b if they share a's edge i and it is convex.
func join(a geom.Polygon, i int, b geom.Polygon, normal geom.Vec) geom.Polygon {
	from, to := a.Edge(i)
	j := slices.IndexFunc(b, func(p geom.Vec) bool { return p.Sub(to).Len() < geom.Thick })
	if j < 0 || b[(j+1)%len(b)].Sub(from).Len() > geom.Thick || len(a)+len(b)-2 > maxCorners {
		return nil
	}
	var ring geom.Polygon
	for k := 1; k < len(a); k++ {
		ring = append(ring, a[(i+k)%len(a)])
	}
	for k := 1; k < len(b); k++ {
		ring = append(ring, b[(j+k)%len(b)])
	}
	for _, k := range []int{len(a) - 1, 0} { // the two ends of the shared edge
		before, after := ring[(k+len(ring)-1)%len(ring)], ring[(k+1)%len(ring)]
		switch bulge := ring[k].Sub(before).Cross(after.Sub(before).Unit()).Dot(normal); {
		case bulge < -geom.Thick/10:
			return nil
		case bulge < geom.Thick/10 && len(ring) > 3:
			ring = slices.Delete(ring, k, k+1)
		}
	}
	return ring
}
