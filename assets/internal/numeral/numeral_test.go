package numeral

import (
	"math"
	"slices"
	"testing"
)

func TestValuesReadAsInTheOriginalGames(t *testing.T) {
	for value, want := range map[string][]float64{
		"120+":          {120},
		" 120 units":    {120},
		"+5. -.5f 1e2x": {5, -0.5, 100},
		"3e 2e+ 1.2.3":  {3, 2, 1.2},
		"1_000":         {1},
		"0,5 -1,25 3":   {0.5, -1.25, 3},
		"1,2,3":         {1, 2, 3},
		"1, 2, 3":       {1, 2, 3},
		"0.5,2 30,-45":  {0.5, 2, 30, -45},
		"1 x 3":         {1},
		"":              nil,
		"-":             nil,
		".e1":           nil,
		"nan":           nil,
		"inf":           nil,
		"1e999":         nil,
	} {
		if got := List(value); !slices.Equal(got, want) {
			t.Errorf("%q: got %v, want %v", value, got, want)
		}
	}
}

func FuzzList(f *testing.F) {
	f.Add("1,5 -2e3+ .")
	f.Fuzz(func(t *testing.T, value string) {
		for _, n := range List(value) {
			if math.IsNaN(n) || math.IsInf(n, 0) {
				t.Fatalf("%q gave %v", value, n)
			}
		}
	})
}
