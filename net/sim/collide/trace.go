// Package collide sweeps boxes and points through a map's geometry.
package collide

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// What stops each kind of thing.
const (
	MaskShot    = bsp.Solid | bsp.Window | bsp.Sky
	MaskSight   = bsp.Solid | bsp.Sky
	MaskPlayer  = MaskShot | bsp.PlayerClip
	MaskMonster = MaskShot | bsp.MonsterClip
)

// Sweep asks what Box, given about a moving origin, meets on the way from Start
// to End. The zero Box is a point.
type Sweep struct {
	Box        bsp.Box
	Start, End mgl32.Vec3
	Mask       bsp.Contents
}

// Trace is the answer to a Sweep.
type Trace struct {
	// Fraction is how much of the way was free: 1 where nothing was hit.
	Fraction float32
	// End is where the origin stopped, a hair clear of what it hit.
	End mgl32.Vec3
	// Normal, Contents and Surface describe what was hit.
	Normal   mgl32.Vec3
	Contents bsp.Contents
	Surface  bsp.SurfaceFlags
	// StartSolid is set where the sweep began inside something, and AllSolid
	// where it never got out.
	StartSolid, AllSolid bool
	// Slot is the entity that was hit. The world is slot 0.
	Slot uint16
}

// Placement puts a model in the world. Angles are pitch, yaw and roll in
// degrees: roll about X first, then pitch about Y (positive tips +X down),
// then yaw about Z.
type Placement struct{ Origin, Angles mgl32.Vec3 }

// Skin is the gap that a sweep leaves between the box and what it hit. It is 16
// steps of a float32 at 20,000 units from the origin.
const Skin = 1.0 / 32

// Clear returns the answer to a sweep that met nothing.
func (s Sweep) Clear() Trace { return Trace{Fraction: 1, End: s.End} }

// Bounds returns a box round everything that the sweep could touch.
func (s Sweep) Bounds() bsp.Box {
	var b bsp.Box
	for i := range 3 {
		b.Min[i] = min(s.Start[i], s.End[i]) + s.Box.Min[i] - 2*Skin
		b.Max[i] = max(s.Start[i], s.End[i]) + s.Box.Max[i] + 2*Skin
	}
	return b
}

// Hit reports whether the sweep was stopped short.
func (t Trace) Hit() bool { return t.Fraction < 1 }

// Merge folds in the answer to the same sweep against something else, keeping
// whichever was hit first.
func (t *Trace) Merge(other Trace) {
	started := t.StartSolid || other.StartSolid
	if !t.AllSolid && (other.AllSolid || other.Fraction < t.Fraction || other.StartSolid && !t.Hit()) {
		*t = other
	}
	t.StartSolid = started
}

// TraceBox sweeps against a solid box in the world, whatever the sweep's mask.
func TraceBox(box bsp.Box, s Sweep) (t Trace) {
	if !Touching(box, s.Bounds()) {
		return s.Clear()
	}
	var p probe
	p.begin(&s)
	p.meetBox(box, bsp.Solid)
	p.answer(&s, &t)
	return t
}

// Touching reports whether two boxes overlap or meet.
func Touching(a, b bsp.Box) bool { return meets(&a, &b) }

func meets(a, b *bsp.Box) bool {
	return a.Min[0] <= b.Max[0] && a.Max[0] >= b.Min[0] &&
		a.Min[1] <= b.Max[1] && a.Max[1] >= b.Min[1] &&
		a.Min[2] <= b.Max[2] && a.Max[2] >= b.Min[2]
}
