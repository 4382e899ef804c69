package mason

import "github.com/go-gl/mathgl/mgl64"

// Place is where a piece stands, and the point of the compass that it faces.
// Pieces are drawn facing south, so that X runs to the right of whoever looks at
// one, and Y away from them.
type Place struct {
	Origin Vec
	Facing Bearing
}

// At returns a place.
func At(x, y, z float64, facing Bearing) Place { return Place{Vec{x, y, z}, facing} }

func (p Place) turn() mgl64.Mat3 {
	return mgl64.Mat3FromCols((p.Facing + 90).Way(), (p.Facing + 180).Way(), Vec{0, 0, 1})
}

// Put returns pieces moved to the place.
func (p Place) Put(pieces ...Solids) Solids { return Join(pieces...).placed(p.turn(), p.Origin) }

// Box returns a box moved to the place.
func (p Place) Box(b Box) Box {
	from, to := p.turn().Mul3x1(b.Min).Add(p.Origin), p.turn().Mul3x1(b.Max).Add(p.Origin)
	return Span(from[0], to[0], from[1], to[1], from[2], to[2])
}

// Step returns the place that is so far to the right, back and up.
func (p Place) Step(x, y, z float64) Place {
	return Place{p.Origin.Add(p.turn().Mul3x1(Vec{x, y, z})), p.Facing}
}

// Turned returns the place turned anticlockwise by a multiple of 90 degrees.
func (p Place) Turned(by Bearing) Place {
	return Place{p.Origin, Bearing(int(p.Facing+by+360) % 360)}
}

// Stand adds a point entity at a place.
func (m *Map) Stand(class string, p Place) *Entity {
	return m.Point(class, p.Origin[0], p.Origin[1], p.Origin[2]).Number("angle", float64(p.Facing))
}
