package figure

import (
	"slices"

	"footfall/assets/builtin/internal/shape"
)

// warden is a hoplite with a crest across its helmet. Its shield covers it from the knees to
// the eyes, and swings aside when it uses its mace.
func warden() character {
	a := automaton{build: courier(), girth: 1, carriage: behindShield, attacks: []attack{maceBlow(), maceBolt()}}
	a.legX, a.shoulder[0] = 0.11, 0.225
	limbs := both(func(s side) shape.Part {
		guard := dome(0.115, 0.105, 0.11, brass, patina).Turn(0, 0, -55).Move(0.01, -0.01, 0).In(shape.Armour)
		return shape.Join(a.leg(s, bronze, 1.1), a.sleeve(s), a.onArm(s, upperArm, guard), a.onArm(s, forearm, a.bracer(bronze)), a.onArm(s, hand, fist(1.15)))
	})
	whole := shape.Join(
		limbs, cuirass(1), kilt(shape.Ring{Y: 1.02, Side: 0.16, Front: 0.11}, 0.27, crimson),
		shape.Join(furnace(0.125), grate(0.125)).In(shape.Weak).Turn(0, 180, 0).Move(0, 1.29, -0.135).Fix(chest),
		wardensHelmet(), a.onArm(right, hand, mace()).Mirror(),
	)
	// The shield is shaded apart, since it is not carried where it is bound.
	shield := a.onArm(left, hand, towerShield().Move(-0.04, -0.09, 0.15).Turn(0, 90, 0))
	return a.character("warden", 2.1, 0, slices.Concat(whole.Bake(occlusionReach), shield.Bake(0.08)))
}

func shieldArm() armPose {
	return armPose{swing: 24, spread: 8, twist: 55, elbow: 84, reach: 10, fist: angles{0, -90, 0}, steady: 1}
}

// behindShield holds the shield upright and square to the front, and the mace ready beside it.
func behindShield(p pose) pose {
	p.offset[1] -= 0.025
	p.chest = angles{0.4*p.chest[0] + 3, 0.25 * p.chest[1], 0.5 * p.chest[2]}
	p.arms[left] = shieldArm()
	// The faster it goes, the more it leans, and the further its knees reach.
	p.arms[left].swing += 2.2 * p.chest[0]
	p.arms[left].elbow -= 1.8 * p.chest[0]
	p.arms[left].fist[2] = 1.5 * p.chest[0]
	p.arms[right] = armPose{swing: 0.3*p.arms[right].swing - 4, spread: 14, twist: -48, elbow: 78, wrist: -4}
	return p
}

func maceBlow() attack {
	blow := overarmBlow()
	blow.seconds = 0.8
	blow.drawn.chest[1], blow.drawn.arms[right] = -10, brandishing()
	blow.drawn.arms[left] = armPose{swing: -5, spread: 40, twist: -35, elbow: 55, fist: angles{0, 5, 0}, steady: 1}
	blow.struck.arms[left] = armPose{swing: -5, spread: 42, twist: -5, elbow: 55, fist: angles{-20, -15, 0}, steady: 1}
	return blow
}

// maceBolt points the mace past the shield, which opens.
func maceBolt() attack {
	levelled := pose{
		offset: vec{0, -0.06, 0}, chest: angles{4, 22, 0},
		arms: [2]armPose{{swing: -5, spread: 30, twist: -15, elbow: 55, fist: angles{0, -25, 0}, steady: 1}, {swing: 80, spread: 24, elbow: 14, reach: 12, wrist: 84}},
	}
	thrown := levelled
	thrown.chest, thrown.arms[right].elbow = angles{-6, 12, 0}, 50
	return attack{"fire", 0.6, levelled, thrown}
}

// cuirass is a muscled trunk on a narrow waist, whose chest is so many times as broad as the warden's.
func cuirass(breadth float64) shape.Part {
	pelvis := casting{{0.86, 0.05, 0, 0, iron}, {0.94, 0.15, 0.1, 0, 0}, {1, 0.168, 0.118, 0, brass}, {1.055, 0.158, 0.112, 0, iron}, {1.06, 0.08, 0, 0, 0}}.round(10)
	waist := casting{
		{1.02, 0.11, 0.085, 0, iron}, {1.09, 0.11, 0.085, 0, bronzeDark}, {1.095, 0.135, 0.1, 0, bronze}, {1.15, 0.13, 0.098, 0, bronzeDark},
		{1.155, 0.155, 0.112, 0, bronze}, {1.24, 0.14, 0.1, 0, 0},
	}.round(10)
	trunk := casting{
		{1.2, 0.1, 0.08, 0, iron}, {1.195, 0.17, 0.122, 0, brass}, {1.22, 0.178, 0.128, 0, bronze}, {1.33, 0.215, 0.155, 0.005, 0},
		{1.42, 0.215, 0.125, 0, 0}, {1.47, 0.1, 0.085, 0, brass}, {1.49, 0.085, 0.08, 0, iron}, {1.48, 0.045, 0, 0, 0}, {1.58, 0.045, 0, 0, 0},
	}.profile(0.15).Tube(12).Warp(func(at vec) vec {
		wider := mix(1, breadth, shape.Ease(1.1, 1.36, at.Y())*shape.Ease(1.52, 1.43, at.Y()))
		return vec{at[0] * wider, at[1], at[2] * (1 + wider) / 2}
	}).Smooth(45)
	return shape.Join(pelvis.Fix(hips), waist.Fix(spine), trunk.Fix(chest))
}

