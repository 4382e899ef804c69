package effects

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/shared"
)

// world is the map and its brush entities as they are drawn.
type world struct {
	*bsp.Map
	stage *shared.Stage
	metre float32
	// brushes are in slot order.
	brushes   []shared.State
	obstacles shared.Obstacles
	// faces and corners are working space.
	faces   []int32
	corners []mgl32.Vec3
}

func (w *world) update(entities []shared.State) {
	w.brushes = w.brushes[:0]
	w.obstacles.Clear(w.stage)
	for i := range entities {
		e := &entities[i]
		if e.Kind != shared.KindBrush {
			continue
		}
		w.brushes = append(w.brushes, *e)
		brush := shared.Brush{Slot: e.Handle.Slot, Model: e.Model, At: placement(e)}
		if !e.Solid {
			brush.Liquid = e.Contents
		}
		if e.Solid || e.Contents != 0 {
			w.obstacles.AddBrush(brush)
		}
	}
}

func placement(e *shared.State) collide.Placement {
	return collide.Placement{Origin: e.Origin, Angles: e.Angles}
}

// brush returns nil for an entity that has gone, or is out of sight.
func (w *world) brush(h shared.Handle) *shared.State {
	i, found := slices.BinarySearchFunc(w.brushes, h.Slot, func(e shared.State, slot uint16) int { return cmp.Compare(e.Handle.Slot, slot) })
	if !found || w.brushes[i].Handle != h {
		return nil
	}
	return &w.brushes[i]
}

func (w *world) trace(from, to mgl32.Vec3) collide.Trace {
	return w.obstacles.Trace(collide.Sweep{Start: from, End: to, Mask: collide.MaskShot})
}

// liquid returns what liquid is at a point, or 0.
func (w *world) liquid(at mgl32.Vec3) bsp.Contents { return w.obstacles.Contents(at) & bsp.Liquid }

// waterline returns where a line from a dry point to a wet one enters the liquid.
func (w *world) waterline(dry, wet mgl32.Vec3) mgl32.Vec3 {
	const halvings = 16 // an eighth of a unit in the longest shot
	for range halvings {
		if middle := dry.Add(wet).Mul(0.5); w.liquid(middle) != 0 {
			wet = middle
		} else {
			dry = middle
		}
	}
	return dry
}

// surfaceOver returns the top of the liquid over a wet point, if that is within some metres.
func (w *world) surfaceOver(wet mgl32.Vec3, reach float32) (mgl32.Vec3, bool) {
	top := w.trace(wet, wet.Add(up(reach*w.metre))).End
	return w.waterline(top, wet), w.liquid(top) == 0
}

// lit returns a colour as it looks in the map's light at a point, so that smoke does
// not glow in a cellar.
func (w *world) lit(c color.NRGBA, at mgl32.Vec3) color.NRGBA {
	const darkest, brightest = 0.42, 1.1
	ambient, directed, _ := w.LightAt(at, nil)
	light := ambient.Add(directed.Mul(0.5))
	// Smoke is lit from all round, so it takes only half of the light's hue.
	mean := (light[0] + light[1] + light[2]) / 3
	channel := func(level uint8, light float32) uint8 {
		return uint8(min(float32(level)*mgl32.Clamp((light+mean)/2, darkest, brightest), 255))
	}
	return color.NRGBA{channel(c.R, light[0]), channel(c.G, light[1]), channel(c.B, light[2]), c.A}
}

func up(length float32) mgl32.Vec3 { return mgl32.Vec3{0, 0, length} }

// unit returns a vector at length 1, or zero if it has no direction.
func unit(v mgl32.Vec3) mgl32.Vec3 {
	if length := v.Len(); length > 1e-6 {
		return v.Mul(1 / length)
	}
	return mgl32.Vec3{}
}
