package number

import "math"

// Go's Pow, Exp and Log are often a last bit away from C's, which are nearly
// always the closest possible. Scripts see that: floor(log10(1000)) would be 2,
// and 8^(1/3) not 2. These work to about 80 bits, and then round.

// wide is a number as the sum of two, the second within the first's rounding error.
type wide struct{ hi, lo float64 }

// What ln 2 and ln 10 have beyond their nearest float64.
const ln2Rest, ln10Rest = 2.3190468138462996e-17, -2.1707562233822494e-16

// sum is exact.
func sum(a, b float64) wide {
	s := a + b
	part := s - a
	return wide{s, (a - (s - part)) + (b - part)}
}

func (a wide) add(b wide) wide {
	s := sum(a.hi, b.hi)
	return sum(s.hi, s.lo+a.lo+b.lo)
}

func (a wide) mul(b wide) wide {
	p := float64(a.hi * b.hi) // The conversion keeps arm64 from fusing it into a sum.
	return sum(p, math.FMA(a.lo, b.hi, math.FMA(a.hi, b.lo, math.FMA(a.hi, b.hi, -p))))
}

func (a wide) div(b wide) wide {
	q := a.hi / b.hi
	return sum(q, a.add(b.mul(wide{hi: -q})).hi/b.hi)
}

// exp returns e to the power x as (1 + fraction) * 2^shift.
func exp(x wide) (fraction wide, shift int) {
	const halvings, terms = 6, 9
	twos := math.Round(x.hi / math.Ln2)
	small := x.add(wide{math.Ln2, ln2Rest}.mul(wide{hi: -twos})).mul(wide{hi: 1.0 / (1 << halvings)})
	for n := float64(terms); n > 0; n-- { // Taylor's series
		fraction = small.mul(fraction.add(wide{hi: 1})).div(wide{hi: n})
	}
	for range halvings {
		fraction = fraction.mul(fraction.add(wide{hi: 2}))
	}
	return fraction, int(twos)
}

func roundedExp(x wide) float64 {
	fraction, shift := exp(x)
	return math.Ldexp(fraction.add(wide{hi: 1}).hi, shift)
}

// log refines Go's logarithm of a positive, finite number by one step of Newton's method.
func log(x float64) wide {
	mantissa, twos := math.Frexp(x)
	if mantissa < math.Sqrt2/2 {
		mantissa, twos = 2*mantissa, twos-1
	}
	guess := math.Log(mantissa)
	fraction, shift := exp(wide{hi: -guess})
	m := math.Ldexp(mantissa, shift)
	return fraction.mul(wide{hi: m}).add(sum(m, -1)).add(wide{hi: guess}).add(wide{math.Ln2, ln2Rest}.mul(wide{hi: float64(twos)}))
}

// isOrdinary reports whether a number is finite and not zero.
func isOrdinary(x float64) bool { return x != 0 && math.Abs(x) <= math.MaxFloat64 }

// Exp is math.Exp, rounded as C's is.
func Exp(x float64) float64 {
	if math.Abs(x) < 750 { // beyond which it is 0 or infinite
		return roundedExp(wide{hi: x})
	}
	return math.Exp(x)
}

// Log is math.Log, rounded as C's is.
func Log(x float64) float64 {
	if x > 0 && isOrdinary(x) {
		return log(x).hi
	}
	return math.Log(x)
}

// Log10 is math.Log10, rounded as C's is.
func Log10(x float64) float64 {
	if x > 0 && isOrdinary(x) {
		return log(x).div(wide{math.Ln10, ln10Rest}).hi
	}
	return math.Log10(x)
}

// Pow is math.Pow, rounded as C's is.
func Pow(x, y float64) float64 {
	if y == 2 {
		return x * x
	}
	rough := math.Pow(x, y)
	if !isOrdinary(rough) || !isOrdinary(x) || !isOrdinary(y) || y == 0.5 {
		return rough
	}
	return math.Copysign(roundedExp(log(math.Abs(x)).mul(wide{hi: y})), rough)
}
