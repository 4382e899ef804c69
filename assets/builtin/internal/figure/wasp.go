package figure

import (
	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

// A wasp's joints. The left fore and hind wings are followed by the right.
const (
	thorax = iota
	waspHead
	abdomen
	sting
	waspLegs
	firstWing
)

func waspSkeleton() []glb.Joint {
	return []glb.Joint{
		thorax:   {Name: "thorax", At: vec{0, 0.62, 0.1}},
		waspHead: {Name: "head", At: vec{0, 0.64, 0.26}},
		abdomen:  {Name: "abdomen", At: vec{0, 0.57, -0.08}},
		sting:    {Name: "sting", Parent: abdomen, At: vec{0, 0.2, -0.29}},
		waspLegs: {Name: "legs", At: vec{0, 0.53, 0.12}},
		{Name: "fore_wing.L", At: vec{0.07, 0.72, 0.13}}, {Name: "hind_wing.L", At: vec{0.07, 0.7, 0.04}},
		{Name: "fore_wing.R", At: vec{-0.07, 0.72, 0.13}}, {Name: "hind_wing.R", At: vec{-0.07, 0.7, 0.04}},
	}
}

// wasp hangs from four blades. Its fire is in its abdomen, which it curls forwards to shoot.
// Its back and the tips of its wings take its variant's colour.
func wasp() character {
	joints := waspSkeleton()
	wings := both(func(s side) shape.Part {
		fore, hind := firstWing+2*int(s), firstWing+2*int(s)+1
		return shape.Join(
			put(wing().Turn(0, 8, 0), joints[firstWing].At).Fix(fore),
			put(wing().Scale(0.72).Turn(0, 42, 0), joints[firstWing+1].At).Fix(hind),
		)
	})
	whole := shape.Join(waspThorax(), waspFace(), waspAbdomen(joints), danglingLegs(), wings)
	return character{
		glb.Model{Name: "wasp", Meshes: whole.Bake(0.08), Joints: joints, Clips: waspClips(joints)},
		settings{Height: 0.95, Plan: "flyer", Armed: true},
	}
}

// wing reaches along +X from the origin, twisted so that it shows from the front.
func wing() shape.Part {
	blade := shape.Outline{{0, 0.04}, {0.03, 0.3}, {0.02, 0.66}, {-0.04, 0.78}, {-0.13, 0.68}, {-0.19, 0.42}, {-0.1, 0.16}}.Slab(0.012, 0.004, patina)
	spot := shape.Outline{{0.012, 0.56}, {0.008, 0.66}, {-0.04, 0.755}, {-0.12, 0.67}, {-0.14, 0.58}, {-0.05, 0.62}}.Slab(0.018, 0, jacket)
	veins := shape.Join(
		casting{{0, 0.022, 0, 0, brass}, {1, 0.008, 0, 0, 0}}.along(vec{}, vec{0, 0.7, 0.025}, 5),
		spike(vec{0, 0.06, 0}, vec{0, 0.66, -0.11}, 0.016, bronzeDark), spike(vec{0, 0.06, 0}, vec{0, 0.43, -0.18}, 0.016, bronzeDark),
	)
	return shape.Join(blade, spot, veins, ball(0.04, iron)).Turn(0, 0, -90).Turn(-32, 0, 0)
}

func waspThorax() shape.Part {
	barrel := casting{
		{-0.12, 0.03, 0, 0.04, iron}, {-0.05, 0.04, 0, 0.03, brass}, {-0.04, 0.09, 0, 0.02, bronze}, {0.06, 0.135, 0.14, 0, 0}, {0.16, 0.135, 0.14, 0, 0},
		{0.23, 0.095, 0, 0, brass}, {0.25, 0.085, 0, 0, iron}, {0.25, 0.04, 0, 0, 0}, {0.3, 0.04, 0, 0, 0},
	}.round(10)
	rivets := ball(0.014, brass).Move(0, 0.11, 0.136).Around(5)
	return shape.Join(
		lengthwise(shape.Join(barrel, rivets), 0.62), dome(0.095, 0.14, 0.08, brass, jacket).Move(0, 0.72, 0.1),
		hinge(0.06, 0.27).Move(0, 0.62, 0.11), fin(0.78, 0.1, 0.09),
	).Fix(thorax)
}

func waspFace() shape.Part {
	mask := casting{{0.5, 0, 0, 0.05, bronzeDark}, {0.55, 0.05, 0.04, 0.04, bronze}, {0.64, 0.11, 0.075, 0.01, 0}, {0.71, 0.095, 0.07, 0, 0}, {0.745, 0, 0, 0, 0}}.round(8)
	eye := ball(0.052, eyeLight).Warp(func(at vec) vec { return vec{0.8 * at[0], 1.35 * at[1], at[2]} }).Turn(0, 0, -24).Move(0.072, 0.66, 0.04)
	mandible := shape.Join(rod(vec{0.04, 0.56, 0.04}, vec{0.075, 0.5, 0.1}, 0.016, brass), spike(vec{0.075, 0.505, 0.095}, vec{0.01, 0.43, 0.15}, 0.02, brass))
	feeler := shape.Join(rod(vec{0.025, 0.72, 0.03}, vec{0.07, 0.87, 0.08}, 0.009, iron), spike(vec{0.07, 0.865, 0.075}, vec{0.16, 0.9, 0.27}, 0.015, brass))
	return shape.Join(mask, shape.Join(eye, mandible, feeler).Pair()).Move(0, 0, 0.34).Fix(waspHead)
}

func waspAbdomen(joints []glb.Joint) shape.Part {
	// Bands of fire lie between hoops of iron.
	bulb := casting{
		{0, 0.03, 0, 0, brass}, {0.1, 0.085, 0, 0, bronze}, {0.22, 0.145, 0, 0, yellowHot}, {0.36, 0.17, 0, 0, iron}, {0.37, 0.182, 0, 0, 0},
		{0.46, 0.185, 0, 0, 0}, {0.47, 0.174, 0, 0, whiteHot}, {0.6, 0.165, 0, 0, iron}, {0.61, 0.175, 0, 0, 0}, {0.7, 0.158, 0, 0, 0},
		{0.71, 0.145, 0, 0, yellowHot}, {0.84, 0.118, 0, 0, iron}, {0.85, 0.126, 0, 0, 0}, {0.92, 0.1, 0, 0, redHot}, {1.08, 0.05, 0, 0, 0},
	}
	barb := casting{{0, 0.075, 0, 0, bronze}, {0.3, 0.045, 0, 0, brass}, {0.34, 0.024, 0, 0, 0}, {1, 0, 0, 0, 0}}
	return shape.Join(
		bulb.along(joints[abdomen].At, joints[sting].At, 12).In(shape.Weak).Fix(abdomen),
		barb.along(joints[sting].At, vec{0, -0.04, -0.28}, 6).Fix(sting),
	)
}

func danglingLegs() shape.Part {
	var legs shape.Part
	for i := range 3 {
		z, drop := 0.2-0.08*float64(i), 0.04*float64(i)
		root, knee, ankle := vec{0.06, 0.53, z}, vec{0.2 + drop, 0.47 - drop/2, z + 0.1 - drop}, vec{0.17 + drop, 0.3 - drop, z + 0.1 - 2*drop}
		legs = shape.Join(legs, rod(root, knee, 0.017, bronze), put(ball(0.024, brass), knee), rod(knee, ankle, 0.012, iron), spike(ankle, ankle.Add(vec{-0.05, -0.09, 0.05}), 0.018, brass))
	}
	return legs.Pair().Fix(waspLegs)
}

// waspFrame beats the wings so many times, and curls the abdomen under by a share of the way to the front.
func waspFrame(joints []glb.Joint, beats, curl float64) glb.Frame {
	v := solver{joints: joints}
	rear := -26 * curl
	v.at[thorax], v.turns[thorax] = joints[thorax].At.Add(vec{0, 0.006*wave(beats, 0.5) + 0.05*curl, -0.06 * curl}), shape.Turn(rear, 0, 0)
	v.set(waspHead, shape.Turn(8*curl, 0, 0))
	v.set(abdomen, shape.Turn(-92*curl, 0, 0))
	v.set(sting, shape.Turn(-90*curl, 0, 0))
	v.set(waspLegs, shape.Turn(rear-40*curl, 0, 0))
	for i := range 4 {
		s, lag := side(i/2), 0.2*float64(i%2)
		v.set(firstWing+i, v.turns[thorax].Mul(s.turn(0, 8*wave(beats, lag), 12+10*curl-14*float64(i%2)+24*wave(beats, 0.25+lag))))
	}
	return v.frame(len(joints))
}

func waspClips(joints []glb.Joint) []glb.Clip {
	// There are five keys to a beat, and thirty a second, as the game resamples them.
	clip := func(name string, beats int, curl func(phase float64) float64) glb.Clip {
		return sample(name, float64(beats)/6, 5*beats, func(phase float64) glb.Frame { return waspFrame(joints, float64(beats)*phase, curl(phase)) })
	}
	shoot := curve{{0, 1}, {0.15, 0.75}, {0.4, 1}, {1, 0.2}}.at
	return []glb.Clip{
		clip("hover", 12, func(phase float64) float64 { return 0.06 * wave(phase, 0.25) }),
		clip("wind_up_fire", 4, drawing), clip("fire", 3, shoot),
		clip("wind_up_blow", 4, func(phase float64) float64 { return -0.45 * drawing(phase) }),
		clip("blow", 3, curve{{0, -0.45}, {0.2, 1.1}, {1, 0}}.at),
		clip("wind_up_leap", 4, func(phase float64) float64 { return -0.45 * drawing(phase) }),
		clip("leap", 5, curve{{0, -0.45}, {0.15, 1.1}, {0.8, 1.1}, {1, 0.6}}.at),
	}
}
