// Package survey measures what a humanoid's clip does, so that it can be given a
// role whatever it is called.
package survey

import (
	"slices"

	"footfall/anim/internal/geom"
	"footfall/anim/internal/humanoid"
	"footfall/anim/skeleton"
)

// Traits are what was measured of a clip. Angles are in degrees.
type Traits struct {
	Seconds float32
	// Ankles is set for a skeleton that has them. Less can be told of one that has not.
	Ankles bool
	knees  bool
	// Loops is set where it ends as it began.
	Loops bool
	// Stir is how far the busiest bone above the hips strays from its mean direction,
	// as the root mean square in radians. It is 0 for a single pose.
	Stir float32
	// Nods is the degrees a second at which the head turns.
	Nods float32

	// Height is the hips' mean, in leg lengths, and Lean the trunk's from the vertical.
	Height, Lean float32
	// Collapses is set where it starts upright and ends on the floor, and Seated
	// where the feet are well ahead of the hips.
	Collapses, Seated bool
	// Aloft is how far the feet keep off the floor, and Shuffle how far either
	// moves across it, in leg lengths.
	Aloft, Shuffle float32

	// Raised is how far the higher upper arm is from hanging, and Folded the same of a forearm.
	Raised, Folded float32
	// Outstretched is set where both arms are straight out to the sides, as in a T.
	Outstretched bool
	// Hands is how far each is ahead of its shoulder, in arm lengths, and Apart
	// the metres between them. Guard is the metres by which the higher is above the shoulders.
	Hands        [2]float32
	Apart, Guard float32

	Tread
}

// Measure samples one of an Upright skeleton's clips.
func Measure(s *humanoid.Skeleton, clip *skeleton.Clip) Traits {
	t := Traits{Seconds: float32(min(clip.End-clip.Start, 1e6)), Ankles: s.Legs[humanoid.Left].Tip != 0, knees: s.Legs[humanoid.Left].Mid != 0}
	sample := func(rate, least, most float32) []humanoid.Pose {
		poses := make([]humanoid.Pose, 1+int(geom.Clamp(t.Seconds*rate, least, most)))
		for i := range poses {
			poses[i] = s.Read(clip, float64(i)/float64(len(poses)-1))
		}
		return poses
	}
	poses := sample(12, 12, 36)
	t.measureMotion(poses)
	t.measureStance(poses)
	t.measureArms(poses)
	// A sprinter's foot is down for a tenth of a second, so feet that move need a closer look.
	if t.Loops && t.Seconds > 0.1 && t.Shuffle > 0.2 {
		t.Tread = measureTread(sample(60, 40, 120), t.Seconds, s.LegLength(), t.Ankles)
	}
	return t
}

// directions returns those of a pose's main bones, with the hips' height and the legs last.
func directions(p *humanoid.Pose) []geom.Vec {
	ways := []geom.Vec{p.Chest.Rotate(geom.Up()), p.Chest.Rotate(geom.Forward()), p.Head.Rotate(geom.Forward())}
	for _, b := range []*humanoid.Bones{&p.Arms[0].Bones, &p.Arms[1].Bones, &p.Legs[0].Bones, &p.Legs[1].Bones} {
		ways = append(ways, b.Upper.Rotate(geom.Down()), b.Lower.Rotate(geom.Down()))
	}
	return append(ways, geom.Up().Mul(2*p.Hips.Z))
}

func (t *Traits) measureMotion(poses []humanoid.Pose) {
	var tracks [][]geom.Vec // by bone, then by frame
	for i := range poses {
		ways := directions(&poses[i])
		tracks = slices.Grow(tracks, len(ways))[:len(ways)]
		for bone, way := range ways {
			tracks[bone] = append(tracks[bone], way)
		}
	}
	var gap, step float32
	const head, upperBones = 2, 7
	for bone, track := range tracks {
		mean, squares := geom.Centroid(track), float32(0)
		for i, way := range track {
			squares += way.Sub(mean).Dot(way.Sub(mean))
			step += way.Sub(track[max(i-1, 0)]).Len() / float32(len(track))
		}
		if bone < upperBones {
			t.Stir = max(t.Stir, geom.Sqrt(squares/float32(len(track))))
		}
		gap += track[0].Sub(track[len(track)-1]).Len()
	}
	for i, way := range tracks[head][1:] {
		t.Nods += geom.Angle(way, tracks[head][i]) / max(t.Seconds, 0.1)
	}
	// Some tools leave out a loop's last frame, as being the same as its first.
	t.Loops = gap < 0.4+1.2*step
}

// mean returns that of a measure over some poses.
func mean(poses []humanoid.Pose, of func(*humanoid.Pose) float32) (sum float32) {
	for i := range poses {
		sum += of(&poses[i])
	}
	return sum / float32(len(poses))
}

func lean(p *humanoid.Pose) float32 {
	return geom.Angle(p.Waist.Rotate(geom.Up()).Add(p.Chest.Rotate(geom.Up())), geom.Up())
}

func (t *Traits) measureStance(poses []humanoid.Pose) {
	first, last := &poses[0], &poses[len(poses)-1]
	t.Height, t.Lean = mean(poses, func(p *humanoid.Pose) float32 { return p.Hips.Z }), mean(poses, lean)
	t.Collapses = lean(first) < 45 && first.Hips.Z > 0.7 && lean(last) > 60
	t.Seated = mean(poses, func(p *humanoid.Pose) float32 { return (p.Legs[0].Ankle.X+p.Legs[1].Ankle.X)/2 - p.Hips.X }) > 0.3
	t.Aloft = mean(poses, func(p *humanoid.Pose) float32 { return (p.Legs[0].Ankle.Z + p.Legs[1].Ankle.Z) / 2 })
	for i := range poses {
		for side := range first.Legs {
			t.Shuffle = max(t.Shuffle, poses[i].Legs[side].Ankle.Sub(first.Legs[side].Ankle).Len())
		}
	}
}

func (t *Traits) measureArms(poses []humanoid.Pose) {
	t.Outstretched = true
	for side := range t.Hands {
		of := func(measure func(*humanoid.Arm) float32) float32 {
			return mean(poses, func(p *humanoid.Pose) float32 { return measure(&p.Arms[side]) })
		}
		t.Raised = max(t.Raised, of(func(a *humanoid.Arm) float32 { return geom.Angle(a.Upper.Rotate(geom.Down()), geom.Down()) }))
		t.Folded = max(t.Folded, of(func(a *humanoid.Arm) float32 { return geom.Angle(a.Lower.Rotate(geom.Down()), geom.Down()) }))
		t.Hands[side] = of(func(a *humanoid.Arm) float32 { return a.Reach().X })
		t.Outstretched = t.Outstretched && of(func(a *humanoid.Arm) float32 { return geom.Abs(a.Reach().Y) }) > 0.93
	}
	t.Guard = mean(poses, func(p *humanoid.Pose) float32 { return max(p.Arms[0].Wrist.Z, p.Arms[1].Wrist.Z) })
	t.Apart = mean(poses, func(p *humanoid.Pose) float32 { return p.Arms[0].Wrist.Sub(p.Arms[1].Wrist).Len() })
}
