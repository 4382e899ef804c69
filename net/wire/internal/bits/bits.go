// Package bits writes and reads numbers that need not fill whole bytes.
package bits

import (
	"errors"
	mathbits "math/bits"
)

// ErrMalformed is the error of data that ends early or holds an impossible number.
var ErrMalformed = errors.New("cut off or malformed")

// Writer collects bits, lowest first. The zero Writer is ready.
type Writer struct {
	data    []byte
	pending uint64 // the bits that do not yet fill a byte
	count   uint   // how many those are
}

// Reset empties the Writer, and keeps its memory.
func (w *Writer) Reset() { *w = Writer{data: w.data[:0]} }

// Len counts the bits written.
func (w *Writer) Len() int { return len(w.data)*8 + int(w.count) }

// Bytes returns what was written, padded with zeros, until the next write.
func (w *Writer) Bytes() []byte {
	if w.count == 0 {
		return w.data
	}
	padded := append(w.data, byte(w.pending))
	w.data = padded[:len(w.data)]
	return padded
}

// Fixed writes the low width bits of value, at most 56.
func (w *Writer) Fixed(value uint64, width uint) {
	w.pending |= (value & (1<<width - 1)) << w.count
	for w.count += width; w.count >= 8; w.count -= 8 {
		w.data = append(w.data, byte(w.pending))
		w.pending >>= 8
	}
}

// Flag writes one bit, and returns it.
func (w *Writer) Flag(set bool) bool {
	var bit uint64
	if set {
		bit = 1
	}
	w.Fixed(bit, 1)
	return set
}

// widest is the most bits that an Unsigned may have.
const widest = 54

// Unsigned writes an exponential Golomb code: order+1 bits for a value below
// 2^order, and two more for each doubling beyond.
func (w *Writer) Unsigned(value uint64, order uint) {
	value = min(value, 1<<widest) + 1<<order
	width := uint(mathbits.Len64(value)) - 1
	w.Fixed(1<<(width-order), width-order+1)
	w.Fixed(value, width)
}

// Signed writes 0 as one bit, and any other value as a sign and an Unsigned.
func (w *Writer) Signed(value int64, order uint) {
	if w.Flag(value != 0) {
		w.Flag(value < 0)
		w.Unsigned(uint64(max(value, -value)-1), order)
	}
}

// Append writes everything that other holds.
func (w *Writer) Append(other *Writer) {
	for _, b := range other.data {
		w.Fixed(uint64(b), 8)
	}
	w.Fixed(other.pending, other.count)
}

// Reader reads what a Writer wrote. After a fault every read gives zero, so
// callers may check Err once, at the end.
type Reader struct {
	data []byte
	at   uint
	err  error
}

// NewReader reads from data.
func NewReader(data []byte) Reader { return Reader{data: data} }

// Err reports whether any read has failed.
func (r *Reader) Err() error { return r.err }

// Position counts the bits read.
func (r *Reader) Position() int { return int(r.at) }

// Fixed reads width bits.
func (r *Reader) Fixed(width uint) uint64 {
	if r.err != nil || r.at+width > uint(len(r.data))*8 {
		r.err = ErrMalformed
		return 0
	}
	var value uint64
	for i, b := range r.data[r.at/8 : (r.at+width+7)/8] {
		value |= uint64(b) << (8 * i)
	}
	value = value >> (r.at % 8) & (1<<width - 1)
	r.at += width
	return value
}

// Flag reads one bit.
func (r *Reader) Flag() bool { return r.Fixed(1) == 1 }

// Unsigned reads a code of the given order.
func (r *Reader) Unsigned(order uint) uint64 {
	width := order
	for !r.Flag() {
		if width++; width > widest || r.err != nil {
			r.err = ErrMalformed
			return 0
		}
	}
	return (r.Fixed(width) | 1<<width) - 1<<order
}

// Below reads an Unsigned that must be less than limit.
func (r *Reader) Below(limit int, order uint) int {
	value := r.Unsigned(order)
	if value >= uint64(max(limit, 0)) {
		r.err = ErrMalformed
		return 0
	}
	return int(value)
}

// Signed reads a code of the given order.
func (r *Reader) Signed(order uint) int64 {
	if !r.Flag() {
		return 0
	}
	if r.Flag() {
		return -int64(r.Unsigned(order)) - 1
	}
	return int64(r.Unsigned(order)) + 1
}
