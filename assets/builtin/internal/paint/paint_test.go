package paint

import (
	"math"
	"slices"
	"testing"
)

// A material that tiles is the same a whole picture further on.
func TestSurfacesTile(t *testing.T) {
	tiling := []string{Ashlar, Rubble, Paving, Limestone, Plaster, Ochre, Glaze, Zellige, Cotto, Pantiles, Timber, Joists, Bronze, Foliage, Water, Melt, Shimmer,
		ThinBrick, Greystone, Flags, Marble, Pebbles, DarkWater, Falls, Rock, Snow, Frosted, Whitestone, RedPlaster, Lapis}
	for _, texture := range textures() {
		if !slices.Contains(tiling, texture.name) {
			continue
		}
		width, height := float64(texture.width), float64(texture.height)
		for i := range 200 {
			s := spot{width * chance(i, 0, 0), height * chance(i, 1, 0), width, height}
			here, beyond := texture.material(s).colour, texture.material(s.moved(width, height)).colour
			if math.Abs(here[0]-beyond[0])+math.Abs(here[2]-beyond[2]) > 1 {
				t.Errorf("%s is %.0f at %.1f, %.1f, and %.0f in the next copy", texture.name, here, s.x, s.y, beyond)
				break
			}
		}
	}
}

// Each edge of a side of the sky box must be an edge of exactly one other.
func TestSkySidesMakeACube(t *testing.T) {
	edges := map[[3]float64]int{}
	for _, side := range skySides() {
		down := side.ahead.Cross(side.right)
		for _, sign := range []float64{-1, 1} {
			edges[side.ahead.Add(side.right.Mul(sign))]++
			edges[side.ahead.Add(down.Mul(sign))]++
		}
		if side.ahead[2] == 0 && down[2] != -1 {
			t.Errorf("%s is not upright", side.suffix)
		}
	}
	for middle, sides := range edges {
		if sides != 2 {
			t.Errorf("%d sides meet at %v", sides, middle)
		}
	}
}
