package props

import "footfall/assets/builtin/internal/shape"

// cross returns a plus sign about the origin that faces along Z.
func cross(size, depth, bevel float64, paint shape.Paint) shape.Part {
	a, b := size/2, size/6
	return facing(shape.Outline{
		{-b, -a}, {b, -a}, {b, -b}, {a, -b}, {a, b}, {b, b}, {b, a}, {-b, a}, {-b, b}, {-a, b}, {-a, -b}, {-b, -b},
	}, depth, bevel, paint)
}

// healthSmall is a flask.
func healthSmall() shape.Part {
	flask := steps{
		{0, 0, ivory}, {0, 0.10, 0}, {0.05, 0.14, greenLight}, {0.16, 0.17, 0}, {0.27, 0.13, ivory}, {0.33, 0.06, 0},
		{0.42, 0.05, green}, {0.42, 0.075, 0}, {0.5, 0.07, 0}, {0.5, 0, 0},
	}.lathe(10)
	return shape.Join(flask, cross(0.15, 0.335, 0, ivory).Move(0, 0.16, 0))
}

// health is a first-aid case.
func health() shape.Part {
	handle := facing(shape.Outline{
		{-0.14, 0}, {-0.10, 0}, {-0.08, 0.05}, {0.08, 0.05}, {0.10, 0}, {0.14, 0}, {0.11, 0.085}, {-0.11, 0.085},
	}, 0.05, 0, iron)
	return shape.Join(
		shape.Box(0.6, 0.42, 0.26, 0.035, ivory).Move(0, 0.22, 0),
		shape.Box(0.07, 0.44, 0.28, 0.02, green).Move(0.235, 0.22, 0).Pair(),
		cross(0.28, 0.28, 0, green).Move(0, 0.22, 0),
		cross(0.16, 0.61, 0, green).Turn(0, 90, 0).Move(0, 0.22, 0),
		handle.Move(0, 0.43, 0),
	)
}

// healthMega is a glowing cross in a golden ring.
func healthMega() shape.Part {
	ring := steps{{-0.05, 0.34, brass}, {-0.03, 0.4, 0}, {0.03, 0.4, 0}, {0.05, 0.34, ivory}, {-0.05, 0.34, 0}}.forwards(16)
	return shape.Join(ring, cross(0.58, 0.14, 0.02, ivory), cross(0.46, 0.17, 0, greenLight)).Move(0, 0.393, 0)
}

// armour is a cuirass.
func armour() shape.Part {
	trunk := shape.Profile{
		{Y: 0.03, Paint: rubber},
		{Y: 0, Side: 0.2, Front: 0.135, Square: 0.2, Paint: iron},
		{Y: 0.08, Side: 0.18, Front: 0.125, Square: 0.2, Paint: tintShade},
		{Y: 0.2, Side: 0.2, Front: 0.14, Square: 0.2, Paint: tint},
		{Y: 0.22, Side: 0.22, Front: 0.165, Square: 0.2},
		{Y: 0.42, Side: 0.26, Front: 0.195, Back: 0.17, Square: 0.2},
		{Y: 0.56, Side: 0.24, Front: 0.125, Square: 0.2},
		{Y: 0.6, Side: 0.12, Front: 0.1, Paint: steel},
		{Y: 0.65, Side: 0.12, Front: 0.11, Paint: bore},
		{Y: 0.58},
	}
	shoulder := steps{{0.02, 0, rubber}, {0, 0.14, steel}, {0.03, 0.135, tint}, {0.09, 0.09, 0}, {0.115, 0, 0}}.lathe(8)
	badge := trunk.Patch(2,
		shape.Row{From: -28, To: 28, Y: 0.28, Rise: 0.07, Lift: 0.014, Ridge: 0.006},
		shape.Row{From: -28, To: 28, Y: 0.36, Rise: 0.06, Lift: 0.014, Ridge: 0.006},
	).Plate(0.02, steel, ivory)
	return shape.Join(trunk.Tube(12).Smooth(45), shoulder.Turn(0, 0, -48).Move(0.25, 0.5, 0).Pair(), badge)
}

