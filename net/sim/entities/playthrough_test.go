package entities_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// script plays a player by inputs alone.
type script struct {
	*simtest.Game
	player *sim.Entity
	pilot  nav.Pilot
}

// play gives an input in each tick until something holds, but stops to shoot at
// any guard in its sights.
func (s *script) play(what string, next func(*move.Command), done func() bool) {
	s.T.Helper()
	s.Until(time.Minute, what, func() bool {
		if s.player.Dead() {
			s.T.Fatalf("died at %v before %s: %q", s.player.Origin(), what, s.Notices)
		}
		in := shared.Input{Command: move.Command{Yaw: s.player.Input().Yaw}}
		if line, ok := s.target(); ok {
			in.Yaw, in.Pitch = shared.Bearing(line)
			in.Buttons, in.Weapon = move.Fire, assettest.Rifle
		} else {
			next(&in.Command)
		}
		s.SetInput(s.player.Handle(), in)
		return done()
	})
}

// target returns the line to the nearest guard that a shot would hit, at its
// head if possible.
func (s *script) target() (best mgl32.Vec3, found bool) {
	for e := range s.All() {
		if e.Class() != "monster_soldier" || !e.Vulnerable() {
			continue
		}
		for _, point := range []mgl32.Vec3{e.Eye(), e.Centre()} {
			line := point.Sub(s.player.Eye())
			if s.TraceShot(s.player, s.player.Eye(), line.Normalize(), line.Len()+32).Handle == e.Handle() {
				if !found || line.Len() < best.Len() {
					best, found = line, true
				}
				break
			}
		}
	}
	return best, found
}

func (s *script) goTo(what string, place mgl32.Vec3) {
	s.T.Helper()
	s.play("reaching "+what, func(c *move.Command) { entities.Steer(s.player, &s.pilot, place).Drive(c) },
		func() bool { return s.player.Origin().Sub(place).Len() < 16 })
}

// push walks along a yaw until something holds.
func (s *script) push(what string, yaw float32, done func() bool) {
	s.T.Helper()
	s.play(what, func(c *move.Command) { c.Yaw, c.Forward = yaw, 1 }, done)
}

func (c citadel) canBeFinished(t *testing.T) {
	for seed := range uint64(2) {
		finish(t, simtest.Start(t, game.Config{Rules: game.Rules{Skill: 1}, Config: sim.Config{Map: c.Map, Classes: entities.All(), Seed: seed}}))
	}
}

func finish(t *testing.T, g *simtest.Game) {
	s := &script{Game: g, player: g.Join("hero")}
	signals := map[string]int{}
	g.Observe(sim.Observer{Signal: func(e *sim.Entity, signal string, _ *sim.Entity) { signals[e.Class()+" "+signal]++ }})
	opened := func(name string) func() bool { return g.Get(name).Moving }

	s.goTo("the foot of the lift", mgl32.Vec3{940, 398, 0})
	s.goTo("the gallery", mgl32.Vec3{848, 528, 160})
	s.goTo("the rifle", mgl32.Vec3{-256, 1000, 160})
	s.goTo("the crypt's button", mgl32.Vec3{-832, 1010, -128})
	s.push("the bars sink", 90, opened("reliquary"))
	s.goTo("the front of the reliquary", mgl32.Vec3{-928, 1020, -128})
	s.push("it has the key", 90, func() bool { return game.DoorKeys(s.player) == shared.SilverKey })
	s.goTo("the guardroom", mgl32.Vec3{460, 1744, 0})
	s.goTo("its first aid", mgl32.Vec3{580, 1650, 0})
	s.goTo("the bastion's button", mgl32.Vec3{-10, 1936, 32})
	s.push("the exit opens", 0, opened("exit_bars"))
	s.goTo("the exit", mgl32.Vec3{-448, 1480, 0})
	s.push("the level ends", 270, func() bool { request, ok := g.TakeMapRequest(); return ok && request.Carry })

	kills := g.Scores()[0].Frags
	t.Logf("finished in %v with %d health and %d kills", g.Time(), s.player.Health(), kills)
	if signals["func_plat raised"] == 0 || signals["func_door opened"] < 4 || signals["monster_soldier alerted"] < 5 || kills < 3 {
		t.Errorf("%d kills, and the signals %v", kills, signals)
	}
}

func (c citadel) suitsBots(t *testing.T) {
	g := c.play(t, true)
	g.Deaf = true
	addBots(g, 4)
	g.Run(2 * time.Minute)
	frags := 0
	for _, score := range g.Scores() {
		frags += score.Frags
	}
	if frags < 8 {
		t.Errorf("%d frags in all: %q", frags, g.Notices)
	}
}
