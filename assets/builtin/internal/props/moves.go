package props

import (
	"math"

	"footfall/assets/builtin/internal/shape"
)

// marksman is long and slender, with a brass telescope.
func marksman() shape.Part {
	const scopeY = 0.168
	receiver := shape.Outline{{-0.07, 0.046}, {0.19, 0.044}, {0.19, 0.112}, {-0.03, 0.116}, {-0.07, 0.096}}.Slab(0.044, 0.008, gunmetal)
	stock := shape.Outline{{-0.27, -0.035}, {-0.235, -0.03}, {-0.15, 0.035}, {-0.06, 0.05}, {-0.06, 0.094}, {-0.13, 0.094}, {-0.15, 0.116}, {-0.27, 0.108}}.Slab(0.042, 0.011, walnut)
	foreEnd := shape.Outline{{0.13, 0.026}, {0.33, 0.036}, {0.49, 0.064}, {0.49, 0.092}, {0.13, 0.092}}.Slab(0.054, 0.013, walnut)
	barrel := steps{
		{0.18, 0.017, iron}, {0.44, 0.014, brass}, {0.441, 0.019, 0}, {0.465, 0.019, 0}, {0.466, 0.013, iron},
		{0.73, 0.011, steel}, {0.735, 0.019, 0}, {0.8, 0.019, bore}, {0.79, 0, 0},
	}.forwards(6)
	scope := steps{
		{-0.05, 0, coldLight}, {-0.052, 0.017, rubber}, {-0.062, 0.019, 0}, {-0.062, 0.025, 0}, {-0.035, 0.025, brass}, {-0.005, 0.023, iron},
		{0.015, 0.017, 0}, {0.17, 0.017, brass}, {0.215, 0.03, 0}, {0.275, 0.03, rubber}, {0.275, 0.024, coldLight}, {0.265, 0, 0},
	}.forwards(8)
	turret := steps{{0, 0.012, brass}, {0.03, 0.012, 0}, {0.03, 0, 0}}.lathe(6)
	bolt := steps{{0, 0.005, steel}, {0.04, 0.005, 0}, {0.046, 0.011, 0}, {0.056, 0.011, 0}, {0.062, 0, 0}}.lathe(6)
	foot := shape.Box(0.02, 0.05, 0.018, 0, bronze)
	return shape.Join(
		grip(walnut), receiver, stock, foreEnd, barrel.Move(0, boreY, 0), scope.Move(0, scopeY, 0),
		turret.Move(0, scopeY, 0.09), turret.Turn(0, 0, -90).Move(0, scopeY, 0.09), bolt.Turn(0, 0, 110).Move(-0.015, 0.1, 0),
		foot.Move(0, 0.135, 0.035), foot.Move(0, 0.135, 0.15),
		shape.Box(0.028, 0.05, 0.06, 0, green).Move(0, 0.022, 0.125),
		shape.Box(0.044, 0.146, 0.014, 0, brass).Move(0, 0.037, -0.276),
		flanks(0.0226, 0.085, 0.06, 0.1, 0.008, greenLight),
		flanks(0.0196, boreY, 0.768, 0.04, 0.01, bore),
	)
}

func cartridges() shape.Part {
	round := steps{{0.16, 0.04, brass}, {0.42, 0.038, 0}, {0.46, 0.022, 0}, {0.49, 0.022, green}, {0.56, 0.016, 0}, {0.63, 0, 0}}.lathe(8)
	return shape.Join(crate(0.42, 0.2, 0.18, green), row(round, 3, 0.115))
}

// baton has its handle on one side, and so is held as a gun is. Its head is a flanged bronze mace's.
func baton() shape.Part {
	const shaftY = 0.072
	shaft := steps{
		{-0.2, 0, brass}, {-0.19, 0.024, 0}, {-0.165, 0.024, 0}, {-0.16, 0.018, walnut}, {-0.035, 0.019, brass}, {-0.034, 0.025, 0},
		{0.05, 0.025, 0}, {0.051, 0.019, walnut}, {0.17, 0.02, leatherDark}, {0.171, 0.024, 0}, {0.33, 0.024, 0}, {0.331, 0.02, walnut},
		{0.42, 0.02, brass}, {0.425, 0.031, 0}, {0.445, 0.031, bronze}, {0.45, 0.025, warmLight}, {0.6, 0.025, brass}, {0.605, 0.033, 0},
		{0.63, 0.028, 0}, {0.665, 0, 0},
	}.lathe(8)
	flange := shape.Outline{{0.02, 0.44}, {0.04, 0.47}, {0.044, 0.53}, {0.066, 0.575}, {0.05, 0.605}, {0.02, 0.615}}.Slab(0.012, 0.003, brass)
	handle := steps{{-0.085, 0, brass}, {-0.078, 0.024, 0}, {-0.062, 0.024, leatherDark}, {-0.06, 0.017, 0}, {shaftY, 0.018, 0}}.lathe(6)
	return shape.Join(shape.Join(shaft, flange.Around(6)).Turn(90, 0, 0).Move(0, shaftY, 0), handle.Turn(10, 0, 0).Move(0, 0, -0.006))
}

