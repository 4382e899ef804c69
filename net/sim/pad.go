package sim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// throw is a trigger that clients predict: a jump pad or, with an exit, a teleporter.
type throw struct {
	trigger  *Entity
	velocity mgl32.Vec3
	exit     *Entity
	blows    bool
}

// PredictThrow tells clients that a brush trigger's Touch sets a character's
// velocity to this, so that they take off without waiting for the server. A zero
// velocity says that it no longer does.
func (e *Entity) PredictThrow(velocity mgl32.Vec3) { e.predictPush(velocity, false) }

// PredictWind is PredictThrow for a trigger whose Touch calls Blow.
func (e *Entity) PredictWind(velocity mgl32.Vec3) { e.predictPush(velocity, true) }

// Blow carries a character along in its next step, on top of its own velocity and
// of any other wind. The upward part accelerates it instead.
func (e *Entity) Blow(wind mgl32.Vec3) {
	if c := e.character; c != nil && e.moveType != MoveNone && geom.Finite(c.Move.Wind.Add(wind)) {
		c.Move.Wind = c.Move.Wind.Add(wind)
	}
}

func (e *Entity) predictPush(velocity mgl32.Vec3, blows bool) {
	e.forgetThrow()
	if (e.kind == shared.KindBrush || blows) && velocity != (mgl32.Vec3{}) && geom.Finite(velocity) {
		e.world.pads = append(e.world.pads, throw{trigger: e, velocity: velocity, blows: blows})
	}
}

// PredictTeleport tells clients that a trigger's Touch calls TeleportTo with this
// exit for any player. A nil exit says that it no longer does.
func (e *Entity) PredictTeleport(exit *Entity) {
	e.forgetThrow()
	if exit != nil {
		e.world.pads = append(e.world.pads, throw{trigger: e, exit: exit})
	}
}

func (e *Entity) forgetThrow() {
	e.world.pads = slices.DeleteFunc(e.world.pads, func(p throw) bool { return p.trigger == e || !p.trigger.alive })
}

// TeleportTo puts a character at a teleporter's exit, which marks its middle as a
// spawn point does. A player comes out at the profile's ExitSpeed.
func (e *Entity) TeleportTo(exit *Entity) {
	way := e.arrivalAt(exit)
	e.Teleport(way.Exit, way.Yaw)
	if e.IsPlayer() {
		e.SetVelocity(way.Velocity)
	}
}

func (e *Entity) arrivalAt(exit *Entity) shared.Pad {
	profile, yaw := e.world.stage.Profile, exit.Angles()[1]
	return shared.Pad{Teleports: true, Yaw: yaw, Velocity: move.Direction(yaw, 0).Mul(profile.ExitSpeed),
		Exit: e.world.FootingOf(e.Body(), exit.Origin().Sub(geom.Up(profile.SpawnHeight)))}
}

// nearestPad returns the one that a character is likeliest to touch next.
func (w *World) nearestPad(e *Entity) shared.Pad {
	var found *throw
	nearest := 10 * w.stage.Profile.UnitsPerMetre // a second at a sprint
	at := e.Centre()
	for i, p := range w.pads {
		if t := p.trigger; t.alive && t.solid == SolidTrigger && (p.exit == nil || p.exit.alive) {
			if distance := geom.NearestIn(t.bounds, at).Sub(at).Len(); distance < nearest {
				found, nearest = &w.pads[i], distance
			}
		}
	}
	if found == nil {
		return shared.Pad{}
	}
	pad := shared.Pad{Velocity: found.velocity, Blows: found.blows}
	if found.exit != nil {
		pad = e.arrivalAt(found.exit)
	}
	if t := found.trigger; t.kind == shared.KindBrush {
		pad.Model, pad.Origin = t.model, t.at.Origin
	} else {
		pad.Box = t.bounds
	}
	return pad
}
