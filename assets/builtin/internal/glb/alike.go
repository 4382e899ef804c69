package glb

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"math"
	"slices"

	"github.com/qmuntal/gltf"
)

// Alike reports whether two files from Encode differ by no more than one step of
// rounding in any stored number.
func Alike(a, b []byte) bool {
	p, layoutP := open(a)
	q, layoutQ := open(b)
	if p == nil || q == nil || !bytes.Equal(layoutP, layoutQ) {
		return false
	}
	for _, accessor := range p.Accessors {
		if !slices.EqualFunc(steps(p, accessor), steps(q, accessor), func(x, y float64) bool { return math.Abs(x-y) <= 1 }) {
			return false
		}
	}
	return true
}

// open returns a file's document, and as JSON all of it that does not follow
// from its buffer. The document is nil if the file cannot be read.
func open(data []byte) (*gltf.Document, []byte) {
	doc := new(gltf.Document)
	if gltf.NewDecoder(bytes.NewReader(data)).Decode(doc) != nil || len(doc.Buffers) != 1 {
		return nil, nil
	}
	for _, accessor := range doc.Accessors {
		accessor.Min, accessor.Max = nil, nil
	}
	layout, err := json.Marshal(doc)
	if err != nil {
		return nil, nil
	}
	return doc, layout
}

// steps returns an accessor's numbers in units of their rounding.
func steps(doc *gltf.Document, accessor *gltf.Accessor) (out []float64) {
	const exact = 2 // Indices and joints may not differ at all.
	view := doc.BufferViews[*accessor.BufferView]
	data := doc.Buffers[0].Data[view.ByteOffset:][:view.ByteLength]
	for number := range slices.Chunk(data, accessor.ComponentType.ByteSize()) {
		var value float64
		switch accessor.ComponentType {
		case gltf.ComponentFloat:
			out = append(out, float64(math.Float32frombits(binary.LittleEndian.Uint32(number)))/grid)
			continue
		case gltf.ComponentShort:
			value = float64(int16(binary.LittleEndian.Uint16(number)))
		case gltf.ComponentUshort:
			value = float64(binary.LittleEndian.Uint16(number))
		default:
			value = float64(number[0])
		}
		if !accessor.Normalized {
			value *= exact
		}
		out = append(out, value)
	}
	return out
}