// spell is an open book that leans back, with a flame of the spell's colour over it.
func spell() shape.Part {
	leaf := shape.Join(
		shape.Box(0.27, 0.016, 0.38, 0.005, tintShade).Move(0.135, 0, 0),
		shape.Box(0.24, 0.036, 0.34, 0.008, ivory).Move(0.124, 0.026, 0),
		shape.Box(0.05, 0.022, 0.05, 0, brass).Move(0.25, 0, 0.17), shape.Box(0.05, 0.022, 0.05, 0, brass).Move(0.25, 0, -0.17),
	)
	for line := range 5 {
		leaf = append(leaf, shape.Panel(0.16-0.03*float64(line%2), 0.018, tint|shape.Glow).Turn(-90, 0, 0).Move(0.13, 0.0455, 0.056*float64(line-2))...)
	}
	book := shape.Join(leaf.Turn(0, 0, 14).Pair(), shape.Box(0.05, 0.03, 0.39, 0.008, brass))
	flame := steps{{0, 0, whiteLight | shape.Tint}, {0.05, 0.06, 0}, {0.11, 0.07, tint | shape.Glow}, {0.28, 0, 0}}.lathe(6)
	return shape.Join(book.Turn(32, 0, 0).Move(0, 0.16, 0), flame.Move(0, 0.33, 0.07))
}

// The carpet's wool.
const crimson, indigo, gold, cream, teal = 0x801f28, 0x1f2c5c, 0xb0842f, 0xbfb092, 0x1d6c6a

// stripe is part of a strip across the carpet. It runs from the last one out to so far
// from the middle, at the strip's near edge and at its far one.
type stripe struct {
	near, far float64
	paint     shape.Paint
}

// Half the carpet's width, and half the length of the field inside its border.
const carpetWidth, carpetField = 0.58, 0.72

// carpet is sat on at its origin. It is strips across, so that it can bend along its length.
func carpet() shape.Part {
	edges := []float64{0, 0.12, 0.24, 0.36, 0.48, 0.6, carpetField, 0.77, 0.85, 0.9}
	var top, underside shape.Part
	for _, end := range [...]float64{-1, 1} {
		for i, near := range edges[:len(edges)-1] {
			far, lining := edges[i+1], []stripe{{0.45, 0.45, crimson}, {carpetWidth, carpetWidth, gold}}
			if near > carpetField {
				lining = lining[1:]
			}
			top = append(top, carpetStrip(end*near, end*far, carpetStripes(i, near, far), end > 0)...)
			underside = append(underside, carpetStrip(end*near, end*far, lining, end < 0)...)
		}
	}
	tassel := steps{{-0.17, 0, gold}, {-0.165, 0.04, 0}, {-0.05, 0.022, crimson}, {0.01, 0, 0}}.lathe(4)
	return shape.Join(top.Smooth(60), underside.Smooth(60).Move(0, -0.006, 0),
		tassel.Turn(25, 0, 0).Move(onCarpet(0.56, 0.89).Elem()).Pair(), tassel.Turn(55, 0, 0).Move(onCarpet(0.56, -0.89).Elem()).Pair())
}

// onCarpet returns a point of the cloth, whose prow curls up and whose tail ripples.
func onCarpet(x, z float64) shape.Vec {
	curl, tail := max(z-0.42, 0), max(-z-0.3, 0)
	return shape.Vec{x, 0.95*curl*curl + 0.09*tail*math.Sin(11*tail), z - 0.25*curl*curl}
}

// carpetStripes returns the pattern of a strip: diamonds within diamonds, in a chequered border.
func carpetStripes(row int, near, far float64) (stripes []stripe) {
	const inner, outer = 0.45, 0.53 // the edges of the chequers
	band := func(to float64, paint shape.Paint) { stripes = append(stripes, stripe{to, to, paint}) }
	chequer := [...]shape.Paint{indigo, cream}
	switch {
	case near < carpetField:
		for i, paint := range [...]shape.Paint{gold, teal, indigo, cream} {
			length := [...]float64{0.12, 0.24, 0.48, 0.6}[i]
			stripes = append(stripes, stripe{0.6 * max(length-near, 0), 0.6 * max(length-far, 0), paint})
		}
		stripes = append(stripes, stripe{0.4 - max(near-0.48, 0), 0.4 - max(far-0.48, 0), crimson})
		band(0.4, teal)
		fallthrough
	case near == carpetField:
		band(inner, gold)
		band(outer, chequer[row%2])
	case far < 0.9:
		for i := range 5 {
			band(0.05+0.1*float64(i), chequer[i%2])
		}
		band(outer, cream)
	}
	band(carpetWidth, gold)
	return stripes
}

// carpetStrip lays stripes on both sides of the middle, between two places along the carpet.
func carpetStrip(near, far float64, stripes []stripe, flipped bool) (strip shape.Part) {
	patch := func(from, to stripe) shape.Part {
		grid := shape.Grid{{onCarpet(from.near, near), onCarpet(to.near, near)}, {onCarpet(from.far, far), onCarpet(to.far, far)}}
		if flipped {
			grid[0], grid[1] = grid[1], grid[0]
		}
		return grid.Sheet(to.paint)
	}
	strip = patch(stripe{near: -stripes[0].near, far: -stripes[0].far}, stripes[0])
	for i, s := range stripes[1:] {
		strip = append(strip, patch(stripes[i], s).Pair()...)
	}
	return strip
}
