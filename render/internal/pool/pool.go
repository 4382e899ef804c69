// Package pool spreads a frame's work over all cores without allocating.
package pool

import (
	"runtime"
	"sync/atomic"
	"time"
)

// patience is how long a goroutine spins before it sleeps. Waking one takes about
// a tenth of a millisecond, which a frame of several jobs would pay for each.
const patience = 300 * time.Microsecond

// Pool is a set of waiting goroutines. One goroutine at a time may use it.
type Pool struct {
	workers int
	wake    chan struct{}
	done    chan struct{}
	job     func(worker, item int)
	count   int64
	// unclaimed counts down the items that nobody has started, and unfinished
	// those that nobody has ended.
	unclaimed, unfinished atomic.Int64
	// roused is set from Rouse until Rest.
	roused atomic.Bool
	// callerCore is where the workers were last called from.
	callerCore atomic.Int32
}

// New starts a worker for each core but the caller's.
func New() *Pool {
	n := runtime.GOMAXPROCS(0)
	p := &Pool{workers: n, wake: make(chan struct{}, n), done: make(chan struct{}, 1)}
	for worker := 1; worker < n; worker++ {
		go p.serve(worker, p.wake)
	}
	return p
}

// Workers returns how many goroutines may be in a job at once.
func (p *Pool) Workers() int { return p.workers }

// Run calls job for each item from 0 up to count, and returns when all are done.
// Calls that overlap in time have different workers. The caller works too, and
// never waits for a worker that has not started, so a busy machine costs little.
func (p *Pool) Run(count int, job func(worker, item int)) {
	if count <= 0 {
		return
	}
	p.job, p.count = job, int64(count)
	p.unfinished.Store(p.count)
	p.unclaimed.Store(p.count)
	p.call(min(p.workers, count) - 1)
	p.work(0)
	for began := time.Now(); len(p.done) == 0 && time.Since(began) < patience; {
	}
	<-p.done
}

// Rouse says that jobs are about to follow one another, so that the workers wake
// now and stay awake through short gaps.
func (p *Pool) Rouse() {
	p.roused.Store(true)
	p.call(p.workers - 1)
}

// Rest lets the workers sleep as soon as they have nothing to do.
func (p *Pool) Rest() { p.roused.Store(false) }

func (p *Pool) call(workers int) {
	p.callerCore.Store(core())
	for range workers - len(p.wake) {
		select {
		case p.wake <- struct{}{}:
		default:
		}
	}
}

// Close ends the workers. After it, Run works on the caller's goroutine alone.
func (p *Pool) Close() {
	if p.wake != nil {
		close(p.wake)
		p.wake = nil
	}
}

func (p *Pool) serve(worker int, wake <-chan struct{}) {
	for range wake {
		leave(p.callerCore.Load())
		p.work(worker)
		for began := time.Now(); len(wake) == 0 && p.roused.Load() && time.Since(began) < patience; {
		}
	}
}

func (p *Pool) work(worker int) {
	for {
		left := p.unclaimed.Add(-1)
		if left < 0 {
			return
		}
		p.job(worker, int(p.count-1-left))
		if p.unfinished.Add(-1) == 0 {
			p.done <- struct{}{}
		}
	}
}
