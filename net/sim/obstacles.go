package sim

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

// Stage is what a World and a client that predicts it have in common. It holds
// working space too, so each goroutine needs its own.
type Stage struct {
	Map     *collide.Map
	Profile *profile.Profile
	// Rig returns the skeleton of a character model. It is never nil.
	Rig      func(model uint16) *anim.Rig
	AnimMode anim.Mode

	pose  anim.Pose
	floor floorProbe
}

// Obstacles is a move.World made of a map and the entities in it at one time.
// Characters and props stop only the sweeps that a clip brush could stop, so
// not those with collide.MaskShot or collide.MaskSight.
type Obstacles struct {
	stage   *Stage
	brushes []brushObstacle
	boxes   []boxObstacle
}

type brushObstacle struct {
	slot, model uint16
	// at is where it is, and was where it was a tick before.
	at, was collide.Placement
	// liquid is 0 for a solid brush.
	liquid bsp.Contents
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
	o.clear(stage)
	for i := range states {
		switch s := &states[i]; {
		case s.Handle == self:
		case s.Kind == KindBrush && (s.Solid || s.Contents != 0):
			b := brushObstacle{slot: s.Handle.Slot, model: s.Model, at: s.Trajectory.At(at), was: s.Trajectory.At(at - move.Tick)}
			if b.bounds = stage.Map.Bounds(int(s.Model), b.at); !s.Solid {
				b.liquid = s.Contents
			}
			o.brushes = append(o.brushes, b)
		case s.Solid && s.Kind == KindCharacter:
			o.boxes = append(o.boxes, boxObstacle{s.Handle.Slot, shift(move.Box(stage.Profile, s.Flags&Crouched != 0), s.Origin)})
		case s.Solid && s.Kind == KindProp:
			o.boxes = append(o.boxes, boxObstacle{s.Handle.Slot, propBox(s.Size, s.Origin)})
		}
	}
}

func (o *Obstacles) clear(stage *Stage) {
	o.stage, o.brushes, o.boxes = stage, o.brushes[:0], o.boxes[:0]
}

func propBox(size [2]uint8, origin mgl32.Vec3) bsp.Box {
	return shift(upright(float32(size[0]), float32(size[1])), origin)
}

// Trace sweeps through the map and the entities.
func (o *Obstacles) Trace(s collide.Sweep) collide.Trace {
	t := o.stage.Map.Trace(0, collide.Placement{}, s)
	if len(o.brushes) > 0 {
		o.meetBrushes(&s, &t, 0)
	}
	if len(o.boxes) > 0 && meetsBoxes(s.Mask) {
		o.meetBoxes(&s, &t)
	}
	return t
}

func meetsBoxes(mask bsp.Contents) bool { return mask&(bsp.PlayerClip|bsp.MonsterClip) != 0 }

// meetBrushes merges into t every solid brush entity but the one in slot skip.
func (o *Obstacles) meetBrushes(s *collide.Sweep, t *collide.Trace, skip uint16) {
	for i := range o.brushes {
		if b := &o.brushes[i]; b.liquid == 0 && b.slot != skip && passes(s, &b.bounds) {
			hit := o.stage.Map.Trace(int(b.model), b.at, *s)
			hit.Slot = b.slot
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
		inside := o.stage.Map.Contents(int(b.model), b.at, point)
		if inside != 0 && b.liquid != 0 {
			inside = b.liquid
		}
		contents |= inside
	}
	return contents
}

// gather returns the obstacles of some layers in a box, without skip. The next
// call overwrites them.
func (w *World) gather(box bsp.Box, boxes bool, skip *Entity) *Obstacles {
	o, layers := &w.obstacles, layerBrush
	if boxes {
		layers |= layerBox
	}
	o.clear(&w.stage)
	w.found = w.index.Append(w.found[:0], box, layers)
	for _, slot := range w.found {
		switch e := w.slots[slot]; {
		case e == skip:
		case e.character != nil:
			o.boxes = append(o.boxes, boxObstacle{slot, e.bounds})
		case e.kind != KindBrush:
			o.boxes = append(o.boxes, boxObstacle{slot, propBox(e.propSize(), e.at.Origin)})
		default:
			b := brushObstacle{slot: slot, model: e.model, at: e.at}
			if b.bounds = w.stage.Map.Bounds(int(e.model), e.at); !e.blocks() {
				b.liquid = e.contents
			}
			o.brushes = append(o.brushes, b)
		}
	}
	return o
}

// Trace sweeps through the map and every solid entity but skip, which may be
// nil. As with Obstacles, only a mask with a clip in it meets characters and
// props. InSlot finds what was hit.
func (w *World) Trace(s collide.Sweep, skip *Entity) collide.Trace {
	if !finite(s.Start) || !finite(s.End) {
		return collide.Trace{End: s.Start, StartSolid: true, AllSolid: true}
	}
	return w.gather(s.Bounds(), meetsBoxes(s.Mask), skip).Trace(s)
}

// Contents returns what the map and its brush entities hold at a point.
func (w *World) Contents(point mgl32.Vec3) bsp.Contents {
	return w.gather(bsp.Box{Min: point, Max: point}, false, nil).Contents(point)
}

// Eye returns where a character looks from, and the centre of anything else.
func (e *Entity) Eye() mgl32.Vec3 {
	if c := e.character; c != nil {
		return c.Eye(&e.world.stage)
	}
	return e.Centre()
}

// CanSee reports whether a straight line is open from e's eye to other's eye or
// centre, whichever way e faces.
func (e *Entity) CanSee(other *Entity) bool {
	w, from := e.world, e.Eye()
	return w.reaches(from, other.Eye(), collide.MaskSight, other) ||
		other.character != nil && w.reaches(from, other.Centre(), collide.MaskSight, other)
}

func (w *World) reaches(from, to mgl32.Vec3, mask bsp.Contents, skip *Entity) bool {
	return !w.Trace(collide.Sweep{Start: from, End: to, Mask: mask}, skip).Hit()
}

// drop takes a character or a prop out of o.
func (o *Obstacles) drop(slot uint16) {
	o.boxes = slices.DeleteFunc(o.boxes, func(b boxObstacle) bool { return b.slot == slot })
}
