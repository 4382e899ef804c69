package cores

import (
	"runtime"
	"slices"
	"sync/atomic"
	"testing"

	"pgregory.net/rapid"
)

func TestEachItemIsDoneOnceByAFreeWorker(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2 * Most))
	rapid.Check(t, func(t *rapid.T) {
		done := make([]int, rapid.IntRange(0, 200).Draw(t, "count"))
		var busy [Most]atomic.Int32
		Share(len(done), rapid.IntRange(1, 50).Draw(t, "batch"), func(worker, item int) {
			done[item] += int(busy[worker].Add(1))
			if item%16 == 0 {
				runtime.Gosched()
			}
			busy[worker].Add(-1)
		})
		if slices.ContainsFunc(done, func(times int) bool { return times != 1 }) {
			t.Fatalf("items were done %v times", done)
		}
	})
}
