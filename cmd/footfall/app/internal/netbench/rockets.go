package netbench

import (
	"errors"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/client/session"
	"footfall/cmd/footfall/app/internal/stats"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// The duellists stand this far apart, behind the firing range.
const duelX, duelGap = -60 * metre, 20 * metre

// Rockets are the measures of a duel. docs/netcode.md defines them.
type Rockets struct {
	RocketError    float64 `json:"rocket_error_p95_cm"`
	OwnRocketError float64 `json:"own_rocket_error_p95_cm"`
	Blasts         int     `json:"rockets"`
}

// duel is two players who run from side to side, and fire rockets at each other's feet
// and bodies.
type duel struct {
	sides    [2]duellist
	launcher defs.WeaponID
	rockets  []rocket
}

type duellist struct {
	peer
	// drawn holds, for each projectile, the frames that showed it.
	drawn map[shared.Handle][]sighting
}

// sighting is where a rocket was drawn, and the server time at which the player was.
type sighting struct {
	at    time.Duration
	point mgl32.Vec3
}

// rocket is one of the server's. It keeps its last place once it has been removed.
type rocket struct {
	entity *sim.Entity
	owner  uint16
	// ended is the tick in which it struck, or 0.
	ended wire.Tick
}

func (d *duel) open(r *firingRange) (err error) {
	d.launcher = r.server.World().Catalogue().Weapons.Find("rocket_launcher")
	for i := range d.sides {
		side := &d.sides[i]
		side.drawn, side.play = map[shared.Handle][]sighting{}, func() { d.draw(r, i) }
		err = errors.Join(err, r.connect(&side.peer, [...]int{60, 144}[i], nil))
	}
	return err
}

// tend arms and places the duellists, and follows the server's rockets.
func (d *duel) tend(r *firingRange, w *sim.World) {
	tick := r.server.Tick()
	for i := range d.sides {
		if body := w.Entity(d.sides[i].session.Player().Handle); tick.Time() == placeTime {
			game.GiveWeapon(body, d.launcher)
			game.GiveAmmo(body, w.Catalogue().Weapons.At(d.launcher).Ammo, 1)
			body.Teleport(duelPost(i), 0)
		}
	}
	for i := range d.rockets {
		if each := &d.rockets[i]; each.ended == 0 && !each.entity.Alive() {
			each.ended = tick
		}
	}
	for e := range w.All() {
		if e.Class() == "projectile" && e.Age() == 0 {
			d.rockets = append(d.rockets, rocket{entity: e, owner: e.State().Missile.Owner})
		}
	}
}

func duelPost(side int) mgl32.Vec3 { return mgl32.Vec3{duelX, (float32(side) - 0.5) * duelGap, 1} }

func (d *duel) draw(r *firingRange, i int) {
	side, controls := &d.sides[i], session.Controls{Weapon: d.launcher}
	if other := wire.Find(side.session.Drawn(), d.sides[1-i].session.Player().Handle.Slot); other != nil && r.firing() {
		eye, _, _ := side.session.View()
		height := float32(r.now / (2 * time.Second) % 2 * metre)
		yaw, pitch := shared.Bearing(other.Origin.Add(mgl32.Vec3{0, 0, height}).Sub(eye))
		controls = side.turnTo(yaw, pitch)
		// It makes for a point that swings about its post, and so comes back when thrown.
		swing := float32(3 * metre * math.Sin(r.now.Seconds()*(1.3+0.4*float64(i))))
		way := duelPost(i).Add(mgl32.Vec3{swing, 0, 0}).Sub(side.session.Player().Origin).Mul(1.0 / metre)
		controls.Forward, controls.Right, controls.Buttons = way.Dot(move.Direction(yaw, 0)), way.Dot(move.Direction(yaw-90, 0)), move.Fire
	}
	side.session.Update(r.epoch.Add(r.now), controls)
	for _, s := range side.session.Drawn() {
		if s.Kind == shared.KindProp && s.Effects&shared.EffectSmokeTrail != 0 {
			side.drawn[s.Handle] = append(side.drawn[s.Handle], sighting{side.session.Time(), s.Origin})
		}
	}
}

// score holds each rocket, as it was last drawn by the time that a player had reached
// the tick of its blast, against where it struck. Only blasts that are near a
// duellist count, in both of their pictures.
func (d *duel) score() Rockets {
	var theirs, own stats.Series
	for _, each := range d.rockets {
		struck := each.entity.Origin()
		if each.ended == 0 || mgl32.Abs(struck[1]) > duelGap {
			continue
		}
		for i := range d.sides {
			side := &d.sides[i]
			miss := float64(duelGap) // for one that was never drawn
			for _, seen := range side.drawn[each.entity.Handle()] {
				miss = float64(seen.point.Sub(struck).Len())
				if seen.at >= each.ended.Time() {
					break
				}
			}
			if side.session.Player().Handle.Slot == each.owner {
				own.Add(miss / metre * 100)
			} else {
				theirs.Add(miss / metre * 100)
			}
		}
	}
	return Rockets{theirs.Percentile(95), own.Percentile(95), len(own)}
}
