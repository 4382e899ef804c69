package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/internal/grid"
	"footfall/net/sim/shared"
)

// gather returns the obstacles of some layers in a box, without skip. The next
// call overwrites them.
func (w *World) gather(box bsp.Box, layers grid.Layers, skip *Entity) *shared.Obstacles {
	o := &w.obstacles
	o.Clear(&w.stage)
	w.found = w.index.Append(w.found[:0], box, layers)
	for _, slot := range w.found {
		switch e := w.slots[slot]; {
		case e == skip:
		case e.character != nil:
			o.AddBox(slot, e.bounds)
		case e.kind != shared.KindBrush:
			o.AddBox(slot, shared.PropBox(e.propSize(), e.at.Origin))
		case e.blocks():
			o.AddBrush(shared.Brush{Slot: slot, Model: e.model, At: e.at})
		default:
			o.AddBrush(shared.Brush{Slot: slot, Model: e.model, At: e.at, Liquid: e.contents})
		}
	}
	return o
}

// Trace sweeps through the map and every solid entity but skip, which may be
// nil. As with Obstacles, only a mask with a clip in it meets characters and
// props. InSlot finds what was hit.
func (w *World) Trace(s collide.Sweep, skip *Entity) collide.Trace {
	if !geom.Finite(s.Start) || !geom.Finite(s.End) {
		return collide.Trace{End: s.Start, StartSolid: true, AllSolid: true}
	}
	layers := layerBrush
	if shared.MeetsBoxes(s.Mask) {
		layers = layersSolid
	}
	return w.gather(s.Bounds(), layers, skip).Trace(s)
}

// Contents returns what the map and its brush entities hold at a point.
func (w *World) Contents(point mgl32.Vec3) bsp.Contents {
	return w.gather(bsp.Box{Min: point, Max: point}, layerBrush, nil).Contents(point)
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

// TraceScenery is Trace through all but characters.
func (w *World) TraceScenery(s collide.Sweep) collide.Trace {
	return w.gather(s.Bounds(), layerBrush|layerProp, nil).Trace(s)
}
