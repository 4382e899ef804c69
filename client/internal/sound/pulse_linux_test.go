package sound

import (
	"testing"
	"time"
)

func TestASoundServerThatWaitsTooLongForSoundIsAskedToHoldMore(t *testing.T) {
	now := time.Unix(1, 0)
	m, _ := newMixer(t)
	p := &pulseStream{feed: &feed{source: m, now: func() time.Time { return now }}, sizes: make(chan int, 1)}
	p.held.Store(int64(bytesIn(45 * time.Millisecond)))
	p.feed.attach(p)
	serve := func(every time.Duration, times int) {
		for range times {
			now = now.Add(every)
			_, _ = p.Read(make([]byte, bytesIn(every))) // The mixer never fails.
		}
	}
	serve(40*time.Millisecond, 50)
	serve(50*time.Millisecond, 2)
	if count, asked := p.feed.underruns.Load(), <-p.sizes; count != 2 || asked != bytesIn(shortestBuffer*9/4) {
		t.Errorf("it counted %d underruns, and asked for %d bytes", count, asked)
	}
}
