package collide

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

const (
	// slack is how near a sweep may end to a surface without hitting it. The
	// gap between it and Skin lets a box slide along what it has just hit,
	// whichever way its position is rounded.
	slack = Skin / 2
	// flush shrinks a box, so that one placed exactly against a wall is free.
	// A point gets none, or it would slip through the seam between two brushes.
	flush = 1e-6
	// outset is the entering time of a passage that starts inside its cell.
	outset = -math.MaxFloat64
)

// probe is a sweep in a model's own space, and the first thing it has met.
//
// Everything solid is a convex cell: a brush, a box, or a leaf bounded by the
// planes above it in a tree. All are met in the same way, by cutting a passage
// down with each of their planes.
type probe struct {
	from, to vec // of the box's centre
	half     vec
	mask     bsp.Contents

	// first is the time of the earliest hit, with the sweep lasting from 0 to
	// 1. It is negative where the box began within Skin of the surface.
	first    float64
	normal   vec
	contents bsp.Contents
	surface  bsp.SurfaceFlags

	startSolid, allSolid bool
}

// begin sets up a zero probe.
func (p *probe) begin(s *Sweep) {
	low, high := widenFrom(&s.Box.Min), widenFrom(&s.Box.Max)
	centre := low.add(high).scale(0.5)
	p.from, p.to = widenFrom(&s.Start).add(centre), widenFrom(&s.End).add(centre)
	p.half, p.mask, p.first = high.sub(low).scale(0.5), s.Mask, 1
}

// stillProbe returns a probe for all that is in a box.
func stillProbe(box bsp.Box) (p probe) {
	p.begin(&Sweep{Box: box, Mask: everything})
	return p
}

// passage is the span of time for which a sweep is within a cell.
type passage struct{ enter, leave float64 }

func wholePassage() passage { return passage{enter: outset, leave: 1} }

// misses reports whether a sweep that starts outside a plane, at distance d0,
// and ends at d1 stays clear of it.
func misses(d0, d1 float64) bool { return d1 >= slack || d1 >= d0 }

// cut limits the passage to one side of a plane, given the sweep's distances
// outside that side at each end. It reports whether anything is left, and
// whether the plane is now the one by which the sweep enters.
func (w *passage) cut(d0, d1 float64) (open, entry bool) {
	if d0 > 0 {
		if misses(d0, d1) {
			return false, false
		}
		if t := (d0 - Skin) / (d0 - d1); t > w.enter {
			w.enter, entry = t, true
		}
	} else if d1 > 0 {
		w.leave = min(w.leave, d0/(d0-d1), almostOne)
	}
	return w.enter <= w.leave, entry
}

// almostOne is the latest time at which a sweep can be said to leave a cell.
const almostOne = 1 - 1e-7

// meet records a passage through a cell that stops the sweep.
func (p *probe) meet(w passage, normal vec, contents bsp.Contents, surface bsp.SurfaceFlags) {
	switch {
	case p.allSolid:
	case w.enter == outset:
		p.startSolid = true
		if w.leave == 1 {
			p.allSolid, p.first, p.normal, p.surface = true, outset, vec{}, 0
		}
		if p.allSolid || p.first == 1 {
			p.contents = contents
		}
	case w.enter < p.first:
		p.first, p.normal, p.contents, p.surface = w.enter, normal, contents, surface
	}
}

// meetBox sweeps against an axis-aligned box.
func (p *probe) meetBox(box bsp.Box, contents bsp.Contents) {
	centre, half := centreAndHalf(box)
	half = half.add(p.shrunk())
	from, to := p.from.sub(centre), p.to.sub(centre)
	w, normal := wholePassage(), vec{}
	for _, n := range [...]vec{{z: 1}, {z: -1}, {x: 1}, {x: -1}, {y: 1}, {y: -1}} {
		reach := n.reach(half)
		open, entry := w.cut(n.dot(from)-reach, n.dot(to)-reach)
		if !open {
			return
		}
		if entry {
			normal = n
		}
	}
	p.meet(w, normal, contents, 0)
}

// shrunk returns the box's half size less flush.
func (p *probe) shrunk() vec {
	less := func(h float64) float64 {
		if h > flush {
			return h - flush
		}
		return 0
	}
	return vec{less(p.half.x), less(p.half.y), less(p.half.z)}
}

// answer turns what was met into the answer to the sweep that it stands for.
// t must be zero.
func (p *probe) answer(s *Sweep, t *Trace) {
	t.Contents, t.StartSolid, t.AllSolid = p.contents, p.startSolid, p.allSolid
	if p.first >= 1 {
		t.Fraction, t.End = 1, s.End
		return
	}
	t.End, t.Surface = s.Start, p.surface
	p.normal.narrowTo(&t.Normal)
	if p.first > 0 {
		start := widenFrom(&s.Start)
		t.Fraction = float32(min(p.first, almostOne))
		start.add(widenFrom(&s.End).sub(start).scale(p.first)).narrowTo(&t.End)
	}
}

// bounds returns a box round all that the probe could touch.
func (p *probe) bounds() bsp.Box {
	from, to := p.from.narrow(), p.to.narrow()
	half := p.half.narrow().Add(mgl32.Vec3{2 * Skin, 2 * Skin, 2 * Skin})
	for i := range 3 {
		if from[i] > to[i] {
			from[i], to[i] = to[i], from[i]
		}
	}
	return bsp.Box{Min: from.Sub(half), Max: to.Add(half)}
}
