package entities_test

import (
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/bsp"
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
	// awake holds the monsters that have noticed it.
	awake map[*sim.Entity]bool
}

// play gives an input in each tick until something holds, but stops to shoot at
// anything in its sights. It never dodges, so it is kept in health and bullets.
func (s *script) play(what string, next func(*move.Command), done func() bool) {
	s.T.Helper()
	s.Until(time.Minute, what, func() bool {
		if s.player.Dead() {
			s.T.Fatalf("died at %v before %s: %q", s.player.Origin(), what, s.Notices)
		}
		s.player.SetHealth(2 * sim.FullHealth)
		game.GiveAmmo(s.player, assettest.Bullets, 1)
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

func hostile(e *sim.Entity) bool { return strings.HasPrefix(e.Class(), "monster_") && e.Vulnerable() }

// target returns the line to the nearest monster, gong or boiler that a shot would hit, at its
// head if possible.
func (s *script) target() (best mgl32.Vec3, found bool) {
	for e := range s.All() {
		mark := e.Targets.Use == "gongs" && !s.awake[e] || strings.HasPrefix(e.Targets.Use, "boiler") && e.Vulnerable()
		if !hostile(e) && !mark || e.Centre().Sub(s.player.Origin()).Len() > 700 {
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

// canBeFinished follows the goals at each skill, since each has its own monsters and counts them itself.
func (c citadel) canBeFinished(t *testing.T) {
	met := 0
	for skill := range 3 {
		tally := finish(t, simtest.Start(t, game.Config{Rules: game.Rules{Skill: skill}, Config: sim.Config{Map: c.Map, Classes: entities.All()}}))
		t.Logf("skill %d: %+v", skill, tally)
		if tally.Monsters < met+5 || tally.Kills != tally.Monsters || tally.Secrets != 5 {
			t.Errorf("skill %d ends with %+v, and the one below had %d monsters", skill, tally, met)
		}
		met = tally.Monsters
	}
}

// await plays on the spot until the goal has some words in it.
func (s *script) await(goal string) {
	s.T.Helper()
	s.play("the goal is "+goal, func(*move.Command) {}, func() bool { return strings.Contains(s.Objective(), goal) })
}

// hunt goes after whatever is awake until the goal has some words in it.
func (s *script) hunt(goal string) {
	s.T.Helper()
	s.play("the goal is "+goal, func(c *move.Command) {
		for e := range s.Within(bsp.Box{Min: s.player.Origin().Sub(mgl32.Vec3{900, 700, 200}), Max: s.player.Origin().Add(mgl32.Vec3{900, 700, 200})}) {
			if hostile(e) && s.awake[e] {
				entities.Steer(s.player, &s.pilot, e.Origin()).Drive(c)
				return
			}
		}
	}, func() bool { return strings.Contains(s.Objective(), goal) })
}

func finish(t *testing.T, g *simtest.Game) shared.Tally {
	s := &script{Game: g, player: g.Join("hero"), awake: map[*sim.Entity]bool{}}
	signals := map[string]int{}
	g.Observe(sim.Observer{Signal: func(e *sim.Entity, signal string, _ *sim.Entity) {
		signals[e.Class()+" "+signal]++
		s.awake[e] = true
	}})
	press := func(what string, at mgl32.Vec3, yaw float32) {
		s.goTo(what, at)
		before := signals["func_button pressed"]
		s.push(what+" is pressed", yaw, func() bool { return signals["func_button pressed"] > before })
	}

	s.await("silver key")
	s.goTo("the foot of the lift", mgl32.Vec3{940, 398, 0})
	s.goTo("the gallery", mgl32.Vec3{848, 528, 160})
	s.goTo("the rifle", mgl32.Vec3{-256, 1000, 160})
	press("the crypt's button", mgl32.Vec3{-832, 1010, -128}, 90)
	s.goTo("the front of the reliquary", mgl32.Vec3{-928, 1020, -128})
	s.push("it has the key", 90, func() bool { return game.DoorKeys(s.player) == shared.SilverKey })
	s.await("unlock")
	s.goTo("the firing line", mgl32.Vec3{700, 1144, 0})
	s.await("guardroom")
	s.goTo("the guardroom", mgl32.Vec3{460, 1744, 0})
	press("the bastion's button", mgl32.Vec3{-10, 1936, 32}, 0)
	s.hunt("north gate")
	s.goTo("the dart gallery", mgl32.Vec3{344, 1960, 0})
	s.await("Darts")
	press("the button that stops the darts", mgl32.Vec3{428, 2390, 0}, 90)
	s.goTo("the kennel yard", mgl32.Vec3{344, 2640, 0})
	s.hunt("warden")
	s.goTo("the armoury", mgl32.Vec3{940, 2752, 0})
	s.hunt("boilers")
	s.goTo("the casting hall", mgl32.Vec3{1700, 2784, 0})
	s.goTo("the far side of the mould", mgl32.Vec3{2050, 2784, 0})
	s.hunt("sluices")
	press("the gallery's sluice", mgl32.Vec3{1530, 3740, 0}, 0)
	press("the parapet's sluice", mgl32.Vec3{770, 3800, -96}, 180)
	s.hunt("Jump down")
	s.goTo("the well", mgl32.Vec3{1020, 3800, -96})
	var request game.MapRequest
	s.play("the level ends", func(c *move.Command) {
		c.Yaw, _ = shared.Bearing(mgl32.Vec3{1112, 3800, 0}.Sub(s.player.Origin()))
		c.Forward = 1
	}, func() bool {
		request, _ = g.TakeMapRequest()
		return request.Carry
	})
	if request.Map != "cistern" || signals["func_plat raised"] == 0 || signals["func_door opened"] < 12 {
		t.Errorf("it leads to %q, after the signals %v", request.Map, signals)
	}
	return request.Tally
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
