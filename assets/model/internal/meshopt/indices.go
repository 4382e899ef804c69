package meshopt

import "encoding/binary"

// The first byte of each kind of index data.
const (
	triangles1 = 0xe1
	indices1   = 0xd1
)

// putIndex writes an index of stride bytes, and returns what follows it.
func putIndex(out []byte, stride int, index uint32) []byte {
	var all [4]byte
	binary.LittleEndian.PutUint32(all[:], index)
	return out[copy(out, all[:stride]):]
}

// decodeIndices reads indices that each differ from one of two earlier ones.
func decodeIndices(out, data []byte, stride int) bool {
	const tail = 4
	if len(data) < 1+tail || data[0] != indices1 {
		return false
	}
	s := stream{rest: data[1 : len(data)-tail]}
	var last [2]uint32
	for len(out) > 0 && !s.overrun {
		code := s.varint()
		last[code&1] += unzigzag(code >> 1)
		out = putIndex(out, stride, last[code&1])
	}
	return s.spent()
}

// recent holds the last sixteen things that were pushed.
type recent[T any] struct {
	items  [16]T
	pushed uint8
}

func (r *recent[T]) push(item T) {
	r.pushed++
	r.items[r.pushed%16] = item
}

// at returns an item, where 0 is the newest.
func (r *recent[T]) at(age byte) T { return r.items[(r.pushed-age)%16] }

// triangleReader holds what a triangle's code may refer to.
type triangleReader struct {
	stream
	// next is the vertex that is expected to be new, and last the one last spelt out.
	next, last uint32
	edges      recent[[2]uint32]
	vertices   recent[uint32]
}

// spelt, as half of a code, says that a vertex is spelt out in the stream.
const spelt = 15

// decodeTriangles reads a byte of code for each triangle, then the data that some
// codes need, and last a table of the commonest such data.
func decodeTriangles(out, data []byte, stride int) bool {
	const tableSize = 16
	count := len(out) / stride / 3
	if len(data) < 1+count+tableSize || data[0] != triangles1 {
		return false
	}
	table := data[len(data)-tableSize:]
	r := triangleReader{stream: stream{rest: data[1+count : len(data)-tableSize]}}
	for _, code := range data[1:][:count] {
		var triangle [3]uint32
		switch {
		case code < 0xf0:
			triangle = r.onEdge(code>>4, code&15)
		case code < 0xfe:
			triangle = r.apart(0, table[code&15])
		default:
			others := r.byte()
			if others == 0 {
				r.next = 0 // another mesh starts here
			}
			triangle = r.apart((code&1)*spelt, others)
		}
		for _, index := range triangle {
			out = putIndex(out, stride, index)
		}
	}
	return r.spent()
}

// onEdge returns a triangle that shares a recent edge.
func (r *triangleReader) onEdge(age, third byte) [3]uint32 {
	const beforeLast, afterLast = 13, 14
	edge := r.edges.at(age)
	var c uint32
	switch third {
	case 0, spelt:
		c = r.vertex(third)
	case beforeLast:
		r.last--
		c = r.last
	case afterLast:
		r.last++
		c = r.last
	default:
		c = r.vertices.at(third)
	}
	if third == 0 || third >= beforeLast {
		r.vertices.push(c)
	}
	r.edges.push([2]uint32{c, edge[1]})
	r.edges.push([2]uint32{edge[0], c})
	return [3]uint32{edge[0], edge[1], c}
}

// apart returns a triangle that shares none, given its first corner's code and the other two's.
func (r *triangleReader) apart(first, others byte) (t [3]uint32) {
	codes := [3]byte{first, others >> 4, others & 15}
	for i, code := range codes {
		t[i] = r.vertex(code)
	}
	for i, code := range codes {
		if code == 0 || code == spelt {
			r.vertices.push(t[i])
		}
		r.edges.push([2]uint32{t[(i+1)%3], t[i]})
	}
	return t
}

func (r *triangleReader) vertex(code byte) uint32 {
	switch code {
	case 0:
		r.next++
		return r.next - 1
	case spelt:
		r.last += unzigzag(r.varint())
		return r.last
	}
	return r.vertices.at(code - 1)
}
