package figure

import "footfall/assets/builtin/internal/shape"

// brute is a walking boiler, hunched under its armour, with a mortar for a right arm and a
// huge left fist. Its fire shows at the belly and the back, and at the chest once that is bared.
func brute() character {
	a := automaton{
		build: build{
			legX: 0.25, spineY: 1.12, chestY: 1.42, neck: vec{0, 1.9, 0.2}, head: vec{0, 1.92, 0.36},
			shoulder: vec{0.6, 1.88, 0}, upperArm: 0.5, forearm: 0.5,
		},
		girth: 2.1, heavy: true, carriage: lumbering, attacks: []attack{bruteBlow(), mortarShot()},
	}
	limbs := both(func(s side) shape.Part {
		shell := shape.Join(
			dome(0.33, 0.34, 0.3, brass, patina), dome(0.29, 0.3, 0.2, brass, patinaDark).Turn(0, 0, -28).Move(0.13, -0.12, 0),
			spike(vec{0.03, 0.26, 0}, vec{0.08, 0.5, 0}, 0.075, brass),
		).Turn(0, 0, -50).Move(0.03, 0.03, 0).In(shape.Armour)
		return shape.Join(a.leg(s, bronze, 1.7), a.sleeve(s), a.onArm(s, upperArm, shell))
	})
	whole := shape.Join(
		limbs, bruteTrunk(), bruteHead(),
		a.onArm(left, forearm, a.bracer(patina).Warp(func(at vec) vec { return vec{1.3 * at[0], at[1], 1.3 * at[2]} }).In(shape.Armour)),
		a.onArm(left, hand, fist(3.3)),
		shape.Join(a.onArm(right, forearm, mortar()), a.onArm(right, hand, ball(0.06, iron))).Mirror(),
	)
	return a.character("brute", 2.5, 1, whole.Bake(0.25))
}

// lumbering rolls from foot to foot, with the arms held wide.
func lumbering(p pose) pose {
	p.offset = vec{2.5 * p.offset[0], p.offset[1] - 0.06, p.offset[2] - 0.03}
	p.pelvis[0], p.chest = 0.5*p.pelvis[0]+4, angles{0.4*p.chest[0] + 9, 1.2 * p.chest[1], 2.5 * p.chest[2]}
	for s, arm := range p.arms {
		p.arms[s] = armPose{swing: 0.55*arm.swing + 6, spread: 13, twist: 14, elbow: 0.4*arm.elbow + 24, shrug: arm.shrug}
		p.legs[s].splay = 8
	}
	return p
}

// bruteBlow brings the left fist down on the floor.
func bruteBlow() attack {
	blow := overarmBlow()
	blow.seconds, blow.drawn, blow.struck = 0.9, blow.drawn.mirror(), blow.struck.mirror()
	blow.drawn.offset[1], blow.drawn.arms[right] = -0.07, armPose{swing: 10, spread: 28, elbow: 45}
	blow.struck.offset[1], blow.struck.chest = -0.26, angles{42, -24, -6}
	blow.struck.arms[left].wrist = 0
	return blow
}

// mortarShot levels the right arm, which is thrown up by the shot.
func mortarShot() attack {
	levelled := pose{
		offset: vec{0, -0.1, -0.03}, pelvis: angles{4, 0, 0}, chest: angles{2, 24, 0}, head: angles{0, 0, 0},
		arms: [2]armPose{{swing: -15, spread: 30, elbow: 60}, {swing: 72, spread: 22, twist: 10, elbow: 26, shrug: 8}},
	}
	thrown := levelled
	thrown.chest, thrown.arms[right] = angles{-12, 4, -5}, armPose{swing: 62, spread: 22, twist: 10, elbow: 70, shrug: 12}
	return attack{"fire", 0.6, levelled, thrown}
}

