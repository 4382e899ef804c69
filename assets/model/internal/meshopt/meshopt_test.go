package meshopt

import (
	"bytes"
	"encoding/json"
	"math"
	"os"
	"testing"
)

// vector is data that meshoptimizer 1.3.0 encoded, and what its own decoder made of that.
// testdata/vectors.mjs writes them.
type vector struct {
	Layout
	Name             string
	Encoded, Decoded []byte
}

func vectors(tb testing.TB) (all []vector) {
	tb.Helper()
	data, err := os.ReadFile("testdata/vectors.json")
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil || len(all) == 0 {
		tb.Fatal("no vectors: ", err)
	}
	return all
}

func TestDecodesAsTheReferenceDoes(t *testing.T) {
	for _, v := range vectors(t) {
		got, err := Decode(v.Encoded, v.Layout)
		if err != nil {
			t.Errorf("%s: %v", v.Name, err)
			continue
		}
		if v.Filter == "" || v.Filter == "EXPONENTIAL" {
			if !bytes.Equal(got, v.Decoded) {
				t.Errorf("%s differs", v.Name)
			}
			continue
		}
		// The other filters are specified to within one step.
		for at := 0; at < len(got); at += v.ByteStride {
			ours, theirs := quad(got[at:][:v.ByteStride]), quad(v.Decoded[at:][:v.ByteStride])
			for i := range 4 {
				if math.Abs(ours.signed(i)-theirs.signed(i)) > 1 {
					t.Fatalf("%s: element %d is %v, want %v", v.Name, at/v.ByteStride, ours, theirs)
				}
			}
		}
	}
}

func TestDataOfTheWrongLengthIsRefused(t *testing.T) {
	for _, v := range vectors(t) {
		for _, data := range [][]byte{nil, v.Encoded[:1], v.Encoded[:len(v.Encoded)/2], append(bytes.Clone(v.Encoded), 0)} {
			if _, err := Decode(data, v.Layout); err == nil {
				t.Errorf("%s is decoded from %d bytes of %d", v.Name, len(data), len(v.Encoded))
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, v := range vectors(f) {
		f.Add(v.Encoded, int16(v.Count), int16(v.ByteStride), v.Mode, v.Filter)
	}
	f.Fuzz(func(t *testing.T, data []byte, count, stride int16, mode, filter string) {
		out, err := Decode(data, Layout{int(count), int(stride), mode, filter})
		if err == nil && len(out) != int(count)*int(stride) {
			t.Errorf("%d bytes for %d elements of %d", len(out), count, stride)
		}
	})
}
