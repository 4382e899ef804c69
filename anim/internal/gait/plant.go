package gait

import (
	"math"

	"footfall/anim/internal/geom"
)

const (
	// clearance is the height at which a foot is let go. Below it, the foot
	// moves with the ground.
	clearance = 0.03
	// extension is the share of its length to which a planted leg straightens.
	extension = 0.99
	// mostSink is the share of a leg's length by which the hips may be lowered.
	mostSink = 0.25
)

// Step is where the legs must be at one moment.
type Step struct {
	// Toes and Heels are the first points of the soles, with the ankles there.
	Ankles, Toes, Heels [2]geom.Vec
	// Yaws are those of the Legs.
	Yaws [2]float32
	// Spots is how far forward to feel for the ground under each foot. It keeps
	// to one place on the floor while the foot rolls over it.
	Spots [2]float32
	// Swings is 0 for a planted foot, and 1 for one well clear of the floor.
	Swings [2]float32
	// Heights is how far the lowest point of each sole is above the floor.
	Heights [2]float32
	// Rise is added to the height of the whole body.
	Rise float32
}

// stance is the frames, which may run past the cycle's ends, for which a foot
// moves with the ground.
type stance struct{ first, last int }

// Middle returns the phase at which a foot is in the middle of its stance.
func Middle(side int) float32 { return 0.25 + 0.5*float32(side) }

func stanceOf(side int, duty float32) stance {
	middle, half := int(Middle(side)*Frames), int(geom.Clamp(duty*Frames/2+0.5, 2, Frames*3/8))
	return stance{middle - half, middle + half}
}

func wrap(frame int) int { return (frame + Frames) % Frames }

// Plant returns the steps, as near to the cycle's own as may be, that cover
// stride with each foot still on the ground for duty of the cycle. A swinging
// foot passes at least lift higher than it need.
func (c *Cycle) Plant(stride, duty, lift float32) (steps [Frames]Step) {
	rise := c.settle(duty)
	for side := range c {
		s := stanceOf(side, duty)
		// A row is mixed with the next, whose stance may be a frame longer. So a foot
		// keeps over its spot for that frame too, clear of the floor.
		over := stance{s.first - 1, s.last + 1}
		offsets := hold(&c[side], over, stride)
		swing(&c[side], over, &offsets, rise, lift)
		for i := range steps {
			step, leg := &steps[i], &c[side][i]
			step.Ankles[side], step.Yaws[side] = leg.Ankle.Add(offsets[i]), leg.Yaw
			step.Toes[side], step.Heels[side] = leg.Sole[0].Add(offsets[i]), leg.Sole[min(1, len(leg.Sole)-1)].Add(offsets[i])
			step.Heights[side] = leg.lowest() + offsets[i].Z
		}
		markSpots(&steps, side, s, stride, geom.Centroid(c[side][(s.first+s.last)/2].Sole).X+offsets[(s.first+s.last)/2].X)
	}
	for i, sink := range c.sinks(&steps, duty, rise) {
		steps[i].Rise = rise - sink
	}
	return steps
}

// markSpots fills in Spots and Swings for a sole that is at x in mid-stance.
func markSpots(steps *[Frames]Step, side int, s stance, stride, x float32) {
	middle := (s.first + s.last) / 2
	for i := s.first; i < s.first+Frames; i++ {
		f := max(0, float32(i-s.last)/float32(Frames-(s.last-s.first)))
		steps[wrap(i)].Spots[side] = x + stride*(geom.Ease(f)-float32(i-middle)/Frames)
		steps[wrap(i)].Swings[side] = geom.Ease(4 * min(f, 1-f))
	}
}

// settle returns the change of height that puts feet in mid-stance on the floor.
func (c *Cycle) settle(duty float32) float32 {
	var sum, count float32
	for side := range c {
		s := stanceOf(side, duty/3)
		for i := s.first; i <= s.last; i++ {
			sum, count = sum+c[side][wrap(i)].lowest(), count+1
		}
	}
	return geom.Clamp(-sum/count, -0.15, 0.15)
}

// hold returns the offsets that keep a sole on one spot of floor during its
// stance, rolling as the cycle rolls it, and coming and going vertically.
func hold(leg *[Frames]Leg, s stance, stride float32) (offsets [Frames]geom.Vec) {
	var drift, mean geom.Vec
	for i := s.first; i <= s.last; i++ {
		offsets[wrap(i)] = drift
		mean = mean.Add(drift.Mul(1 / float32(s.last-s.first+1)))
		drift = drift.Sub(travel(&leg[wrap(i)], &leg[wrap(i+1)])).Sub(geom.V(stride/Frames, 0, 0))
	}
	ramp := geom.Clamp(float32(s.last-s.first-2)/8, 1.5, 3)
	for i := s.first; i <= s.last; i++ {
		up := geom.Clamp(1-float32(min(i-s.first, s.last-i)-1)/ramp, 0, 1)
		o := &offsets[wrap(i)]
		*o = o.Sub(mean)
		o.Z = clearance*up*up - leg[wrap(i)].lowest()
	}
	return offsets
}

// swing fills in the offsets between one stance and the next.
func swing(leg *[Frames]Leg, s stance, offsets *[Frames]geom.Vec, rise, lift float32) {
	leave, meet := offsets[wrap(s.last)], offsets[wrap(s.first)]
	leaving, meeting := leave.Sub(offsets[wrap(s.last-1)]), offsets[wrap(s.first+1)].Sub(meet)
	// coast carries on a change of offset for a few frames, so that the foot
	// neither starts nor stops with a jerk.
	coast := func(frames int) float32 { return float32(frames) * float32(math.Exp(-float64(frames)/2.5)) }
	length := Frames - (s.last - s.first)
	for n := 1; n < length; n++ {
		i, f := wrap(s.last+n), float32(n)/float32(length)
		o := leave.Mix(meet, geom.Ease(f)).Add(leaving.Mul(coast(n))).Sub(meeting.Mul(coast(length - n)))
		o.Z = rise + (leave.Z-rise)*geom.Ease(1-3*f) + (meet.Z-rise)*geom.Ease(3*f-2)
		o.Z = max(o.Z, clearance+lift*4*f*(1-f)-leg[i].lowest())
		offsets[i] = o
	}
}

// sinks returns how far the hips must come down in each frame for planted
// feet to be within reach, spread out so that they do it smoothly.
func (c *Cycle) sinks(steps *[Frames]Step, duty, rise float32) (sinks [Frames]float32) {
	const spread = Frames / 5
	for side := range c {
		s := stanceOf(side, duty)
		for i := s.first; i <= s.last; i++ {
			leg := &c[side][wrap(i)]
			d, reach := leg.Hip.Sub(steps[wrap(i)].Ankles[side]), leg.Length*extension
			need := min(d.Z+rise-geom.Sqrt(reach*reach-d.X*d.X-d.Y*d.Y), leg.Length*mostSink)
			for n := -spread; n <= spread; n++ {
				at := &sinks[wrap(i+n)]
				*at = max(*at, need*geom.Ease(1-geom.Abs(float32(n))/spread))
			}
		}
	}
	return sinks
}
