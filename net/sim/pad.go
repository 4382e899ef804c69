package sim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

// Pad is a trigger that throws whoever touches it, as far as prediction needs
// to know it. The zero Pad is none.
type Pad struct {
	// Model is its sub-model, and Origin where that is.
	Model            uint16
	Origin, Velocity mgl32.Vec3
}

// PredictThrow tells clients that a brush trigger's Touch sets a character's
// velocity to this, so that they take off without waiting for the server. A zero
// velocity says that it no longer does.
func (e *Entity) PredictThrow(velocity mgl32.Vec3) {
	w := e.world
	w.pads = slices.DeleteFunc(w.pads, func(p throw) bool { return p.trigger == e || !p.trigger.alive })
	if e.kind == KindBrush && velocity != (mgl32.Vec3{}) && finite(velocity) {
		w.pads = append(w.pads, throw{e, velocity})
	}
}

type throw struct {
	trigger  *Entity
	velocity mgl32.Vec3
}

// nearestPad returns the one that a character is likeliest to touch next.
func (w *World) nearestPad(e *Entity) (pad Pad) {
	nearest := 10 * w.stage.Profile.UnitsPerMetre // a second at a sprint
	at := e.Centre()
	for _, p := range w.pads {
		if t := p.trigger; t.alive {
			if distance := nearestIn(t.bounds, at).Sub(at).Len(); distance < nearest {
				pad, nearest = Pad{t.model, t.at.Origin, p.velocity}, distance
			}
		}
	}
	return pad
}

// touchPad does what the server's touch of the Pad will do.
func (c *Character) touchPad(stage *Stage) {
	if c.Pad.Model == 0 || c.Move.Mode == move.Limp || c.Move.Mode == move.Noclip {
		return
	}
	reach := grow(shift(move.Box(stage.Profile, c.Move.Crouched), c.Move.Origin), touchMargin)
	if stage.Map.Overlaps(int(c.Pad.Model), collide.Placement{Origin: c.Pad.Origin}, reach) {
		c.Move.Velocity = mgl32.Vec3{}
		move.Shove(&c.Move, c.Pad.Velocity)
	}
}
