// Package cores shares a loop among the processor's cores.
package cores

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Most is how many workers there can be.
const Most = 8

// Share calls work for each item below count, and returns when all are done.
// Items are handed out in batches, each of which should outweigh waking a thread.
// Calls that run at the same time differ in worker, which is below Most; the
// result must not depend on which worker gets which item.
func Share(count, batch int, work func(worker, item int)) {
	helpers := min(runtime.GOMAXPROCS(0), count/batch, Most) - 1
	if helpers <= 0 {
		for item := range count {
			work(0, item)
		}
		return
	}
	l := &loop{count: count, batch: batch, work: work}
	l.unfinished.Add(count)
	for i := range helpers {
		go l.run(i + 1)
	}
	l.run(0)
	l.unfinished.Wait()
}

type loop struct {
	count, batch int
	work         func(worker, item int)
	taken        atomic.Int64
	// unfinished counts items rather than workers, so that nobody waits for one
	// that a busy machine has yet to start.
	unfinished sync.WaitGroup
}

func (l *loop) run(worker int) {
	for {
		first := int(l.taken.Add(int64(l.batch))) - l.batch
		if first >= l.count {
			return
		}
		end := min(first+l.batch, l.count)
		for item := first; item < end; item++ {
			l.work(worker, item)
		}
		l.unfinished.Add(first - end)
	}
}
