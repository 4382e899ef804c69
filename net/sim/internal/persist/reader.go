package persist

import (
	"encoding/binary"
	"fmt"
	"iter"
	"math"
	"reflect"
	"slices"
	"unsafe"
)

// Limits on what a stranger's bytes can make a Reader do.
const (
	maxMemory  = 256 << 20
	maxShapes  = 4096
	maxFields  = 1024
	maxObjects = 1 << 20
	// maxUnknown bounds the list that Unknown returns.
	maxUnknown = 20
)

// Reader reads what a Writer stored. It trusts none of it, but only to be of the
// right types: what the values mean is for its caller to check.
type Reader struct {
	layouts
	input
	shapes [][]string
	// stored holds each object's bytes, and objects where it is to go, once that is known.
	stored  [][]byte
	objects []object
	// waiting lists the objects that have yet to be read.
	waiting []int
	// matches holds, for a shape, the fields of a type. One that it lacks has no layout.
	matches map[match][]field
	unknown []string
	depth   int
	memory  uintptr
}

type match struct {
	shape  int
	layout *layout
}

// NewReader finds the objects in some bytes. Read reports any fault in them.
func NewReader(data []byte, conversions ...Conversion) *Reader {
	r := &Reader{layouts: layouts{map[reflect.Type]*layout{}, conversions}, input: input{rest: data}, matches: map[match][]field{}}
	r.shapes = make([][]string, r.below(maxShapes))
	for i := range r.shapes {
		for range r.below(maxFields) {
			r.shapes[i] = append(r.shapes[i], string(r.take(r.count())))
		}
	}
	r.stored = make([][]byte, r.below(min(len(r.rest), maxObjects)))
	for i := range r.stored {
		r.stored[i] = r.take(r.count())
	}
	r.objects = make([]object, len(r.stored))
	return r
}

// Bind has the next Read put an object where a pointer leads.
func (r *Reader) Bind(number int, pointer any) {
	if r.BindOutside(number, pointer) {
		r.waiting = append(r.waiting, number)
	}
}

// BindOutside says where an object that was not stored is now. It reports false
// for a number that names none, or that has been bound.
func (r *Reader) BindOutside(number int, pointer any) bool {
	if !r.need(number >= 1 && number <= len(r.objects) && r.objects[number-1].layout == nil) {
		return false
	}
	r.objects[number-1] = r.objectAt(pointer)
	return true
}

// Read reads the objects that have been bound, and makes any others that they point to.
func (r *Reader) Read() error {
	for i := 0; i < len(r.waiting) && r.err == nil; i++ {
		o := r.objects[r.waiting[i]-1]
		r.rest = r.stored[r.waiting[i]-1]
		r.value(o.layout, o.address)
	}
	r.waiting = nil
	return r.err
}

// Unknown names the fields that held something, and were skipped, as TYPE.FIELD.
func (r *Reader) Unknown() []string { return r.unknown }

// All yields the objects of one type that have been bound or made.
func All[T any](r *Reader) iter.Seq[*T] {
	return func(yield func(*T) bool) {
		l := r.of(reflect.TypeFor[T]())
		for _, o := range r.objects {
			if o.layout == l && !yield((*T)(o.address)) {
				return
			}
		}
	}
}

// affords counts the memory of some new values against the limit.
func (r *Reader) affords(l *layout, n int) bool {
	r.memory += l.size * uintptr(n)
	return r.need(r.memory <= maxMemory)
}

func (r *Reader) value(l *layout, p unsafe.Pointer) {
	r.depth++
	switch {
	case !r.need(r.depth < maxDepth):
	case l.conversion != nil:
		stored := reflect.New(l.item.Type).UnsafePointer()
		r.value(l.item, stored)
		r.fail(l.conversion.restore(p, stored))
	case l.kind == reflect.Float32 && r.expect(tagSingle):
		x := math.Float32frombits(binary.LittleEndian.Uint32(r.take(4)))
		if r.need(x-x == 0) {
			*(*float32)(p) = x
		}
	case l.kind == reflect.Float64 && r.expect(tagDouble):
		*(*uint64)(p) = binary.LittleEndian.Uint64(r.take(8))
	case l.kind == reflect.String && r.expect(tagText):
		*(*string)(p) = string(r.take(r.count()))
	case l.kind == reflect.Struct && r.expect(tagStruct):
		r.structure(l, p)
	case l.kind == reflect.Pointer && r.expect(tagPointer):
		*(*unsafe.Pointer)(p) = r.pointer(l.item)
	case (l.kind == reflect.Array || l.kind == reflect.Slice || l.kind == reflect.Map) && r.expect(tagList):
		r.list(l, l.at(p), r.count())
	case r.expect(tagWhole):
		r.number(l.at(p), r.whole())
	}
	r.depth--
}

