// Package work is what every stage of one compile shares: the cores, the
// progress report, the warnings and the means to stop.
package work

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
)

// maxWarnings keeps a thoroughly broken source from burying its reader.
const maxWarnings = 200

// Job is one compile. Only the goroutine that runs the stages calls its methods.
type Job struct {
	// Fast trades quality of light for time.
	Fast     bool
	Warnings []string

	ctx      context.Context
	name     string
	progress func(stage string, done, total int)
}

// New starts a job on the named source. Progress may be nil.
func New(ctx context.Context, name string, progress func(stage string, done, total int)) *Job {
	if progress == nil {
		progress = func(string, int, int) {}
	}
	return &Job{ctx: ctx, name: name, progress: progress}
}

// Err returns why the job must stop, or nil.
func (j *Job) Err() error { return j.ctx.Err() }

// Errorf returns an error that names the source and, unless it is 0, the line.
func (j *Job) Errorf(line int, format string, args ...any) error {
	if line == 0 {
		return fmt.Errorf("%s: %w", j.name, fmt.Errorf(format, args...))
	}
	return fmt.Errorf("%s:%d: %w", j.name, line, fmt.Errorf(format, args...))
}

// Warnf records a fault that the compile survives, worded as by Errorf.
func (j *Job) Warnf(line int, format string, args ...any) {
	switch {
	case len(j.Warnings) < maxWarnings:
		j.Warnings = append(j.Warnings, j.Errorf(line, format, args...).Error())
	case len(j.Warnings) == maxWarnings:
		j.Warnings = append(j.Warnings, j.Errorf(0, "more warnings are left out").Error())
	}
}

// Within runs a function whose messages are about another source.
func (j *Job) Within(name string, run func()) {
	outer := j.name
	j.name = name
	run()
	j.name = outer
}

// Each calls do for every i below n, on all cores and in no fixed order, so a
// call may write only what belongs to its own i. An empty stage reports no progress.
func (j *Job) Each(stage string, n int, do func(i int)) error {
	return j.EachWith(stage, n, func() func(int) { return do })
}

// EachWith is Each for work that needs scratch space: every core calls start
// once, and then the function that it returned.
func (j *Job) EachWith(stage string, n int, start func() func(i int)) error {
	var next atomic.Int64
	take := func() (int, bool) {
		i := int(next.Add(1) - 1)
		return i, i < n && j.Err() == nil
	}
	var others sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		others.Go(func() {
			do := start()
			for i, ok := take(); ok; i, ok = take() {
				do(i)
			}
		})
	}
	do, percent := start(), -1
	for i, ok := take(); ok; i, ok = take() {
		if now := 100 * i / n; now > percent && stage != "" {
			percent = now
			j.progress(stage, i, n)
		}
		do(i)
	}
	others.Wait()
	if stage != "" && n > 0 && j.Err() == nil {
		j.progress(stage, n, n)
	}
	return j.Err()
}
