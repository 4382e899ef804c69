package render

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// A flare reaches flareReach units to each side of its lamp, and flareSpread more for
// each unit of distance, so that it never gets very small.
const flareReach, flareSpread = 16, 1.0 / 8

// flareStrength is the most of its lamp's colour that a flare has, since a lamp often
// has several. It is half of that at flareRange units.
const flareStrength, flareRange = 0.5, 320

// maxFlares is the most lamps that a frame looks for, nearest first. Each takes a trace.
const maxFlares = 256

// shapeFlare makes the mesh of a flare's face a square that faces the eye, and reports
// whether its lamp shows.
func (r *Renderer) shapeFlare(m *mover) bool {
	s := &r.staged
	lamp := s.Vertices[0]
	back := s.view.Eye.Sub(lamp.Position)
	distance, facing := back.Len(), unit(back).Dot(lamp.Normal)
	if lamp.Normal == (mgl32.Vec3{}) {
		facing = 1
	}
	// A lamp may lie in the very plane of its housing.
	const clearance = 2
	front := m.turned.compose(lamp.Position.Add(unit(back).Mul(clearance))).Add(m.Origin)
	if !(facing > 0 && distance > clearance) || s.flares == maxFlares {
		return false
	}
	s.flares++
	if r.level.Blocked(r.view.eye, front, bsp.Solid) {
		return false
	}
	// Glare is in the eye, so the wall behind must not cut it. Nearer by its reach and
	// smaller to match, it is still behind whoever stands in the way.
	reach := flareReach + flareSpread*distance
	scale := max(1-reach/distance, 0.5)
	s.Indices = s.Indices[:0]
	s.Square(0, s.view.Eye.Sub(back.Mul(scale)), reach*scale, &s.view)
	_, hidden := r.fogBefore(front)
	strength := flareStrength * facing * (1 - hidden) / (1 + distance*distance/(flareRange*flareRange))
	for i := range s.Vertices {
		s.Vertices[i].Colour = lamp.Colour.Vec3().Mul(strength).Vec4(1)
	}
	return true
}
