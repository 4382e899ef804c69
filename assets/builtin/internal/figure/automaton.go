package figure

import (
	"slices"

	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

// automaton is a casting on two legs. It borrows the courier's deaths, jump and crouch.
type automaton struct {
	build
	// girth thickens its limbs.
	girth float64
	// carriage turns the courier's way of standing and walking into its own.
	carriage func(pose) pose
	attacks  []attack
	// heavy has it stride out where another would run.
	heavy bool
}

// The joints, after the courier's, that carry what an automaton sheds.
const shed1, shed2 = jointCount, jointCount + 1

// character finishes the automaton, which has so many covers to shed.
func (a automaton) character(name string, height float64, covers int, meshes []shape.Mesh) character {
	joints := a.skeleton()
	for _, cover := range []string{"shed1", "shed2"}[:covers] {
		joints = append(joints, glb.Joint{Name: cover, Parent: chest, At: vec{0, a.shoulder.Y() - 0.15, 0}})
	}
	carried := func(of func(float64) pose) func(float64) pose {
		return func(phase float64) pose {
			p := of(phase)
			for s := range p.legs {
				p.legs[s].ankle[0] += a.legX - legX
			}
			return a.carriage(p)
		}
	}
	fast, fastest := run(), sprint()
	if a.heavy {
		fast, fastest = walk(), run()
		fast.speed, fast.seconds, fast.chestLean = 1.4*fast.speed, fast.seconds/1.4, 14
	}
	motions := []motion{
		{"idle", 4, 16, carried(idle)}, {"aim", 1, 1, carried(func(float64) pose { return stand() })},
		{"walk", walk().seconds, 32, carried(walk().pose)}, {"run", fast.seconds, 32, carried(fast.pose)},
		{"sprint", fastest.seconds, 24, carried(fastest.pose)},
	}
	for _, attack := range a.attacks {
		motions = slices.Concat(motions, attack.motions(motions[1].pose(0)))
	}
	c := character{glb.Model{Name: name, Meshes: meshes, Joints: joints, Clips: sampleAll(joints, motions)}, settings{Height: height, Armed: true}}
	if a.heavy {
		c.settings.Roles.Run = "run" // though it does not look like one
	}
	return c
}

// onArm binds to a joint something that is modelled on a left arm hanging straight down,
// with that joint at the origin.
func (b build) onArm(s side, joint int, part shape.Part) shape.Part {
	return put(part.Turn(0, 0, armSpread), b.skeleton()[left.joint(joint)].At).Fix(s.joint(joint))
}

// leg returns a left leg with a greave of some paint, on a foot so many times the courier's length.
func (a automaton) leg(s side, greave shape.Paint, footLength float64) shape.Part {
	upper := casting{
		{0.53, 0.04, 0, 0, iron}, {0.59, 0.045, 0, 0, bronzeDark}, {0.595, 0.062, 0.066, 0, bronze},
		{0.76, 0.088, 0.1, 0.008, 0}, {0.89, 0.086, 0.096, 0, iron}, {0.98, 0.045, 0, 0, 0},
	}.thicker(a.girth).round(8)
	lower := casting{
		{0.07, 0.036, 0, 0, iron}, {0.14, 0.038, 0, 0, brass}, {0.14, 0.06, 0.066, 0, 0}, {0.18, 0.05, 0.056, 0, greave},
		{0.35, 0.072, 0.086, -0.008, 0}, {0.46, 0.062, 0.07, 0, iron}, {0.47, 0.035, 0, 0, 0},
	}.thicker(a.girth).round(8)
	heel, tip, width := heelZ*footLength, toeTip*footLength, 0.12*a.girth
	instep := shape.Outline{{heel, 0}, {ballZ, 0}, {ballZ + 0.01, 0.075 * footLength}, {0.04, 0.115 * footLength}, {heel + 0.02, 0.1 * footLength}}
	toes := shape.Outline{{ballZ, 0}, {tip, 0}, {tip - 0.02, 0.04 * footLength}, {ballZ - 0.01, 0.07 * footLength}}
	return shape.Join(
		upper.Fix(s.joint(thigh)),
		shape.Join(lower, hinge(0.056*a.girth, 0.11*a.girth).Move(0, kneeY, 0)).Fix(s.joint(shin)),
		instep.Slab(width, 0.012, bronzeDark).Fix(s.joint(foot)),
		toes.Slab(width*1.06, 0.01, brass).Fix(s.joint(toe)),
	).Move(a.legX, 0, 0)
}

// sleeve returns a left arm as far as the elbow.
func (a automaton) sleeve(s side) shape.Part {
	l := a.upperArm
	sleeve := casting{
		{-l, 0.034, 0, 0, iron}, {-0.8 * l, 0.036, 0, 0, brass}, {-0.79 * l, 0.05, 0, 0, bronze},
		{-0.45 * l, 0.064, 0.07, 0, 0}, {-0.15 * l, 0.056, 0, 0, iron}, {0.1 * l, 0.04, 0, 0, 0},
	}.thicker(a.girth).round(8)
	return a.onArm(s, upperArm, shape.Join(sleeve, hinge(0.046*a.girth, 0.085*a.girth).Move(0, -l, 0)))
}

// bracer returns a forearm that widens to the wrist, with the elbow at the origin.
func (a automaton) bracer(paint shape.Paint) shape.Part {
	l := a.forearm
	return casting{
		{-1.05 * l, 0.03, 0, 0, iron}, {-0.95 * l, 0.034, 0, 0, brass}, {-0.95 * l, 0.064, 0, 0, 0}, {-0.82 * l, 0.064, 0, 0, paint},
		{-0.4 * l, 0.064, 0.068, 0, 0}, {-0.16 * l, 0.048, 0, 0, iron}, {0, 0.03, 0, 0, 0},
	}.thicker(a.girth).round(8)
}

// fist returns the courier's glove in metal, with the wrist at the origin.
func fist(size float64) shape.Part {
	return recolour(glove(), map[shape.Paint]shape.Paint{leather: bronze, leatherDark: bronzeDark, ivory: brass}).Scale(size)
}

// kilt hangs straps round the hips. Those on each side swing with that thigh.
func kilt(waist shape.Ring, length float64, paint shape.Paint) shape.Part {
	const straps = 5
	hem := shape.Ring{Y: waist.Y - length, Side: waist.Side + length*0.3, Front: waist.Front + length*0.36}
	var half shape.Part
	for i := range straps {
		from, to := 180*float64(i)/straps+2, 180*float64(i+1)/straps-2
		row := func(share float64) []vec {
			return []vec{between(hem.At(from), waist.At(from), share), between(hem.At(to), waist.At(to), share)}
		}
		half = append(half, shape.Grid{row(0), row(0.18), row(1)}.Sheet(brass, paint)...)
	}
	half = lined(half, iron)
	return both(func(s side) shape.Part {
		return half.Bind(func(at vec) shape.Skin {
			return shape.On(hips).Mix(shape.On(s.joint(thigh)), 0.75*shape.Ease(waist.Y, hem.Y, at.Y()))
		})
	})
}

// lined gives a sheet a back.
func lined(sheet shape.Part, paint shape.Paint) shape.Part {
	back := slices.Clone(sheet)
	for i := range back {
		face := &back[i]
		face.Paint = paint
		slices.Reverse(face.Corners[:])
		for j := range face.Corners {
			face.Corners[j].Normal = face.Corners[j].Normal.Mul(-1)
		}
	}
	return shape.Join(sheet, back)
}
