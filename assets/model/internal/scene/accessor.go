package scene

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"

	"github.com/qmuntal/gltf"
)

// largest is the greatest magnitude of any number in a model.
const largest = 1e12

// run is a series of elements in a buffer view.
type run struct {
	view, offset, count, width int
	component                  gltf.ComponentType
	normalised                 bool
}

// floats returns an accessor's numbers, width to an element, which callers
// share and must not change. Indices are exact, being far below 1<<24.
func (r *reader) floats(i, width int) ([]float32, error) {
	a, err := item(r.doc.Accessors, i, "accessor")
	if err != nil {
		return nil, err
	}
	if a.Type.Components() != width {
		return nil, fmt.Errorf("accessor %d has %d numbers to an element, not %d", i, a.Type.Components(), width)
	}
	values, ok := r.accessors[i]
	if !ok {
		if values, err = r.readAccessor(a); err != nil {
			return nil, fmt.Errorf("accessor %d: %w", i, err)
		}
		r.accessors[i] = values
	}
	return values, nil
}

// spend charges count elements to the limit on numbers.
func (r *reader) spend(count, width int) error {
	if count < 0 || count > (maxNumbers-r.numbers)/width {
		return tooMany("numbers", maxNumbers)
	}
	r.numbers += count * width
	return nil
}

func (r *reader) readAccessor(a *gltf.Accessor) (values []float32, err error) {
	width := a.Type.Components()
	if a.BufferView != nil {
		values, err = r.readRun(run{*a.BufferView, a.ByteOffset, a.Count, width, a.ComponentType, a.Normalized})
	} else if err = r.spend(a.Count, width); err == nil {
		values = make([]float32, a.Count*width)
	}
	s := a.Sparse
	if err != nil || s == nil {
		return values, err
	}
	places, err := r.readRun(run{s.Indices.BufferView, s.Indices.ByteOffset, s.Count, 1, s.Indices.ComponentType, false})
	if err != nil {
		return nil, err
	}
	changes, err := r.readRun(run{s.Values.BufferView, s.Values.ByteOffset, s.Count, width, a.ComponentType, a.Normalized})
	if err != nil {
		return nil, err
	}
	for i, place := range places {
		if !within(place, a.Count) {
			return nil, errors.New("a sparse index is out of range")
		}
		copy(values[int(place)*width:], changes[i*width:][:width])
	}
	return values, nil
}

// within reports whether x indexes a list of n.
func within(x float32, n int) bool { return x >= 0 && float64(x) < float64(n) }

func (r *reader) readRun(e run) ([]float32, error) {
	data, stride, err := r.view(e.view)
	if err != nil {
		return nil, err
	}
	size := e.component.ByteSize()
	if stride == 0 {
		stride = size * e.width
	}
	spare := len(data) - size*e.width // after the first element, were it at the start
	if e.count < 1 || stride < size*e.width || e.offset < 0 || e.offset > spare || e.count-1 > (spare-e.offset)/stride {
		return nil, fmt.Errorf("%d elements do not fit buffer view %d", e.count, e.view)
	}
	if err := r.spend(e.count, e.width); err != nil {
		return nil, err
	}
	values := make([]float32, 0, e.count*e.width)
	for i := range e.count {
		for k := range e.width {
			x, full := component(data[e.offset+i*stride+k*size:], e.component)
			if e.normalised && full > 1 {
				x = max(x/full, -1)
			}
			if !(x > -largest && x < largest) {
				return nil, fmt.Errorf("it holds %g, which is not a usable number", x)
			}
			values = append(values, x)
		}
	}
	return values, nil
}

// component returns the number at the start of b, and the one that stands for 1.
func component(b []byte, kind gltf.ComponentType) (x, full float32) {
	switch kind {
	case gltf.ComponentByte:
		return float32(int8(b[0])), math.MaxInt8
	case gltf.ComponentUbyte:
		return float32(b[0]), math.MaxUint8
	case gltf.ComponentShort:
		return float32(int16(binary.LittleEndian.Uint16(b))), math.MaxInt16
	case gltf.ComponentUshort:
		return float32(binary.LittleEndian.Uint16(b)), math.MaxUint16
	case gltf.ComponentUint:
		return float32(binary.LittleEndian.Uint32(b)), math.MaxUint32
	}
	return math.Float32frombits(binary.LittleEndian.Uint32(b)), 1
}
