package light

import (
	"math"

	"footfall/assets/mapc/internal/geom"
)

// falloff is how a lamp fades with distance. The first six are the values of the delay key.
type falloff int

const (
	linear falloff = iota
	inverse
	inverseSquare
	constant
	unshaded // as constant, but whatever the angle
	softInverseSquare
	// panel is a piece of a glowing face.
	panel
	// sun is infinitely far away, behind the sky.
	sun
)

const (
	// fullDistance is where the inverse falloffs give a lamp's own brightness.
	fullDistance = 128
	// faint is the least light worth a ray.
	faint = 0.25
)

// lamp is one source of direct light.
type lamp struct {
	origin geom.Vec
	// colour is the light at full strength. It is negative for a lamp that darkens.
	colour  rgb
	falloff falloff
	// reach is the distance at which a linear lamp ends, and for the inverse
	// ones what stands for fullDistance.
	reach float64
	slant float64
	// radius is its size, which softens shadows. For a sun it is a sine.
	radius float64
	// axis is the way that a spot, a panel or a sun shines, and otherwise zero.
	axis geom.Vec
	// A spot fades between the cones with these cosines.
	outer, inner float64
	style        uint8
	cluster      int
}

// limit returns the distance beyond which the lamp is too faint to matter.
func (l *lamp) limit() float64 {
	ratio := l.colour.Abs().Max() / faint
	switch l.falloff {
	case linear:
		return l.reach
	case inverse:
		return min(l.reach*ratio, far)
	case inverseSquare, softInverseSquare:
		return l.reach * math.Sqrt(ratio)
	case panel: // many faint panels add up
		return 2 * l.radius * math.Sqrt(ratio)
	}
	return far
}

// shine returns the way to the lamp from p, how far it is, and the share of its
// colour that arrives if nothing is in the way.
func (l *lamp) shine(p geom.Vec) (dir geom.Vec, distance, share float64) {
	if l.falloff == sun {
		return l.axis.Scale(-1), far, 1
	}
	dir = l.origin.Sub(p)
	distance = max(dir.Len(), 1e-3)
	dir = dir.Scale(1 / distance)
	switch d := distance / l.reach; l.falloff {
	case linear:
		share = max(0, 1-d)
	case inverse:
		share = 1 / d
	case inverseSquare:
		share = 1 / (d * d)
	case softInverseSquare:
		share = 1 / ((d + 1) * (d + 1))
	case panel:
		return dir, distance, max(0, -dir.Dot(l.axis)) * l.radius * l.radius / (distance*distance + l.radius*l.radius)
	default:
		share = 1
	}
	if l.axis != (geom.Vec{}) {
		t := clamp((-dir.Dot(l.axis)-l.outer)/max(l.inner-l.outer, 1e-6), 0, 1)
		share *= t * t * (3 - 2*t)
	}
	return dir, distance, share
}

// incidence returns the share of the light that a surface takes at a cosine.
func (l *lamp) incidence(cosine float64) float64 {
	// The share that ignores the angle still fades out at grazing ones, or it
	// would draw a hard line across curved surfaces.
	return (1-l.slant)*clamp(cosine*16, 0, 1) + l.slant*max(cosine, 0)
}

// reaching returns the share of light that gets to p from one point of the lamp,
// given as a point of the unit disc.
func (t *tracer) reaching(l *lamp, across frame, disc, p geom.Vec) float64 {
	offset := across.u.Scale(disc.X*l.radius).Along(across.v, disc.Y*l.radius)
	if l.falloff == sun {
		dir := offset.Sub(l.axis).Unit()
		if h := t.cast(p, dir, far); t.isSky(h, p, dir) {
			return t.clearness(p, dir, h.distance)
		}
		return 0
	}
	way := l.origin.Add(offset).Sub(p)
	length := max(way.Len(), 1e-3)
	if dir := way.Scale(1 / length); t.cast(p, dir, length).body == nil {
		return t.clearness(p, dir, length)
	}
	return 0
}
