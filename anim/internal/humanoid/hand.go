package humanoid

import (
	"slices"

	"footfall/anim/internal/geom"
)

const (
	fingerWords = "thumb index middle mid ring pinky little finger fingers"
	// palmWords mark what hangs from a wrist but must not curl.
	palmWords = "hand handslot palm slot weapon gun prop item socket attach hold holder metacarpal"
	// fistBend is the degrees by which a fingertip has turned when the hand grips.
	fistBend = 200
)

// finger is the joints of one, from its knuckle.
type finger struct {
	joints []int
	// ways has the direction of each of its bones in the neutral pose.
	ways  []geom.Vec
	thumb bool
}

// findHand finds one side's fingers, and from them which way the palm faces.
func (s *Skeleton) findHand(side int) {
	t, arm := s.tree, &s.Arms[side]
	if arm.Tip == 0 {
		return
	}
	// Some rigs have no wrist, but hang several palm bones from the forearm.
	for _, sibling := range t.branches()[t[arm.Tip].parent] {
		if share(t[sibling].at, t.middle(arm), arm.end) > 0.8 && !t.is(sibling, "twist roll") {
			t.hang(sibling, arm.Tip)
		}
	}
	fingers := s.findFingers(arm)
	var knuckles []geom.Vec
	thumbSide := arm.rest[1].Rotate(geom.Forward())
	for _, f := range fingers {
		if !f.thumb {
			knuckles = append(knuckles, t[f.joints[0]].at)
		}
	}
	if len(knuckles) == 0 {
		return
	}
	s.fingers[side] = fingers
	forearm, along := arm.rest[1].Rotate(geom.Down()), geom.Centroid(knuckles).Sub(arm.end).Unit()
	if geom.Angle(along, forearm) > 45 {
		along = forearm
	}
	if i := slices.IndexFunc(fingers, func(f finger) bool { return f.thumb }); i >= 0 {
		// A thumb leans towards the palm, so alone it only corrects a gross error.
		thumb := t[fingers[i].joints[len(fingers[i].joints)-1]].at.Sub(geom.Centroid(knuckles)).Across(along)
		if len(knuckles) > 1 || geom.Angle(thumb, thumbSide) > 70 {
			thumbSide = thumb
		}
	}
	if row := widest(knuckles, along); row.Len() > 0.015 {
		if row.Dot(thumbSide) < 0 {
			row = row.Mul(-1)
		}
		thumbSide = row
	}
	arm.rest[2] = hanging(along, thumbSide)
}

// widest returns the longest line between two points, seen along an axis.
func widest(points []geom.Vec, axis geom.Vec) (line geom.Vec) {
	for _, a := range points {
		for _, b := range points {
			if d := a.Sub(b).Across(axis); d.Len() > line.Len() {
				line = d
			}
		}
	}
	return line
}

func (s *Skeleton) findFingers(arm *Limb) (fingers []finger) {
	const mostFingers = 8
	t, branches := s.tree, s.branches()
	for tip := range t {
		if len(t[tip].points) == 0 || len(branches[tip]) > 0 || tip == arm.Tip || !t.under(tip, arm.Tip) || len(fingers) == mostFingers {
			continue
		}
		joints := slices.DeleteFunc(t.path(arm.Tip, tip), func(i int) bool {
			return len(branches[i]) > 1 || t.is(i, palmWords) && (!t.is(i, fingerWords) || t.is(i, "metacarpal") && !t.is(i, "thumb"))
		})
		// Of four joints, one is inside the palm, or else marks the fingertip.
		if len(joints) > 3 && t[joints[0]].at.Sub(arm.end).Len() < t[joints[1]].at.Sub(t[joints[0]].at).Len() && !t.is(tip, "thumb") {
			joints = joints[1:]
		}
		joints = joints[:min(len(joints), 3)]
		if len(joints) > 1 || len(joints) == 1 && t.is(tip, fingerWords) {
			fingers = append(fingers, finger{joints: joints, ways: t.ways(joints, arm.end), thumb: t.is(tip, "thumb")})
		}
	}
	if len(fingers) > 1 && !slices.ContainsFunc(fingers, func(f finger) bool { return f.thumb }) {
		reach := func(f finger) float32 { return t[f.joints[0]].at.Sub(arm.end).Dot(arm.rest[1].Rotate(geom.Down())) }
		slices.SortStableFunc(fingers, func(a, b finger) int { return int(1e4 * (reach(a) - reach(b))) })
		fingers[0].thumb = reach(fingers[0]) < 0.75*reach(fingers[1])
	}
	return fingers
}

// ways returns the directions of a finger's bones. The last carries on from the one before.
func (t tree) ways(joints []int, wrist geom.Vec) (ways []geom.Vec) {
	way := t[joints[0]].at.Sub(wrist)
	for i, joint := range joints {
		if i+1 < len(joints) {
			way = t[joints[i+1]].at.Sub(t[joint].at)
		}
		ways = append(ways, way.Unit())
	}
	return ways
}

// bend returns the degrees by which a direction, in the standard hand's frame,
// has curled towards the palm.
func bend(way geom.Vec, side int) float32 {
	degrees := geom.Heading(-way.Z, -way.Y*outwards(side))
	if degrees < -70 {
		return degrees + 360
	}
	return degrees
}

// curled returns the degrees by which a finger's nth bone lies from the palm's plane in a fist.
func (f *finger) curled(n int) float32 {
	return [][]float32{{90}, {65, 155}, {60, 145, fistBend}}[len(f.joints)-1][n]
}

// close sets the turns of one hand's fingers, from 0 for flat to 1 for a fist.
func (p *posing) close(side int, grip float32) {
	rest := p.Arms[side].rest[2]
	hand, hinge := p.turns[p.Arms[side].Tip], rest.Rotate(geom.Forward()).Mul(-outwards(side))
	for _, f := range p.fingers[side] {
		for n, joint := range f.joints {
			turn := geom.About(hinge, grip*f.curled(n)-bend(rest.Inverse().Rotate(f.ways[n]), side))
			if f.thumb {
				// It comes round in front of the fingers, to meet them.
				goal := rest.Rotate(geom.V(0.55-0.45*float32(n), -0.6*outwards(side), -0.75))
				turn = geom.Still().Mix(geom.Between(f.ways[n], goal), min(grip, 0.9))
			}
			p.turn(joint, hand.Mul(turn))
		}
	}
}
