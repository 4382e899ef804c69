package figure

import (
	"math"

	"footfall/anim"
)

// gait is a cycle of two steps, on the spot, that starts as the left foot lands.
// Lengths are in metres, angles in degrees and times in phase.
type gait struct {
	speed, seconds float64
	foot           footPath

	// The hips ride sink below the bind pose and back behind it. They bob, being
	// lowest at dip, and sway towards the foot that bears the weight at midStance.
	sink, back, bob, dip, sway, midStance float64
	// The pelvis turns with the leading leg, and lists away from the standing one.
	pelvisLean, pelvisTurn, pelvisList float64
	// The chest turns against the pelvis.
	chestLean, chestTurn float64
	headLean, splay      float64
	// The arms move about arm by up to armSwing. The left is furthest back at armPeak.
	arm, armSwing armPose
	armPeak       float64
}

func (g gait) pose(phase float64) pose {
	g.foot.stride = g.speed * g.seconds
	bounce := func(delay float64) float64 { return wave(2*phase, 2*(g.dip+delay)) }
	weight, lead := wave(phase, g.midStance), wave(phase, g.armPeak)
	p := pose{
		offset: vec{g.sway * weight, -g.sink - g.bob*bounce(0), -g.back},
		pelvis: angles{g.pelvisLean, -g.pelvisTurn * lead, g.pelvisList * wave(phase, g.midStance*0.7)},
		// The chest and the head give a little after each footfall.
		chest: angles{g.chestLean + 55*g.bob*bounce(0.04), g.chestTurn * lead, -0.4 * g.pelvisList * weight},
		head:  angles{g.headLean + 25*g.bob*bounce(0.09), 0.1 * g.chestTurn * lead, 0},
	}
	for s := range p.legs {
		own := math.Mod(phase+0.5*float64(s), 1)
		p.legs[s] = g.foot.at(own)
		p.legs[s].splay = g.splay
		// The forearm trails the upper arm.
		forward, trailing := -wave(own, g.armPeak), -wave(own, g.armPeak+0.06)
		p.arms[s] = armPose{
			swing:  g.arm.swing + g.armSwing.swing*forward,
			spread: g.arm.spread + g.armSwing.spread*forward,
			twist:  g.arm.twist + g.armSwing.twist*forward,
			elbow:  g.arm.elbow + g.armSwing.elbow*trailing,
			shrug:  g.arm.shrug - g.armSwing.shrug*bounce(0.05),
			reach:  g.arm.reach + g.armSwing.reach*forward,
		}
	}
	return p
}

func walk() gait {
	return gait{
		speed: anim.WalkSpeed, seconds: 0.96,
		foot: footPath{
			x: 0.08, z: 0.335, yaw: 6, toeOff: 0.57, rise: 0.04, drop: 0.04,
			roll:  curve{{-0.08, -23}, {0, -19}, {0.11, 0}, {0.30, 0}, {0.46, 20}, {0.57, 54}, {0.66, 68}},
			swing: []waypoint{{0.70, -0.26, 0.245, 48}, {0.79, 0.03, 0.175, 11}, {0.88, 0.32, 0.155, -14}},
		},
		sink: 0.030, bob: 0.016, dip: 0.03, sway: 0.02, midStance: 0.27,
		pelvisLean: 2, pelvisTurn: 7, pelvisList: 3.5,
		chestLean: 3, chestTurn: 6, headLean: 1, splay: -2,
		arm:      armPose{swing: -4, spread: 11, twist: 10, elbow: 25, shrug: -2},
		armSwing: armPose{swing: 22, spread: -1, twist: 5, elbow: 13, shrug: 0.7, reach: 4},
		armPeak:  0.01,
	}
}

func run() gait {
	return gait{
		speed: anim.RunSpeed, seconds: 0.68,
		foot: footPath{
			x: 0.065, z: 0.25, yaw: 4, toeOff: 0.255, rise: 0.022, drop: 0.024,
			roll: curve{{-0.06, -13}, {0, -8}, {0.04, 0}, {0.10, 0}, {0.18, 22}, {0.255, 60}, {0.36, 90}},
			swing: []waypoint{
				{0.38, -0.65, 0.45, 104}, {0.52, -0.45, 0.57, 112}, {0.66, -0.06, 0.43, 62}, {0.79, 0.32, 0.33, 14}, {0.90, 0.46, 0.235, -12},
			},
		},
		sink: 0.058, bob: 0.036, dip: 0.105, sway: 0.011, midStance: 0.13,
		pelvisLean: 11, pelvisTurn: 9, pelvisList: 4,
		chestLean: 17, chestTurn: 14, headLean: 5, splay: -1,
		arm:      armPose{swing: -4, spread: 21, twist: 8, elbow: 90},
		armSwing: armPose{swing: 50, spread: -6, twist: 4, elbow: 12, shrug: 2, reach: 7},
		armPeak:  0.88,
	}
}

func sprint() gait {
	return gait{
		speed: anim.SprintSpeed, seconds: 0.56,
		foot: footPath{
			x: 0.062, z: 0.245, yaw: 3, toeOff: 0.21, rise: 0.02, drop: 0.02,
			roll: curve{{-0.06, -5}, {0, 0}, {0.07, 0}, {0.14, 24}, {0.21, 62}, {0.32, 96}},
			swing: []waypoint{
				{0.34, -0.70, 0.52, 116}, {0.48, -0.46, 0.68, 132}, {0.62, -0.04, 0.52, 78}, {0.76, 0.37, 0.43, 20}, {0.89, 0.50, 0.28, -8},
			},
		},
		sink: 0.072, bob: 0.028, dip: 0.09, sway: 0.007, midStance: 0.11,
		pelvisLean: 18, pelvisTurn: 11, pelvisList: 4,
		chestLean: 29, chestTurn: 16, headLean: 9, splay: -1,
		arm:      armPose{swing: 8, spread: 19, twist: 4, elbow: 86},
		armSwing: armPose{swing: 66, spread: -5, twist: 3, elbow: 14, shrug: 2, reach: 9},
		armPeak:  0.85,
	}
}

func crouchWalk() gait {
	return gait{
		speed: anim.WalkSpeed, seconds: 0.8,
		foot: footPath{
			x: 0.115, z: 0.27, yaw: 9, toeOff: 0.56, rise: 0.04, drop: 0.04,
			roll:  curve{{-0.08, -18}, {0, -14}, {0.09, 0}, {0.24, 0}, {0.42, 28}, {0.56, 58}, {0.66, 68}},
			swing: []waypoint{{0.70, -0.19, 0.245, 50}, {0.79, 0.03, 0.2, 18}, {0.88, 0.25, 0.16, -8}},
		},
		sink: crouchSink - 0.03, back: 0.09, bob: 0.011, dip: 0.08, sway: 0.018, midStance: 0.28,
		pelvisLean: 26, pelvisTurn: 6, pelvisList: 2,
		chestLean: 42, chestTurn: 5, headLean: 6, splay: 4,
		arm:      armPose{swing: 38, spread: 20, twist: 18, elbow: 72, reach: 5},
		armSwing: armPose{swing: 14, elbow: 6, reach: 3},
	}
}
