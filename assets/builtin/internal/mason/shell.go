package mason

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// skin is the thickness of the shell. Rooms that are not to meet stay twice that apart.
const skin = 8

// Bearing is a direction, in degrees anticlockwise from +X.
type Bearing float64

// The points of the compass.
const (
	East Bearing = 90 * iota
	North
	West
	South
)

// Way returns the unit vector of a point of the compass.
func (b Bearing) Way() Vec {
	sin, cos := math.Sincos(mgl64.DegToRad(float64(b)))
	return Vec{math.Round(cos), math.Round(sin), 0}
}

// Lining names the textures of a room.
type Lining struct {
	Floor, Walls, Ceiling string
	// Open lists the walls that are sky.
	Open []Bearing
}

type room struct {
	Box
	Lining
}

// Room hollows out a box. Rooms that touch or overlap open into each other, and
// whatever else surrounds them becomes the shell, so the map cannot leak.
func (m *Map) Room(b Box, lining Lining) { m.rooms = append(m.rooms, room{b, lining}) }

// Hollow reports whether any of a box is in one of the rooms so far.
func (m *Map) Hollow(b Box) bool {
	return slices.ContainsFunc(m.rooms, func(r room) bool { return r.shared(b) > 0 })
}

// shell returns the solids that line the rooms. None overlaps another.
func (m *Map) shell() (shell Solids) {
	var taken []Box
	for _, r := range m.rooms {
		taken = append(taken, r.Box)
	}
	for _, r := range m.rooms {
		for side := range 6 {
			parts := []Box{r.beyond(side%3, side >= 3)}
			for _, hole := range taken {
				parts = subtract(parts, hole)
			}
			for _, part := range parts {
				shell = append(shell, Block(part, m.lining(part, r.Walls))...)
			}
			taken = append(taken, parts...)
		}
	}
	return shell
}

// beyond returns the slab against the low or the high side of a box.
func (b Box) beyond(axis int, high bool) Box {
	if high {
		b.Min[axis], b.Max[axis] = b.Max[axis], b.Max[axis]+skin
	} else {
		b.Min[axis], b.Max[axis] = b.Min[axis]-skin, b.Min[axis]
	}
	return b
}

// shared returns the volume that two boxes have in common.
func (b Box) shared(c Box) float64 {
	volume := 1.0
	for axis := range 3 {
		volume *= max(0, min(b.Max[axis], c.Max[axis])-max(b.Min[axis], c.Min[axis]))
	}
	return volume
}

// subtract returns what is left of some boxes outside a hole.
func subtract(boxes []Box, hole Box) (left []Box) {
	for _, b := range boxes {
		if b.shared(hole) == 0 {
			left = append(left, b)
			continue
		}
		for axis := range 3 {
			if part := b; b.Min[axis] < hole.Min[axis] {
				part.Max[axis], b.Min[axis] = hole.Min[axis], hole.Min[axis]
				left = append(left, part)
			}
			if part := b; b.Max[axis] > hole.Max[axis] {
				part.Min[axis], b.Max[axis] = hole.Max[axis], hole.Max[axis]
				left = append(left, part)
			}
		}
	}
	return left
}

// lining paints each side of a part of the shell as the room that sees most of it.
func (m *Map) lining(part Box, unseen string) Finish {
	return func(s Side) Paint {
		axis := 0
		for s.Normal[axis] == 0 {
			axis++
		}
		before, best, most := part.beyond(axis, s.Normal[axis] > 0), Lining{}, 0.0
		for _, r := range m.rooms {
			if volume := before.shared(r.Box); volume > most {
				best, most = r.Lining, volume
			}
		}
		switch {
		case most == 0:
			return Paint{Texture: unseen}
		case slices.ContainsFunc(best.Open, func(b Bearing) bool { return b.Way().Dot(s.Normal) < 0 }):
			return Paint{Texture: "sky"}
		case axis < 2:
			return Paint{Texture: best.Walls}
		case s.Normal[2] > 0:
			return Paint{Texture: best.Floor}
		}
		return Paint{Texture: best.Ceiling}
	}
}
