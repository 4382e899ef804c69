package figure

import (
	"math"

	"footfall/assets/builtin/internal/shape"
)

// torso runs from the top of the legs to the collar.
func torso() shape.Profile {
	return shape.Profile{
		{Y: 0.915, Side: 0.174, Front: 0.098, Back: 0.122, Square: 0.15, Paint: slate},
		{Y: 1.00, Side: 0.155, Front: 0.096, Back: 0.104, Square: 0.15, Paint: jacket},
		{Y: 1.08, Side: 0.138, Front: 0.097, Back: 0.087, Square: 0.15},
		{Y: 1.16, Side: 0.147, Front: 0.105, Back: 0.093, Square: 0.15},
		{Y: 1.25, Side: 0.168, Front: 0.124, Back: 0.108, Square: 0.2},
		{Y: 1.34, Side: 0.184, Front: 0.124, Back: 0.114, Square: 0.25},
		{Y: 1.42, Side: 0.180, Front: 0.088, Back: 0.098, Square: 0.2},
		{Y: 1.47, Z: -0.01, Side: 0.075, Front: 0.055},
	}
}

// leg is the left trouser leg, from inside the boot to below the hip.
func leg() shape.Profile {
	return shape.Profile{
		{X: legX, Y: 0.33, Side: 0.052, Front: 0.052, Back: 0.064, Paint: slate},
		{X: legX, Y: 0.41, Side: 0.061, Front: 0.056, Back: 0.074},
		{X: legX, Y: 0.475, Side: 0.056, Front: 0.058, Back: 0.058},
		{X: legX, Y: 0.52, Side: 0.057, Front: 0.064, Back: 0.052},
		{X: legX, Y: 0.57, Side: 0.064, Front: 0.068, Back: 0.062},
		{X: legX + 0.004, Y: 0.68, Side: 0.079, Front: 0.088, Back: 0.080},
		{X: legX + 0.003, Y: 0.78, Side: 0.086, Front: 0.098, Back: 0.093},
		{X: legX + 0.001, Y: 0.845, Side: 0.088, Front: 0.098, Back: 0.106},
	}
}

// suit is the torso and both legs as one surface, so that the hips have no seam.
func suit() shape.Part {
	const torsoSides, legSides = 16, 10
	const firstBearing = 90 - 4*360/legSides // Puts the last point on the inside.
	rings := leg()
	var trouser shape.Part
	for i := range len(rings) - 1 {
		trouser = append(trouser, shape.Band(rings[i].Points(legSides, firstBearing), rings[i+1].Points(legSides, firstBearing), slate)...)
	}
	// Each leg meets half of the torso's lowest ring, and the other leg at the crotch.
	hip := append(torso()[0].Points(torsoSides, 0)[:legSides-1], vec{0, 0.835, -0.005})
	trouser = append(trouser, shape.Band(rings[len(rings)-1].Points(legSides, firstBearing), hip, slate)...)
	stripe := rings.Patch(1,
		shape.Row{From: 78, To: 102, Y: 0.57, Lift: 0.002},
		shape.Row{From: 76, To: 104, Y: 0.68, Lift: 0.004},
		shape.Row{From: 74, To: 106, Y: 0.78, Lift: 0.004},
		shape.Row{From: 74, To: 106, Y: 0.845, Lift: 0.004},
	).Sheet(jacket).Smooth(60)
	surface := shape.Join(torso().Tube(torsoSides), trouser.Pair()).Repaint(func(centre vec, paint shape.Paint) shape.Paint {
		if paint == jacket && centre.Y() < 1.34 && math.Abs(centre.Z()) < 0.28*math.Abs(centre.X()) {
			return slateShade // A dark panel down each side narrows the waist.
		}
		return paint
	})
	return shape.Join(surface.Smooth(120), stripe.Pair(), bellyPlates()).Bind(suitSkin)
}

// suitSkin weighs any point on or near the suit.
func suitSkin(at vec) shape.Skin {
	s, x, y := left, math.Abs(at.X()), at.Y()
	if at.X() < 0 {
		s = right
	}
	if y > 1 {
		return shape.On(hips).
			Mix(shape.On(spine), shape.Ease(1.01, 1.13, y)).
			Mix(shape.On(chest), shape.Ease(1.10, 1.26, y)).
			Mix(shape.On(s.joint(shoulder)), 0.8*shape.Ease(0.09, 0.19, x)*shape.Ease(1.27, 1.41, y))
	}
	limb := shape.On(s.joint(thigh)).Mix(shape.On(s.joint(shin)), shape.Ease(kneeY+0.065, kneeY-0.065, y))
	if x < 0.001 {
		return shape.On(hips).Mix(shape.On(left.joint(thigh)).Mix(shape.On(right.joint(thigh)), 0.5), 0.6*shape.Ease(0.99, 0.83, y))
	}
	// The seat stays with the pelvis further down than the front does.
	return shape.On(hips).Mix(limb, shape.Ease(1.0, 0.81+0.2*at.Z(), y))
}

