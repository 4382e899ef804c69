package props

import (
	"math"

	"footfall/assets/builtin/internal/shape"
)

// barrel is a drum of something explosive.
func barrel() shape.Part {
	drum := steps{
		{0, 0, iron}, {0, 0.37, 0}, {0.06, 0.37, 0}, {0.06, 0.35, red}, {0.33, 0.35, iron}, {0.36, 0.372, 0}, {0.39, 0.35, yellow},
		{0.71, 0.35, iron}, {0.74, 0.372, 0}, {0.77, 0.35, red}, {1.04, 0.35, iron}, {1.04, 0.37, 0}, {1.1, 0.37, 0},
		{1.1, 0.335, 0}, {1.06, 0.33, red}, {1.06, 0, 0},
	}.lathe(12)
	bung := steps{{1.06, 0.05, steel}, {1.095, 0.05, 0}, {1.095, 0, 0}}.lathe(6).Move(0.18, 0, 0.06)
	sign := shape.Join(
		shape.Panel(0.125, 0.125, rubber).Turn(0, 0, 45).Move(0, 0.55, 0.341),
		shape.Panel(0.06, 0.06, ember).Turn(0, 0, 45).Move(0, 0.55, 0.344),
	)
	return shape.Join(drum, bung, sign.Around(4))
}

// torch is the same from every side, because maps seldom say where its wall is.
func torch() shape.Part {
	stave := steps{
		{-0.58, 0, iron}, {-0.53, 0.026, wood}, {-0.36, 0.028, iron}, {-0.345, 0.042, 0}, {-0.33, 0.03, wood},
		{-0.17, 0.036, iron}, {-0.11, 0.075, 0}, {-0.04, 0.085, ember}, {0, 0.04, warmLight}, {0.005, 0, 0},
	}.lathe(8)
	prong := shape.Outline{{0.04, -0.17}, {0.105, -0.1}, {0.115, 0.05}, {0.08, -0.08}}.Slab(0.016, 0, iron)
	return shape.Join(stave, prong.Around(4))
}

// brazier stands on a floor 0.75 m below its flame.
func brazier() shape.Part {
	bowl := steps{
		{-0.42, 0, bronze}, {-0.34, 0.05, 0}, {-0.27, 0.08, 0}, {-0.2, 0.25, 0}, {-0.07, 0.34, brass}, {-0.06, 0.38, 0},
		{-0.02, 0.38, 0}, {-0.02, 0.32, bore}, {-0.06, 0.29, ember}, {-0.02, 0.13, warmLight}, {0, 0, 0},
	}.lathe(12)
	leg := shape.Outline{
		{0.26, -0.75}, {0.36, -0.75}, {0.34, -0.7}, {0.19, -0.46}, {0.28, -0.18}, {0.2, -0.21}, {0.13, -0.46},
	}.Slab(0.05, 0, iron)
	coal := steps{{-0.06, 0.06, rubber}, {-0.01, 0.045, 0}, {0.005, 0, 0}}.lathe(4).Turn(12, 30, 0).Move(0, 0, 0.2)
	return shape.Join(bowl, leg.Around(3), coal.Around(7))
}

// lamp is a lantern, with its origin in the middle of the light.
func lamp() shape.Part {
	lantern := steps{
		{-0.2, 0, bronze}, {-0.16, 0.05, 0}, {-0.14, 0.105, 0}, {-0.12, 0.095, warmLight}, {-0.05, 0.107, whiteLight},
		{0.11, 0.135, bronze}, {0.11, 0.17, 0}, {0.19, 0.05, 0}, {0.24, 0.02, 0}, {0.25, 0, 0},
	}.lathe(6)
	bar := shape.Outline{{0.09, -0.13}, {0.103, -0.13}, {0.145, 0.11}, {0.132, 0.11}}.Slab(0.014, 0, iron)
	return shape.Join(lantern, bar.Around(6).Turn(0, 30, 0))
}

// flag stands on its origin, and flies behind its pole in three folds.
func flag() shape.Part {
	pole := steps{
		{0, 0, brass}, {0.06, 0.035, 0}, {0.12, 0.024, wood}, {2.02, 0.024, brass}, {2.06, 0.055, warmLight}, {2.12, 0.05, 0}, {2.26, 0, 0},
	}.lathe(6)
	const cloth = 0xffffff | shape.Tint | shape.Glow
	folds := shape.Join(
		shape.Outline{{-0.32, 1.32}, {0, 1.3}, {0, 2}, {-0.32, 1.97}}.Slab(0.012, 0, cloth),
		shape.Outline{{-0.64, 1.32}, {-0.32, 1.32}, {-0.32, 1.97}, {-0.64, 1.94}}.Slab(0.012, 0, tintShade|shape.Glow),
		shape.Outline{{-1, 1.3}, {-0.64, 1.32}, {-0.64, 1.94}, {-1, 1.9}, {-0.8, 1.62}}.Slab(0.012, 0, cloth),
	)
	return shape.Join(pole, folds.Warp(func(v shape.Vec) shape.Vec {
		v[0] += 0.07 * (1 - math.Cos(v[2]*math.Pi/0.32))
		return v
	}))
}
