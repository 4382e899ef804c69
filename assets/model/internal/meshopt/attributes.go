package meshopt

import (
	"encoding/binary"
	"math/bits"
)

const (
	// Attributes are coded in blocks, each byte of the element apart, and those in groups.
	groupSize     = 16
	maxBlockSize  = 256  // elements
	maxBlockBytes = 8192 // decoded
)

// The first byte of each version of attribute data.
const (
	attributes0 = 0xa0
	attributes1 = 0xa1
)

func decodeAttributes(out, data []byte, stride int) bool {
	if len(data) == 0 || data[0] != attributes0 && data[0] != attributes1 {
		return false
	}
	// The tail holds the element before the first, and then a mode for each four bytes.
	modeBytes, leastTail := 0, 32
	if data[0] == attributes1 {
		modeBytes, leastTail = stride/4, 24
	}
	end := len(data) - max(stride+modeBytes, leastTail)
	if end < 1 {
		return false
	}
	s := stream{rest: data[1:end]}
	blockBytes := min(maxBlockBytes/stride&^(groupSize-1), maxBlockSize) * stride
	for at := 0; at < len(out) && !s.overrun; at += blockBytes {
		s.readBlock(out[at:min(at+blockBytes, len(out))], stride, data[0] == attributes1)
	}
	modes := make([]byte, stride/4)
	copy(modes, data[len(data)-modeBytes:])
	return s.spent() && applyDeltas(out, data[len(data)-modeBytes-stride:][:stride], modes)
}

// readBlock reads the deltas of some elements into their places.
func (s *stream) readBlock(block []byte, stride int, controlled bool) {
	var controls [maxStride / 4]byte
	var deltas [maxBlockSize]byte
	count := len(block) / stride
	if controlled {
		s.fill(controls[:stride/4])
	}
	for column := range stride {
		switch control := twoBits(controls[:], column); {
		case !controlled:
			s.readGroups(deltas[:], count, [4]int{0, 2, 4, 8})
		case control == 0:
			s.readGroups(deltas[:], count, [4]int{0, 1, 2, 4})
		case control == 1:
			s.readGroups(deltas[:], count, [4]int{1, 2, 4, 8})
		case control == 2:
			clear(deltas[:count])
		default:
			s.fill(deltas[:count])
		}
		for i, delta := range deltas[:count] {
			block[i*stride+column] = delta
		}
	}
}

// twoBits returns one of a list of two-bit numbers, the first of which is lowest.
func twoBits(packed []byte, i int) byte { return packed[i/4] >> (i % 4 * 2) & 3 }

// readGroups reads count deltas, and some padding. A header picks each group's
// bits to a delta from widths.
func (s *stream) readGroups(deltas []byte, count int, widths [4]int) {
	var header [maxBlockSize / groupSize / 4]byte
	groups := (count + groupSize - 1) / groupSize
	s.fill(header[:(groups+3)/4])
	for i := range groups {
		group := deltas[i*groupSize:][:groupSize]
		switch width := widths[twoBits(header[:], i)]; width {
		case 0:
			clear(group)
		case 8:
			s.fill(group)
		default:
			s.readPacked(group, width)
		}
	}
}

// readPacked reads a group of small deltas. One with every bit set stands for a
// whole byte that follows the group.
func (s *stream) readPacked(group []byte, width int) {
	var packed [groupSize / 2]byte
	s.fill(packed[:groupSize*width/8])
	escape := byte(1<<width - 1)
	for i := range group {
		shift := i * width % 8
		if width > 1 { // only single bits start at the low end
			shift = 8 - width - shift
		}
		group[i] = packed[i*width/8] >> shift & escape
		if group[i] == escape {
			group[i] = s.byte()
		}
	}
}

// applyDeltas turns deltas into elements, in place. It reports whether it knew every mode.
func applyDeltas(elements, previous, modes []byte) bool {
	le := binary.LittleEndian
	for ; len(elements) > 0; previous, elements = elements[:len(previous)], elements[len(previous):] {
		for channel, mode := range modes {
			now, before := elements[4*channel:][:4], previous[4*channel:][:4]
			switch {
			case mode == 0:
				for i := range now {
					now[i] = before[i] + unzigzag(now[i])
				}
			case mode == 1:
				le.PutUint16(now, le.Uint16(before)+unzigzag(le.Uint16(now)))
				le.PutUint16(now[2:], le.Uint16(before[2:])+unzigzag(le.Uint16(now[2:])))
			case mode&15 == 2:
				le.PutUint32(now, le.Uint32(before)^bits.RotateLeft32(le.Uint32(now), -int(mode>>4)))
			default:
				return false
			}
		}
	}
	return true
}
