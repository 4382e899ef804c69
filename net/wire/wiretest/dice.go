// Package wiretest turns a fuzzer's bytes into what an odd peer might send:
// well-formed values, at or near their limits.
package wiretest

import (
	"math"
	"math/rand/v2"
	"reflect"
	"testing"
	"time"

	"footfall/net/sim/move"
)

// Dice makes choices from a fuzzer's bytes, and gives zero once they run out.
type Dice []byte

// Seed adds some random inputs, the same ones each time.
func Seed(f *testing.F, count int) {
	random := rand.NewChaCha8([32]byte{})
	for range count {
		seed := make([]byte, 400)
		_, _ = random.Read(seed) // it does not fail
		f.Add(seed)
	}
}

// Roll returns a number from 0 up to sides.
func (d *Dice) Roll(sides int) int {
	if len(*d) == 0 {
		return 0
	}
	n := int((*d)[0])
	*d = (*d)[1:]
	return n % sides
}

// Pick returns one of the choices.
func Pick[T any](d *Dice, choices ...T) T { return choices[d.Roll(len(choices))] }

// Spoil gives extreme values to a few of the fields inside a value.
func Spoil[T any](d *Dice, value *T) {
	for range 1 + d.Roll(6) {
		d.spoil(reflect.ValueOf(value).Elem())
	}
}

func (d *Dice) spoil(v reflect.Value) {
	whole := func() int64 {
		return Pick[int64](d, 0, 1, 2, 3, 4, 5, 17, 127, 128, 255, 8191, 8192, 32767, 32768, -1, -128, math.MaxInt32, math.MinInt32)
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		d.spoil(v.Field(d.Roll(v.NumField())))
	case kind == reflect.Array:
		d.spoil(v.Index(d.Roll(v.Len())))
	case !v.CanSet():
	case kind == reflect.Slice:
		item := reflect.New(v.Type().Elem()).Elem()
		for range 1 + d.Roll(4) {
			d.spoil(item)
		}
		for range Pick(d, 1, 2, 12) {
			v.Set(reflect.Append(v, item))
		}
	case kind == reflect.String:
		v.SetString(Pick(d, "", "\x1b[2J\u202e\r\n\x00", "az~", "../../x", "\n\n\n\xff", "1"))
	case kind == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanFloat():
		v.SetFloat(Pick(d, 1.0, -1) * Pick(d, 0, 1e-40, 0.5, 1, 2, 90, 400, 7e4, 1.5e7, 6e7, 4.9e8, 9.9e8, 1.9e9, math.MaxFloat32))
	case v.Type() == reflect.TypeFor[time.Duration]():
		v.SetInt(whole() * int64(move.Tick))
	case v.CanInt():
		v.SetInt(whole())
	case v.CanUint():
		v.SetUint(uint64(whole()))
	}
}