func (r *Reader) number(v reflect.Value, n int64) {
	switch {
	case v.CanInt() && !v.OverflowInt(n):
		v.SetInt(n)
	case v.CanUint() && !v.OverflowUint(uint64(n)):
		v.SetUint(uint64(n))
	case r.need(v.Kind() == reflect.Bool):
		v.SetBool(n != 0)
	}
}

func (r *Reader) pointer(to *layout) unsafe.Pointer {
	number := r.below(len(r.objects) + 1)
	if number == 0 {
		return nil
	}
	o := &r.objects[number-1]
	if o.layout == nil && r.affords(to, 1) {
		*o, r.waiting = object{to, reflect.New(to.Type).UnsafePointer()}, append(r.waiting, number)
	}
	if !r.need(o.layout == to) {
		return nil
	}
	return o.address
}

func (r *Reader) list(l *layout, v reflect.Value, n int) {
	switch {
	case l.kind == reflect.Map:
		v.Set(reflect.MakeMap(l.Type))
		for i := 0; i < n && r.affords(l.key, 2) && r.affords(l.item, 2); i += 2 {
			key, item := reflect.New(l.key.Type), reflect.New(l.item.Type)
			r.value(l.key, key.UnsafePointer())
			r.value(l.item, item.UnsafePointer())
			v.SetMapIndex(key.Elem(), item.Elem())
		}
		return
	case l.kind == reflect.Slice && r.affords(l.item, n):
		v.Set(reflect.MakeSlice(l.Type, n, n))
	case !r.need(n <= v.Len()):
		return
	}
	for i := range v.Len() {
		if p := v.Index(i).Addr().UnsafePointer(); i < n {
			r.value(l.item, p)
		} else {
			zero(l.item, p)
		}
	}
}

// zero clears what would have been stored of a value, and leaves the rest.
func zero(l *layout, p unsafe.Pointer) {
	if l.kind != reflect.Struct || l.conversion != nil {
		l.at(p).SetZero()
		return
	}
	for _, f := range l.fields {
		zero(f.layout, unsafe.Add(p, f.offset))
	}
}

func (r *Reader) structure(l *layout, p unsafe.Pointer) {
	shape := r.below(len(r.shapes))
	if r.err != nil {
		return
	}
	fields := r.match(shape, l)
	next := r.below(len(fields) + 1)
	for i, f := range fields {
		switch at := unsafe.Add(p, f.offset); {
		case next == i+1 && f.layout != nil:
			r.value(f.layout, at)
			next = r.below(len(fields) + 1)
		case next == i+1:
			r.skip(r.depth)
			next = r.below(len(fields) + 1)
			if name := fmt.Sprintf("%s.%.40s", l.Name(), f.name); len(r.unknown) < maxUnknown && !slices.Contains(r.unknown, name) {
				r.unknown = append(r.unknown, name)
			}
		case f.layout != nil && !f.isZero(at):
			zero(f.layout, at)
		}
	}
	r.need(next == 0)
}

func (r *Reader) match(shape int, l *layout) []field {
	fields, known := r.matches[match{shape, l}]
	if known {
		return fields
	}
	for _, name := range r.shapes[shape] {
		fields = append(fields, field{name: name})
		if i := slices.IndexFunc(l.fields, func(f field) bool { return f.name == name }); i >= 0 {
			fields[len(fields)-1] = l.fields[i]
		}
	}
	r.matches[match{shape, l}] = fields
	return fields
}
