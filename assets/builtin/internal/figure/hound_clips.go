package figure

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

// houndPose is what an animator would set. Angles are relative to the world, and positive
// pitch puts the nose down.
type houndPose struct {
	offset                        vec
	hips, chest, neck, head, tail angles
	// gape opens the jaw, in degrees.
	gape float64
	// paws are how far each is from where it stands, and curls tip their toes down.
	paws  [4]vec
	curls [4]float64
}

func (p houndPose) mix(b houndPose, t float64) houndPose {
	p.offset, p.hips, p.chest = between(p.offset, b.offset, t), between(p.hips, b.hips, t), between(p.chest, b.chest, t)
	p.neck, p.head, p.tail, p.gape = between(p.neck, b.neck, t), between(p.head, b.head, t), between(p.tail, b.tail, t), mix(p.gape, b.gape, t)
	for i := range p.paws {
		p.paws[i], p.curls[i] = between(p.paws[i], b.paws[i], t), mix(p.curls[i], b.curls[i], t)
	}
	return p
}

func (p houndPose) frame(joints []glb.Joint) glb.Frame {
	v := solver{joints: joints}
	v.at[hips], v.turns[hips] = joints[hips].At.Add(p.offset), turn(p.hips)
	v.set(spine, turn(between(p.hips, p.chest, 0.5)))
	v.set(chest, turn(p.chest))
	v.set(neck, turn(p.neck))
	v.set(head, turn(p.head))
	v.set(jaw, turn(p.head.Add(angles{p.gape, 0, 0})))
	v.set(tailRoot, turn(p.tail))
	v.set(tailTip, turn(p.tail.Mul(1.8)))
	for i, l := range houndLegs() {
		v.houndLeg(l, joints[l.paw()].At.Add(p.paws[i]), p.curls[i])
	}
	return v.frame(len(joints))
}

// houndLeg takes a paw to a place. A hock swings with the whole leg.
func (v *solver) houndLeg(l houndLeg, paw vec, curl float64) {
	bone := func(n int) vec { return v.joints[l.first+n+1].At.Sub(v.joints[l.first+n].At) }
	pitchOf := func(way vec) float64 { return mgl64.RadToDeg(math.Atan2(-way.Z(), -way.Y())) }
	root := v.place(l.first)
	span, hinge, about := paw.Sub(root), vec{-1, 0, 0}, shape.Turn(0, 180, 0) // an elbow is a knee that bends the other way
	swing := shape.Turn(pitchOf(span)-pitchOf(v.joints[l.paw()].At.Sub(v.joints[l.first].At)), 0, 0)
	if l.count == 4 {
		span, hinge, about = span.Sub(swing.Rotate(bone(2))), vec{1, 0, 0}, mgl64.QuatIdent()
	}
	upper, lower := bendLimb(span, hinge, bone(0).Len(), bone(1).Len())
	v.set(l.first, upper.Mul(about).Mul(shape.Turn(-pitchOf(bone(0)), 0, 0)))
	v.set(l.first+1, lower.Mul(about).Mul(shape.Turn(-pitchOf(bone(1)), 0, 0)))
	v.set(l.first+2, swing)
	v.set(l.paw(), shape.Turn(curl, 0, 0))
}

// houndGait is a cycle on the spot. Lengths are in metres, angles in degrees and times in phase.
type houndGait struct {
	speed, seconds, duty, lift float64
	// middles has the phase at which each paw is in mid-stance.
	middles [4]float64
	// The trunk rides sink low, and bobs so many times a cycle. It rocks from nose to
	// tail, flexes its back, and weaves. The head is carried stoop lower.
	sink, bob, bobs, rock, flex, weave, stoop float64
}

func (g houndGait) pose(phase float64) houndPose {
	bob, rock, flex := wave(g.bobs*phase, 0.05), g.rock*wave(phase, 0.8), g.flex*wave(phase, 0.05)
	weave := g.weave * wave(phase, 0)
	p := houndPose{
		offset: vec{0, g.bob*bob - g.sink + 0.005*rock - 0.004*flex, 0.003 * flex},
		hips:   angles{rock - flex, -weave, weave / 2}, chest: angles{rock + flex/2, weave / 2, -weave / 2},
		neck: angles{g.stoop - rock + 60*g.bob*bob, -weave / 2, 0}, head: angles{g.stoop/4 - rock/3, 0, 0},
		tail: angles{-g.stoop/3 + 1.2*g.rock*wave(phase, 0.1), 2.5 * g.weave * wave(phase, 0.15), 0}, gape: g.stoop / 2,
	}
	stride := g.speed * g.seconds
	for i, middle := range g.middles {
		since := math.Remainder(phase-middle, 1)
		p.paws[i] = vec{0, 0, -stride * since}
		if math.Abs(since) > g.duty/2 {
			f := math.Mod(since-g.duty/2+1, 1) / (1 - g.duty)
			p.paws[i] = vec{0, g.lift * math.Sqrt(math.Sin(math.Pi*f)), stride * g.duty * (shape.Ease(0, 1, f) - 0.5)}
			p.curls[i] = 25 * math.Sin(math.Pi*f)
		}
	}
	return p
}

