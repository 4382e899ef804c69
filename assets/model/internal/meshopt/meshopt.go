// Package meshopt decodes buffer views that are compressed as the glTF extensions
// EXT_meshopt_compression and KHR_meshopt_compression specify.
package meshopt

import (
	"errors"
	"fmt"
)

// Layout is what the extension's object says of the data, by the same names.
type Layout struct {
	Count, ByteStride int
	Mode, Filter      string
}

// maxStride is the specification's limit on an element's bytes.
const maxStride = 256

var errDamaged = errors.New("its meshopt data is damaged")

// Decode returns Count elements of ByteStride bytes. The caller bounds their product.
func Decode(data []byte, l Layout) ([]byte, error) {
	decode := l.decoder()
	filter, known := l.filter()
	if decode == nil || !known || l.Count < 0 {
		return nil, fmt.Errorf("meshopt has no mode %.20q with filter %.20q for %d elements of %d bytes", l.Mode, l.Filter, l.Count, l.ByteStride)
	}
	out := make([]byte, l.Count*l.ByteStride)
	if !decode(out, data, l.ByteStride) {
		return nil, errDamaged
	}
	for at := 0; filter != nil && at < len(out); at += l.ByteStride {
		filter(out[at : at+l.ByteStride])
	}
	return out, nil
}

// decoder returns a function that fills out and reports whether the data was sound,
// or nil if the layout is not.
func (l Layout) decoder() func(out, data []byte, stride int) bool {
	indices := l.ByteStride == 2 || l.ByteStride == 4
	switch {
	case l.Mode == "ATTRIBUTES" && l.ByteStride > 0 && l.ByteStride <= maxStride && l.ByteStride%4 == 0:
		return decodeAttributes
	case l.Mode == "TRIANGLES" && indices && l.Count%3 == 0:
		return decodeTriangles
	case l.Mode == "INDICES" && indices:
		return decodeIndices
	}
	return nil
}

// stream reads bytes. Past its end it gives zeros, and is no longer sound.
type stream struct {
	rest    []byte
	overrun bool
}

func (s *stream) byte() byte {
	var one [1]byte
	s.fill(one[:])
	return one[0]
}

func (s *stream) fill(out []byte) {
	n := copy(out, s.rest)
	s.rest = s.rest[n:]
	if n < len(out) {
		clear(out[n:])
		s.overrun = true
	}
}

// varint reads an unsigned LEB128 number of at most five bytes.
func (s *stream) varint() (value uint32) {
	for shift := 0; shift < 35; shift += 7 {
		b := s.byte()
		value |= uint32(b&127) << shift
		if b < 128 {
			break
		}
	}
	return value
}

// spent reports whether exactly all of the stream was read.
func (s *stream) spent() bool { return !s.overrun && len(s.rest) == 0 }

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
