package entities

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// This file holds the eyes and hands that soldiers and bots have in common.

// turnTowards returns an angle moved the short way towards another, by at most limit.
func turnTowards(from, to, limit float32) float32 {
	return from + mgl32.Clamp(angleBetween(from, to), -limit, limit)
}

func angleBetween(from, to float32) float32 { return float32(math.Remainder(float64(to-from), 360)) }

func distance(a, b *sim.Entity) float32 { return a.Origin().Sub(b.Origin()).Len() }

// notices reports whether e sees other within a range and so many degrees to either
// side. Anyone very near is noticed whichever way e faces, unless invisible.
func notices(e, other *sim.Entity, reach, halfView float32) bool {
	const felt = 96
	far := distance(e, other)
	if far > reach || game.PowersOf(other).Invisible || other.MoveType() == sim.MoveNoclip {
		return false
	}
	yaw, _ := shared.Bearing(other.Origin().Sub(e.Origin()))
	return (far < felt || mgl32.Abs(angleBetween(e.Input().Yaw, yaw)) <= halfView) && e.CanSee(other)
}

// chest returns the place on a character that others aim at.
func chest(e *sim.Entity) mgl32.Vec3 { return e.Origin().Add(e.Eye().Sub(e.Origin()).Mul(0.78)) }

// aimAt returns the view with which an attack by e reaches a point.
func aimAt(e *sim.Entity, a *defs.Attack, point mgl32.Vec3) (yaw, pitch float32) {
	line := point.Sub(e.Eye())
	yaw, pitch = shared.Bearing(line)
	if !a.Lobbed {
		return yaw, pitch
	}
	// Aim off by the drop over the time of flight, which the last try gives.
	const tries, lobShare, highest = 4, 0.25, -40
	for range tries {
		seconds := line.Vec2().Len() / max(move.Direction(0, pitch)[0]*a.Speed, 1)
		drop := e.World().Gravity()*seconds*seconds/2 - lobShare*a.Speed*seconds
		_, pitch = shared.Bearing(line.Add(mgl32.Vec3{0, 0, drop}))
		pitch = max(pitch, min(highest, 2*highest*line.Normalize()[2]))
	}
	return yaw, pitch
}

// clearShot reports whether e could shoot at a target without hitting a wall or
// anybody else first.
func clearShot(e, target *sim.Entity) bool {
	for _, point := range [...]mgl32.Vec3{chest(target), target.Eye()} {
		if line := point.Sub(e.Eye()); line.Len() > 1 {
			hit := e.World().TraceShot(e, e.Eye(), line.Normalize(), line.Len())
			if !hit.Struck || hit.Handle == target.Handle() {
				return true
			}
		}
	}
	return false
}

// exposed returns the chest of a target, or its head where only that shows.
func exposed(e, target *sim.Entity) mgl32.Vec3 {
	if e.World().Trace(collide.Sweep{Start: e.Eye(), End: chest(target), Mask: collide.MaskShot}, nil).Hit() {
		return target.Eye()
	}
	return chest(target)
}
