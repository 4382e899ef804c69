package library

// Job is slow work that runs off the caller's goroutine, to be asked after once
// a tick or a frame.
type Job[T any] struct {
	done  chan struct{}
	value T
	err   error
}

// Start begins a Job.
func Start[T any](work func() (T, error)) *Job[T] {
	j := &Job[T]{done: make(chan struct{})}
	go func() {
		defer close(j.done)
		j.value, j.err = work()
	}()
	return j
}

func finished[T any](value T) *Job[T] {
	j := &Job[T]{done: make(chan struct{}), value: value}
	close(j.done)
	return j
}

// Done reports whether Wait would return at once. It is false for nil.
func (j *Job[T]) Done() bool {
	if j == nil {
		return false
	}
	select {
	case <-j.done:
		return true
	default:
		return false
	}
}

// Wait returns the result.
func (j *Job[T]) Wait() (T, error) {
	<-j.done
	return j.value, j.err
}
