package meshopt

import (
	"encoding/binary"
	"math"
	"math/bits"
)

// filter returns what turns one decoded element into its value, in place, or nil
// for none. It reports whether the layout may have that filter.
func (l Layout) filter() (func(element []byte), bool) {
	attributes, fourNumbers := l.Mode == "ATTRIBUTES", l.ByteStride == 4 || l.ByteStride == 8
	switch l.Filter {
	case "", "NONE":
		return nil, true
	case "OCTAHEDRAL":
		return octahedral, attributes && fourNumbers
	case "QUATERNION":
		return quaternion, attributes && l.ByteStride == 8
	case "EXPONENTIAL":
		return exponential, attributes
	case "COLOR":
		return colour, attributes && fourNumbers
	}
	return nil, false
}

// quad is an element of four numbers, of one byte each or of two.
type quad []byte

func (q quad) signed(i int) float64 {
	if len(q) == 4 {
		return float64(int8(q[i]))
	}
	return float64(int16(binary.LittleEndian.Uint16(q[2*i:])))
}

func (q quad) unsigned(i int) uint16 { return uint16(int32(q.signed(i))) & q.largest() }

// largest returns the greatest unsigned number that fits.
func (q quad) largest() uint16 { return uint16(uint32(1)<<(2*len(q)) - 1) }

func (q quad) set(i int, value float64) {
	n := int32(math.Round(value))
	if len(q) == 4 {
		q[i] = byte(n)
	} else {
		binary.LittleEndian.PutUint16(q[2*i:], uint16(n))
	}
}

// octahedral unfolds a point on a flattened octahedron into a unit vector. The third
// number says what stands for 1.
func octahedral(element []byte) {
	q := quad(element)
	one := max(q.signed(2), 1)
	x, y := q.signed(0)/one, q.signed(1)/one
	z := 1 - math.Abs(x) - math.Abs(y)
	if z < 0 {
		x, y = x-math.Copysign(z, x), y-math.Copysign(z, y)
	}
	scale := float64(q.largest()/2) / math.Sqrt(x*x+y*y+z*z)
	for i, v := range [...]float64{x, y, z} {
		q.set(i, v*scale)
	}
}

// quaternion restores the largest component, whose place is in the low bits of the last number.
func quaternion(element []byte) {
	q := quad(element)
	omitted, one := int(q.unsigned(3)&3), float64(q.unsigned(3)|3)
	parts, rest := [4]float64{}, 1.0
	for i := range 3 {
		parts[i+1] = q.signed(i) / one / math.Sqrt2
		rest -= parts[i+1] * parts[i+1]
	}
	parts[0] = math.Sqrt(max(rest, 0))
	for i, v := range parts {
		q.set((omitted+i)%4, v*math.MaxInt16)
	}
}

// exponential makes floats of words that hold an exponent of 8 bits above a mantissa of 24.
func exponential(element []byte) {
	for ; len(element) > 0; element = element[4:] {
		word := int32(binary.LittleEndian.Uint32(element))
		binary.LittleEndian.PutUint32(element, math.Float32bits(float32(math.Ldexp(float64(word<<8>>8), int(word>>24)))))
	}
}

// colour turns YCoCg into RGB. The top bit of alpha marks how many bits each number has.
func colour(element []byte) {
	q := quad(element)
	full := uint32(1)<<bits.Len16(q.unsigned(3)|1) - 1
	luma, orange, green := float64(q.unsigned(0)), q.signed(1), q.signed(2)
	alpha := uint32(q.unsigned(3)) & (full >> 1)
	scale := float64(q.largest()) / float64(full)
	for i, v := range [...]float64{luma + orange - green, luma + green, luma - orange - green, float64(alpha<<1 | alpha&1)} {
		q.set(i, v*scale)
	}
}
