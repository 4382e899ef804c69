package ibsp

import (
	"encoding/binary"
	"math"

	"footfall/assets/mapc/internal/geom"
)

// lump is a list of records being written. The two formats differ only in the
// width of some fields, and a lump notes when one of those is too narrow.
type lump struct {
	data     []byte
	count    int
	wide     bool
	overflow bool
}

// next starts a record and returns its number.
func (l *lump) next() int {
	l.count++
	return l.count - 1
}

func (l *lump) int32s(values ...int) {
	for _, v := range values {
		l.data = binary.LittleEndian.AppendUint32(l.data, uint32(v))
	}
}

func (l *lump) int16s(values ...int) {
	for _, v := range values {
		l.data = binary.LittleEndian.AppendUint16(l.data, uint16(v))
	}
}

func (l *lump) floats(values ...float64) {
	for _, v := range values {
		l.data = binary.LittleEndian.AppendUint32(l.data, math.Float32bits(float32(v)+0))
	}
}

func (l *lump) vector(v geom.Vec) { l.floats(v.X, v.Y, v.Z) }

func (l *lump) mappings(uv [2]geom.Mapping) {
	for _, m := range uv {
		l.vector(m.Axis)
		l.floats(m.Offset)
	}
}

// indices writes fields that are 16 bits wide, and hold up to limit, unless the format is wide.
func (l *lump) indices(limit int, values ...int) {
	if l.wide {
		l.int32s(values...)
		return
	}
	for _, v := range values {
		l.overflow = l.overflow || v > limit || v < math.MinInt16
	}
	l.int16s(values...)
}

func (l *lump) unsigned(values ...int) { l.indices(math.MaxUint16, values...) }

func (l *lump) signed(values ...int) { l.indices(math.MaxInt16, values...) }

// bounds writes a box, rounded outwards.
func (l *lump) bounds(b geom.Box) {
	for i := range 6 {
		v := math.Floor(b.Min.At(i%3) + geom.Thin)
		if i >= 3 {
			v = math.Ceil(b.Max.At(i%3) - geom.Thin)
		}
		if l.wide {
			l.floats(v)
		} else {
			l.signed(int(v))
		}
	}
}

// name writes text in a field of fixed size.
func (l *lump) name(text string, size int) {
	l.data = append(append(l.data, text...), make([]byte, size-len(text))...)
}

// numbering gives each distinct key a record in a lump, written on first use.
type numbering[K comparable] map[K]int

func (n numbering[K]) of(key K, l *lump, write func()) int {
	number, ok := n[key]
	if !ok {
		number = l.next()
		n[key] = number
		write()
	}
	return number
}
