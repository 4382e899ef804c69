package entities

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

// This file finds the doors and portals that mappers build out of triggers.

// alwaysFires reports whether e is a trigger that any player sets off, every time.
func alwaysFires(e *sim.Entity) bool {
	t, ok := sim.As[*trigger](e)
	return ok && t.wait != sim.Never && t.health <= 0 && !t.noTouch && !t.notPlayers && !t.off && t.master == ""
}

// sensedFromBothSides reports whether a door with a name is opened by triggers that
// lie before both its faces, and so is as good as automatic.
func sensedFromBothSides(d *door) bool {
	const reach = 96
	if d.toggle || d.way.keys != 0 || carries(d.self) {
		return false
	}
	box, thin := d.home.Bounds(d.self.Box()), 0
	if size := box.Max.Sub(box.Min); size[1] < size[0] {
		thin = 1
	}
	before, behind := box, box
	before.Min[thin], before.Max[thin] = box.Min[thin]-reach, box.Min[thin]-8
	behind.Min[thin], behind.Max[thin] = box.Max[thin]+8, box.Max[thin]+reach
	var sides [2]bool
	for e := range d.self.World().Within(enclose(before, behind)) {
		opens := func(leaf *door) bool { return leaf.self.Name() != "" && leaf.self.Name() == e.Targets.Use }
		if alwaysFires(e) && slices.ContainsFunc(d.way.leaves, opens) {
			sides[0] = sides[0] || collide.Touching(e.Bounds(), before)
			sides[1] = sides[1] || collide.Touching(e.Bounds(), behind)
		}
	}
	return sides[0] && sides[1]
}

// sender is portal, for triggers too whose target throws or teleports whoever sets them off.
func (y *ways) sender(e *sim.Entity) func(*move.State) {
	if !y.forPlayer || !alwaysFires(e) || e.Targets.Delay > 0 {
		return y.portal(e)
	}
	for target := range y.world.Named(e.Targets.Use) {
		if p, ok := sim.As[*pushTarget](target); ok {
			velocity := move.Direction(target.Angles()[1], target.Angles()[0]).Mul(p.speed)
			if apex := y.world.First(target.Targets.Use); apex != nil {
				velocity = flightTo(apex, target.Origin())
			}
			return func(s *move.State) {
				s.Velocity = mgl32.Vec3{}
				move.Shove(s, velocity)
			}
		}
		if _, ok := sim.As[*teleportTarget](target); ok && destination(target) != nil {
			feet := y.world.Footing(destination(target).Origin().Sub(mgl32.Vec3{0, 0, y.world.Stage().Profile.SpawnHeight}))
			return func(s *move.State) { *s = move.State{Origin: feet} }
		}
	}
	return nil
}
