package figure

import "footfall/assets/builtin/internal/shape"

// attack is a wind-up and what follows it, as two poses. They leave the feet where they stand.
type attack struct {
	// name is "blow" or "fire", and seconds how long that takes.
	name    string
	seconds float64
	// drawn is where the wind-up ends, and struck where the attack lands.
	drawn, struck pose
}

// motions returns the two clips, for a body that otherwise stands at rest.
func (a attack) motions(rest pose) []motion {
	a.drawn.legs, a.struck.legs = rest.legs, rest.legs
	return []motion{
		{"wind_up_" + a.name, 0.6, 10, func(phase float64) pose { return rest.mix(a.drawn, drawing(phase)) }},
		{a.name, a.seconds, 24, func(phase float64) pose {
			strike, back := striking(phase)
			return a.drawn.mix(a.struck, strike).mix(rest, back)
		}},
	}
}

// drawing is how far a wind-up has gone. Most of it comes early, so that it can be read in time.
func drawing(phase float64) float64 { return curve{{0, 0}, {0.5, 0.88}, {1, 1}}.at(phase) }

// striking is how far an attack has gone home, and how far the body has come back from that.
func striking(phase float64) (strike, back float64) {
	return shape.Ease(0, 0.19, phase), shape.Ease(0.45, 1, phase)
}

// overarmBlow brings the right hand down from behind the head.
func overarmBlow() attack {
	return attack{"blow", 0.55, pose{
		offset: vec{-0.03, -0.04, -0.05}, pelvis: angles{-2, -12, 0}, chest: angles{-12, -38, -6}, head: angles{4, -4, 0},
		arms: [2]armPose{{swing: 55, spread: 30, twist: 20, elbow: 50}, {swing: 150, spread: 28, twist: 0, elbow: 75, shrug: 12}},
	}, pose{
		offset: vec{0.03, -0.13, 0.08}, pelvis: angles{12, 10, 0}, chest: angles{28, 28, 4}, head: angles{8, 4, 0},
		arms: [2]armPose{{swing: -25, spread: 28, elbow: 60}, {swing: 72, spread: 14, twist: 15, elbow: 12, reach: 14, wrist: 55}},
	}}
}

// brandishing holds a long weapon high and to the side, where it shows from the front.
func brandishing() armPose { return armPose{swing: 128, spread: 36, elbow: 28, shrug: 12, wrist: 52} }