func bruteTrunk() shape.Part {
	pelvis := casting{{0.78, 0.1, 0.12, 0, iron}, {0.95, 0.27, 0.24, 0, 0}, {1, 0.38, 0.29, 0, brass}, {1.1, 0.38, 0.29, 0, iron}, {1.14, 0.2, 0, 0, 0}}.round(12)
	apron := shape.Outline{{-0.09, 0.68}, {0.09, 0.68}, {0.15, 1.02}, {-0.15, 1.02}}.Slab(0.05, 0.015, patina).Turn(0, 90, 0).Move(0, 0, 0.29).In(shape.Armour)
	belly := casting{{1.06, 0.28, 0.24, 0, bronzeDark}, {1.2, 0.38, 0.33, 0.01, 0}, {1.4, 0.42, 0.36, 0.02, 0}, {1.58, 0.36, 0.3, 0, 0}}.round(12)
	barrel := casting{
		{1.47, 0.3, 0.3, 0, iron}, {1.45, 0.46, 0.41, 0, brass}, {1.51, 0.48, 0.42, 0, bronze}, {1.75, 0.55, 0.44, -0.02, 0},
		{1.98, 0.52, 0.4, -0.05, 0}, {2.14, 0.36, 0.3, -0.08, 0}, {2.21, 0, 0, -0.1, 0},
	}
	breastplate := barrel.profile(0).Patch(6,
		shape.Row{From: -36, To: 36, Y: 1.46, Rise: 0.05, Lift: 0.05, Ridge: 0.04}, shape.Row{From: -42, To: 42, Y: 1.51, Rise: 0.05, Lift: 0.055, Ridge: 0.06},
		shape.Row{From: -58, To: 58, Y: 1.68, Lift: 0.06, Ridge: 0.1}, shape.Row{From: -56, To: 56, Y: 1.82, Rise: 0.13, Lift: 0.06, Ridge: 0.07},
	).Plate(0.07, patinaDark, brass, patina).In(shape.Armour)
	return shape.Join(
		shape.Join(pelvis, apron).Fix(hips),
		shape.Join(belly, shape.Join(furnace(0.13), grate(0.13)).In(shape.Weak).Turn(10, 0, 0).Move(0, 1.26, 0.35)).Fix(spine),
		shape.Join(
			barrel.round(14), furnace(0.14).In(shape.Weak).Move(0, 1.66, 0.4),
			shape.Join(furnace(0.23), grate(0.23)).In(shape.Weak).Turn(0, 180, 0).Move(0, 1.75, -0.45),
			chimney(0.075, 0.5).Turn(-16, 0, -9).Move(0.2, 2.05, -0.22).Pair(),
		).Fix(chest),
		breastplate.Fix(shed1),
	)
}

// bruteHead is a small helmet with tusks, sunk between the shoulders.
func bruteHead() shape.Part {
	skull := casting{{1.88, 0.15, 0.16, 0, iron}, {2, 0.15, 0.16, 0, eyeLight}, {2.03, 0.15, 0.16, 0, 0}}.round(8)
	jaw := casting{{1.82, 0, 0, 0, bronzeDark}, {1.84, 0.14, 0.15, 0.02, bronze}, {1.97, 0.185, 0.19, 0.02, brass}, {1.99, 0.17, 0.175, 0.02, iron}, {1.98, 0.1, 0, 0, 0}}.faceted()
	tusk := spike(vec{0.13, 1.92, 0.13}, vec{0.2, 2.14, 0.27}, 0.04, ivory)
	return shape.Join(skull, jaw, dome(0.175, 0.19, 0.14, brass, patina).Move(0, 2.028, 0), tusk.Pair()).Move(0, 0, 0.34).Fix(head)
}

// mortar is a forearm, with the elbow at the origin.
func mortar() shape.Part {
	return casting{
		{-0.6, 0, 0, 0, redHot}, {-0.62, 0.12, 0, 0, iron}, {-0.78, 0.15, 0, 0, brass}, {-0.78, 0.215, 0, 0, 0}, {-0.7, 0.215, 0, 0, iron},
		{-0.66, 0.17, 0, 0, 0}, {-0.46, 0.16, 0, 0, brass}, {-0.45, 0.2, 0, 0, 0}, {-0.4, 0.2, 0, 0, patina}, {-0.16, 0.19, 0, 0, 0},
		{-0.06, 0.12, 0, 0, iron}, {0, 0.06, 0, 0, 0},
	}.round(10).In(shape.Armour)
}
