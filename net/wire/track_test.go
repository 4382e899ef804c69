package wire

import (
	"maps"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestATrackKeepsTheNewestRecordsInWhateverOrderTheyCome(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var (
			kept track
			tick Tick
		)
		all := map[Tick]int32{}
		leaps := rapid.SampledFrom([]Tick{1, 1, 1, 1, 1, 1, 2, 9, 0, -1, -3, -90, 90})
		for i, leap := range rapid.SliceOfN(leaps, 100, 300).Draw(t, "leaps") {
			tick = max(tick+leap, 0)
			kept.add(tick, []int32{int32(tick), int32(i)})
			all[tick] = int32(i)
		}
		want := slices.Sorted(maps.Keys(all))
		want = want[max(len(want)-depth, 0):]
		for at := want[0] - 2; at < want[len(want)-1]+2; at++ {
			n, held := slices.BinarySearch(want, at)
			if !held {
				n--
			}
			if i, exact := kept.asOf(at); i != n || exact != held || i >= 0 && !slices.Equal(kept.row(i), []int32{int32(want[n]), all[want[n]]}) {
				t.Fatalf("as of tick %d: record %d (exact: %v), want %d of %v", at, i, exact, n, want)
			}
		}
	})
}
