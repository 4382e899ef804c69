// Package cores shares a loop among the processor's cores.
package cores

import (
	"runtime"
	"sync/atomic"
	"time"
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
	l := &loop{count: count, batch: batch, work: work, finished: make(chan struct{})}
	l.batches = (count + batch - 1) / batch
	l.unfinished.Store(int64(l.batches))
	for i := range helpers {
		go l.help(i + 1)
	}
	for next := 0; l.take(); next++ {
		l.run(0, next)
	}
	l.wait()
}

// loop is worked on by its caller from the front and by helpers from the back, so
// that a loop which is run again finds most items in the caches of the same core.
type loop struct {
	count, batch, batches int
	work                  func(worker, item int)
	taken, helped         atomic.Int64
	// unfinished counts batches rather than workers, so that nobody waits for one
	// that a busy machine has yet to start.
	unfinished atomic.Int64
	finished   chan struct{}
}

func (l *loop) take() bool { return int(l.taken.Add(1)) <= l.batches }

func (l *loop) help(worker int) {
	for l.take() {
		l.run(worker, l.batches-int(l.helped.Add(1)))
	}
}

func (l *loop) run(worker, batch int) {
	for item := batch * l.batch; item < min((batch+1)*l.batch, l.count); item++ {
		l.work(worker, item)
	}
	if l.unfinished.Add(-1) == 0 {
		close(l.finished)
	}
}

// wait spins for about as long as a batch takes. A goroutine that sleeps instead
// wakes on the helper's core, away from all that it had in its caches.
func (l *loop) wait() {
	const patience = 300 * time.Microsecond
	for began := time.Now(); l.unfinished.Load() > 0; {
		if time.Since(began) > patience {
			<-l.finished
		}
	}
}
