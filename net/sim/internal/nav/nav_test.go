package nav

import (
	"testing"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

func layoutOf(m *bsp.Map) Layout {
	return Layout{Solid: collide.New(m), Rules: move.Rules{Profile: &m.Profile, Mask: collide.MaskPlayer}, MaxDrop: 256}
}

// yard returns a walled floor, 1,024 units each way from the origin.
func yard(name string, list ...blocks.Block) Layout {
	return layoutOf(blocks.Map(name, append(list,
		blocks.Box(-1024, -1024, -64, 1024, 1024, 0),
		blocks.Box(-1100, -1100, 0, -1024, 1100, 999), blocks.Box(1024, -1100, 0, 1100, 1100, 999),
		blocks.Box(-1100, -1100, 0, 1100, -1024, 999), blocks.Box(-1100, 1024, 0, 1100, 1100, 999))))
}

// journey moves a traveller by its pilot until that stops, or for two minutes.
func journey(g *Graph, from, to vec) (s move.State, end Progress, ticks int) {
	var p Pilot
	s.Origin = above(from, 1)
	for ; ticks < 4800; ticks++ {
		h := p.Steer(g, g.tick+1, &s, to)
		if end = h.Progress; end == Arrived || end == Lost {
			break
		}
		var c move.Command
		h.Drive(&c)
		g.lifted = 0
		move.Step(&s, c, g.Rules, (*terrain)(g))
		if portal := g.portalOn(s.Origin, s.Origin); portal != nil {
			portal.Send(&s)
		}
	}
	return s, end, ticks
}

func across(x0, z0, x1, z1 float32) blocks.Block { return blocks.Box(x0, -1024, z0, x1, 1024, z1) }

func TestJourneys(t *testing.T) {
	wall := func(from, to float32) []blocks.Block {
		return []blocks.Block{blocks.Box(0, -1024, 0, 16, from, 200), blocks.Box(0, to, 0, 16, 1024, 200)}
	}
	for name, c := range map[string]struct {
		blocks     []blocks.Block
		start, end float32 // heights
		want       Progress
	}{
		"round a wall":       {wall(600, 700), 0, 0, Arrived},
		"through a slot":     {wall(304, 344), 0, 0, Arrived},
		"not through a wall": {wall(304, 330), 0, 0, Lost},
		"up stairs":          {blocks.Stairs(0, 16, 16, 10), 0, 160, Arrived},
		"up a ramp":          {[]blocks.Block{blocks.Box(0, 500, 0, 200, 600, 180).Ramp(1), across(200, 0, 1024, 180)}, 0, 180, Arrived},
		"onto a ledge":       {[]blocks.Block{across(0, 0, 1024, 36)}, 0, 36, Arrived},
		"not up a cliff":     {[]blocks.Block{across(0, 0, 1024, 64)}, 0, 64, Lost},
		"down a drop":        {[]blocks.Block{across(-1024, 0, 0, 200)}, 200, 0, Arrived},
		"not off a tower":    {[]blocks.Block{across(-1024, 0, 0, 500)}, 500, 0, Lost},
		"over a gap":         {[]blocks.Block{across(-1024, 0, 0, 400), across(100, 0, 1024, 400)}, 400, 400, Arrived},
		"not through lava":   {[]blocks.Block{across(-200, 0, 200, 8).Of(bsp.Lava)}, 0, 0, Lost},
		"out of slime":       {[]blocks.Block{across(-1024, 0, -200, 8).Of(bsp.Slime)}, 0, 0, Arrived},
		"across a pool": {[]blocks.Block{
			across(-1024, 0, -200, 200), across(-200, 0, 200, 190).Of(bsp.Water), across(200, 0, 1024, 200),
		}, 200, 200, Arrived},
		"up a ladder": {[]blocks.Block{
			across(0, 0, 1024, 300), blocks.Box(-4, 200, 0, 0, 232, 300).Of(bsp.Ladder | bsp.Solid),
		}, 0, 300, Arrived},
	} {
		for _, rules := range []string{profile.Quake, profile.Footfall} {
			goal := vec{500, 0, c.end}
			s, end, _ := journey(New(yard(rules, c.blocks...)), vec{-500, 0, c.start}, goal)
			if end != c.want || end == Arrived && s.Origin.Sub(goal).Len() > cell {
				t.Errorf("%s, %s: ended with %d at %v", name, rules, end, s.Origin)
			}
		}
	}
}

func TestPortalsAreUsedAndAvoided(t *testing.T) {
	pad := Portal{blocks.Box(-200, 300, 0, -136, 364, 8).Box, func(s *move.State) {
		s.Velocity = vec{}
		move.Shove(s, vec{300, 0, 700})
	}}
	teleporter := Portal{blocks.Box(-200, 300, 0, -190, 364, 99).Box, func(s *move.State) { *s = move.State{Origin: vec{200, 0, 210}} }}
	trap := Portal{blocks.Box(-400, -99, 0, -300, 250, 99).Box, func(s *move.State) { *s = move.State{Origin: vec{-900, 0, 1}} }}
	for name, portal := range map[string]Portal{"pad": pad, "teleporter": teleporter} {
		l := yard(profile.Quake, across(0, 0, 1024, 200))
		l.Portals = []Portal{trap, portal}
		if s, end, ticks := journey(New(l), vec{-500, 0, 0}, vec{500, 0, 200}); end != Arrived || ticks > 600 {
			t.Errorf("%s: ended with %d at %v after %d ticks", name, end, s.Origin, ticks)
		}
	}
}

func TestAGateIsPassedOnlyWhileOpen(t *testing.T) {
	l, shut := yard(profile.Quake), true
	l.Gates = []Gate{{across(0, 0, 8, 99).Box, func() bool { return shut }}}
	g := New(l)
	if s, end, _ := journey(g, vec{-100, 0, 0}, vec{100, 0, 0}); end != Lost || s.Origin[0] > 0 {
		t.Errorf("shut: ended with %d at %v", end, s.Origin)
	}
	shut = false
	if s, end, _ := journey(g, vec{-900, 0, 0}, vec{900, 0, 0}); end != Arrived {
		t.Errorf("open: ended with %d at %v", end, s.Origin)
	}
}

func TestSearchesKeepToTheirBudget(t *testing.T) {
	g := New(yard(profile.Quake, across(0, 0, 16, 200)))
	pilots := make([]Pilot, 20)
	for tick := range int64(100) {
		for i := range pilots {
			pilots[i].Steer(g, tick+1, &move.State{Origin: vec{-500, float32(i) * 40, 0.1}, OnGround: true}, vec{500, 0, 0})
		}
		if g.effort > tickEffort*3/2 {
			t.Fatalf("tick %d took %d sweeps", tick, g.effort)
		}
	}
}

func TestAFixtureThatComesAndGoesIsNoticed(t *testing.T) {
	l := yard(profile.Quake, across(-1024, 0, -200, 400), across(200, 0, 1024, 400))
	l.Fixtures = make([]Fixture, 1)
	g := New(l)
	bridge := Fixture{Bounds: blocks.Box(-200, 300, 390, 200, 364, 400).Box}
	for i, want := range []Progress{Lost, Arrived, Lost} {
		g.SetFixture(0, []Fixture{{}, bridge}[i%2])
		if s, end, _ := journey(g, vec{-500, 0, 400}, vec{500, 0, 400}); end != want || s.Origin[2] < 399 {
			t.Errorf("journey %d ended with %d at %v", i, end, s.Origin)
		}
	}
}
