// Package source reads the text of a .map file.
package source

import (
	"math"
	"slices"
	"strings"

	"footfall/assets/bsp"
	"footfall/assets/mapc/internal/geom"
)

// File is a parsed source.
type File struct {
	// Game and Format are what TrenchBroom's opening comments say, if anything.
	Game, Format string
	Entities     []*Entity
}

// Entity is one entity with its brushes.
type Entity struct {
	Line int
	bsp.Dict
	Brushes []Brush
}

// Brush is the volume behind all its faces.
type Brush struct {
	Line  int
	Faces []Face
}

// Face is one line of a brush.
type Face struct {
	Line int
	// Normal points out of the brush, and is zero where the line's three points
	// are in a row. Point is the first of them.
	Normal, Point geom.Vec
	Texture       string
	// UV gives a point's place in the texture, in texels.
	UV [2]geom.Mapping
	// Numbered says that the line ends in Quake II's three numbers.
	Numbered        bool
	Contents, Flags uint32
	Value           int32
}

// Set gives key one value, in place of any that it had.
func (e *Entity) Set(key, value string) {
	e.Dict = slices.DeleteFunc(e.Dict, func(p bsp.Pair) bool { return strings.EqualFold(p.Key, key) })
	e.Dict = append(e.Dict, bsp.Pair{Key: key, Value: value})
}

// Kind returns the class name in lower case.
func (e *Entity) Kind() string { return strings.ToLower(strings.TrimSpace(e.Class())) }

// Numbers returns up to four numbers that begin the value of the first key that has any.
func (e *Entity) Numbers(keys ...string) []float64 {
	var numbers []float64
	for _, key := range keys {
		for _, n := range bsp.Numbers(e.Get(key)) {
			if math.Abs(n) > maxNumber || len(numbers) == 4 {
				break
			}
			numbers = append(numbers, n)
		}
		if numbers != nil {
			break
		}
	}
	return numbers
}

// Number returns the value of the first key that holds a number, or else fallback.
func (e *Entity) Number(fallback float64, keys ...string) float64 {
	if n := e.Numbers(keys...); len(n) > 0 {
		return n[0]
	}
	return fallback
}

// Vector returns the three numbers of the first key that has any.
func (e *Entity) Vector(keys ...string) (geom.Vec, bool) {
	if n := e.Numbers(keys...); len(n) >= 3 {
		return geom.Vec{X: n[0], Y: n[1], Z: n[2]}, true
	}
	return geom.Vec{}, false
}

// maxNumber keeps later arithmetic from overflowing.
const maxNumber = 1e10
