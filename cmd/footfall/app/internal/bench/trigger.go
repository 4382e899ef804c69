package bench

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// fire tells of a shot in a tick, if the weapon will have reloaded. It is aimed at the
// chest of the nearest character in view, whom the server must rewind and skin.
func (r *roamer) fire(w *sim.World, tick wire.Tick) {
	in := &r.inputs
	in.Shots = slices.DeleteFunc(in.Shots, func(shot wire.Shot) bool { return shot.Number <= r.own.Shots })
	body := w.InSlot(int(r.own.Slot))
	if !body.IsPlayer() || tick < r.ready || len(in.Shots) == wire.MaxShots {
		return
	}
	weapon := body.Arms().Weapon
	r.shots++
	r.ready = tick + wire.TickAt(w.Catalogue().Weapons.At(weapon).Reload+move.Tick-1)
	shot := wire.Shot{Number: r.shots, Tick: tick, Weapon: weapon, Eye: body.Eye(), Yaw: r.yaw, View: r.snapshot.Tick.Time()}
	if r.target != 0 {
		seen := r.characters[r.target]
		chest := seen.origin.Add(mgl32.Vec3{0, 0, 1.2 * w.Map().Profile.UnitsPerMetre})
		shot.Yaw, shot.Pitch = shared.Bearing(chest.Sub(shot.Eye))
		shot.Seen = []wire.Seen{{Slot: r.target, From: seen.tick, To: seen.tick, Time: seen.tick.Time(), Struck: true}}
	}
	in.Shots = append(in.Shots, shot)
	in.Inputs[len(in.Inputs)-1].Buttons |= move.Fire
}
