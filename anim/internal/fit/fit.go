// Package fit wraps capsules round points on a surface.
package fit

import (
	"math"

	"footfall/anim/internal/geom"
)

const (
	// cover is the share of the points that a capsule's radius takes in. What
	// is left outside about equals the air that is taken in.
	cover = 0.75
	// closeEnough is the RMS misfit, in metres, at which splitting stops.
	closeEnough = 0.012
	leastPoints = 24
	leastRadius = 0.015
)

// Capsule is every point within Radius of the line from A to B.
type Capsule struct {
	A, B   geom.Vec
	Radius float32
}

// Capsules returns from one to most capsules for points, which are spread
// evenly over a surface. It takes more than one for a flat, bent or tapering shape.
func Capsules(points []geom.Vec, most int) []Capsule {
	capsules, _ := split(points, most)
	return capsules
}

// split also returns the sum of the squares of the points' misfits.
func split(points []geom.Vec, most int) ([]Capsule, float32) {
	centre, axes := principal(points)
	whole, misfit := single(points, centre, axes[0])
	best := []Capsule{whole}
	if most < 2 || misfit < closeEnough*closeEnough*float32(len(points)) {
		return best, misfit
	}
	least := misfit * 0.75 // another capsule must earn its cost
	for _, axis := range axes {
		halves := halve(points, centre, axis)
		if min(len(halves[0]), len(halves[1])) < leastPoints {
			continue
		}
		a, misfitA := split(halves[0], most/2)
		b, misfitB := split(halves[1], most/2)
		if both := (misfitA + misfitB) * float32(len(points)) / float32(len(halves[0])+len(halves[1])); both < least {
			best, misfit, least = append(a, b...), both, both
		}
	}
	return best, misfit
}

// halve cuts points across an axis. The halves overlap, or a shot could pass
// between their capsules.
func halve(points []geom.Vec, centre, axis geom.Vec) (halves [2][]geom.Vec) {
	halves = [2][]geom.Vec{make([]geom.Vec, 0, len(points)), make([]geom.Vec, 0, len(points))}
	var overlap float32
	for _, p := range points {
		overlap += geom.Abs(p.Sub(centre).Dot(axis)) / 2 / float32(len(points))
	}
	for _, p := range points {
		along := p.Sub(centre).Dot(axis)
		if along < overlap {
			halves[0] = append(halves[0], p)
		}
		if along > -overlap {
			halves[1] = append(halves[1], p)
		}
	}
	return halves
}

// single fits one capsule along an axis.
func single(points []geom.Vec, centre, axis geom.Vec) (Capsule, float32) {
	across, along := make([]float32, len(points)), make([]float32, len(points))
	for i, p := range points {
		d := p.Sub(centre)
		across[i], along[i] = d.Across(axis).Len(), axis.Dot(d)
	}
	radius := max(leastRadius, quantile(across, cover))
	// A flat end lies partly outside a round one, which stands a little proud.
	from := quantile(along, 0.01) + 0.7*radius
	to := quantile(along, 0.99) - 0.7*radius
	if from > to {
		from = (from + to) / 2
		to = from
	}
	var misfit float32
	for _, p := range points {
		d := p.Sub(centre)
		off := d.Sub(axis.Mul(geom.Clamp(d.Dot(axis), from, to))).Len() - radius
		misfit += off * off
	}
	return Capsule{centre.Add(axis.Mul(from)), centre.Add(axis.Mul(to)), radius}, misfit
}

// quantile returns the value below which a share of them lie, and reorders them.
func quantile(values []float32, share float32) float32 {
	return geom.Select(values, int(share*float32(len(values)-1)))
}

// principal returns the points' centre, and the two axes along which they
// spread most, by power iteration.
func principal(points []geom.Vec) (centre geom.Vec, axes [2]geom.Vec) {
	centre = geom.Centroid(points)
	var x, y, z geom.Vec
	for _, p := range points {
		d := p.Sub(centre)
		x, y, z = x.Add(d.Mul(d.X)), y.Add(d.Mul(d.Y)), z.Add(d.Mul(d.Z))
	}
	for i := range axes {
		v := geom.V(0.3, 0.5, 0.8).Across(axes[0]).Unit()
		for range 48 {
			if next := geom.V(x.Dot(v), y.Dot(v), z.Dot(v)).Across(axes[0]).Unit(); next != (geom.Vec{}) {
				v = next
			}
		}
		axes[i] = v
	}
	return centre, axes
}

// Ray returns how far along a unit direction a ray first is inside c, or
// infinity.
func (c Capsule) Ray(from, direction geom.Vec) float64 {
	// A shot may come from far away. Start near the capsule, where numbers are small.
	along := func(a, d float32, t float64) float32 { return float32(float64(a) + float64(d)*t) }
	skip := max(0, float64(c.A.Sub(from).Dot(direction)-c.B.Sub(c.A).Len()-2*c.Radius))
	from = geom.V(along(from.X, direction.X, skip), along(from.Y, direction.Y, skip), along(from.Z, direction.Z, skip))

	best := min(enter(from.Sub(c.A), direction, c.Radius), enter(from.Sub(c.B), direction, c.Radius))
	axis, offset := c.B.Sub(c.A).Unit(), from.Sub(c.A)
	if t := enter(offset.Across(axis), direction.Across(axis), c.Radius); t < best {
		if at := offset.Dot(axis) + direction.Dot(axis)*float32(t); at >= 0 && at <= c.B.Sub(c.A).Len() {
			best = t
		}
	}
	return skip + best
}

// enter returns the least t, from 0 up, at which from + t*step is within
// radius of the origin, or infinity.
func enter(from, step geom.Vec, radius float32) float64 {
	a, b, c := float64(step.Dot(step)), float64(from.Dot(step)), float64(from.Dot(from)-radius*radius)
	if c <= 0 {
		return 0
	}
	if square := b*b - a*c; b < 0 && square >= 0 {
		return c / (math.Sqrt(square) - b)
	}
	return math.Inf(1)
}
