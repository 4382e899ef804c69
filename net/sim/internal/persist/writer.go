package persist

import (
	"encoding/binary"
	"math"
	"reflect"
	"unsafe"
)

// Writer stores some objects, and all that they point to.
type Writer struct {
	layouts
	// objects are in the order of their numbers. One that is outside has no layout.
	objects []object
	numbers map[object]int
	shapes  []*layout
	out     []byte
	depth   int
	lost    []string
}

// NewWriter returns a Writer with no objects.
func NewWriter(conversions ...Conversion) *Writer {
	return &Writer{layouts: layouts{map[reflect.Type]*layout{}, conversions}, numbers: map[object]int{}}
}

// Add returns the number of what a pointer leads to, which is from 1 in the order
// of adding. It is not read until Finish.
func (w *Writer) Add(pointer any) int { return w.add(w.objectAt(pointer)) }

// AddOutside is Add for something that may be pointed to, but is not stored.
func (w *Writer) AddOutside(pointer any) {
	number := w.Add(pointer)
	w.objects[number-1].layout = nil
}

func (w *Writer) add(o object) int {
	if w.numbers[o] == 0 {
		w.objects = append(w.objects, o)
		w.numbers[o] = len(w.objects)
	}
	return w.numbers[o]
}

// Finish returns the bytes, and names each field that held something which cannot
// be stored, as TYPE.FIELD, once for each time.
func (w *Writer) Finish() (data []byte, lost []string) {
	var body []byte
	for i := 0; i < len(w.objects); i++ {
		w.out = w.out[:0]
		if o := w.objects[i]; o.layout != nil {
			w.value(o.layout, o.address)
		}
		body = append(binary.AppendUvarint(body, uint64(len(w.out))), w.out...)
	}
	w.out = nil
	w.count(len(w.shapes))
	for _, l := range w.shapes {
		w.count(len(l.fields))
		for _, f := range l.fields {
			w.text(f.name)
		}
	}
	w.count(len(w.objects))
	return append(w.out, body...), w.lost
}

func (w *Writer) count(n int) { w.out = binary.AppendUvarint(w.out, uint64(n)) }

func (w *Writer) text(s string) {
	w.count(len(s))
	w.out = append(w.out, s...)
}

func (w *Writer) tag(tag byte) { w.out = append(w.out, tag) }

func (w *Writer) value(l *layout, p unsafe.Pointer) {
	w.depth++
	switch {
	case l.conversion != nil:
		w.value(l.item, l.conversion.store(p))
	case l.kind == reflect.Float32:
		w.tag(tagSingle)
		w.out = binary.LittleEndian.AppendUint32(w.out, math.Float32bits(bounded(*(*float32)(p))))
	case l.kind == reflect.Float64:
		w.tag(tagDouble)
		w.out = binary.LittleEndian.AppendUint64(w.out, *(*uint64)(p))
	case l.kind == reflect.String:
		w.tag(tagText)
		w.text(*(*string)(p))
	case l.kind == reflect.Struct:
		w.structure(l, p)
	case l.kind == reflect.Pointer:
		w.pointer(l.item, *(*unsafe.Pointer)(p))
	case l.kind == reflect.Array:
		w.array(l, p)
	case l.kind == reflect.Slice:
		v := l.at(p)
		w.list(l.item, v.UnsafePointer(), v.Len())
	case l.kind == reflect.Map:
		w.pairs(l, l.at(p))
	default:
		w.tag(tagWhole)
		w.out = binary.AppendVarint(w.out, whole(l, p))
	}
	w.depth--
}

// bounded keeps a float32 finite, which a Reader insists on.
func bounded(x float32) float32 {
	if x != x {
		return 0
	}
	return min(max(x, -math.MaxFloat32), math.MaxFloat32)
}

// whole reads a boolean or an integer of any size.
func whole(l *layout, p unsafe.Pointer) int64 {
	signed := l.kind >= reflect.Int && l.kind <= reflect.Int64
	switch {
	case l.size == 8:
		return *(*int64)(p)
	case l.size == 4 && signed:
		return int64(*(*int32)(p))
	case l.size == 4:
		return int64(*(*uint32)(p))
	case l.size == 2 && signed:
		return int64(*(*int16)(p))
	case l.size == 2:
		return int64(*(*uint16)(p))
	case signed:
		return int64(*(*int8)(p))
	}
	return int64(*(*uint8)(p))
}

func (w *Writer) pointer(to *layout, address unsafe.Pointer) {
	w.tag(tagPointer)
	if address == nil {
		w.count(0)
	} else {
		w.count(w.add(object{to, address}))
	}
}

// array leaves out the zeros at its end.
func (w *Writer) array(l *layout, p unsafe.Pointer) {
	n := l.Len()
	for n > 0 && l.item.isZero(unsafe.Add(p, uintptr(n-1)*l.item.size)) {
		n--
	}
	w.list(l.item, p, n)
}

// tooDeep reports whether to leave out what a list holds, as where it holds itself.
func (w *Writer) tooDeep(l *layout, n int) bool {
	if n > 0 && w.depth > maxDepth/2 {
		w.lost = append(w.lost, l.String())
	}
	return w.depth > maxDepth/2
}

func (w *Writer) list(item *layout, first unsafe.Pointer, n int) {
	if w.tooDeep(item, n) {
		n = 0
	}
	w.tag(tagList)
	w.count(n)
	for i := range n {
		w.value(item, unsafe.Add(first, uintptr(i)*item.size))
	}
}

func (w *Writer) pairs(l *layout, m reflect.Value) {
	w.tag(tagList)
	if w.tooDeep(l, m.Len()) {
		w.count(0)
		return
	}
	w.count(2 * m.Len())
	key, item := reflect.New(l.key.Type), reflect.New(l.item.Type)
	for pairs := m.MapRange(); pairs.Next(); {
		key.Elem().SetIterKey(pairs)
		item.Elem().SetIterValue(pairs)
		w.value(l.key, key.UnsafePointer())
		w.value(l.item, item.UnsafePointer())
	}
}

func (w *Writer) structure(l *layout, p unsafe.Pointer) {
	if l.shape == 0 {
		w.shapes = append(w.shapes, l)
		l.shape = len(w.shapes)
	}
	for _, f := range l.caches {
		f.at(unsafe.Add(p, f.offset)).SetZero()
	}
	for _, f := range l.opaque {
		if !f.isZero(unsafe.Add(p, f.offset)) {
			w.lost = append(w.lost, l.Name()+"."+f.name)
		}
	}
	w.tag(tagStruct)
	w.count(l.shape - 1)
	for i, f := range l.fields {
		if at := unsafe.Add(p, f.offset); !f.isZero(at) {
			w.count(i + 1)
			w.value(f.layout, at)
		}
	}
	w.count(0)
}
