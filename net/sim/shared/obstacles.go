package shared

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
)

// Obstacles is a move.World made of a map and the entities in it at one time.
// Characters and props stop only the sweeps that a clip brush could stop, so
// not those with collide.MaskShot or collide.MaskSight.
type Obstacles struct {
	stage   *Stage
	brushes []Brush
	boxes   []boxObstacle
}

// Brush is a brush entity as an obstacle.
type Brush struct {
	Slot, Model uint16
	// At is where it is, and Was where it was a tick before.
	At, Was collide.Placement
	// Liquid is 0 for a solid brush.
	Liquid bsp.Contents

	bounds bsp.Box
}

type boxObstacle struct {
	slot uint16
	box  bsp.Box
}

// Reset fills o with all of states but self. Brush entities are placed by their
// trajectories at the given time; the rest stay where their States put them.
// It allocates only while o grows.
func (o *Obstacles) Reset(stage *Stage, states []State, self Handle, at time.Duration) {
	o.Clear(stage)
	for i := range states {
		switch s := &states[i]; {
		case s.Handle == self:
		case s.Kind == KindBrush && (s.Solid || s.Contents != 0):
			b := Brush{Slot: s.Handle.Slot, Model: s.Model, At: s.Trajectory.At(at), Was: s.Trajectory.At(at - move.Tick)}
			if !s.Solid {
				b.Liquid = s.Contents
			}
			o.AddBrush(b)
		case s.Solid && s.Kind == KindCharacter:
			o.boxes = append(o.boxes, boxObstacle{s.Handle.Slot, geom.Shift(move.Box(stage.ProfileOf(s.Body), s.Flags&Crouched != 0), s.Origin)})
		case s.Solid && s.Kind == KindProp:
			o.boxes = append(o.boxes, boxObstacle{s.Handle.Slot, PropBox(s.Size, s.Origin)})
		}
	}
}

// Clear leaves only the map.
func (o *Obstacles) Clear(stage *Stage) {
	o.stage, o.brushes, o.boxes = stage, o.brushes[:0], o.boxes[:0]
}

// AddBrush adds a brush entity.
func (o *Obstacles) AddBrush(b Brush) {
	b.bounds = o.stage.Map.Bounds(int(b.Model), b.At)
	o.brushes = append(o.brushes, b)
}

// HasBrushes reports whether any brush entity has been added.
func (o *Obstacles) HasBrushes() bool { return len(o.brushes) > 0 }

// AddBox adds a character or a prop.
func (o *Obstacles) AddBox(slot uint16, box bsp.Box) {
	o.boxes = append(o.boxes, boxObstacle{slot, box})
}

// LimitBoxes keeps the first so many characters and props.
func (o *Obstacles) LimitBoxes(count int) { o.boxes = o.boxes[:min(len(o.boxes), count)] }

// PropBox returns the box by which a solid prop of a State's Size blocks.
func PropBox(size [2]uint16, origin mgl32.Vec3) bsp.Box {
	return geom.Shift(geom.Upright(float32(size[0]), float32(size[1])), origin)
}

// Trace sweeps through the map and the entities.
func (o *Obstacles) Trace(s collide.Sweep) collide.Trace {
	t := o.stage.Map.Trace(0, collide.Placement{}, s)
	if len(o.brushes) > 0 {
		o.meetBrushes(&s, &t, 0)
	}
	if len(o.boxes) > 0 && MeetsBoxes(s.Mask) {
		o.meetBoxes(&s, &t)
	}
	return t
}

// MeetsBoxes reports whether characters and props stop a sweep with a mask.
func MeetsBoxes(mask bsp.Contents) bool { return mask&(bsp.PlayerClip|bsp.MonsterClip) != 0 }

// meetBrushes merges into t every solid brush entity but the one in slot skip.
func (o *Obstacles) meetBrushes(s *collide.Sweep, t *collide.Trace, skip uint16) {
	for i := range o.brushes {
		if b := &o.brushes[i]; b.Liquid == 0 && b.Slot != skip && passes(s, &b.bounds) {
			hit := o.stage.Map.Trace(int(b.Model), b.At, *s)
			hit.Slot = b.Slot
			t.Merge(hit)
		}
	}
}

func (o *Obstacles) meetBoxes(s *collide.Sweep, t *collide.Trace) {
	for i := range o.boxes {
		if b := &o.boxes[i]; passes(s, &b.box) {
			hit := collide.TraceBox(b.box, *s)
			hit.Slot = b.slot
			t.Merge(hit)
		}
	}
}

// passes reports whether a sweep may come near a box. Most do not, so it is
// written to find that out on the first axis, without building any vector.
func passes(s *collide.Sweep, b *bsp.Box) bool {
	const margin = 2 * collide.Skin
	for i := range 3 {
		low, high := b.Min[i]-s.Box.Max[i]-margin, b.Max[i]-s.Box.Min[i]+margin
		if s.Start[i] < low && s.End[i] < low || s.Start[i] > high && s.End[i] > high {
			return false
		}
	}
	return true
}

// Contents returns what the map and the brush entities hold at a point.
func (o *Obstacles) Contents(point mgl32.Vec3) bsp.Contents {
	contents := o.stage.Map.Contents(0, collide.Placement{}, point)
	for i := range o.brushes {
		b := &o.brushes[i]
		if !collide.Touching(b.bounds, bsp.Box{Min: point, Max: point}) {
			continue
		}
		inside := o.stage.Map.Contents(int(b.Model), b.At, point)
		if inside != 0 && b.Liquid != 0 {
			inside = b.Liquid
		}
		contents |= inside
	}
	return contents
}

// DropBox takes a character or a prop out of o.
func (o *Obstacles) DropBox(slot uint16) {
	o.boxes = slices.DeleteFunc(o.boxes, func(b boxObstacle) bool { return b.slot == slot })
}