// crate is an open ammunition box with a stripe round it.
func crate(width, height, depth float64, paint shape.Paint) shape.Part {
	return shape.Join(
		shape.Box(width, height, depth, 0.02, paint).Move(0, height/2, 0),
		shape.Box(width+0.02, 0.045, depth+0.02, 0, iron).Move(0, height-0.02, 0),
		shape.Box(width+0.006, 0.035, depth+0.006, 0, ivory).Move(0, height*0.42, 0),
	)
}

// row returns n copies of a part, side by side along X.
func row(part shape.Part, n int, spacing float64) (out shape.Part) {
	for i := range n {
		out = append(out, part.Move((float64(i)-float64(n-1)/2)*spacing, 0, 0)...)
	}
	return out
}

func bullets() shape.Part {
	round := steps{{0.22, 0.036, brass}, {0.38, 0.036, 0}, {0.41, 0.024, steel}, {0.46, 0.019, 0}, {0.51, 0, 0}}.lathe(8)
	return shape.Join(crate(0.5, 0.24, 0.2, blue), row(round, 5, 0.088))
}

func shells() shape.Part {
	shell := steps{{0.16, 0.062, red}, {0.34, 0.062, brass}, {0.4, 0.062, 0}, {0.405, 0.072, 0}, {0.42, 0.072, 0}, {0.42, 0, 0}}.lathe(8)
	return shape.Join(crate(0.52, 0.18, 0.24, red), row(shell, 3, 0.155))
}

func rockets() shape.Part {
	return shape.Join(crate(0.52, 0.16, 0.28, yellow), row(missile(iron).Scale(1.3).Move(0, 0.12, 0), 2, 0.24))
}

func key() shape.Part {
	bow := steps{{-0.025, 0.075, tint}, {-0.035, 0.12, 0}, {0, 0.165, 0}, {0.035, 0.12, 0}, {0.025, 0.075, tintShade}, {-0.025, 0.075, 0}}.forwards(6)
	shank := steps{{0, 0, tint}, {0.03, 0.03, 0}, {0.3, 0.03, tintShade}, {0.32, 0.055, 0}, {0.345, 0.03, tint}, {0.39, 0.03, 0}}.lathe(6)
	bit := facing(shape.Outline{
		{0.01, 0.04}, {0.16, 0.04}, {0.16, 0.09}, {0.1, 0.09}, {0.1, 0.13}, {0.16, 0.13}, {0.16, 0.185}, {0.01, 0.185},
	}, 0.036, 0.008, tint)
	gem := steps{{-0.06, 0, whiteLight | shape.Tint}, {0, 0.055, 0}, {0.06, 0, 0}}.lathe(4)
	return shape.Join(shape.Join(bow, gem).Move(0, 0.51, 0), shank, bit)
}

// powerUp is a glowing crystal in a tilted hoop. Its facets are painted in
// several shades, since light does not pick them out.
func powerUp() shape.Part {
	crystal := steps{{0, 0, tint}, {0.32, 0.19, 0}, {0.48, 0.19, 0}, {0.8, 0, 0}}.lathe(6)
	for i := range crystal {
		n := crystal[i].Corners[0].Normal
		grey := shape.Paint(200.3 + 55*n.Dot(shape.Vec{0.6, 0.7, 0.38}))
		crystal[i].Paint = grey*0x010101 | shape.Tint | shape.Glow
	}
	hoop := steps{{-0.025, 0.3, steel}, {0, 0.345, 0}, {0.025, 0.3, tint}, {-0.025, 0.3, 0}}.lathe(14)
	return shape.Join(crystal, hoop.Turn(0, 0, 22).Around(2).Move(0, 0.4, 0))
}
