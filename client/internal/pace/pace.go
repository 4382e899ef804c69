// Package pace holds a frame rate: it lowers the 3D resolution where that helps,
// notices frames that miss the display's refresh, and caps the rate.
package pace

import (
	"math"
	"slices"
	"time"
)

const (
	// A judgement is the median of a spell of at least this time and these
	// frames, so that one long frame changes nothing.
	spell       = 500 * time.Millisecond
	spellFrames = 5
	// leastScale is the lowest share of the width and height that is drawn.
	leastScale = 0.5
	scaleStep  = 0.1
	// worthwhile is the most of its time that a frame may keep when it has
	// fewer pixels. Where showing it is the cost, it stays sharp.
	worthwhile = 0.8
	// Each trial that fails doubles the rest before the next.
	shortestRest = 2 * time.Second
	longestRest  = 64 * time.Second
)

// Meter finds the usual frame time of each spell of frames.
type Meter struct {
	times []time.Duration
	total time.Duration
}

// Add counts a frame. At the end of a spell it returns the median, and else 0.
func (m *Meter) Add(frame time.Duration) time.Duration {
	m.times, m.total = append(m.times, frame), m.total+frame
	if m.total < spell || len(m.times) < spellFrames {
		return 0
	}
	slices.Sort(m.times)
	median := m.times[len(m.times)/2]
	m.times, m.total = m.times[:0], 0
	return median
}

// Resolution chooses how much of the picture's size to draw. The zero
// Resolution draws all of it.
type Resolution struct {
	steps int // down from full size
	// A trial is one spell at a new size. former and before are what it may
	// go back to, and the frame time there.
	trying, wasFast bool
	stuck           bool // fewer pixels were last tried, and did not help
	former          int
	before          time.Duration
	rest            time.Duration
	until           time.Time
}

// Scale returns the share of the width and height to draw.
func (r *Resolution) Scale() float32 { return 1 - scaleStep*float32(r.steps) }

// Judge takes a spell's frame time, and the time that a frame is allowed.
func (r *Resolution) Judge(now time.Time, frame, budget time.Duration) {
	const mostSteps = int((1 - leastScale) / scaleStep)
	slow := frame > budget+budget/20
	switch {
	case r.trying:
		r.conclude(now, frame, slow)
	case now.Before(r.until):
	case slow && r.steps > 0 && (r.steps == mostSteps || r.stuck):
		r.try(0, frame) // It may have been something else that slowed the frames.
	case slow:
		wanted := float64(r.Scale()) * math.Sqrt(float64(budget)/float64(frame))
		r.try(min(max(int(math.Round((1-wanted)/scaleStep)), r.steps+1), mostSteps), frame)
	case !slow && r.steps > 0:
		r.try(r.steps-1, frame)
	}
	r.wasFast = !slow
}

func (r *Resolution) try(steps int, frame time.Duration) {
	r.trying, r.former, r.before, r.steps = true, r.steps, frame, steps
}

func (r *Resolution) conclude(now time.Time, frame time.Duration, slow bool) {
	r.trying = false
	failed := slow && float64(frame) > worthwhile*float64(r.before)
	if r.steps < r.former {
		failed = slow && (r.wasFast || float64(r.before) <= worthwhile*float64(frame))
	}
	r.stuck = failed && r.steps > r.former
	if !failed {
		r.rest = 0
		return
	}
	r.rest = min(max(2*r.rest, shortestRest), longestRest)
	r.steps, r.until = r.former, now.Add(r.rest)
}

// Late reports whether frames are missing the display's refresh, so that waiting
// for it only makes them later. was is the answer for the spell before.
func Late(was bool, frame, refresh time.Duration) bool {
	if was {
		return frame > refresh*9/10
	}
	return frame > refresh*5/4
}

// Cap spaces frames evenly.
type Cap struct{ next time.Time }

// Wait returns how long to wait, so that frames are at least interval apart on
// average. A frame that is late by more than that is not made up for.
func (c *Cap) Wait(now time.Time, interval time.Duration) time.Duration {
	c.next = c.next.Add(interval)
	if c.next.Before(now.Add(-interval)) {
		c.next = now
	}
	return max(c.next.Sub(now), 0)
}