func chestPlate() shape.Part {
	plate := torso().Patch(6,
		shape.Row{From: -24, To: 24, Y: 1.205, Rise: 0.015, Lift: 0.014, Ridge: 0.006},
		shape.Row{From: -50, To: 50, Y: 1.265, Rise: 0.015, Lift: 0.016, Ridge: 0.016},
		shape.Row{From: -52, To: 52, Y: 1.335, Rise: 0.01, Lift: 0.016, Ridge: 0.016},
		shape.Row{From: -38, To: 38, Y: 1.385, Rise: 0.025, Lift: 0.014, Ridge: 0.004},
	).Plate(0.02, ivoryShade, ivory)
	chevron := torso().Patch(2,
		shape.Row{From: -17, To: 17, Y: 1.275, Rise: 0.034, Lift: 0.030, Ridge: 0.006},
		shape.Row{From: -17, To: 17, Y: 1.305, Rise: 0.028, Lift: 0.030, Ridge: 0.006},
	).Sheet(jacketShade).Smooth(60)
	strap := shape.Grid{
		{{0.085, 1.395, 0.108}, {0.128, 1.395, 0.098}},
		{{0.085, 1.458, 0.058}, {0.128, 1.446, 0.056}},
		{{0.085, 1.477, -0.010}, {0.128, 1.457, -0.010}},
		{{0.076, 1.458, -0.075}, {0.119, 1.448, -0.072}},
		{{0.055, 1.412, -0.118}, {0.095, 1.412, -0.118}},
	}.Sheet(leatherDark).Smooth(70)
	return shape.Join(plate, chevron, strap.Pair()).Fix(chest)
}

func bellyPlates() shape.Part {
	plate := func(y, bearing float64) shape.Part {
		return torso().Patch(2,
			shape.Row{From: 5 - bearing, To: bearing - 5, Y: y, Rise: 0.012, Lift: 0.008, Ridge: 0.005},
			shape.Row{From: -bearing, To: bearing, Y: y + 0.052, Rise: 0.012, Lift: 0.008, Ridge: 0.005},
		).Plate(0.012, rubber, slateShade)
	}
	return shape.Join(plate(1.06, 27), plate(1.128, 31))
}

func belt() shape.Part {
	band := shape.Profile{
		{Y: 0.985, Side: 0.168, Front: 0.106, Back: 0.117, Square: 0.15, Paint: leatherDark},
		{Y: 1.035, Side: 0.157, Front: 0.105, Back: 0.106, Square: 0.15, Paint: leather},
		{Y: 1.04, Side: 0.14, Front: 0.09, Back: 0.09, Square: 0.15},
	}.Tube(16).Smooth(40)
	buckle := shape.Outline{{-0.03, -0.028}, {0.03, -0.028}, {0.04, 0.026}, {-0.04, 0.026}}.
		Slab(0.02, 0.007, steel).Turn(0, 90, 0).Move(0, 1.01, 0.106)
	pouch := shape.Outline{{-0.02, -0.05}, {0.018, -0.05}, {0.028, -0.03}, {0.024, 0.04}, {-0.02, 0.048}}.
		Slab(0.085, 0.008, leather).Turn(-8, 138, 0).Move(0.128, 0.995, -0.105)
	flap := shape.Outline{{-0.02, 0.012}, {0.031, 0.004}, {0.028, 0.046}, {-0.02, 0.054}}.
		Slab(0.089, 0, leatherDark).Turn(-8, 138, 0).Move(0.128, 0.995, -0.105)
	light := shape.Panel(0.03, 0.012, lamp).Move(0, 1.012, 0.117)
	return shape.Join(band, buckle, light, pouch.Pair(), flap.Pair()).Fix(hips)
}

// pack is the courier's case. It shows the player's colour from behind.
func pack() shape.Part {
	shell := shape.Outline{{-0.09, 1.17}, {-0.09, 1.42}, {-0.16, 1.415}, {-0.20, 1.36}, {-0.195, 1.23}, {-0.16, 1.17}}.
		Slab(0.23, 0.022, ivory)
	lid := shape.Outline{{-0.15, 1.27}, {-0.15, 1.425}, {-0.168, 1.422}, {-0.21, 1.364}, {-0.207, 1.27}}.
		Slab(0.13, 0.006, jacket)
	light := shape.Panel(0.10, 0.014, lamp).Turn(0, 180, 0).Move(0, 1.248, -0.199)
	return shape.Join(shell, lid, light).Fix(chest)
}

// scarf fills the gap between collar and helmet, and dips at the front.
func scarf() shape.Part {
	return shape.Profile{
		{Y: 1.42, Side: 0.080, Front: 0.098, Back: 0.080, Paint: slate},
		{Y: 1.46, Side: 0.098, Front: 0.108, Back: 0.098},
		{Y: 1.492, Side: 0.088, Front: 0.094, Back: 0.092, Paint: slateShade},
		{Y: 1.495, Side: 0.060, Front: 0.060, Back: 0.068, Paint: rubber},
		{Y: 1.56, Side: 0.055},
	}.Tube(12).Warp(func(at vec) vec { return at.Sub(vec{0, 0.18 * at.Z(), 0.004}) }).Smooth(80).
		Bind(func(at vec) shape.Skin {
			return shape.On(chest).Mix(shape.On(neck), shape.Ease(1.45, 1.51, at.Y())).Mix(shape.On(head), shape.Ease(1.5, 1.58, at.Y()))
		})
}
