package skeleton

import (
	"sort"

	"github.com/go-gl/mathgl/mgl64"
)

// Clip is an animation.
type Clip struct {
	Name string
	// Start and End are the times of the first and last keys, in seconds.
	Start, End float64
	Channels   []Channel
}

// Time returns the moment a fraction f of the way through a clip.
func (c *Clip) Time(f float64) float64 { return c.Start + (c.End-c.Start)*f }

// Property is the part of a node's Transform that a channel sets.
type Property uint8

// The properties. A rotation's values are x, y, z and w.
const (
	Translation Property = iota
	Rotation
	Scale
)

// Channel animates one property of one node.
type Channel struct {
	Node     int
	Property Property
	Curve    Curve
}

// Interpolation says how a curve gets from one key to the next.
type Interpolation uint8

// The interpolations. Each key of a Cubic curve has three values: the incoming
// tangent, the value itself and the outgoing tangent.
const (
	Linear Interpolation = iota
	Step
	Cubic
)

// Curve is a value that changes with time. It has at least one key.
type Curve struct {
	Times, Values []float32
	Interpolation Interpolation
}

// At sets value, whose length is the curve's width, to the curve at a time.
// Before the first key and after the last, the curve holds still.
func (c *Curve) At(seconds float64, value []float64) {
	from, to, f := c.span(seconds)
	width := len(value)
	for i := range value {
		if c.Interpolation != Cubic {
			a, b := float64(c.Values[from*width+i]), float64(c.Values[to*width+i])
			value[i] = a + (b-a)*f
			continue
		}
		a, b := c.Values[3*from*width+i:], c.Values[3*to*width+i:]
		length, g := float64(c.Times[to])-float64(c.Times[from]), 1-f
		value[i] = g*g*((1+2*f)*float64(a[width])+f*length*float64(a[2*width])) +
			f*f*((1+2*g)*float64(b[width])-g*length*float64(b[0]))
	}
}

// span returns the keys either side of a time, and how far it is between them.
func (c *Curve) span(seconds float64) (from, to int, f float64) {
	to = sort.Search(len(c.Times), func(i int) bool { return c.Times[i] > float32(seconds) })
	if to == 0 {
		return 0, 0, 0
	}
	from = to - 1
	if to == len(c.Times) || c.Interpolation == Step {
		return from, from, 0
	}
	start := float64(c.Times[from])
	return from, to, mgl64.Clamp((seconds-start)/(float64(c.Times[to])-start), 0, 1)
}

func (c *Channel) apply(seconds float64, t *Transform) {
	switch c.Property {
	case Translation:
		c.Curve.At(seconds, t.Translation[:])
	case Scale:
		c.Curve.At(seconds, t.Scale[:])
	case Rotation:
		t.Rotation = c.Curve.rotationAt(seconds).exported()
	}
}

func (c *Curve) rotationAt(seconds float64) quat {
	if c.Interpolation == Cubic {
		var v [4]float64
		c.At(seconds, v[:])
		return quat{v[0], v[1], v[2], v[3]}.unit()
	}
	key := func(i int) quat {
		v := c.Values[4*i:]
		return quat{float64(v[0]), float64(v[1]), float64(v[2]), float64(v[3])}.unit()
	}
	from, to, f := c.span(seconds)
	return key(from).slerp(key(to), f)
}
