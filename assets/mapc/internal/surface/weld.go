package surface

import (
	"cmp"
	"math"
	"slices"

	"footfall/assets/mapc/internal/geom"
)

// weldGap is the distance within which two corners are one, and within which a
// corner lies on an edge.
const weldGap = 2 * geom.Thick

// weld makes faces that meet share their corners exactly, and mends
// T-junctions by adding to each edge the corners that lie on it.
func weld(faces []*Face) {
	w := welder{cells: map[[3]int32][]geom.Vec{}}
	for _, face := range faces {
		var ring geom.Polygon
		for _, p := range face.Polygon {
			p = w.corner(p)
			if !slices.Contains(ring, p) {
				ring = append(ring, p)
			}
		}
		face.Polygon = ring
	}
	index := geom.NewIndex(w.all, func(p geom.Vec) geom.Box { return geom.Box{Min: p, Max: p} })
	var near []int
	for _, face := range faces {
		if len(face.Polygon) < 3 {
			continue
		}
		near = index.Touching(near[:0], face.Polygon.Bounds().Grow(weldGap))
		face.Polygon = w.mend(face.Polygon, near)
	}
}

type welder struct {
	cells map[[3]int32][]geom.Vec
	all   []geom.Vec
}

// corner returns the one stored point that stands for p.
func (w *welder) corner(p geom.Vec) geom.Vec {
	lo, hi := gridPoint(p.Sub(geom.Splat(weldGap)), 1), gridPoint(p.Add(geom.Splat(weldGap)), 1)
	for x := lo[0]; x <= hi[0]; x++ {
		for y := lo[1]; y <= hi[1]; y++ {
			for z := lo[2]; z <= hi[2]; z++ {
				for _, q := range w.cells[[3]int32{x, y, z}] {
					if q.Sub(p).Len() < weldGap {
						return q
					}
				}
			}
		}
	}
	p = geom.Vec{X: snap(p.X), Y: snap(p.Y), Z: snap(p.Z)}.Rounded()
	cell := gridPoint(p, 1)
	w.cells[cell], w.all = append(w.cells[cell], p), append(w.all, p)
	return p
}

func snap(x float64) float64 {
	if whole := math.Round(x); math.Abs(x-whole) < geom.Thick/10 {
		return whole + 0 // not -0
	}
	return x
}

// mend returns a polygon with those of the near corners that lie on its edges.
func (w *welder) mend(polygon geom.Polygon, near []int) (out geom.Polygon) {
	for i := range polygon {
		from, to := polygon.Edge(i)
		length, along := to.Sub(from).Len(), to.Sub(from).Unit()
		out = append(out, from)
		start := len(out)
		for _, k := range near {
			p := w.all[k]
			t := p.Sub(from).Dot(along)
			if t > 0 && t < length && from.Along(along, t).Sub(p).Len() < weldGap && !slices.Contains(polygon, p) && !slices.Contains(out, p) {
				out = append(out, p)
			}
		}
		slices.SortFunc(out[start:], func(p, q geom.Vec) int { return cmp.Compare(p.Dot(along), q.Dot(along)) })
	}
	return out
}
