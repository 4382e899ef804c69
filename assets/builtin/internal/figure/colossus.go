package figure

import "footfall/assets/builtin/internal/shape"

// colossus is the foundry's great statue, crowned with rays, with a smith's hammer in one
// hand and molten bronze in the other. It is modelled at a person's size. Its knees are
// open from the start; its back and then its heart are behind covers that it sheds.
func colossus() character {
	a := automaton{build: courier(), girth: 1.3, heavy: true, carriage: stately, attacks: []attack{hammerBlow(), throw()}}
	a.legX, a.shoulder, a.upperArm, a.forearm = 0.135, vec{0.33, 1.385, 0}, 0.31, 0.29
	limbs := both(func(s side) shape.Part {
		guard := shape.Join(
			dome(0.15, 0.14, 0.14, brass, patina), dome(0.125, 0.125, 0.09, brass, patinaDark).Turn(0, 0, -30).Move(0.07, -0.05, 0),
			spike(vec{-0.02, 0.11, 0}, vec{-0.08, 0.29, 0}, 0.035, brass), spike(vec{0.05, 0.1, 0}, vec{0.07, 0.23, 0}, 0.03, brass),
		).Turn(0, 0, -50).Move(0.01, 0.005, 0)
		limb := shape.Join(
			recolour(shape.Join(a.leg(s, patina, 1.25), a.sleeve(s)), aged()), a.onArm(s, upperArm, guard),
			a.onArm(s, forearm, a.bracer(bronze)), a.onArm(s, hand, fist(1.7)),
		)
		knee := shape.Join(furnace(0.066).Move(0, 0, 0.062), furnace(0.055).Turn(0, 180, 0).Move(0, 0, -0.055), furnace(0.055).Turn(0, 90, 0).Move(0.068, 0, 0))
		return shape.Join(limb.In(shape.Armour), knee.Move(a.legX, kneeY, 0).In(shape.WeakKnee).Fix(s.joint(shin)))
	})
	trunk := shape.Join(recolour(cuirass(1.5), aged()), kilt(shape.Ring{Y: 1.02, Side: 0.175, Front: 0.118}, 0.3, bronze))
	behind := func(part shape.Part) shape.Part { return part.Turn(0, 180, 0).Move(0, 1.32, -0.17) }
	before := func(part shape.Part) shape.Part { return part.Move(0, 1.33, 0.185) }
	whole := shape.Join(
		limbs, trunk.In(shape.Armour), colossusHead(),
		behind(furnace(0.12)).In(shape.WeakBack).Fix(chest), behind(lid(0.155)).Fix(shed1),
		before(furnace(0.095)).In(shape.WeakCore).Fix(chest), before(lid(0.125)).Fix(shed2),
		a.onArm(right, hand, hammer()).Mirror(), a.onArm(left, hand, ball(0.075, redHot).Move(-0.05, -0.16, 0.02)),
	)
	return a.character("colossus", 4.5, 2, whole.Bake(occlusionReach))
}

// aged turns bronze green.
func aged() map[shape.Paint]shape.Paint {
	return map[shape.Paint]shape.Paint{bronze: patina, bronzeDark: patinaDark}
}

// stately keeps the chest up and the hammer low.
func stately(p pose) pose {
	p.offset[0] *= 1.6
	p.pelvis[0], p.chest[0] = 0.6*p.pelvis[0], 0.5*p.chest[0]-2
	p.head[0] += 8
	p.arms[left] = armPose{swing: 0.6 * p.arms[left].swing, spread: 20, twist: -5, elbow: 48}
	p.arms[right] = armPose{swing: 0.35*p.arms[right].swing - 6, spread: 22, twist: -12, elbow: 42, wrist: 22}
	return p
}

// hammerBlow ends with the hammer's head on the floor.
func hammerBlow() attack {
	blow := overarmBlow()
	blow.seconds, blow.drawn.chest[1], blow.drawn.arms[right] = 1.1, -22, brandishing()
	blow.struck.offset, blow.struck.pelvis, blow.struck.chest = vec{0.03, -0.3, 0.02}, angles{24, 8, 0}, angles{48, 22, 4}
	blow.struck.arms[right] = armPose{swing: 84, spread: 10, twist: 10, elbow: 8, reach: 14, wrist: 52}
	return blow
}

// throw hurls the molten bronze in the left hand.
func throw() attack {
	a := overarmBlow()
	a.name, a.seconds, a.drawn, a.struck = "fire", 0.6, a.drawn.mirror(), a.struck.mirror()
	a.drawn.offset, a.drawn.pelvis = vec{0, -0.02, 0}, angles{}
	a.drawn.arms = [2]armPose{{swing: 20, spread: 115, twist: -75, elbow: 55, shrug: 12}, {swing: 20, spread: 30, twist: -10, elbow: 45, wrist: 22}}
	a.struck.arms = [2]armPose{{swing: 105, spread: 12, elbow: 8, reach: 16}, {swing: -20, spread: 28, twist: -10, elbow: 50, wrist: 22}}
	return a
}

// lid is a cover for a furnace, facing +Z.
func lid(radius float64) shape.Part {
	stud := spike(vec{0, 0.3, 0.72}, vec{0, 0.62, 0.86}, 0.11, brass).Around(8)
	return shape.Join(dome(1, 1, 0.72, brass, bronze), stud, spike(vec{0, 0.66, 0}, vec{0, 1.05, 0}, 0.24, brass)).Scale(radius).Turn(90, 0, 0).In(shape.Armour)
}

func colossusHead() shape.Part {
	beard := shape.Outline{{0.04, 1.56}, {0.08, 1.44}, {0.15, 1.41}, {0.135, 1.56}}.Slab(0.11, 0.02, patinaDark)
	band := casting{{1.675, 0.108, 0.124, 0, brass}, {1.72, 0.116, 0.13, 0, iron}, {1.72, 0.08, 0.09, 0, 0}}.round(12)
	var rays shape.Part
	for i := range 9 {
		way := shape.Turn(0, 0, 24*float64(i-4)).Rotate(vec{0, 1, 0})
		rays = append(rays, spike(way.Mul(0.085), way.Mul(0.36-0.09*float64(i%2)), 0.034, brass)...)
	}
	return shape.Join(helm(bronze), beard, band, rays.Turn(-14, 0, 0).Move(0, 1.67, 0.02)).Fix(head)
}

// hammer lies along +Z through a fist whose wrist is at the origin.
func hammer() shape.Part {
	haft := casting{{-0.22, 0, 0, 0, brass}, {-0.18, 0.04, 0, 0, 0}, {-0.14, 0.024, 0, 0, iron}, {0.56, 0.024, 0, 0, brass}, {0.6, 0.045, 0, 0, 0}}.round(6)
	block := casting{
		{-0.22, 0, 0, 0, brass}, {-0.22, 0.1, 0, 0, 0}, {-0.17, 0.12, 0, 0, iron}, {-0.08, 0.085, 0, 0, bronze}, {0.08, 0.085, 0, 0, iron},
		{0.14, 0.075, 0, 0, 0}, {0.3, 0, 0, 0, 0},
	}.faceted()
	return shape.Join(haft.Turn(90, 0, 0), block.Move(0, 0, 0.66)).Move(0, -0.12, 0).In(shape.Armour)
}
