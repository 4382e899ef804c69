package geom

import "math"

const (
	// Thick is the distance within which a point counts as lying on a brush's
	// plane. It absorbs the rounding in saved maps.
	Thick = 0.01
	// Thin is the same for geometry that the compiler cut for itself.
	Thin = 1e-6
	// Extent bounds every coordinate of a map.
	Extent = 1 << 17
)

// Plane holds the points p with Normal·p = Dist. Its front is where Normal points.
type Plane struct {
	Normal Vec
	Dist   float64
}

// To returns how far p is in front of the plane.
func (pl Plane) To(p Vec) float64 { return pl.Normal.Dot(p) - pl.Dist }

// Flip returns the plane facing the other way.
func (pl Plane) Flip() Plane { return Plane{Vec{}.Sub(pl.Normal), 0 - pl.Dist} }

// Range returns the least and greatest distance to the points of a box.
func (pl Plane) Range(b Box) (lo, hi float64) {
	middle, radius := pl.To(b.Centre()), pl.Normal.Abs().Dot(b.Size())/2
	return middle - radius, middle + radius
}

// Axial reports whether the plane is square to an axis.
func (pl Plane) Axial() bool { return pl.Normal.Abs().Max() == 1 }

// Square returns a polygon on the plane that reaches past the edges of any map.
func (pl Plane) Square() Polygon {
	const reach = 4 * Extent
	u, v := pl.Normal.Frame()
	centre := pl.Normal.Scale(pl.Dist)
	left, right := centre.Along(u, -reach), centre.Along(u, reach)
	return Polygon{left.Along(v, -reach), right.Along(v, -reach), right.Along(v, reach), left.Along(v, reach)}
}

// PlaneID names a plane in a PlaneSet. Each even one faces along its major
// axis, and the odd one after it is the same plane turned over.
type PlaneID int32

// Flip names the same plane facing the other way.
func (id PlaneID) Flip() PlaneID { return id ^ 1 }

// Even names whichever of the plane and its reverse faces along its major axis.
func (id PlaneID) Even() PlaneID { return id &^ 1 }

// PlaneSet gives one name to planes that differ only by rounding. The zero
// value is empty.
type PlaneSet struct {
	All     []Plane
	buckets map[planeKey][]PlaneID
}

// planeKey is a plane coarsely rounded. Two like planes that straddle a
// rounding boundary merely get two names, which every user tolerates.
type planeKey [4]int32

// Add returns the name of the plane with the given unit normal that passes through p.
func (s *PlaneSet) Add(normal, p Vec) PlaneID {
	major := normal.Major()
	if normal.At(major) < 0 {
		return s.Add(Vec{}.Sub(normal), p).Flip()
	}
	if normal.Sub(Axis(major)).Len() < 1e-7 {
		normal = Axis(major)
	}
	plane := Plane{normal, normal.Dot(p)}
	if whole := math.Round(plane.Dist); plane.Axial() && math.Abs(plane.Dist-whole) < Thick/10 {
		plane.Dist = whole + 0
	}
	round := func(x float64) int32 { return int32(math.Floor(x + 0.377)) }
	key := planeKey{round(normal.X * 256), round(normal.Y * 256), round(normal.Z * 256), round(plane.Dist)}
	for _, id := range s.buckets[key] {
		if old := s.All[id]; old.Normal.Sub(normal).Len() < 1e-6 && math.Abs(old.To(p)) < Thick/10 {
			return id
		}
	}
	if s.buckets == nil {
		s.buckets = map[planeKey][]PlaneID{}
	}
	id := PlaneID(len(s.All))
	s.All = append(s.All, plane, plane.Flip())
	s.buckets[key] = append(s.buckets[key], id)
	return id
}

// Mapping gives one texture or lightmap coordinate of a point.
type Mapping struct {
	Axis   Vec
	Offset float64
}

// Of returns the coordinate of p.
func (m Mapping) Of(p Vec) float64 { return m.Axis.Dot(p) + m.Offset }

// Range returns the least and greatest coordinate in a polygon.
func (m Mapping) Range(p Polygon) (lo, hi float64) { return p.Range(Plane{m.Axis, -m.Offset}) }

// Level returns the plane on which the coordinate has the given value.
func (m Mapping) Level(value float64) Plane {
	return Plane{m.Axis.Unit(), (value - m.Offset) / m.Axis.Len()}
}

// WorldGrid returns coordinates that count steps along the two world axes most
// nearly in a plane, so that all faces in that plane agree on them.
func WorldGrid(normal Vec, step float64) [2]Mapping {
	major := normal.Major()
	return [2]Mapping{{Axis: Axis((major + 1) % 3).Scale(1 / step)}, {Axis: Axis((major + 2) % 3).Scale(1 / step)}}
}
