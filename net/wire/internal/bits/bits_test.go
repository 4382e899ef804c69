package bits

import (
	"testing"

	"pgregory.net/rapid"
)

func TestValuesWrittenTogetherAreReadOneByOne(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOf(rapid.Int32()).Draw(t, "values")
		orders := rapid.SliceOfN(rapid.Uint8Max(32), len(values), len(values)).Draw(t, "orders")
		var w Writer
		w.Fixed(5, 3)
		w.SignedEach(values, orders)
		w.Fixed(6, 3)
		r := NewReader(w.Bytes())
		before := r.Fixed(3)
		for i, v := range values {
			if got := r.Signed(uint(orders[i])); got != int64(v) {
				t.Fatalf("value %d: read %d", v, got)
			}
		}
		if after := r.Fixed(3); before != 5 || after != 6 || r.Position() != w.Len() {
			t.Fatalf("read %d before and %d after them, and %d bits of %d", before, after, r.Position(), w.Len())
		}
	})
}

func TestWhatIsWrittenIsRead(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		values := rapid.SliceOf(rapid.Int64Range(-1<<52, 1<<52)).Draw(t, "values")
		var w, part Writer
		for i, v := range values {
			part.Reset()
			if part.Unsigned(uint64(v), uint(i%20)); part.Len() != UnsignedLen(uint64(v), uint(i%20)) {
				t.Fatalf("value %d took %d bits", v, part.Len())
			}
			part.Reset()
			part.Fixed(5, 3)
			part.Signed(v, uint(i%20))
			part.Fixed(uint64(v), uint(i%57))
			w.Append(&part, 3, part.Len())
		}
		r := NewReader(w.Bytes())
		for i, v := range values {
			if signed, fixed := r.Signed(uint(i%20)), r.Fixed(uint(i%57)); signed != v || fixed != uint64(v)&(1<<(i%57)-1) {
				t.Fatalf("value %d: read %d and %d", v, signed, fixed)
			}
		}
		if r.Err() != nil || r.Position() != w.Len() {
			t.Fatalf("read %d bits of %d: %v", r.Position(), w.Len(), r.Err())
		}
		if r.Fixed(8); r.Err() == nil {
			t.Fatal("read past the end")
		}
	})
}
