package entities

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// This file is how a bot deals with a monster that has armour.

// opening is where such an enemy is best shot from where the bot stands.
type opening struct {
	// offset is from the enemy's origin, if any place was found.
	found  bool
	offset mgl32.Vec3
	// shut is set where nothing that shows is worth a bullet.
	shut bool
	// flank, if not 0, is the way round to its back, which is quickest from keep away.
	flank, keep float32
}

func findOpening(e, enemy *sim.Entity) (o opening) {
	const worthABullet = 0.2
	s, ok := sim.As[*soldier](enemy)
	traits := enemy.Traits()
	if !ok || len(traits.Plates)+len(traits.Shields) == 0 {
		return o
	}
	var room [32]mgl32.Vec3
	point, factor := softest(e, enemy, enemy.AppendWeakSpots(room[:0]))
	if factor > 1 {
		return opening{found: true, offset: point.Sub(enemy.Origin())}
	}
	height := enemy.Eye().Sub(enemy.Origin())
	across := mgl32.Vec3{0, 0, enemy.Box().Max[0] / 4}.Cross(enemy.Origin().Sub(e.Origin())).Mul(1 / max(distance(e, enemy), 1))
	points := room[:0]
	for _, share := range [...]float32{0.78, 0.55, 1, 0.15} {
		at := enemy.Origin().Add(height.Mul(share))
		points = append(points, at.Add(across), at.Sub(across))
	}
	point, factor = softest(e, enemy, points)
	o = opening{found: factor >= 0, offset: point.Sub(enemy.Origin()), shut: factor >= 0 && factor < worthABullet}
	if s.ponderous() && e.Ground() != nil {
		o.flank, o.keep = wayRound(e, enemy, s.phase().Turn)
	}
	return o
}

// softest returns the middle of where shots at some points would do most to an enemy, and
// what that multiplies damage by. The factor is negative where all miss.
func softest(e, enemy *sim.Entity, points []mgl32.Vec3) (best mgl32.Vec3, factor float32) {
	// Places within together of the first are taken as one.
	const beyond, together = 32, 10
	factor = -1
	var sum mgl32.Vec3
	count := float32(1)
	for _, point := range points {
		line := point.Sub(e.Eye())
		hit := e.World().TraceShot(e, e.Eye(), line.Mul(1/max(line.Len(), 1)), line.Len()+beyond)
		if hit.Handle != enemy.Handle() {
			continue
		}
		if f := enemy.Traits().Factor(enemy.ZoneAt(hit)); f > factor {
			best, sum, count, factor = hit.Point, hit.Point, 1, f
		} else if f == factor && hit.Point.Sub(best).Len() < together {
			sum, count = sum.Add(hit.Point), count+1
		}
	}
	return sum.Mul(1 / count), factor
}

// wayRound returns the shorter way to an enemy's back, as a bot's dodge, and the distance at
// which the bot goes round well faster than the enemy turns.
func wayRound(e, enemy *sim.Entity, turn float32) (side, keep float32) {
	const lead, clearance = 2, 48
	bearing, _ := shared.Bearing(e.Origin().Sub(enemy.Origin()))
	keep = e.World().Stage().Profile.SprintSpeed / (lead * turn * math.Pi / 180)
	return -float32(math.Copysign(1, float64(angleBetween(enemy.Input().Yaw, bearing)))), max(keep, enemy.Box().Max[0]+clearance)
}

// flank strafes the way round that it has found, unless it has just turned back from a wall.
func (b *bot) flank(e *sim.Entity) {
	if now := e.World().Time(); now >= b.flankAt {
		b.dodge, b.flankAt = b.opening.flank, now+time.Second
	}
	b.dodgeUntil = b.flankAt + time.Second
}

// patience returns how long it duels without a hit. Getting round an enemy takes a while.
func (b *bot) patience() time.Duration {
	if b.opening.flank != 0 {
		return 6 * duelPatience
	}
	return duelPatience
}

// shockComes reports whether it is time to jump over an enemy's shock.
func shockComes(e, enemy *sim.Entity) bool {
	const rise = 250 * time.Millisecond
	s, ok := sim.As[*soldier](enemy)
	return ok && s.assault.stage == windingUp && e.World().Time() > s.assault.until-rise && distance(e, enemy) < s.inHand().Shock
}
