package nav

import (
	"testing"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/sim/move"
)

// traveller follows its pilot a tick at a time, so that things can happen to it on the way.
type traveller struct {
	Pilot
	move.State
	g *Graph
}

func (t *traveller) step(to vec) Heading {
	h := t.Steer(t.g, t.g.tick+1, &t.State, to)
	var c move.Command
	h.Drive(&c)
	t.g.lifted = 0
	move.Step(&t.State, c, t.g.Rules, (*terrain)(t.g))
	if portal := t.g.portalOn(t.Origin, t.Origin); portal != nil {
		portal.Send(&t.State)
	}
	return h
}

// until reports whether something comes about within some ticks.
func (t *traveller) until(to vec, ticks int, done func() bool) bool {
	for ; ticks > 0 && !done(); ticks-- {
		t.step(to)
	}
	return done()
}

func TestAJumpThatFallsShortIsNotTriedAgainFromBelow(t *testing.T) {
	g := New(yard(profile.Quake, across(-1024, 0, 0, 80), across(100, 0, 1024, 80)))
	who, goal := traveller{g: g, State: move.State{Origin: vec{-200, 0, 81}}}, vec{300, 0, 80}
	if !who.until(goal, 400, func() bool { return who.aloft }) {
		t.Fatal("it never jumped")
	}
	who.Velocity = vec{} // as if it had hit somebody
	who.Origin[0] = 50
	if !who.until(goal, 30, func() bool { return who.failures > 0 }) {
		t.Errorf("it is still trying, at %v", who.Origin)
	}
}

func TestOneWhomAPadThrowsUnawares(t *testing.T) {
	lintel := blocks.Box(-420, 165, 70, -300, 300, 120)
	l := yard(profile.Quake3, across(-100, 0, 500, 8).Of(bsp.Lava), lintel, blocks.Box(-364, 165, 0, -340, 300, 70))
	l.Portals = []Portal{{blocks.Box(-400, 100, 0, -340, 160, 24).Box, func(s *move.State) {
		s.Velocity = vec{}
		move.Shove(s, vec{600, 0, 700})
	}}}
	landing := func(caught vec) vec {
		who, goal := traveller{g: New(l), State: move.State{Origin: vec{-380, 0, 1}}}, vec{-800, 0, 0}
		who.until(goal, 5, func() bool { return false })
		who.Origin, who.last = caught, caught // as if it had been jostled
		who.g.Portals[0].Send(&who.State)
		who.step(goal)
		if !who.until(goal, 100, func() bool { return who.OnGround }) {
			t.Errorf("caught at %v, it is still in the air at %v", caught, who.Origin)
		}
		return who.Origin
	}
	if at := landing(vec{-380, 86, 0.1}); at[0] < 520 {
		t.Errorf("in the open it came down at %v, short of where the pad leads", at)
	}
	if at := landing(vec{-380, 174, 0.1}); at[1] < 175 {
		t.Errorf("under a lintel it came down at %v", at)
	}
}

func TestASwimmerDucksUnderALowArch(t *testing.T) {
	g := New(yard(profile.Quake, across(-1024, 0, 1024, 200).Of(bsp.Water), across(-1024, 232, 0, 999), across(0, 223, 64, 999)))
	if s, end, ticks := journey(g, vec{-200, 0, 168}, vec{200, 0, 168}); end != Arrived || ticks > 160 {
		t.Errorf("ended with %d at %v after %d ticks", end, s.Origin, ticks)
	}
}

func TestAnEagerPilotSetsOffBeforeALongSearchEnds(t *testing.T) {
	// The only way through is at the far end of a wall.
	l := yard(profile.Quake, blocks.Box(800, -1024, 0, 816, 960, 200), blocks.Box(-960, 880, 0, 816, 896, 200))
	start, goal := vec{-900, -900, 1}, vec{920, -900, 0}
	waits := map[bool]int64{}
	for _, eager := range []bool{false, true} {
		who := traveller{Pilot{Eager: eager}, move.State{Origin: start}, New(l)}
		who.until(goal, 400, func() bool { return who.Origin.Sub(start).Len() > cell })
		waits[eager] = who.g.tick
		if !who.until(goal, 2000, func() bool { return who.Origin.Sub(goal).Len() < cell }) {
			t.Errorf("with Eager %v it got as far as %v", eager, who.Origin)
		}
	}
	if waits[true] > waits[false]/3 {
		t.Errorf("it stood for %d ticks, and a patient one for %d", waits[true], waits[false])
	}
}
