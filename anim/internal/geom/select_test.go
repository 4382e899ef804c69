package geom

import (
	"math"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestSelectAgreesWithSorting(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		most := rapid.SampledFrom([]int{0, 3, 1000}).Draw(t, "most") // few values make many ties
		values := rapid.SliceOfN(rapid.IntRange(0, most), 1, 300).Draw(t, "values")
		index := rapid.IntRange(0, len(values)-1).Draw(t, "index")
		sorted := slices.Sorted(slices.Values(values))
		got := Select(values, index)
		if got != sorted[index] || slices.Max(values[:index+1]) != got || slices.Min(values[index:]) != got {
			t.Fatalf("chose %d and left %v, where %d belongs", got, values, sorted[index])
		}
		if slices.Sort(values); !slices.Equal(values, sorted) {
			t.Fatalf("left other values: %v", values)
		}
	})
}

func TestSelectEndsAmongNaNs(t *testing.T) {
	values := append(slices.Repeat([]float64{math.NaN()}, 50), 2, 1)
	if got := Select(values, len(values)-1); got != 2 {
		t.Errorf("the last is %v", got)
	}
}