// helm is a closed helmet with cheek pieces, between which the eyes show.
func helm(paint shape.Paint) shape.Part {
	shell := casting{{1.5, 0.1, 0.12, 0, brass}, {1.52, 0.096, 0.116, 0, paint}, {1.62, 0.106, 0.122, 0, 0}, {1.7, 0.1, 0.116, 0, 0}, {1.75, 0.06, 0.07, 0, 0}, {1.765, 0, 0, 0, 0}}
	surface := shell.profile(0)
	slit := surface.Patch(4, shape.Row{From: -52, To: 52, Y: 1.615, Rise: 0.016, Lift: 0.004}, shape.Row{From: -56, To: 56, Y: 1.655, Rise: 0.014, Lift: 0.004}).Sheet(iron)
	mouth := surface.Patch(2, shape.Row{From: -13, To: 13, Y: 1.505, Lift: 0.005}, shape.Row{From: -7, To: 7, Y: 1.62, Lift: 0.005}).Sheet(iron)
	eye := surface.Patch(1, shape.Row{From: 12, To: 42, Y: 1.625, Lift: 0.01}, shape.Row{From: 16, To: 46, Y: 1.65, Lift: 0.01}).Sheet(eyeLight)
	return shape.Join(shell.round(12), slit, mouth, eye.Pair())
}

func wardensHelmet() shape.Part {
	// fan is an arch over the head, between two radii.
	fan := func(inner, outer, thickness float64, paint shape.Paint) shape.Part {
		const steps, spread = 8, 82
		var o shape.Outline
		for i := range 2 * (steps + 1) {
			radius, step := outer, i
			if i > steps {
				radius, step = inner, 2*steps+1-i
			}
			at := shape.Turn(spread*(1-2*float64(step)/steps), 0, 0).Rotate(vec{0, radius, 0})
			o = append(o, [2]float64{at.Z(), at.Y()})
		}
		return o.Slab(thickness, 0, paint).Turn(0, 90, 0).Move(0, 1.69, -0.01)
	}
	return shape.Join(helm(patina), fan(0.07, 0.15, 0.06, brass), fan(0.14, 0.35, 0.04, crimson)).In(shape.Armour).Fix(head)
}

// mace lies along +Z through a fist whose wrist is at the origin.
func mace() shape.Part {
	flange := shape.Outline{{0.02, 0.46}, {0.115, 0.56}, {0.1, 0.65}, {0.02, 0.7}}.Slab(0.018, 0, brass)
	haft := casting{{-0.16, 0, 0, 0, brass}, {-0.13, 0.035, 0, 0, 0}, {-0.1, 0.02, 0, 0, iron}, {0.48, 0.02, 0, 0, bronze}, {0.58, 0.06, 0, 0, 0}, {0.8, 0, 0, 0, 0}}.round(6)
	return shape.Join(haft, flange.Around(6)).Turn(90, 0, 0).Move(0, -0.08, 0)
}

// towerShield faces +Z, and curves back at its sides.
func towerShield() shape.Part {
	const columns = 8
	// sheet is the face, less a margin and lifted forwards.
	sheet := func(margin, lift float64) (g shape.Grid) {
		for _, row := range [][2]float64{{-0.56, 0.3}, {-0.42, 0.43}, {0, 0.47}, {0.42, 0.45}, {0.53, 0.36}} {
			var points []vec
			for i := range columns + 1 {
				x := (row[1] - margin) * (2*float64(i)/columns - 1)
				points = append(points, vec{x, row[0] * (1 - margin/0.55), lift - 0.75*x*x})
			}
			g = append(g, points)
		}
		return g
	}
	ray := shape.Outline{{0.13, -0.035}, {0.34, 0}, {0.13, 0.035}}.Slab(0.012, 0, crimson).Turn(0, 90, 0)
	var sun shape.Part
	for i := range 12 {
		sun = append(sun, ray.Scale(1-0.22*float64(i%2)).Turn(0, 0, 30*float64(i))...)
	}
	sun = sun.Warp(func(at vec) vec { return vec{at[0], 1.15 * at[1], at[2] + 0.02 - 0.75*at[0]*at[0]} })
	boss := dome(0.125, 0.125, 0.1, bronzeDark, brass).Turn(90, 0, 0)
	back := lined(sheet(0, -0.03).Sheet(iron).Smooth(70), bronzeDark)
	return shape.Join(sheet(0, 0).Plate(0.03, bronze, brass), sheet(0.05, 0.014).Plate(0.014, patinaDark, patina), back, sun, boss).In(shape.Shield)
}
