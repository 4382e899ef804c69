package sim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/internal/geom"
	"footfall/net/sim/shared"
)

// PredictThrow tells clients that a brush trigger's Touch sets a character's
// velocity to this, so that they take off without waiting for the server. A zero
// velocity says that it no longer does.
func (e *Entity) PredictThrow(velocity mgl32.Vec3) {
	w := e.world
	w.pads = slices.DeleteFunc(w.pads, func(p throw) bool { return p.trigger == e || !p.trigger.alive })
	if e.kind == shared.KindBrush && velocity != (mgl32.Vec3{}) && geom.Finite(velocity) {
		w.pads = append(w.pads, throw{e, velocity})
	}
}

type throw struct {
	trigger  *Entity
	velocity mgl32.Vec3
}

// nearestPad returns the one that a character is likeliest to touch next.
func (w *World) nearestPad(e *Entity) (pad shared.Pad) {
	nearest := 10 * w.stage.Profile.UnitsPerMetre // a second at a sprint
	at := e.Centre()
	for _, p := range w.pads {
		if t := p.trigger; t.alive {
			if distance := geom.NearestIn(t.bounds, at).Sub(at).Len(); distance < nearest {
				pad, nearest = shared.Pad{Model: t.model, Origin: t.at.Origin, Velocity: p.velocity}, distance
			}
		}
	}
	return pad
}