func houndIdle(phase float64) houndPose {
	breath, look := wave(3*phase, 0.25), wave(phase, 0.25)
	return houndPose{
		offset: vec{0, 0.004 * breath, 0}, neck: angles{2 * breath, 9 * look, 0}, head: angles{0, 18 * look, 5 * look},
		tail: angles{0, 16 * wave(2*phase, 0.25), 0}, gape: 5 + 4*breath,
	}
}

func houndClips(joints []glb.Joint) (clips []glb.Clip) {
	add := func(name string, seconds float64, spans int, pose func(float64) houndPose) {
		clips = append(clips, sample(name, seconds, spans, func(phase float64) glb.Frame { return pose(phase).frame(joints) }))
	}
	add("idle", 4, 24, houndIdle)
	for i, g := range []houndGait{
		{speed: 1.2, seconds: 0.72, duty: 0.62, lift: 0.08, middles: [4]float64{0.25, 0.75, 0.5, 0}, sink: 0.04, bob: 0.005, bobs: 2, weave: 4, stoop: 14},
		{speed: 3, seconds: 0.46, duty: 0.4, lift: 0.13, middles: [4]float64{0.25, 0.75, 0.75, 0.25}, sink: 0.05, bob: 0.016, bobs: 2, weave: 2, stoop: 20},
		{speed: 7, seconds: 0.36, duty: 0.22, lift: 0.2, middles: [4]float64{0.25, 0.37, 0.73, 0.85}, sink: 0.07, bob: 0.02, bobs: 1, rock: 6, flex: 13, stoop: 28},
	} {
		add([...]string{"walk", "trot", "gallop"}[i], g.seconds, 32, g.pose)
	}

	rest := houndIdle(0)
	snarling := houndPose{offset: vec{0, -0.07, -0.14}, hips: angles{-7, 0, 0}, chest: angles{-6, 0, 0}, neck: angles{-28, 0, 0}, head: angles{-20, 0, 0}, tail: angles{30, 0, 0}, gape: 48}
	biting := houndPose{offset: vec{0, -0.06, 0.2}, hips: angles{3, 0, 0}, chest: angles{5, 0, 0}, neck: angles{22, 0, 0}, head: angles{10, 0, 24}, tail: angles{10, 0, 0}}
	add("wind_up_blow", 0.5, 10, func(phase float64) houndPose { return rest.mix(snarling, drawing(phase)) })
	add("blow", 0.5, 16, func(phase float64) houndPose {
		strike, back := striking(phase)
		return snarling.mix(biting, strike).mix(rest, back)
	})

	coiled := houndPose{offset: vec{0, -0.15, -0.14}, hips: angles{10, 0, 0}, chest: angles{14, 0, 0}, neck: angles{16, 0, 0}, head: angles{-8, 0, 0}, tail: angles{48, 0, 0}, gape: 26}
	rising := houndPose{
		hips: angles{-20, 0, 0}, chest: angles{-24, 0, 0}, neck: angles{5, 0, 0}, head: angles{-14, 0, 0}, tail: angles{-18, 0, 0}, gape: 40,
		paws: [4]vec{{0, 0.16, -0.42}, {0, 0.12, -0.38}, {0, 0.62, 0.3}, {0, 0.56, 0.26}}, curls: [4]float64{100, 90, 30, 45},
	}
	diving := houndPose{
		offset: vec{0, 0.08, 0}, hips: angles{4, 0, 0}, chest: angles{9, 0, 0}, neck: angles{14, 0, 0}, head: angles{-8, 0, 0}, tail: angles{16, 0, 0}, gape: 52,
		paws: [4]vec{{0, 0.46, -0.5}, {0, 0.4, -0.46}, {0, 0.24, 0.46}, {0, 0.18, 0.42}}, curls: [4]float64{130, 120, -25, -15},
	}
	add("wind_up_leap", 0.6, 10, func(phase float64) houndPose { return rest.mix(coiled, drawing(phase)) })
	add("leap", 0.5, 16, func(phase float64) houndPose {
		return coiled.mix(rising, shape.Ease(0, 0.3, phase)).mix(diving, shape.Ease(0.35, 1, phase))
	})
	return clips
}
