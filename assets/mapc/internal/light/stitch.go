package light

import (
	"math"

	"footfall/assets/mapc/internal/geom"
)

// rimSample is a sample near the edge of its face, which the next face may have too.
type rimSample struct {
	index int32
	place [3]int32
}

// noteRim records a sample, taken at a place for point p of the face's lattice,
// if that is within a distance of one of the face's edges.
func (f *face) noteRim(index int, p, place geom.Vec, within float64) {
	p = p.Add(f.origin)
	if place.Sub(p).Len() < 2*lift {
		place = p // on a wall's very corner, each face steps off it another way
	}
	for i := range f.polygon {
		from, to := f.polygon.Edge(i)
		if _, gap := nearestOnEdge(from, to, p); gap <= within {
			round := func(x float64) int32 { return int32(math.Round(8 * x)) }
			f.rim = append(f.rim, rimSample{int32(index), [3]int32{round(place.X), round(place.Y), round(place.Z)}})
			return
		}
	}
}

// nearestOnEdge returns how far along an edge, from 0 to 1, its closest point
// to p is, and the distance between the two.
func nearestOnEdge(from, to, p geom.Vec) (share, gap float64) {
	edge := to.Sub(from)
	share = clamp(p.Sub(from).Dot(edge)/edge.Dot(edge), 0, 1)
	return share, from.Along(edge, share).Sub(p).Len()
}

// stitch gives the faces of a model one value for each sample that they share.
// They can differ where a wall parts the probes that it was blended from.
func stitch(faces []*face) {
	type key struct {
		plane geom.PlaneID
		place [3]int32
	}
	type total struct {
		light rgb
		count float64
	}
	totals := map[key]total{}
	for _, f := range faces {
		for _, s := range f.rim {
			k := key{f.PlaneID, s.place}
			t := totals[k]
			totals[k] = total{t.light.Add(f.direct[0].get(int(s.index))), t.count + 1}
		}
	}
	for _, f := range faces {
		for _, s := range f.rim {
			t := totals[key{f.PlaneID, s.place}]
			f.direct[0].set(int(s.index), t.light.Scale(1/t.count))
		}
	}
}
