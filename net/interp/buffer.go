// Package interp plays back samples that a server stamped with its own time, a
// little late, so that they move smoothly however unevenly they arrive.
//
// A Clock turns local time into the server time to show, and a Buffer holds one
// object's samples and answers for that time.
package interp

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

const (
	// capacity is the number of samples that a Buffer keeps.
	capacity = 48
	// MaxExtrapolation is how long motion carries on past the newest sample
	// before it holds still. It covers three lost snapshots in a row at 20 a second,
	// the least that a poor link gets. Any longer, and a sprinter who has stopped
	// would overshoot by more than the 1 m that a server believes of a shot.
	MaxExtrapolation = 150 * time.Millisecond
	// Extrapolation falls 1/shortfall short, so that the next sample corrects it
	// forwards. A step back shows far more.
	shortfall = 6
	// restGap is the longest time that two samples share their motion over.
	// After a longer silence the object is taken to have rested until wakeTime
	// before the later one.
	restGap  = time.Second
	wakeTime = 25 * time.Millisecond
)

// Sample is an object at one moment of server time.
type Sample[S any] struct {
	Time     time.Duration
	Position mgl32.Vec3
	Rotation mgl32.Quat
	// State is whatever else travels on the same timeline as the position.
	State S
	// Epoch changes when the object teleports. Samples of different epochs are
	// never mixed. A counter survives a lost packet, where a flag would not.
	Epoch uint64
}

// Span is a place between two samples: From at Fraction 0, To at 1, and beyond
// To above that. Both are the same sample where playback holds still.
type Span[S any] struct {
	From, To *Sample[S]
	Fraction float32
}

// Position interpolates along a straight line.
func (s Span[S]) Position() mgl32.Vec3 {
	return s.From.Position.Add(s.To.Position.Sub(s.From.Position).Mul(s.Fraction))
}

// Rotation interpolates along the shorter arc.
func (s Span[S]) Rotation() mgl32.Quat {
	from, to := s.From.Rotation, s.To.Rotation
	if from == to {
		return from
	}
	if from.Dot(to) < 0 {
		to = to.Scale(-1)
	}
	return mgl32.QuatSlerp(from, to, s.Fraction)
}

// State returns the state of the last sample that playback has reached, so
// that a flag never leads the position it belongs to.
func (s Span[S]) State() *S {
	if s.Fraction >= 1 {
		return &s.To.State
	}
	return &s.From.State
}

// Between returns the span of two samples at time t. It depends on nothing
// else, so a server that is told which two a client had can repeat its answer.
func Between[S any](from, to *Sample[S], t time.Duration) Span[S] {
	if from.Epoch != to.Epoch || from.Time >= to.Time {
		if t >= to.Time {
			from = to
		}
		return Span[S]{From: from, To: from}
	}
	start, end := from.Time, to.Time+MaxExtrapolation
	if to.Time-start > restGap {
		// The silence may also have been an outage, and so says nothing of speed.
		start, end = to.Time-wakeTime, to.Time
	}
	t = min(max(t, start), end)
	t -= max(t-to.Time, 0) / shortfall
	return Span[S]{from, to, float32(float64(t-start) / float64(to.Time-start))}
}

// Buffer holds one object's newest samples in order of time. The zero Buffer is
// empty and ready.
type Buffer[S any] struct {
	// samples are pointers so that keeping them in order moves little memory.
	samples []*Sample[S]
}

// Add takes a sample in any order. It reports false for one that is a duplicate
// or older than everything in a full buffer. Spans taken earlier become invalid.
func (b *Buffer[S]) Add(sample Sample[S]) bool {
	i := b.after(sample.Time)
	full := len(b.samples) == capacity
	if i > 0 && b.samples[i-1].Time == sample.Time || i == 0 && full {
		return false
	}
	var room *Sample[S]
	if full {
		room, b.samples = b.samples[0], slices.Delete(b.samples, 0, 1)
		i--
	} else {
		room = new(Sample[S])
	}
	*room = sample
	b.samples = slices.Insert(b.samples, i, room)
	return true
}

// after returns the index of the first sample later than t. It searches from
// the newest, where nearly every question is.
func (b *Buffer[S]) after(t time.Duration) int {
	i := len(b.samples)
	for i > 0 && b.samples[i-1].Time > t {
		i--
	}
	return i
}

// At returns the span to show at server time t. It reports false before the
// first sample, when the object has not yet appeared.
func (b *Buffer[S]) At(t time.Duration) (Span[S], bool) {
	i := b.after(t)
	switch {
	case i == 0:
		return Span[S]{}, false
	case i == len(b.samples):
		return Between(b.samples[max(i-2, 0)], b.samples[i-1], t), true
	}
	return Between(b.samples[i-1], b.samples[i], t), true
}

// Newest returns the latest sample, or nil.
func (b *Buffer[S]) Newest() *Sample[S] {
	if len(b.samples) == 0 {
		return nil
	}
	return b.samples[len(b.samples)-1]
}

// Ahead counts the samples that playback at time t has yet to reach.
func (b *Buffer[S]) Ahead(t time.Duration) int { return len(b.samples) - b.after(t) }
