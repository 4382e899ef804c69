package figure

import "footfall/assets/builtin/internal/shape"

// An arm is modelled hanging straight down from a shoulder at the origin.
const (
	elbowY = -upperArmLength
	wristY = elbowY - forearmLength
	// palmDepth is how far beyond the wrist the middle of the fist is.
	palmDepth = 0.07
)

// arm returns a left arm that is bound to the given side's joints.
func arm(s side) shape.Part {
	sleeve := shape.Profile{
		{Y: wristY - 0.012, Side: 0.027, Front: 0.033, Paint: rubber},
		{Y: wristY + 0.022, Side: 0.038, Front: 0.042, Paint: ivory},
		{Y: elbowY - 0.13, Side: 0.049, Front: 0.052},
		{Y: elbowY - 0.065, Side: 0.055, Front: 0.053, Back: 0.062, Paint: ivoryShade},
		{Y: elbowY - 0.058, Side: 0.044, Front: 0.044, Paint: slateShade},
		{Y: elbowY, Side: 0.042, Front: 0.039, Back: 0.050},
		{Y: elbowY + 0.058, Side: 0.045, Paint: jacketShade},
		{Y: elbowY + 0.062, Side: 0.053, Front: 0.056, Paint: jacket},
		{Y: -0.11, Side: 0.056, Front: 0.063},
		{Y: -0.02, X: -0.004, Side: 0.060, Front: 0.066},
		{Y: 0.035, X: -0.016, Side: 0.042, Front: 0.050},
		{Y: 0.045, X: -0.03},
	}.Tube(10).Smooth(60)
	skin := func(at vec) shape.Skin {
		return shape.On(s.joint(shoulder)).
			Mix(shape.On(s.joint(upperArm)), shape.Ease(0.08, -0.06, at.Y()+0.4*min(0, -at.X()))).
			Mix(shape.On(s.joint(forearm)), shape.Ease(elbowY+0.06, elbowY-0.06, at.Y())).
			Mix(shape.On(s.joint(hand)), shape.Ease(wristY+0.02, wristY-0.014, at.Y()))
	}
	guard := shape.On(s.joint(upperArm)).Mix(shape.On(s.joint(shoulder)), 0.2)
	return shape.Join(
		sleeve.Bind(skin),
		pauldron().Bind(func(vec) shape.Skin { return guard }),
		glove().Move(0, wristY, 0).Fix(s.joint(hand)),
	).Turn(0, 0, armSpread).Move(shoulderX, shoulderY, 0)
}

// pauldron is a dome that is tipped outwards over the shoulder.
func pauldron() shape.Part {
	return shape.Profile{
		{Y: -0.008, Side: 0.06, Front: 0.055, Paint: ivoryShade},
		{Y: 0, Side: 0.092, Front: 0.080, Square: 0.15, Paint: ivory},
		{Y: 0.034, Side: 0.074, Front: 0.066, Square: 0.1},
		{Y: 0.056, Side: 0.042, Front: 0.038},
		{Y: 0.062},
	}.Prism(10).Smooth(55).Turn(0, 0, -62).Move(0.014, -0.012, 0)
}

// glove is a loose fist, palm inwards and thumb forwards, that suits both running
// and gripping. The wrist is at the origin.
func glove() shape.Part {
	fist := shape.Profile{
		{Y: -0.118, X: -0.012, Paint: leatherDark},
		{Y: -0.114, X: -0.010, Side: 0.027, Front: 0.038, Square: 0.4},
		{Y: -0.082, X: -0.006, Side: 0.038, Front: 0.048, Square: 0.4, Paint: leather},
		{Y: -0.04, Side: 0.030, Front: 0.045, Square: 0.3},
		{Y: 0, Side: 0.024, Front: 0.030},
	}.Prism(8).Smooth(60)
	thumb := shape.Profile{
		{Y: -0.075, Paint: leatherDark},
		{Y: -0.066, Side: 0.014},
		{Y: -0.036, Z: 0.008, Side: 0.018, Paint: leather},
		{Y: 0.008, Z: -0.008, Side: 0.02},
	}.Tube(5).Smooth(80).Turn(-18, 0, -16).Move(-0.010, -0.024, 0.028)
	knuckles := shape.Box(0.014, 0.046, 0.058, 0.005, ivory).Turn(0, 0, 4).Move(0.03, -0.06, 0)
	return shape.Join(fist, thumb, knuckles)
}

