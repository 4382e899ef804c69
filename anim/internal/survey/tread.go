package survey

import (
	"cmp"
	"slices"

	"footfall/anim/internal/geom"
	"footfall/anim/internal/humanoid"
)

// Tread is how a clip's feet carry the body.
type Tread struct {
	// Swings is set where both feet pass to and fro. Treads is set where they do
	// so alike and in turn, one way on the floor and back through the air.
	Swings, Treads bool
	// Heading is the way that it travels, in degrees to the left of forward, and
	// Speed how fast, in metres a second.
	Heading, Speed float32
	// Flight is the share of the time for which neither foot is down.
	Flight float32
	// ArmSwing is how far the hands pass each other, in arm lengths.
	ArmSwing float32
}

// Runs tells a run from a walk. People break into one at about 2.5 m/s, and short
// legs sooner. Stiff ones leave the floor in either.
func (t *Traits) Runs() bool {
	if !t.knees {
		return t.Speed > 3.5
	}
	return t.Speed > 2.5 || t.Speed > 1.5 && t.Flight > 0.3
}

// foot is where a heel and a ball go, in leg lengths across the floor from under
// the hips, and above it.
type foot struct{ heel, ball, ankle []geom.Vec }

func (f *foot) lowest(i int) float32 { return min(f.heel[i].Z, f.ball[i].Z) }

func traceFeet(poses []humanoid.Pose, ankles bool) (feet [2]foot) {
	var heel, ball geom.Vec
	if ankles {
		heel, ball = geom.V(-0.06, 0, -0.1), geom.V(0.15, 0, -0.1) // as people's are
	}
	for _, p := range poses {
		for side, leg := range p.Legs {
			f, at := &feet[side], leg.Ankle.Sub(p.Hips.Across(geom.Up()))
			f.ankle = append(f.ankle, at)
			f.heel = append(f.heel, at.Add(leg.End.Rotate(heel)).Sub(geom.Up().Mul(heel.Z)))
			f.ball = append(f.ball, at.Add(leg.End.Rotate(ball)).Sub(geom.Up().Mul(ball.Z)))
		}
	}
	return feet
}

// measureTread takes a leg's length in metres. Legs without ankles may swing like
// pendulums, as low one way as the other, and are then taken to go forwards.
func measureTread(poses []humanoid.Pose, seconds, leg float32, ankles bool) (t Tread) {
	feet, frames := traceFeet(poses, ankles), len(poses)
	// A foot that returns through the air goes round a loop, whose area points the way.
	way := area(feet[0].ankle).Add(area(feet[1].ankle))
	lifts := way.Len() > 0.015
	if drift := poses[frames-1].Hips.Sub(poses[0].Hips).Across(geom.Up()); drift.Len() > 0.5 {
		way = drift
	} else if !ankles && way.Len() < 0.1 {
		way = geom.Forward()
	}
	way = way.Unit()
	t.Heading = geom.Heading(way.X, way.Y)

	var along [2][]float32
	for side := range along {
		for _, at := range feet[side].ankle {
			along[side] = append(along[side], at.Dot(way))
		}
	}
	apart := span(frames, func(i int) float32 { return along[0][i] - along[1][i] })
	shorter := min(slices.Max(along[0])-slices.Min(along[0]), slices.Max(along[1])-slices.Min(along[1]))
	t.Swings = shorter > 0.2 && apart > 0.9*shorter
	if !t.Swings {
		return Tread{}
	}
	t.ArmSwing = span(frames, func(i int) float32 { return poses[i].Arms[0].Reach().X - poses[i].Arms[1].Reach().X })
	step, floor := t.plant(&feet, way)
	t.Speed = step * leg * float32(frames-1) / seconds
	// Going sideways, one foot leads and the other closes up.
	alike := mismatch(along, true) < 0.3 || geom.Abs(way.Y) > 0.5 && mismatch(along, false) < 0.6
	t.Treads = alike && t.Speed > 0.25 && floor < 0.15 && (lifts || !ankles)
	return t
}

// plant finds the Flight, and returns how far a planted foot goes back in a frame,
// and the height of the floor. The plain median would be dragged down by the
// frames in which a foot comes and goes.
func (t *Tread) plant(feet *[2]foot, way geom.Vec) (step, floor float32) {
	const touching = 0.05
	type move struct{ back, height float32 }
	var moves []move
	frames := len(feet[0].ball) - 1
	floor = 1e9
	for i := range frames {
		for side := range feet {
			f, track := &feet[side], feet[side].ball
			if f.heel[i].Z+f.heel[i+1].Z < f.ball[i].Z+f.ball[i+1].Z {
				track = f.heel
			}
			if m := (move{track[i].Sub(track[i+1]).Dot(way), (track[i].Z + track[i+1].Z) / 2}); m.back > 0 {
				moves, floor = append(moves, m), min(floor, m.height)
			}
		}
	}
	for i := range frames {
		if min(feet[0].lowest(i), feet[1].lowest(i)) > floor+2*touching {
			t.Flight += 1 / float32(frames)
		}
	}
	moves = slices.DeleteFunc(moves, func(m move) bool { return m.height > max(floor, 0)+touching })
	slices.SortFunc(moves, func(a, b move) int { return cmp.Compare(a.back, b.back) })
	var left float32
	for _, m := range moves {
		left += m.back / 2
	}
	for _, m := range moves {
		if left > 0 {
			step, left = m.back, left-m.back
		}
	}
	return step, floor
}

// mismatch returns how unlike two loops are at the delay that suits them best: 0
// for the same, and about 1 for strangers. Unless level, their means may differ.
func mismatch(tracks [2][]float32, level bool) float32 {
	n := len(tracks[0]) - 1
	var means [2]float32
	for side, track := range tracks {
		for _, x := range track[:n] {
			means[side] += x / float32(n)
		}
	}
	var spread float32
	for i := range n {
		a, b := tracks[0][i]-means[0], tracks[1][i]-means[1]
		spread += a*a + b*b
	}
	offset, least := means[0]-means[1], float32(1e9)
	if level {
		offset /= 2 // a stance is seldom quite square
	}
	for delay := range n {
		var sum float32
		for i := range n {
			d := tracks[0][i] - tracks[1][(i+delay)%n] - offset
			sum += d * d
		}
		least = min(least, sum)
	}
	return geom.Sqrt(least / spread)
}

// area returns the way that a path goes while it is high, less while it is low.
func area(path []geom.Vec) (sum geom.Vec) {
	for i, from := range path {
		to := path[(i+1)%len(path)]
		sum = sum.Add(to.Sub(from).Across(geom.Up()).Mul((from.Z + to.Z) / 2))
	}
	return sum
}

// span returns the range of a measure over some frames.
func span(frames int, of func(frame int) float32) float32 {
	lo, hi := of(0), of(0)
	for i := range frames {
		lo, hi = min(lo, of(i)), max(hi, of(i))
	}
	return hi - lo
}
