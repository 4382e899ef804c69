package figure

import (
	"slices"

	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

// crouchSink is how far crouching lowers the hips, in metres.
const crouchSink = 0.42

// motion is a clip before it is sampled. Its pose takes a phase from 0 to 1.
type motion struct {
	name    string
	seconds float64
	// spans is one less than the number of keys. Gaits need many, because a
	// planted foot drifts as rotations are interpolated between them.
	spans int
	pose  func(phase float64) pose
}

func motions() []motion {
	cycle := func(name string, g gait) motion { return motion{name, g.seconds, 80, g.pose} }
	return []motion{
		{"idle", 4, 32, idle},
		cycle("walk", walk()),
		cycle("run", run()),
		cycle("sprint", sprint()),
		{"jump", 0.4, 16, jump},
		{"fall", 1, 16, fall},
		{"land", 0.4, 20, land},
		{"crouch_idle", 4, 24, crouchIdle},
		cycle("crouch_walk", crouchWalk()),
		{"aim", 4, 16, aim},
		{"fire", 0.25, 16, fire},
		{"pain", 0.4, 16, pain},
		{"death", 1.3, 48, death},
	}
}

// clips returns the courier's, which other humanoids borrow.
func clips() []glb.Clip {
	joints := courier().skeleton()
	return slices.Concat(sampleAll(joints, motions()), sampleAll(joints, overarmBlow().motions(stand())), deaths(joints, body()))
}

func sampleAll(joints []glb.Joint, motions []motion) (clips []glb.Clip) {
	for _, m := range motions {
		clips = append(clips, sample(m.name, m.seconds, m.spans, func(phase float64) glb.Frame { return m.pose(phase).frame(joints) }))
	}
	return clips
}

func sample(name string, seconds float64, spans int, at func(phase float64) glb.Frame) glb.Clip {
	clip := glb.Clip{Name: name, Seconds: seconds}
	for i := range spans + 1 {
		clip.Frames = append(clip.Frames, at(float64(i)/float64(spans)))
	}
	return clip
}

// stand is the pose that the standing clips start from.
func stand() pose {
	relaxed := armPose{swing: -5, spread: 11, twist: 16, elbow: 22, shrug: -2}
	return pose{
		offset: vec{0, -0.0065, 0.012},
		pelvis: angles{2, 0, 0},
		chest:  angles{-1, 0, 0},
		legs:   [2]legPose{planted(0.125, 0.015, 10, 0), planted(0.125, -0.015, 12, 0)},
		arms:   [2]armPose{relaxed, relaxed},
	}
}

// breathe adds two breaths and one shift of weight to a loop.
func (p pose) breathe(phase float64) pose {
	breath, shift := wave(2*phase, 0.25), wave(phase, 0.25)
	p.offset = p.offset.Add(vec{0.012 * shift, 0.001 * breath, 0})
	p.pelvis = p.pelvis.Add(angles{0, 0, 1.1 * shift})
	p.chest = p.chest.Add(angles{-1.1 * breath, 1.2 * shift, -0.9 * shift})
	p.head = p.head.Add(angles{-0.8 * wave(2*phase, 0.4), 3 * shift, 0})
	for s := range p.arms {
		p.arms[s].shrug += 1.3 * breath
		p.arms[s].spread += 0.8 * wave(2*phase, 0.35)
		p.arms[s].elbow += 2 * wave(2*phase, 0.45)
	}
	return p
}

func idle(phase float64) pose { return stand().breathe(phase) }

func crouchIdle(phase float64) pose {
	ready := armPose{swing: 40, spread: 20, twist: 24, elbow: 66, reach: 5}
	p := pose{
		offset: vec{0, -crouchSink, -0.12},
		pelvis: angles{24, -6, 0},
		chest:  angles{40, 0, 0},
		head:   angles{5, 0, 0},
		legs:   [2]legPose{planted(0.15, 0.09, 12, 0), planted(0.14, -0.19, 14, 32)},
		arms:   [2]armPose{ready, ready},
	}
	return p.breathe(phase)
}

// jump pushes off and ends where fall starts. The game supplies the height.
func jump(phase float64) pose {
	p, air := stand(), fall(0)
	push, tuck := shape.Ease(0, 0.3, phase), shape.Ease(0.25, 1, phase)
	p.offset = vec{0, curve{{0, -0.12}, {0.3, 0.04}, {1, air.offset.Y()}}.at(phase), 0}
	p.pelvis = angles{curve{{0, 14}, {0.35, 0}, {1, air.pelvis[0]}}.at(phase), air.pelvis[1] * tuck, 0}
	p.chest = angles{curve{{0, 20}, {0.4, -2}, {1, air.chest[0]}}.at(phase), air.chest[1] * tuck, air.chest[2] * tuck}
	p.head = air.head.Mul(tuck)
	for s, l := range p.legs {
		p.legs[s] = planted(l.ankle.X(), l.ankle.Z(), l.yaw, 42*push).mix(air.legs[s], tuck)
		thrown := armPose{swing: -35, spread: 14, elbow: 35}.mix(armPose{swing: 45, spread: 22, elbow: 70, shrug: 6}, shape.Ease(0, 0.45, phase))
		p.arms[s] = thrown.mix(air.arms[s], shape.Ease(0.35, 1, phase))
	}
	return p
}

// fall treads the air with one knee up and the arms out for balance.
func fall(phase float64) pose {
	a, b := wave(phase, 0), wave(phase, 0.25)
	return pose{
		pelvis: angles{3, -5 + 2*a, 0},
		chest:  angles{8 + 1.5*b, 5 - 2*a, 1.5 * b},
		head:   angles{9, 0, 0},
		legs: [2]legPose{
			{ankle: vec{0.13, 0.33 + 0.025*a, 0.10 + 0.04*b}, pitch: 22 + 4*a, yaw: 8},
			{ankle: vec{0.13, 0.26 - 0.025*a, -0.19 - 0.04*b}, pitch: 52 - 4*a, yaw: 8},
		},
		arms: [2]armPose{
			{swing: -10 + 8*b, spread: 46 + 5*a, elbow: 48 + 6*b, shrug: 6},
			{swing: 22 - 8*b, spread: 44 - 5*a, elbow: 56 - 6*b, shrug: 6},
		},
	}
}

// land takes the weight in the knees and stands up again.
func land(phase float64) pose {
	p := stand()
	dip, late := curve{{0, 0.1}, {0.28, 1}, {1, 0}}.at(phase), curve{{0, 0}, {0.4, 1}, {1, 0}}.at(phase)
	p.offset = p.offset.Add(vec{0, -0.2, -0.07}.Mul(dip))
	p.pelvis[0] += 18 * dip
	p.chest[0] += 26 * late
	p.head[0] += 12 * late
	for s := range p.arms {
		p.arms[s] = p.arms[s].mix(armPose{swing: 32, spread: 26, twist: 16, elbow: 52}, late)
	}
	return p
}

// shouldered holds a weapon level, recoiling by kick from 0 to 1. The twist is
// all above the pelvis, so that it can be laid over any gait.
func shouldered(kick, breath float64) pose {
	p := stand()
	p.chest = angles{5 - 4*kick - 0.7*breath, -34 - 3*kick, 0}
	p.head = angles{4 - 2*kick, 0, 5}
	p.arms = [2]armPose{{reach: 16}, {reach: 4 - 8*kick, shrug: 5}}
	p.weapon = &weaponPose{grip: vec{-0.125, 1.275 + 0.003*breath + 0.01*kick, 0.275 - 0.045*kick}, pitch: -4 * kick}
	return p
}

func aim(phase float64) pose { return shouldered(0, wave(2*phase, 0.25)) }

func fire(phase float64) pose { return shouldered(curve{{0, 0}, {0.19, 1}, {1, 0}}.at(phase), 0) }

// pain flinches from a blow to the chest. The head whips after it.
func pain(phase float64) pose {
	p := stand()
	hit, whip := curve{{0, 0}, {0.2, 1}, {1, 0}}.at(phase), curve{{0, 0}, {0.12, -0.5}, {0.4, 1}, {1, 0}}.at(phase)
	p.offset = p.offset.Add(vec{0, -0.025, -0.035}.Mul(hit))
	p.chest = p.chest.Add(angles{-13, 12, 4}.Mul(hit))
	p.head = angles{-16, 8, 5}.Mul(whip)
	for s := range p.arms {
		p.arms[s] = p.arms[s].mix(armPose{swing: 12, spread: 22, twist: 30, elbow: 70, shrug: 9, reach: 8}, hit)
	}
	return p
}

// death reels, buckles at the knees, sits down hard and ends on its back.
func death(phase float64) pose {
	p := stand()
	key := func(keys ...[2]float64) float64 { return curve(keys).at(phase) }
	type k = [2]float64
	p.offset = p.offset.Add(vec{
		0,
		key(k{0, 0}, k{0.14, -0.02}, k{0.34, -0.25}, k{0.54, -0.815}, k{0.61, -0.78}, k{0.72, -0.825}),
		key(k{0, 0}, k{0.14, -0.06}, k{0.34, -0.14}, k{0.54, -0.30}, k{0.75, -0.36}),
	})
	p.pelvis = angles{key(k{0, 2}, k{0.14, -6}, k{0.34, 0}, k{0.54, -48}, k{0.7, -80}), 0, 0}
	p.chest = angles{
		key(k{0, -1}, k{0.11, -20}, k{0.34, 14}, k{0.54, -26}, k{0.7, -78}, k{0.78, -71}, k{0.88, -77}),
		key(k{0, 0}, k{0.12, 14}, k{0.4, -8}, k{0.7, 0}), 0,
	}
	p.head = angles{
		key(k{0, 0}, k{0.16, -28}, k{0.4, 28}, k{0.58, 0}, k{0.75, -108}, k{0.83, -96}, k{0.94, -108}),
		0, key(k{0.7, 0}, k{1, 20}),
	}
	limp := [2]armPose{{swing: -26, spread: 58, twist: -58, elbow: 38}, {swing: -11, spread: 30, twist: 40, elbow: 20}}
	sprawled := [2]legPose{
		{ankle: vec{0.20, 0.098, 0.47}, pitch: -58, yaw: 30},
		{ankle: vec{0.15, 0.114, 0.27}, pitch: -18, yaw: 24, splay: 14},
	}
	for s := range p.arms {
		p.arms[s] = p.arms[s].
			mix(armPose{swing: 18, spread: 30, twist: 20, elbow: 64, shrug: 8}, shape.Ease(0, 0.14, phase)).
			mix(armPose{swing: 48, spread: 38, elbow: 36}, shape.Ease(0.3, 0.6, phase)).
			mix(limp[s], shape.Ease(0.6, 0.82+0.06*float64(s), phase))
		slide := shape.Ease(0.42, 0.74+0.1*float64(s), phase)
		p.legs[s] = p.legs[s].mix(sprawled[s], slide)
		p.legs[s].ankle[1] += 0.25 * slide * (1 - slide)
	}
	return p
}

func mix(a, b, t float64) float64 { return a + (b-a)*t }

func (a armPose) mix(b armPose, t float64) armPose {
	return armPose{
		mix(a.swing, b.swing, t), mix(a.spread, b.spread, t), mix(a.twist, b.twist, t),
		mix(a.elbow, b.elbow, t), mix(a.shrug, b.shrug, t), mix(a.reach, b.reach, t),
		mix(a.wrist, b.wrist, t), between(a.fist, b.fist, t), mix(a.steady, b.steady, t),
	}
}

func between(a, b vec, t float64) vec { return a.Add(b.Sub(a).Mul(t)) }

// mix blends two poses that hold no weapon.
func (p pose) mix(b pose, t float64) pose {
	p.offset, p.pelvis = between(p.offset, b.offset, t), between(p.pelvis, b.pelvis, t)
	p.chest, p.head = between(p.chest, b.chest, t), between(p.head, b.head, t)
	for s := range p.arms {
		p.arms[s], p.legs[s] = p.arms[s].mix(b.arms[s], t), p.legs[s].mix(b.legs[s], t)
	}
	return p
}

func (l legPose) mix(b legPose, t float64) legPose {
	return legPose{
		between(l.ankle, b.ankle, t),
		mix(l.pitch, b.pitch, t), mix(l.yaw, b.yaw, t), mix(l.bend, b.bend, t), mix(l.splay, b.splay, t),
	}
}
