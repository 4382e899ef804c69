package figure

import "math"

// curve is a smooth function through keys of time and value, in order of time.
// It is level at its ends and at every peak, so it never overshoots a key.
type curve [][2]float64

func (c curve) at(t float64) float64 {
	if t <= c[0][0] {
		return c[0][1]
	}
	for i := range len(c) - 1 {
		if a, b := c[i], c[i+1]; t < b[0] {
			return hermite(a[1], c.slope(i), b[1], c.slope(i+1), b[0]-a[0], t-a[0])
		}
	}
	return c[len(c)-1][1]
}

func (c curve) slope(i int) float64 {
	if i == 0 || i == len(c)-1 {
		return 0
	}
	before := (c[i][1] - c[i-1][1]) / (c[i][0] - c[i-1][0])
	after := (c[i+1][1] - c[i][1]) / (c[i+1][0] - c[i][0])
	if before*after <= 0 {
		return 0
	}
	return 2 * before * after / (before + after)
}

// hermite is the cubic from a to b, with the given slopes, t of the way through span.
func hermite(a, slopeA, b, slopeB, span, t float64) float64 {
	u := t / span
	v := 1 - u
	return v*v*((1+2*u)*a+t*slopeA) + u*u*((1+2*v)*b-v*span*slopeB)
}

// wave is a cosine with a period of 1 that peaks at the given phase.
func wave(phase, peak float64) float64 { return math.Cos(2 * math.Pi * (phase - peak)) }
