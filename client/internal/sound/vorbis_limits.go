package sound

import (
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"math/bits"
)

// The decoder allocates whatever an Ogg Vorbis file's headers ask for, and running out of
// memory cannot be recovered from. A host may send any file, so they are checked first.
// The layouts are those of RFC 3533 and of the Vorbis I specification, sections 3.2.1 and 4.2.
const (
	mostChannels = 8
	// These are over all of a file's codebooks, and several times what libvorbis writes at any quality.
	mostEntries, mostValues = 1 << 17, 1 << 21
)

var errVorbisHeaders = errors.New("its headers are damaged, or ask for too much")

func checkVorbis(data []byte) error {
	headers, ok := oggHeaders(data)
	if !ok {
		return errVorbisHeaders
	}
	identity, isIdentity := bytes.CutPrefix(headers[0], []byte("\x01vorbis"))
	comments, isComments := bytes.CutPrefix(headers[1], []byte("\x03vorbis"))
	setup, isSetup := bytes.CutPrefix(headers[2], []byte("\x05vorbis"))
	if !isIdentity || !isComments || !isSetup || len(identity) < 5 || identity[4] == 0 || identity[4] > mostChannels ||
		!commentsFit(comments) || !codebooksFit(&bitReader{data: setup}) {
		return errVorbisHeaders
	}
	return nil
}

// oggHeaders returns a stream's first three packets. It reports false for a long run of
// empty pages too, for each of which the decoder's stack would grow.
func oggHeaders(data []byte) (packets [3][]byte, ok bool) {
	const headerSize, continued, mostEmpty = 27, 1, 1000
	if len(data) < headerSize || data[5]&continued != 0 {
		return packets, false
	}
	whole, empty := 0, 0
	for len(data) >= headerSize && bytes.HasPrefix(data, []byte("OggS")) {
		segments := min(int(data[headerSize-1]), len(data)-headerSize)
		sizes := data[headerSize:][:segments]
		data = data[headerSize+segments:]
		if segments == 0 {
			empty++
		}
		for _, size := range sizes {
			segment := data[:min(int(size), len(data))]
			data = data[len(segment):]
			if whole < len(packets) {
				packets[whole] = append(packets[whole], segment...)
			}
			if size < math.MaxUint8 {
				whole++
			}
		}
	}
	return packets, whole >= len(packets) && empty <= mostEmpty
}

// commentsFit reports whether a header has room for as many comments as it counts.
func commentsFit(header []byte) bool {
	if len(header) < 8 {
		return false
	}
	vendor, rest := int64(binary.LittleEndian.Uint32(header)), int64(len(header)-8)
	return vendor <= rest && 4*int64(binary.LittleEndian.Uint32(header[4+vendor:])) <= rest-vendor
}

func codebooksFit(r *bitReader) bool {
	entriesLeft, valuesLeft := mostEntries, mostValues
	for range r.read(8) + 1 {
		r.skip(24) // the decoder checks this pattern
		dimensions, entries := r.read(16), r.read(24)
		entriesLeft, valuesLeft = entriesLeft-entries, valuesLeft-entries*dimensions
		if dimensions == 0 || entriesLeft < 0 || valuesLeft < 0 || !r.skipLengths(entries) {
			return false
		}
		r.skipLookup(entries, dimensions)
	}
	return !r.ended()
}

// bitReader reads from the lowest bit of each byte up, and zeros past the end.
type bitReader struct {
	data []byte
	at   int
}

func (r *bitReader) ended() bool { return r.at > 8*len(r.data) }
func (r *bitReader) skip(n int)  { r.at += n }

func (r *bitReader) read(n int) (value int) {
	for i := range n {
		if r.at < 8*len(r.data) {
			value |= int(r.data[r.at/8]>>(r.at%8)&1) << i
		}
		r.at++
	}
	return value
}

// skipLengths passes over those of a codebook's words. It reports false where they do not add up.
func (r *bitReader) skipLengths(entries int) bool {
	if ordered := r.read(1) == 1; ordered {
		r.skip(5)
		for entries > 0 && !r.ended() {
			entries -= r.read(bits.Len(uint(entries)))
		}
		return entries == 0
	}
	sparse := r.read(1) == 1
	for range entries {
		if !sparse || r.read(1) == 1 {
			r.skip(5)
		}
	}
	return true
}

func (r *bitReader) skipLookup(entries, dimensions int) {
	const none, lattice = 0, 1
	kind, count := r.read(4), entries*dimensions
	if kind == none {
		return
	}
	if kind == lattice {
		count = int(math.Pow(float64(entries), 1/float64(dimensions))) // rounded as the decoder does
	}
	r.skip(64)
	width := r.read(4) + 1
	r.skip(1 + count*width)
}