// boot returns a left boot and knee pad that are bound to the given side's joints.
func boot(s side) shape.Part {
	shaft := shape.Profile{
		{Y: 0.06, Side: 0.051, Front: 0.074, Back: 0.066, Paint: slateShade},
		{Y: 0.135, Side: 0.048, Front: 0.056, Back: 0.054, Paint: ivory},
		{Y: 0.14, Side: 0.056, Front: 0.066, Back: 0.061},
		{Y: 0.30, Side: 0.064, Front: 0.068, Back: 0.076, Paint: jacket},
		{Y: 0.345, Side: 0.069, Front: 0.072, Back: 0.083, Paint: jacketShade},
		{Y: 0.348, Side: 0.05, Front: 0.05, Back: 0.06},
	}.Tube(10).Warp(func(at vec) vec { return at.Add(vec{0, 0.3 * at.Z() * shape.Ease(0.15, 0.3, at.Y()), 0}) }).Smooth(60)
	lower := shape.Join(
		shaft.Bind(func(at vec) shape.Skin {
			return shape.On(s.joint(shin)).Mix(shape.On(s.joint(foot)), shape.Ease(0.15, 0.07, at.Y()))
		}),
		shoe().Bind(func(at vec) shape.Skin {
			// The sole is rigid on each side of the ball, so that it never scuffs.
			return shape.On(s.joint(foot)).Mix(shape.On(s.joint(toe)), shape.Ease(ballZ-0.01-at.Y()/2, ballZ+at.Y()/2, at.Z()))
		}),
	).Move(legX, 0, 0)
	pad := leg().Patch(4,
		shape.Row{From: -24, To: 24, Y: 0.435, Rise: 0.008, Lift: 0.012, Ridge: 0.002},
		shape.Row{From: -58, To: 58, Y: 0.485, Lift: 0.012, Ridge: 0.012},
		shape.Row{From: -58, To: 58, Y: 0.535, Lift: 0.012, Ridge: 0.012},
		shape.Row{From: -30, To: 30, Y: 0.578, Rise: -0.008, Lift: 0.010},
	).Plate(0.016, ivoryShade, ivory)
	return shape.Join(lower, pad.Bind(func(at vec) shape.Skin {
		return shape.On(s.joint(shin)).Mix(shape.On(s.joint(thigh)), 0.8*shape.Ease(0.44, 0.62, at.Y()))
	}))
}

// shoe is lofted from heel to toe. Its sole is flat and ends in straight edges
// at heelZ and toeTip, which are what the gaits roll it about.
func shoe() shape.Part {
	const welt = 0.028
	var out shape.Part
	var last []vec
	for _, cut := range []struct {
		z, half, top float64
		upper        shape.Paint // of the stretch behind this cut
	}{
		{heelZ, 0, 0.05, slateShade},
		{heelZ, 0.030, 0.075, slateShade},
		{-0.04, 0.052, 0.10, slateShade},
		{0.045, 0.055, 0.118, slateShade},
		{ballZ, 0.06, 0.08, slateShade},
		{0.168, 0.052, 0.066, ivory},
		{toeTip, 0.030, 0.048, ivory},
		{toeTip, 0, 0.04, ivory},
	} {
		half := []vec{{cut.half, 0, cut.z}, {cut.half, welt, cut.z}, {cut.half * 0.86, welt + (cut.top-welt)*0.62, cut.z}, {cut.half * 0.4, cut.top, cut.z}}
		loop := half
		for i := range half {
			loop = append(loop, right.mirror(half[len(half)-1-i]))
		}
		if last != nil {
			out = append(out, shape.Band(last, loop, cut.upper)...)
		}
		last = loop
	}
	return out.Repaint(func(centre vec, paint shape.Paint) shape.Paint {
		if centre.Y() < welt {
			return rubber
		}
		return paint
	}).Smooth(55)
}
