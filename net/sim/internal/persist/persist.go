// Package persist writes a graph of Go values with the names of their fields, and
// reads it back over values that already exist. It reaches unexported fields, so
// that an entity class needs no code to be saved.
//
// A field that the writer did not know keeps its value, and one that the reader
// does not know is skipped, so types may gain and lose fields. A tag changes how
// a field is treated:
//
//	`save:"old"`    it is stored under a name that it used to have
//	`save:"-"`      it is not stored
//	`save:"cache"`  it is not stored, and writing zeroes it, so that the graph
//	                which was written goes on exactly as one that is read
//
// Functions, channels and interfaces cannot be stored, and keep their values.
// Pointers keep their identity, unless they point inside another value.
//
// The bytes are a list of shapes, each the names of a struct's fields, and then a
// list of objects, each a length and a value. Numbers are varints. A value is a
// tag and what that says.
package persist

import (
	"reflect"
	"unsafe"
)

const (
	// tagWhole is followed by a signed number.
	tagWhole = iota + 1
	// tagSingle and tagDouble are followed by 4 and 8 bytes of a float.
	tagSingle
	tagDouble
	// tagText is followed by a length and bytes.
	tagText
	// tagList is followed by a count and values. A map's keys and values alternate.
	tagList
	// tagStruct is followed by a shape's number and then, for each field that is
	// not zero, its number in the shape from 1 and its value. A 0 ends them.
	tagStruct
	// tagPointer is followed by an object's number from 1, or 0 for nil.
	tagPointer
)

// maxDepth bounds values within values. What a pointer leads to starts again at 0.
const maxDepth = 64

// Conversion stores one type as another, such as a number as the name that it stands for.
type Conversion struct {
	from, to reflect.Type
	store    func(from unsafe.Pointer) (to unsafe.Pointer)
	restore  func(from, to unsafe.Pointer) error
}

// Convert returns the Conversion that stores a T as an S.
func Convert[T, S any](store func(T) S, restore func(S) (T, error)) Conversion {
	return Conversion{
		from: reflect.TypeFor[T](), to: reflect.TypeFor[S](),
		store: func(from unsafe.Pointer) unsafe.Pointer { return unsafe.Pointer(new(store(*(*T)(from)))) },
		restore: func(from, to unsafe.Pointer) (err error) {
			*(*T)(from), err = restore(*(*S)(to))
			return err
		},
	}
}

// layout is what is worked out once about a type.
type layout struct {
	reflect.Type
	kind reflect.Kind
	size uintptr
	// conversion, if set, turns it into item.
	conversion *Conversion
	// key is a map's, and item what a map, slice, array or pointer holds.
	key, item *layout
	// fields are stored, caches are zeroed, and opaque cannot be stored.
	fields, caches, opaque []field
	// shape is its number in a Writer, from 1, once it has one.
	shape int
}

type field struct {
	*layout
	name   string
	offset uintptr
}

// layouts holds those that one Writer or Reader has met.
type layouts struct {
	known       map[reflect.Type]*layout
	conversions []Conversion
}

func (all *layouts) of(t reflect.Type) *layout {
	if l := all.known[t]; l != nil {
		return l
	}
	l := &layout{Type: t, kind: t.Kind(), size: t.Size()}
	all.known[t] = l
	for i := range all.conversions {
		if c := &all.conversions[i]; c.from == t {
			l.conversion, l.item = c, all.of(c.to)
			return l
		}
	}
	switch l.kind {
	case reflect.Map:
		l.key, l.item = all.of(t.Key()), all.of(t.Elem())
	case reflect.Slice, reflect.Array, reflect.Pointer:
		l.item = all.of(t.Elem())
	case reflect.Struct:
		all.addFields(l)
	}
	return l
}

func (all *layouts) addFields(l *layout) {
	for f := range l.Fields() {
		switch tag := f.Tag.Get("save"); {
		case tag == "-" || f.Name == "_":
		case tag == "cache":
			l.caches = append(l.caches, field{&layout{Type: f.Type}, f.Name, f.Offset})
		case !storable(f.Type, 0):
			l.opaque = append(l.opaque, field{&layout{Type: f.Type, size: f.Type.Size()}, f.Name, f.Offset})
		case tag != "":
			l.fields = append(l.fields, field{all.of(f.Type), tag, f.Offset})
		default:
			l.fields = append(l.fields, field{all.of(f.Type), f.Name, f.Offset})
		}
	}
}

func storable(t reflect.Type, depth int) bool {
	switch t.Kind() {
	case reflect.Func, reflect.Chan, reflect.Interface, reflect.UnsafePointer, reflect.Uintptr, reflect.Complex64, reflect.Complex128:
		return false
	case reflect.Map:
		return depth < maxDepth && storable(t.Key(), depth+1) && storable(t.Elem(), depth+1)
	case reflect.Slice, reflect.Array, reflect.Pointer:
		return depth < maxDepth && storable(t.Elem(), depth+1)
	}
	return true
}

// at returns the value at an address, which may be changed whatever field it is in.
func (l *layout) at(p unsafe.Pointer) reflect.Value { return reflect.NewAt(l.Type, p).Elem() }

func (l *layout) isZero(p unsafe.Pointer) bool {
	for _, b := range unsafe.Slice((*byte)(p), l.size) {
		if b != 0 {
			return false
		}
	}
	return true
}

// object is something that a pointer leads to.
type object struct {
	*layout
	address unsafe.Pointer
}

func (all *layouts) objectAt(pointer any) object {
	v := reflect.ValueOf(pointer)
	return object{all.of(v.Type().Elem()), v.UnsafePointer()}
}
