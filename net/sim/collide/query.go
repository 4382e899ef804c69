package collide

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

const everything = ^bsp.Contents(0)

// Trace sweeps against one of the map's models: 0 for the world. A model that
// the map lacks is empty. A sweep of no length asks whether its box is free,
// which nowhere outside a sealed world is.
//
// The box turns with a model's yaw, as a round body would. Where the model has
// clip hulls, the one nearest in size stands in for the box, sole to sole.
func (m *Map) Trace(model int, at Placement, s Sweep) (t Trace) {
	if model < 0 || model >= len(m.models) {
		return s.Clear()
	}
	m.trace(model, &at, &s, &t)
	if t.StartSolid && t.Hit() && !t.AllSolid {
		// It left one cell, but perhaps only for the next.
		var end Trace
		m.trace(model, &at, &Sweep{Box: s.Box, Start: t.End, End: t.End, Mask: s.Mask}, &end)
		if end.StartSolid {
			return Trace{End: s.Start, Contents: t.Contents, StartSolid: true, AllSolid: true}
		}
	}
	return t
}

// trace takes pointers because copying would cost as much as a short sweep.
func (m *Map) trace(index int, at *Placement, s *Sweep, t *Trace) {
	var p probe
	p.begin(s)
	sub, upright := &m.models[index], p.half
	var r rotation
	placed := *at != Placement{}
	if placed {
		p.enter(*at, &r)
	}
	if index == 0 && s.Mask&bsp.Ladder != 0 {
		for _, box := range m.ladders {
			p.meetBox(box, bsp.Ladder)
		}
	}
	if len(sub.hulls) == 0 && len(sub.brushes) > 0 {
		sub.sweep(&p)
		if s.Start == s.End && !p.allSolid {
			m.leaves.sweep(&p, sub.root, wholePassage(), vec{})
		}
	} else if s.Mask&^bsp.Ladder != 0 {
		m.sweepHull(sub, &p, upright)
	}
	if placed && at.rotated() {
		p.normal = r.apply(p.normal)
	}
	p.answer(s, t)
}

// enter moves the probe into the space of a placed model, and sets r to the
// model's rotation if it has one.
func (p *probe) enter(at Placement, r *rotation) {
	origin := widen(at.Origin)
	p.from, p.to = p.from.sub(origin), p.to.sub(origin)
	if !at.rotated() {
		return
	}
	*r = newRotation(at.Angles)
	p.from, p.to = r.undo(p.from), r.undo(p.to)
	if at.Angles[0] != 0 || at.Angles[2] != 0 {
		tilt := newRotation(mgl32.Vec3{at.Angles[0], 0, at.Angles[2]})
		p.half = tilt.enclose(p.half)
	}
}

// sweepHull sweeps the point that stands in for a box of the given half size.
func (m *Map) sweepHull(sub *model, p *probe, half vec) {
	nodes, short, shift := m.leaves, &sub.short, vec{z: -half.z}
	// Hulls know only what is solid.
	if hull := sub.hullFor(half); hull != nil && p.mask&bsp.Solid != 0 {
		nodes, short, shift = m.clips, &hull.short, vec{z: hull.half.z - half.z}.sub(hull.centre)
	}
	p.from, p.to = p.from.add(shift), p.to.add(shift)
	nodes.sweep(p, short.root(p.from, p.to), wholePassage(), vec{})
}

// Bounds returns a box in the world outside which a placed model holds nothing.
func (m *Map) Bounds(model int, at Placement) bsp.Box {
	if model < 0 || model >= len(m.models) {
		return bsp.Box{}
	}
	// Some compilers store bounds that are a unit too small.
	box, margin := m.models[model].bounds, mgl32.Vec3{2, 2, 2}
	return at.Bounds(bsp.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)})
}

// Contents returns what a model holds at a point in the world.
func (m *Map) Contents(model int, at Placement, point mgl32.Vec3) bsp.Contents {
	if model == 0 && len(m.models) > 0 && len(m.models[0].brushes) == 0 && at == (Placement{}) {
		p := widen(point)
		return m.leaves.at(m.models[0].short.root(p, p), p)
	}
	return m.BoxContents(model, at, bsp.Box{Min: point, Max: point})
}

// BoxContents returns all that a model holds within a box in the world.
func (m *Map) BoxContents(model int, at Placement, box bsp.Box) bsp.Contents {
	if model < 0 || model >= len(m.models) {
		return 0
	}
	sub, p := &m.models[model], stillProbe(box)
	var r rotation
	p.enter(at, &r)
	if len(sub.brushes) > 0 {
		// Brushes have bevels and leaves have none, so only the centre asks the leaves.
		return m.leaves.at(sub.root, p.from) | sub.within(&p)
	}
	if p.half == (vec{}) {
		return m.leaves.at(sub.root, p.from)
	}
	return m.leaves.within(sub.root, p.from, p.shrunk())
}

// Overlaps reports whether a box in the world reaches into a sub-model, whatever
// that is made of. A model compiled without any volume fills its bounds.
func (m *Map) Overlaps(model int, at Placement, box bsp.Box) bool {
	if model < 0 || model >= len(m.models) {
		return false
	}
	sub, p := &m.models[model], stillProbe(box)
	var r rotation
	p.enter(at, &r)
	switch {
	case !Touching(sub.bounds, p.bounds()):
		return false
	case len(sub.brushes) > 0:
		return sub.within(&p) != 0
	case sub.hollow:
		return true
	}
	return m.leaves.within(sub.root, p.from, p.half) != 0
}
