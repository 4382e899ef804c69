package entities

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// walkerTurn is in degrees a tick.
const walkerTurn = 12

// Walker takes a character to a point, round whatever is in the way. It must not
// be copied once it has been used.
type Walker struct {
	// Goal is where the feet should go. It may move on the way.
	Goal mgl32.Vec3
	// Speed is in metres a second, up to the map's sprint.
	Speed float32

	pilot nav.Pilot
}

// Steer drives e for one tick. It reports whether the journey is over, and if so
// whether it ended at the goal, and not merely as near as there is a way.
func (w *Walker) Steer(e *sim.Entity) (over, arrived bool) {
	w.pilot.Limit = soldierSearch
	h := steer(e, &w.pilot, w.Goal)
	if h.Progress == nav.Arrived || h.Progress == nav.Lost {
		w.Halt(e)
		return true, h.Progress == nav.Arrived
	}
	in, p := e.Input(), e.World().Stage().Profile
	if yaw, ok := h.Yaw(); ok {
		in.Yaw = turnTowards(in.Yaw, yaw, walkerTurn)
	}
	in.Buttons = move.Sprint
	h.Drive(&in.Command)
	if !h.Hurry {
		share := min(w.Speed*p.UnitsPerMetre/p.SprintSpeed, 1)
		in.Forward, in.Right = in.Forward*share, in.Right*share
	}
	e.Drive(in)
	return false, false
}

// Halt makes e stand, facing as it does.
func (w *Walker) Halt(e *sim.Entity) {
	in := e.Input()
	e.Drive(shared.Input{Command: move.Command{Yaw: in.Yaw, Pitch: in.Pitch}})
	w.pilot.Reset()
}
