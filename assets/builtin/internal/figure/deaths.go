package figure

import (
	"math"

	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

// deaths returns the falls other than that on the back. Each is acted as if standing, tipped
// over, and then set down on whatever of the body is lowest.
func deaths(joints []glb.Joint, body shape.Part) (clips []glb.Clip) {
	points := corners(body, math.Inf(1))
	for _, m := range []motion{
		{"death_forward", 1.1, 24, deathForward},
		{"death_left", 1.1, 24, deathLeft},
		{"death_right", 1.1, 24, func(phase float64) pose { return deathLeft(phase).mirror() }},
		{"death_head", 1.5, 30, deathByHead},
	} {
		clips = append(clips, sample(m.name, m.seconds, m.spans, func(phase float64) glb.Frame {
			frame, floor := m.pose(phase).frame(joints), math.Inf(1)
			for _, at := range skin(joints, frame, points) {
				floor = min(floor, at.Y())
			}
			frame.Root[1] -= floor + 0.015*shape.Ease(0.6, 0.9, phase) // clothes give
			return frame
		}))
	}
	return clips
}

// corners returns the part's distinct points up to a height.
func corners(part shape.Part, top float64) (out []shape.Corner) {
	seen := map[vec]bool{}
	for _, face := range part {
		for _, c := range face.Corners {
			if c.At.Y() <= top && !seen[c.At] {
				seen[c.At], out = true, append(out, c)
			}
		}
	}
	return out
}

// toppled goes from 0 to 1 ever faster between two phases, and then bounces.
func toppled(from, to, phase float64) float64 {
	t := min(max((phase-from)/(to-from), 0), 1)
	return t*t - 0.05*math.Sin(math.Pi*min(max((phase-to)/0.16, 0), 1))
}

// deathForward arches from a blow in the back, stumbles and lands on its face.
func deathForward(phase float64) pose {
	arched, stumbling, prone := stand(), stand(), stand()
	arched.offset, arched.chest, arched.head = vec{0, -0.03, 0.09}, angles{-16, 0, 0}, angles{-30, 0, 0}
	arched.arms = [2]armPose{{swing: -35, spread: 35, elbow: 45, shrug: 8}, {swing: -28, spread: 42, elbow: 30, shrug: 8}}
	stumbling.offset, stumbling.pelvis, stumbling.chest = vec{0, -0.24, 0}, angles{2, 0, 0}, angles{-4, 8, 0}
	stumbling.head = angles{-25, 20, 0}
	stumbling.arms = [2]armPose{{swing: 45, spread: 60, twist: -30, elbow: 70}, {swing: 10, spread: 35, elbow: 30}}
	stumbling.legs = [2]legPose{planted(0.14, -0.1, 12, 40), planted(0.13, -0.2, 12, 55)}
	prone.offset, prone.pelvis, prone.chest, prone.head = vec{}, angles{0, 0, 3}, angles{0, 0, -4}, angles{2, 75, 0}
	prone.arms = [2]armPose{{swing: 8, spread: 105, twist: -82, elbow: 75, shrug: 8}, {swing: 8, spread: 24, twist: 75, elbow: 28}}
	prone.legs = [2]legPose{{ankle: vec{0.2, 0.21, 0.03}, pitch: 45, yaw: 72}, {ankle: vec{0.17, 0.1, 0}, pitch: 68, yaw: 30}}
	p := stand().mix(arched, shape.Ease(0, 0.14, phase)).mix(stumbling, shape.Ease(0.14, 0.45, phase)).mix(prone, shape.Ease(0.45, 0.76, phase))
	over := toppled(0.1, 0.72, phase)
	p.topple, p.drift = angles{90 * over, 0, 0}, vec{0, 0, -0.5 * over}
	return p
}

// curled is a body that lies on its left side with its knees drawn up.
func curled() pose {
	return pose{
		offset: vec{0.05, -0.2, -0.08}, pelvis: angles{12, 8, 0}, chest: angles{24, 28, -3}, head: angles{30, 25, -28},
		arms: [2]armPose{{swing: 85, spread: -22, twist: -5, elbow: 55, reach: 20}, {swing: 42, spread: -22, twist: 45, elbow: 45, reach: 14}},
		legs: [2]legPose{
			{ankle: vec{0.15, 0.03, -0.22}, pitch: 45, yaw: 4},
			{ankle: vec{-0.13, 0.17, 0.06}, pitch: 35, yaw: -14, splay: -10},
		},
	}
}

// deathLeft is thrown aside from the shoulders, and its legs fold under it.
func deathLeft(phase float64) pose {
	thrown := stand()
	thrown.offset, thrown.chest, thrown.head = vec{0.06, -0.06, 0}, angles{-4, -18, -18}, angles{-8, -10, 14}
	thrown.arms = [2]armPose{{swing: 25, spread: 50, elbow: 40}, {swing: 15, spread: 75, twist: -20, elbow: 55, shrug: 10}}
	p := stand().mix(thrown, shape.Ease(0, 0.18, phase)).mix(curled(), shape.Ease(0.22, 0.75, phase))
	over := toppled(0.08, 0.7, phase)
	p.topple, p.drift = angles{0, 0, -88 * over}, vec{-0.4 * over, 0, 0}
	return p
}

// deathByHead whips back, drops slack to its knees, sways there and keels over.
func deathByHead(phase float64) pose {
	whipped, kneeling := stand(), stand()
	whipped.chest, whipped.head = angles{-14, 0, 0}, angles{-62, 10, 0}
	whipped.arms = [2]armPose{{swing: 22, spread: 24, elbow: 50, shrug: 9}, {swing: 30, spread: 20, elbow: 40, shrug: 9}}
	kneeling.offset, kneeling.pelvis, kneeling.chest, kneeling.head = vec{0, -0.5, 0.08}, angles{-4, 0, 0}, angles{14, 0, 3}, angles{52, 0, 10}
	for s := range kneeling.arms {
		kneeling.arms[s] = armPose{swing: 12, spread: 9, twist: 25, elbow: 8, shrug: -6, reach: 10}
		kneeling.legs[s] = legPose{ankle: vec{0.12, 0.15, -0.14}, pitch: 112, yaw: 4}
	}
	slumped := curled()
	slumped.offset = kneeling.offset
	slumped.legs = [2]legPose{{ankle: vec{0.1, 0.1, -0.2}, pitch: 112}, {ankle: vec{-0.02, 0.08, -0.02}, pitch: 80, splay: -14}}
	p := stand().mix(whipped, shape.Ease(0, 0.09, phase)).mix(kneeling, toppled(0.08, 0.36, phase)).mix(slumped, shape.Ease(0.56, 0.84, phase))
	over := toppled(0.48, 0.82, phase)
	p.topple, p.drift = angles{0, 30 * over, -90 * over}, vec{-0.15 * over, 0, 0}
	return p.mirror()
}

// mirror swaps left and right.
func (p pose) mirror() pose {
	for _, a := range []*angles{&p.pelvis, &p.chest, &p.head, &p.topple} {
		a[1], a[2] = -a[1], -a[2]
	}
	p.offset, p.drift = right.mirror(p.offset), right.mirror(p.drift)
	p.arms, p.legs = [2]armPose{p.arms[right], p.arms[left]}, [2]legPose{p.legs[right], p.legs[left]}
	return p
}
