package console

import (
	"bytes"
	"fmt"
	"io"
	"sync"
	"time"
)

const (
	// outputBacklog is the most bytes that wait for a reader: room for a list of
	// every entity in a level.
	outputBacklog = 1 << 20
	// outputPatience is how long Close waits for a reader that takes nothing.
	outputPatience = time.Second
)

// Output is a Writer that never waits for its reader, such as a full pipe or a
// paused terminal. Each Write is whole lines. Those that find the backlog full are
// dropped, and a notice takes their place. It is safe for concurrent use.
type Output struct {
	notice   func(dropped int) string
	progress chan struct{}

	mu   sync.Mutex
	wake sync.Cond
	// waiting starts with what is being written, and holds size bytes.
	waiting       [][]byte
	size, dropped int
	closed        bool
}

// NewOutput starts writing to a Writer. The notice is a line, with its ending.
func NewOutput(to io.Writer, notice func(dropped int) string) *Output {
	o := &Output{notice: notice, progress: make(chan struct{}, 1)}
	o.wake.L = &o.mu
	go func() {
		defer close(o.progress)
		for text := o.next(nil); text != nil; text = o.next(text) {
			_, _ = to.Write(text) // a reader that has gone is no reason to stop a game
			select {
			case o.progress <- struct{}{}:
			default:
			}
		}
	}()
	return o
}

// next forgets what was last written, and waits for more. It returns nil at the end.
func (o *Output) next(last []byte) []byte {
	o.mu.Lock()
	defer o.mu.Unlock()
	if last != nil {
		o.waiting, o.size = o.waiting[1:], o.size-len(last)
	}
	if o.dropped > 0 && o.size < outputBacklog/2 {
		o.add([]byte(o.notice(o.dropped)))
		o.dropped = 0
	}
	for len(o.waiting) == 0 && !o.closed {
		o.wake.Wait()
	}
	if len(o.waiting) == 0 {
		return nil
	}
	return o.waiting[0]
}

func (o *Output) add(text []byte) {
	o.waiting, o.size = append(o.waiting, text), o.size+len(text)
	o.wake.Signal()
}

// Write never fails.
func (o *Output) Write(text []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	switch {
	case len(text) == 0 || o.closed:
	case o.dropped > 0 || o.size >= outputBacklog:
		o.dropped += bytes.Count(text, []byte("\n"))
	default:
		o.add(bytes.Clone(text))
	}
	return len(text), nil
}

// Close waits for as long as the reader keeps reading, and returns the number of
// lines that it neither got nor was told of.
func (o *Output) Close() (lost int) {
	o.mu.Lock()
	o.closed = true
	o.wake.Signal()
	o.mu.Unlock()
	for reading := true; reading; {
		select {
		case _, reading = <-o.progress:
		case <-time.After(outputPatience):
			reading = false
		}
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.dropped + bytes.Count(bytes.Join(o.waiting, nil), []byte("\n"))
}

// DroppedLines is a notice for a person's eyes.
func DroppedLines(count int) string {
	return fmt.Sprintf("%d lines were dropped, because nobody was reading\n", count)
}
