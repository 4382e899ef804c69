package props

import "footfall/assets/builtin/internal/shape"

// The built-in character's gloves.
const leather, leatherDark = 0x9a6a42, 0x65452e

// hands are two gloves and sleeves that fit every weapon: the right round the
// grip, and the left under the fore-end. The arms end out of the holder's view.
func hands() shape.Part {
	left := shape.Join(
		shape.Box(0.088, 0.05, 0.098, 0.016, leather).Turn(0, 0, 14).Move(0.008, 0.018, 0.255),
		shape.Box(0.024, 0.056, 0.03, 0.007, leather).Turn(32, 0, 0).Move(0.05, 0.064, 0.272),
		finger(0.018, 0.06, 0.084).Move(-0.046, 0.045, 0.26),
		forearm().Turn(-124, -34, 0).Move(0.024, 0.014, 0.228),
	)
	return shape.Join(rightHand(), left)
}

func finger(x, y, z float64) shape.Part { return shape.Box(x, y, z, 0, leather) }

func rightHand() shape.Part {
	return shape.Join(
		shape.Box(0.066, 0.09, 0.088, 0.016, leather).Turn(12, 0, 0).Move(-0.008, -0.008, -0.006),
		finger(0.02, 0.022, 0.075).Turn(-8, 0, 0).Move(0.032, 0.042, 0.005),
		forearm().Turn(-112, 24, 0).Move(-0.014, -0.016, -0.035),
	)
}

// castingHand is a left one with its wrist at the origin, its palm forward and its fingers spread.
func castingHand() shape.Part {
	digit := func(length, fan float64) shape.Part {
		tip := steps{{-0.004, 0.0105, leather}, {0.45 * length, 0.009, 0}, {0.55 * length, 0, 0}}.lathe(6).Turn(24, 0, 0).Move(0, 0.5*length, 0)
		return shape.Join(steps{{-0.01, 0.0115, leather}, {0.5 * length, 0.0105, 0}}.lathe(6), tip).Turn(0, 0, fan)
	}
	hand := shape.Join(
		shape.Box(0.086, 0.094, 0.03, 0.011, leather).Move(0, 0.045, 0),
		shape.Box(0.056, 0.045, 0.012, 0.004, leatherDark).Move(0, 0.052, -0.016),
		digit(0.078, 14).Move(-0.031, 0.088, 0), digit(0.088, 2).Move(-0.01, 0.091, 0),
		digit(0.082, -9).Move(0.011, 0.089, 0), digit(0.064, -24).Move(0.031, 0.082, 0), digit(0.068, 52).Move(-0.038, 0.028, 0.006),
	)
	return shape.Join(hand.Turn(22, 0, 0), forearm().Turn(-118, -22, 0).Move(0, 0.004, 0.004))
}

// forearm runs up from a wrist at the origin.
func forearm() shape.Part {
	return steps{
		{-0.01, 0.03, leatherDark}, {0.04, 0.031, rubber}, {0.042, 0.039, tint}, {0.075, 0.043, ivory},
		{0.21, 0.054, tintShade}, {0.215, 0.047, tint}, {0.30, 0.052, 0}, {0.55, 0.062, 0},
	}.lathe(10)
}
