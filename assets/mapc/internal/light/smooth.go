package light

import (
	"math"

	"footfall/assets/mapc/internal/geom"
)

// smooth gives corner normals to the faces whose entity has _phong.
func smooth(faces []*face) {
	type corner struct {
		face  *face
		angle float64
	}
	meeting := map[geom.Vec][]corner{}
	var curved []*face
	for _, f := range faces {
		if f.Owner.Number(0, "_phong", "_phong_angle") <= 0 {
			continue
		}
		curved = append(curved, f)
		for i, p := range f.polygon {
			before, _ := f.polygon.Edge((i + len(f.polygon) - 1) % len(f.polygon))
			_, after := f.polygon.Edge(i)
			meeting[p] = append(meeting[p], corner{f, math.Acos(clamp(before.Sub(p).Unit().Dot(after.Sub(p).Unit()), -1, 1))})
		}
	}
	for _, f := range curved {
		least := math.Cos(radians(clamp(f.Owner.Number(89, "_phong_angle"), 1, 89)))
		for _, p := range f.polygon {
			sum := f.plane.Normal.Scale(1e-6)
			var peers []*face
			for _, c := range meeting[p] {
				if c.face.plane.Normal.Dot(f.plane.Normal) > least {
					sum, peers = sum.Along(c.face.plane.Normal, c.angle), append(peers, c.face)
				}
			}
			f.normals, f.peers = append(f.normals, sum.Unit()), append(f.peers, peers)
		}
	}
}

// blend mixes one value for each corner, for a point p on the face. On an edge
// only its ends count, so the faces on either side agree.
func (f *face) blend(values []geom.Vec, p geom.Vec) geom.Vec {
	var sum geom.Vec
	total := 0.0
	for i := range f.polygon {
		from, to := f.polygon.Edge(i)
		t, gap := nearestOnEdge(from, to, p)
		weight := 1 / (gap + 1e-3)
		sum, total = sum.Along(values[i], weight*(1-t)).Along(values[(i+1)%len(values)], weight*t), total+weight
	}
	return sum.Scale(1 / total)
}

// extend is blend for a point anywhere in the plane. It carries the slope on
// past the edge, so that a lightmap's outer samples give the edge its value.
func (f *face) extend(values []geom.Vec, p geom.Vec) geom.Vec {
	on := f.polygon.Nearest(f.plane.Normal, p)
	mirrored := f.polygon.Nearest(f.plane.Normal, on.Scale(2).Sub(p))
	return f.blend(values, on).Scale(2).Sub(f.blend(values, mirrored))
}

func (f *face) normalAt(p geom.Vec) geom.Vec {
	if f.normals == nil {
		return f.plane.Normal
	}
	return f.extend(f.normals, p).Unit()
}

// indirectLight returns a function for the indirect light at a point in the
// model's own space. Probes are too far apart to follow a tight curve, so a
// smooth face bends its light to meet its peers' at the corners.
func (f *face) indirectLight() func(p geom.Vec) rgb {
	switch {
	case f.probes == nil:
		return func(geom.Vec) rgb { return rgb{} }
	case f.peers == nil:
		return f.indirect.at
	}
	steps := make([]rgb, len(f.peers))
	for i, peers := range f.peers {
		own := f.indirect.at(f.Polygon[i])
		for _, peer := range peers {
			if peer.probes != nil {
				steps[i] = steps[i].Along(peer.indirect.at(f.Polygon[i]).Sub(own), 1/float64(len(peers)))
			}
		}
	}
	return func(p geom.Vec) rgb {
		return f.indirect.at(p).Add(f.extend(steps, p.Add(f.origin)))
	}
}
