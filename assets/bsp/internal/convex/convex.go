// Package convex finds the faces of convex solids, and the extra planes that
// sweeping a box against them needs.
package convex

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Plane holds the points p with Normal·p = Dist. A solid lies behind its planes.
type Plane struct {
	Normal mgl64.Vec3
	Dist   float64
}

// Polygon is a convex loop of points, clockwise seen from the front.
type Polygon []mgl64.Vec3

// Lengths within thickness of each other count as equal, in map units.
const thickness = 0.01

func (p Plane) height(point mgl64.Vec3) float64 { return p.Normal.Dot(point) - p.Dist }

// Faces returns the face that each plane gives the solid behind them all, which
// is empty where it gives none. Nothing reaches farther than about reach.
func Faces(planes []Plane, reach float64) []Polygon {
	faces := make([]Polygon, len(planes))
	var face, spare Polygon
	for i, p := range planes {
		face = p.square(face[:0], reach)
		for j, other := range planes {
			if j != i && len(face) > 0 {
				face, spare = face.clip(spare[:0], other), face
			}
		}
		if len(face) >= 3 {
			faces[i] = slices.Clone(face)
		}
	}
	return faces
}

func (p Plane) square(into Polygon, reach float64) Polygon {
	if p.Normal.LenSqr() < 0.5 {
		return into
	}
	up := mgl64.Vec3{0, 0, 1}
	if math.Abs(p.Normal[2]) > 0.7 {
		up = mgl64.Vec3{1, 0, 0}
	}
	right := up.Cross(p.Normal).Normalize().Mul(reach)
	up = p.Normal.Cross(right)
	centre := p.Normal.Mul(p.Dist / p.Normal.LenSqr())
	return append(into, centre.Sub(right).Add(up), centre.Add(right).Add(up), centre.Add(right).Sub(up), centre.Sub(right).Sub(up))
}

// clip appends the part of the polygon that is behind a plane.
func (g Polygon) clip(into Polygon, p Plane) Polygon {
	from := g[len(g)-1]
	before := p.height(from)
	for _, to := range g {
		after := p.height(to)
		if before > thickness && after < -thickness || before < -thickness && after > thickness {
			into = append(into, from.Add(to.Sub(from).Mul(before/(before-after))))
		}
		if after <= thickness {
			into = append(into, to)
		}
		from, before = to, after
	}
	return into
}

// Bevel appends to a solid's planes those that it lacks of its bounding box, and
// of the planes through its edges that lie along an axis. Moving all of them out
// by a box's size then gives exactly the places where the box touches the solid.
// Without them, sharp edges would reach out far and stop the box in open air.
func Bevel(planes []Plane, faces []Polygon) []Plane {
	points := slices.Concat(faces...)
	add := func(normal mgl64.Vec3, dist float64) {
		if !slices.ContainsFunc(planes, func(p Plane) bool { return p.Normal.Sub(normal).LenSqr() < 1e-9 && p.Dist < dist+thickness }) {
			planes = append(planes, Plane{normal, dist})
		}
	}
	for axis := range 3 {
		var along, against mgl64.Vec3
		along[axis], against[axis] = 1, -1
		low, high := spread(points, along)
		add(against, -low)
		add(along, high)
		for _, face := range faces {
			for i, corner := range face {
				normal := face[(i+1)%len(face)].Sub(corner).Cross(along)
				if normal.LenSqr() < thickness*thickness {
					continue
				}
				normal = normal.Normalize()
				if max(math.Abs(normal[0]), math.Abs(normal[1]), math.Abs(normal[2])) > 1-1e-9 {
					continue
				}
				low, high := spread(points, normal)
				if high < normal.Dot(corner)+thickness {
					add(normal, high)
				}
				if low > normal.Dot(corner)-thickness {
					add(normal.Mul(-1), -low)
				}
			}
		}
	}
	return planes
}

// spread returns how far the points reach each way along a direction.
func spread(points Polygon, direction mgl64.Vec3) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, p := range points {
		d := p.Dot(direction)
		if d < low {
			low = d
		}
		if d > high {
			high = d
		}
	}
	return low, high
}

// Slab appends the planes of a thin solid whose front is the polygon, bevels
// included. It reports false for a polygon that has no area, or is not flat and convex.
func Slab(planes []Plane, front Polygon, depth float64) ([]Plane, bool) {
	var normal mgl64.Vec3
	for i := 2; i < len(front); i++ {
		normal = normal.Add(front[i].Sub(front[0]).Cross(front[i-1].Sub(front[0])))
	}
	if !(normal.Len() > thickness) {
		return planes, false
	}
	normal = normal.Normalize()
	low, high := spread(front, normal)
	if high-low > thickness {
		return planes, false
	}
	planes = append(planes, Plane{normal, high}, Plane{normal.Mul(-1), depth - low})
	back := make(Polygon, len(front))
	for i, corner := range front {
		back[i] = corner.Sub(normal.Mul(depth))
		out := normal.Cross(front[(i+1)%len(front)].Sub(corner))
		if out.Len() < thickness {
			return planes, false
		}
		out = out.Normalize()
		_, far := spread(front, out)
		if far > out.Dot(corner)+thickness {
			return planes, false
		}
		planes = append(planes, Plane{out, far})
	}
	// The back's edges are parallel to the front's, and its short sides need no bevels.
	return Bevel(planes, []Polygon{front, back}), true
}
