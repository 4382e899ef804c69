package persist

import (
	"encoding/binary"
	"errors"
)

// ErrMalformed is the error for bytes that no Writer made from such types.
var ErrMalformed = errors.New("its contents are malformed")

// input is bytes that are being read. After the first error it gives only zeros.
type input struct {
	rest []byte
	err  error
}

func (in *input) fail(err error) {
	if in.err == nil && err != nil {
		in.rest, in.err = nil, err
	}
}

// need fails unless something holds, and reports whether reading can go on.
func (in *input) need(holds bool) bool {
	if !holds {
		in.fail(ErrMalformed)
	}
	return in.err == nil
}

func (in *input) take(n int) []byte {
	if !in.need(n <= len(in.rest)) {
		return make([]byte, n)
	}
	taken := in.rest[:n]
	in.rest = in.rest[n:]
	return taken
}

// below reads a number that is less than a limit, or returns 0.
func (in *input) below(limit int) int {
	n, size := binary.Uvarint(in.rest)
	if !in.need(size > 0 && n < uint64(limit)) {
		return 0
	}
	in.rest = in.rest[size:]
	return int(n)
}

// count reads how many things follow, of at least a byte each.
func (in *input) count() int { return in.below(len(in.rest)) }

func (in *input) whole() int64 {
	n, size := binary.Varint(in.rest)
	if in.need(size > 0) {
		in.rest = in.rest[size:]
	}
	return n
}

func (in *input) expect(tag byte) bool { return in.need(in.take(1)[0] == tag) }

// skip passes over a value.
func (in *input) skip(depth int) {
	if !in.need(depth < maxDepth) {
		return
	}
	switch in.take(1)[0] {
	case tagWhole, tagPointer:
		in.whole()
	case tagSingle:
		in.take(4)
	case tagDouble:
		in.take(8)
	case tagText:
		in.take(in.count())
	case tagList:
		for range in.count() {
			in.skip(depth + 1)
		}
	case tagStruct:
		for in.whole(); in.whole() != 0; {
			in.skip(depth + 1)
		}
	default:
		in.need(false)
	}
}
