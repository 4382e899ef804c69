package pool_test

import (
	"runtime"
	"sync/atomic"
	"testing"

	"go.uber.org/goleak"

	"footfall/render/internal/pool"
)

func TestEachItemIsDoneOnceByAFreeWorker(t *testing.T) {
	defer goleak.VerifyNone(t)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(6))
	p := pool.New()
	busy := make([]atomic.Bool, p.Workers())
	for round := range 3000 {
		if round == 2900 {
			p.Close()
		}
		switch round % 7 {
		case 0:
			p.Rouse()
		case 4:
			p.Rest()
		}
		done := make([]int, round%17)
		p.Run(len(done), func(worker, item int) {
			if busy[worker].Swap(true) {
				t.Errorf("worker %d has two items", worker)
			}
			runtime.Gosched()
			done[item]++
			busy[worker].Store(false)
		})
		for item, times := range done {
			if times != 1 {
				t.Fatalf("item %d of %d was done %d times", item, len(done), times)
			}
		}
	}
	p.Close()
}
