// Package bits writes and reads numbers that need not fill whole bytes.
package bits

import (
	"encoding/binary"
	"errors"
	mathbits "math/bits"
)

// ErrMalformed is the error of data that ends early or holds an impossible number.
var ErrMalformed = errors.New("cut off or malformed")

// Writer collects bits, lowest first. The zero Writer is ready.
type Writer struct {
	// data has room for a whole word past the last bit, and zeros in that bit's byte.
	data  []byte
	count uint
}

const word = 8

// Reset empties the Writer, and keeps its memory.
func (w *Writer) Reset() {
	w.count = 0
	clear(w.data[:min(len(w.data), 1)])
}

// Len counts the bits written.
func (w *Writer) Len() int { return int(w.count) }

// Bytes returns what was written, padded with zeros, until the next write.
func (w *Writer) Bytes() []byte { return w.data[:(w.count+7)/8] }

// widestFixed is the most bits that fit a word from anywhere in its first byte.
const widestFixed = 56

// Fixed writes the low width bits of value, at most 56.
func (w *Writer) Fixed(value uint64, width uint) {
	w.reserve(0)
	room := w.data[w.count/8:][:word]
	binary.LittleEndian.PutUint64(room, uint64(room[0])|value&(1<<(width%64)-1)<<(w.count%8))
	w.count += width
}

// reserve makes room for so many more bytes, and a word after them.
func (w *Writer) reserve(bytes int) {
	if need := int(w.count/8) + bytes + word; need > len(w.data) {
		w.data = append(w.data, make([]byte, need)...)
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
	zeros := width - order
	if length := zeros + 1 + width; length <= widestFixed {
		w.Fixed((value<<1|1)<<zeros, length)
		return
	}
	w.Fixed(1<<zeros, zeros+1)
	w.Fixed(value, width)
}

// UnsignedLen returns how many bits Unsigned writes.
func UnsignedLen(value uint64, order uint) int {
	return 2*mathbits.Len64(min(value, 1<<widest)+1<<order) - 1 - int(order)
}

// Signed writes 0 as one bit, and any other value as a sign and an Unsigned.
func (w *Writer) Signed(value int64, order uint) {
	if w.Flag(value != 0) {
		w.Flag(value < 0)
		w.Unsigned(uint64(max(value, -value)-1), order)
	}
}

// SignedEach is Signed for each of some values, with its order. It is most of what
// a server writes, so it keeps its place in registers, and has no branch that is hard to foresee.
func (w *Writer) SignedEach(values []int32, orders []uint8) {
	w.reserve(word * len(values))
	data, at, used := w.data, w.count/8, w.count%8
	pending := uint64(data[at])
	for i, v := range values {
		order, negative := uint(orders[i]), int64(v)>>63
		size := (int64(v) ^ negative) - negative
		biased, notZero := uint64(size-1+1<<(order%64)), uint64(-size>>63)
		width := uint(mathbits.Len64(biased|1)) - 1
		zeros := width - order
		code := (uint64(1|negative&2) | (biased<<1^2<<(width%64)|1)<<((zeros+2)%64)) & notZero
		length := 1 + (2+zeros+width)&uint(notZero)
		if length > widestFixed {
			w.count = at*8 + used
			w.Signed(int64(v), order)
			w.SignedEach(values[i+1:], orders[i+1:])
			return
		}
		pending, used = pending|code<<(used%64), used+length
		binary.LittleEndian.PutUint64(data[at:at+word], pending)
		at, pending, used = at+used/8, pending>>(used&56), used%8
	}
	w.count = at*8 + used
}

// Append writes the bits of other from one position up to another.
func (w *Writer) Append(other *Writer, from, to int) {
	for ; from < to; from += widestFixed {
		w.Fixed(load(other.data, uint(from)), uint(min(to-from, widestFixed)))
	}
}

// load returns at least 56 bits from a position, with zeros past the end.
func load(data []byte, at uint) uint64 {
	if rest := data[at/8:]; len(rest) >= word {
		return binary.LittleEndian.Uint64(rest) >> (at % 8)
	}
	var last [word]byte
	copy(last[:], data[at/8:])
	return binary.LittleEndian.Uint64(last[:]) >> (at % 8)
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

// Ended reports whether there is no bit left to read.
func (r *Reader) Ended() bool { return r.at >= uint(len(r.data))*8 }

// Fixed reads width bits.
func (r *Reader) Fixed(width uint) uint64 {
	if r.err != nil || r.at+width > uint(len(r.data))*8 {
		r.err = ErrMalformed
		return 0
	}
	value := load(r.data, r.at) & (1<<width - 1)
	r.at += width
	return value
}

// Flag reads one bit.
func (r *Reader) Flag() bool { return r.Fixed(1) == 1 }

// Unsigned reads a code of the given order.
func (r *Reader) Unsigned(order uint) uint64 {
	width := order
	for !r.Flag() {
		width++
		if width > widest || r.err != nil {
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
