// Package gait measures how a cycle's feet meet the ground, and works out
// where they must be to hold it at any stride. It works in metres, with the
// character standing on Z = 0 and facing +X.
package gait

import (
	"math"
	"math/cmplx"
	"slices"

	"footfall/anim/internal/geom"
)

// Frames is the number of even steps into which a cycle is divided.
const Frames = 64

// touching is the height within which a point of a sole bears on the floor.
const touching = 0.025

// Leg is a leg at one moment.
type Leg struct {
	Hip, Ankle geom.Vec
	// Length is how far the ankle can be from the hip, or 0 without a knee.
	Length float32
	// Yaw is the degrees by which the foot is turned from how it stands.
	Yaw float32
	// Sole holds the same points of the foot in every frame: the toe, the heel, and others.
	Sole []geom.Vec
}

// Cycle holds the left leg and the right in each frame.
type Cycle [2][Frames]Leg

func (l *Leg) lowest() float32 {
	z := l.Sole[0].Z
	for _, p := range l.Sole {
		if p.Z < z {
			z = p.Z
		}
	}
	return z
}

// travel returns how far the lowest part of a sole moves, across the floor,
// from one frame to the next.
func travel(from, to *Leg) geom.Vec {
	floorFrom, floorTo := from.lowest(), to.lowest()
	var sum geom.Vec
	var total float32
	for i, a := range from.Sole {
		b := to.Sole[i]
		w := geom.Ease(2*(1-max(a.Z-floorFrom, b.Z-floorTo)/touching)) + 1e-5
		sum, total = sum.Add(b.Sub(a).Mul(w)), total+w
	}
	return geom.V(sum.X/total, sum.Y/total, 0)
}

// Measure is what a cycle's feet say of it.
type Measure struct {
	// Stride is the ground that one cycle covers.
	Stride float32
	// Duty is the share of the cycle for which a foot is planted.
	Duty float32
	// Start is the phase, from 0 to 1, a quarter of a cycle before the middle
	// of the left foot's stance. Cycles played from there are in step.
	Start float32
	// Forward is the phase at which the left foot is furthest forward.
	Forward float32
}

// Measure reports false where the feet do not carry the body forward.
func (c *Cycle) Measure() (Measure, bool) {
	const leastStride = 0.2
	var strides []float32
	var middle complex128
	for side := range c {
		for frame, back := range planted(&c[side]) {
			if back > 0 {
				strides = append(strides, back*Frames)
				middle += cmplx.Rect(float64(1-2*side), 2*math.Pi*(float64(frame)+0.5)/Frames)
			}
		}
	}
	if len(strides) < 4 {
		return Measure{}, false
	}
	m := Measure{Stride: typical(strides), Duty: float32(len(strides)) / (2 * Frames)}
	m.Start = float32(math.Mod(cmplx.Phase(middle)/(2*math.Pi)+0.75, 1))
	front := float32(-math.MaxFloat32)
	for frame := range c[0] {
		if x := geom.Centroid(c[0][frame].Sole).X; x > front {
			front, m.Forward = x, float32(frame)/Frames
		}
	}
	return m, m.Stride > leastStride
}

// typical returns the speed below which a planted foot covers half its ground.
// The plain median is dragged down by the frames in which it comes and goes.
func typical(speeds []float32) float32 {
	slices.Sort(speeds)
	var left float32
	for _, s := range speeds {
		left += s / 2
	}
	for _, s := range speeds {
		left -= s
		if left <= 0 {
			return s
		}
	}
	return 0
}

// planted returns how far a foot moves back after each frame in which it is
// planted, and 0 for the others. Height alone cannot tell, because a swinging
// foot may dip below the floor.
func planted(leg *[Frames]Leg) (back [Frames]float32) {
	var heights [Frames]float32
	low := float32(math.MaxFloat32)
	for i := range leg {
		next := &leg[(i+1)%Frames]
		back[i], heights[i] = -travel(&leg[i], next).X, (leg[i].lowest()+next.lowest())/2
		if back[i] > 0 {
			low = min(low, heights[i])
		}
	}
	limit := geom.Clamp(touching, low+touching, low+3*touching)
	for i := range back {
		if back[i] < 0 || heights[i] > limit {
			back[i] = 0
		}
	}
	return back
}

// Repeats returns how many times, up to four, the legs swing in the cycle.
func (c *Cycle) Repeats() int {
	repeats, strongest := 1, 0.0
	for n := 1; n <= 4; n++ {
		var sum complex128
		for i := range Frames {
			apart := geom.Centroid(c[0][i].Sole).X - geom.Centroid(c[1][i].Sole).X
			sum += cmplx.Rect(float64(apart), 2*math.Pi*float64(n*i)/Frames)
		}
		if cmplx.Abs(sum) > 1.5*strongest+0.1 {
			repeats, strongest = n, cmplx.Abs(sum)
		}
	}
	return repeats
}
