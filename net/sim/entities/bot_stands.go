package entities

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/nav"
)

// This file finds where, within a bot's reach, each deed can be done from.

// triedStands is the most places that are tested by sweeps for one deed.
const triedStands = 32

func grown(box bsp.Box, across, down, up float32) bsp.Box {
	return bsp.Box{Min: box.Min.Sub(mgl32.Vec3{across, across, down}), Max: box.Max.Add(mgl32.Vec3{across, across, up})}
}

func nearestIn(box bsp.Box, to mgl32.Vec3) mgl32.Vec3 {
	for i := range to {
		to[i] = mgl32.Clamp(to[i], box.Min[i], box.Max[i])
	}
	return to
}

// deckOf returns the top of a mover whose origin is at a place.
func deckOf(mover *sim.Entity, origin mgl32.Vec3) bsp.Box {
	deck := collide.Placement{Origin: origin}.Bounds(mover.Box())
	deck.Min[2] = deck.Max[2]
	return deck
}

func middle(box bsp.Box) mgl32.Vec3 { return box.Min.Add(box.Max).Mul(0.5) }

// findStand returns the place that a task is best done from.
func findStand(e *sim.Entity, reach *nav.Reach, t task) (nav.Place, bool) {
	switch t.deed {
	case shootIt:
		return standToShoot(e, reach, t.target)
	case rideIt:
		return standToBoard(e, reach, t.target)
	}
	return standToTouch(e, reach, t)
}

// touchPoint returns where feet that start at a point go, to touch a target.
func touchPoint(e, target *sim.Entity, from mgl32.Vec3) mgl32.Vec3 {
	box := target.Bounds()
	for i := range 2 {
		inset := min(16, (box.Max[i]-box.Min[i])/2)
		box.Min[i], box.Max[i] = box.Min[i]+inset, box.Max[i]-inset
	}
	box.Min[2] -= e.Box().Max[2] - 8
	return nearestIn(box, from)
}

func standToTouch(e *sim.Entity, reach *nav.Reach, t task) (nav.Place, bool) {
	const across, jump, fall = 112, 40, 384
	places := slices.Collect(reach.Within(grown(t.target.Bounds(), across, e.Box().Max[2]+jump, fall)))
	// A place on the mover that it sets off is best, and then one that is near both it and the bot.
	effort := func(p nav.Place) float32 {
		far := touchPoint(e, t.target, p.At).Sub(p.At).Len() + min(p.Cost/16, 1000)
		if t.carrier != nil {
			far += 2 * min(nearestIn(grown(deckOf(t.carrier, t.carrier.Origin()), -8, 0, 0), p.At).Sub(p.At).Len(), 32)
		}
		return far
	}
	slices.SortStableFunc(places, func(a, b nav.Place) int { return cmp.Compare(effort(a), effort(b)) })
	for i := 0; i < len(places); i += 1 + i/triedStands*len(places)/triedStands {
		if touchesFrom(e, t.target, places[i].At, jump) {
			return places[i], true
		}
	}
	return nav.Place{}, false
}

// touchesFrom reports whether a step or a jump from a place, and a fall, touch a target.
func touchesFrom(e, target *sim.Entity, from mgl32.Vec3, jump float32) bool {
	goal, w := touchPoint(e, target, from), e.World()
	for _, rise := range [...]float32{0, w.Stage().Profile.StepHeight, jump} {
		at := from
		for _, to := range [...]func() mgl32.Vec3{
			func() mgl32.Vec3 { return at.Add(mgl32.Vec3{0, 0, rise}) },
			func() mgl32.Vec3 { return goal.Vec2().Vec3(at[2]) },
			func() mgl32.Vec3 { return at.Vec2().Vec3(min(at[2], goal[2]-1)) },
		} {
			t := w.TraceScenery(collide.Sweep{Box: e.Box(), Start: at, End: to(), Mask: collide.MaskPlayer})
			at = t.End
			inside := target.Solidity() == sim.SolidTrigger && collide.Touching(collide.Placement{Origin: at}.Bounds(e.Box()), target.Bounds())
			if inside || (t.Hit() || t.StartSolid) && t.Slot == target.Handle().Slot {
				return true
			}
		}
	}
	return false
}

func standToShoot(e *sim.Entity, reach *nav.Reach, target *sim.Entity) (nav.Place, bool) {
	// safe is clear of a barrel's blast.
	const safe = 200
	eye, aim := e.Eye().Sub(e.Origin()), target.Centre()
	_, explodes := sim.As[*barrel](target)
	for _, far := range [...]float32{160, 400, 900} {
		places := slices.Collect(reach.Within(around(aim, far)))
		for range min(triedStands, 2*len(places)) {
			p := places[e.World().Rand().IntN(len(places))]
			if (!explodes || p.At.Sub(aim).Len() > safe) && inLine(target, p.At.Add(eye)) {
				return p, true
			}
		}
	}
	return nav.Place{}, false
}

// inLine reports whether no scenery is in the way of a shot from a point at a target.
func inLine(target *sim.Entity, from mgl32.Vec3) bool {
	t := target.World().TraceScenery(collide.Sweep{Start: from, End: target.Centre(), Mask: collide.MaskShot})
	return !t.Hit() || t.Slot == target.Handle().Slot
}

// Somebody can board a deck that is this far across, above or below.
const boardAcross, boardAbove, boardBelow = 96, 36, 96

// standToBoard returns a place beside one of a mover's stops, clear of its way.
func standToBoard(e *sim.Entity, reach *nav.Reach, mover *sim.Entity) (best nav.Place, found bool) {
	least := float32(0)
	for _, stop := range stopsOf(mover) {
		deck := deckOf(mover, stop)
		for p := range reach.Within(grown(deck, boardAcross, boardAbove, boardBelow)) {
			gap := nearestIn(deck, p.At).Sub(p.At)
			effort := 16*gap.Len() + 4*middle(deck).Sub(p.At).Len() + p.Cost
			clear := max(mgl32.Abs(gap[0]), mgl32.Abs(gap[1])) > e.Box().Max[0]+2
			if clear && (!found || effort < least) && !e.World().Stage().Map.Trace(0, collide.Placement{}, collide.Sweep{
				Box: e.Box(), Start: p.At.Add(mgl32.Vec3{0, 0, max(gap[2], 0) + 2}), End: middle(deck).Vec2().Vec3(max(p.At[2], deck.Max[2]) + 2), Mask: collide.MaskPlayer,
			}).Hit() {
				best, least, found = p, effort, true
			}
		}
	}
	return best, found
}

// carrierOf returns a mover that e sets off, that is near it and that can be stood on now.
func carrierOf(e *sim.Entity, reach *nav.Reach) *sim.Entity {
	const near = 512
	for _, mover := range effectsOf(e) {
		top := middle(deckOf(mover, mover.Origin()))
		if _, ok := reach.Nearest(top, 24, 8); ok && carries(mover) && nearestIn(e.Bounds(), top).Sub(top).Len() < near {
			return mover
		}
	}
	return nil
}
