package entities_test

import (
	"io/fs"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
)

// chapter is one of the episode's later maps.
type chapter struct{ citadel }

// start gives the monsters their own bodies, since weak spots are on those.
func (c chapter) start(t *testing.T, skill int) *simtest.Game {
	return simtest.Start(t, pitConfig(t, skill, c.Map))
}

// alone starts with no monsters but those of a class, and a player at a place.
func (c chapter) alone(t *testing.T, kept string, x, y, z float32) (*simtest.Game, *sim.Entity) {
	g := c.start(t, 1)
	for e := range g.All() {
		if strings.HasPrefix(e.Class(), "monster_") && e.Class() != kept {
			e.Remove()
		}
	}
	return g, g.JoinAt(x, y, z, 0)
}

func (c chapter) isComplete(t *testing.T) {
	const mostBytes = 5_000_000
	if unknown := entities.CountClasses(c.Map, entities.All()).Unknown; len(unknown)+len(c.Warnings)+len(c.Summary.MissingTextures) > 0 {
		t.Errorf("unknown classes %v, warnings %v, missing textures %v", unknown, c.Warnings, c.Summary.MissingTextures)
	}
	if info, err := fs.Stat(builtin.FS(), "maps/"+c.Name+".bsp"); err != nil || info.Size() > mostBytes {
		t.Errorf("the file is %v: %v", info, err)
	}
	var monsters [3]int
	for skill := range monsters {
		g := c.start(t, skill)
		monsters[skill] = g.Tally().Monsters
		g.Step()
		if g.Objective() == "" || len(g.Logs) > 0 {
			t.Errorf("skill %d starts with the goal %q, and the log %q", skill, g.Objective(), g.Logs)
		}
	}
	t.Log("monsters by skill:", monsters)
	if monsters[0] >= monsters[1] || monsters[1] >= monsters[2] {
		t.Errorf("the skills have %v monsters", monsters)
	}
}

func (c chapter) fitsEverything(t *testing.T) {
	g := c.start(t, 2)
	for e := range g.All() {
		if e.Class() != "monster_wasp" {
			c.checkFooting(g, e)
		}
	}
}

// finishedByBots returns how two bots ask for the map to end.
func (c chapter) finishedByBots(t *testing.T) (request game.MapRequest) {
	g := c.start(t, 0)
	g.Deaf = true
	addBots(g, 2)
	g.Until(12*time.Minute, "the bots finish", func() (asked bool) {
		request, asked = g.TakeMapRequest()
		return asked
	})
	return request
}

func cast(g *simtest.Game, player *sim.Entity, spell string, at *sim.Entity) {
	simtest.Aim(player, at.Centre())
	player.Cast(g.Catalogue().Spells.Find(spell))
}

// nearest returns the entity of a class that is nearest to another.
func nearest(g *simtest.Game, class string, to *sim.Entity) (found *sim.Entity) {
	for e := range g.All() {
		if e.Class() == class && (found == nil || e.Centre().Sub(to.Centre()).Len() < found.Centre().Sub(to.Centre()).Len()) {
			found = e
		}
	}
	return found
}

func turnWheel(g *simtest.Game, player *sim.Entity) {
	simtest.Aim(player, nearest(g, "momentary_rot_button", player).Centre())
	simtest.Hold(player, 0, move.Use)
	g.Run(4 * time.Second)
	simtest.Hold(player, 0, 0)
}

func foundSecrets(g *simtest.Game, want int) {
	g.T.Helper()
	if found := simtest.Count(g.Notices, "secret"); found != want {
		g.T.Errorf("found %d secrets, want %d: %q", found, want, g.Notices)
	}
}

func TestTheCistern(t *testing.T) {
	c := chapter{loadBuiltIn(t, "cistern")}
	t.Run("is complete", c.isComplete)
	t.Run("has room for everything", c.fitsEverything)
	t.Run("teaches the push", func(t *testing.T) {
		g, player := c.alone(t, "monster_soldier", -760, 720, 0)
		walk(g, player, mgl32.Vec3{-1000, 720, 0})
		if !player.Arms().Spells.Knows(g.Catalogue().Spells.Find("push")) {
			t.Fatal("the way through the shrine misses the spell")
		}
		cast(g, player, "push", nearest(g, "func_breakable", player))
		walk(g, player, mgl32.Vec3{-1230, 720, 0})
		soldier := nearest(g, "monster_soldier", player)
		cast(g, player, "push", soldier)
		g.Until(3*time.Second, "the soldier sinks", soldier.Dead)
		if player.Health() < sim.FullHealth {
			t.Errorf("the lesson leaves %d health", player.Health())
		}
	})
	t.Run("has secrets", func(t *testing.T) {
		g, player := c.alone(t, "", -500, 240, -16)
		turnWheel(g, player)
		walk(g, player, mgl32.Vec3{-500, 80, -16}, mgl32.Vec3{-640, 80, 0})
		player = g.JoinAt(-1260, 880, 0, 0)
		turnWheel(g, player)
		walk(g, player, mgl32.Vec3{-1300, 1076, 0}, mgl32.Vec3{-1600, 1076, 0}, mgl32.Vec3{-1600, 1200, 0})
		walk(g, g.JoinAt(-1840, 480, -140, 0), mgl32.Vec3{-1840, 360, -220}, mgl32.Vec3{-1840, 250, -220}, mgl32.Vec3{-1840, 440, -220},
			mgl32.Vec3{-1680, 440, -140}, mgl32.Vec3{-1660, 372, -130}, mgl32.Vec3{-1300, 372, 0})
		player = g.JoinAt(-960, 1840, 0, 0)
		nearest(g, "func_breakable", player).Hurt(sim.Damage{Attacker: player, Amount: 60})
		walk(g, player, mgl32.Vec3{-960, 2000, 0})
		walk(g, g.JoinAt(300, 2096, -16, 0), mgl32.Vec3{480, 2096, 0})
		foundSecrets(g, 5)
	})
	t.Run("leads bots to the summit", func(t *testing.T) {
		if request := c.finishedByBots(t); request.Map != "summit" || !request.Carry {
			t.Errorf("they ask for %+v", request)
		}
	})
}

func TestTheSummit(t *testing.T) {
	c := chapter{loadBuiltIn(t, "summit")}
	t.Run("is complete", c.isComplete)
	t.Run("has room for everything", c.fitsEverything)
	t.Run("teaches the carpet, which reaches the key and two secrets", func(t *testing.T) {
		g, player := c.alone(t, "", -1392, -270, 200)
		simtest.Aim(player, g.Get("mount_carpet").Centre())
		simtest.Hold(player, 0, move.Use)
		g.Run(time.Second / 4)
		fly(g, player, []mgl32.Vec3{{-1392, -100, 300}, {-1392, 70, 300}, {-1740, -120, 380}, {-1540, -120, 380}, {-1300, -240, 460}, {-1100, -240, 460}}...)
		if simtest.Count(g.Notices, "is open") != 1 {
			t.Errorf("the hoops bring %q", g.Notices)
		}
		fly(g, player, []mgl32.Vec3{{1400, 0, 640}, {1680, 0, 590}, {1680, -300, 640}, {1400, -1100, 290}, {1400, -1300, 290}, {1400, -1100, 290}, {600, 1160, 800}, {0, 1160, 640}}...)
		foundSecrets(g, 2)
		if game.DoorKeys(player) == 0 {
			t.Error("it has no key")
		}
	})
	t.Run("has secrets to shoot open", func(t *testing.T) {
		g, player := c.alone(t, "", -1392, -520, 96)
		nearest(g, "func_breakable", player).Hurt(sim.Damage{Attacker: player, Amount: 30})
		walk(g, player, mgl32.Vec3{-1392, -670, 96})
		player = g.JoinAt(-200, 488, 192, 0)
		nearest(g, "func_button", player).Hurt(sim.Damage{Attacker: player, Amount: 1})
		walk(g, player, mgl32.Vec3{-328, 488, 192})
		foundSecrets(g, 2)
	})
	t.Run("has pads that land in the arena", func(t *testing.T) {
		for _, side := range []float32{-1, 1} {
			g, rider := c.alone(t, "", side*424, 1536, 357)
			g.Until(3*time.Second, "it lands", func() bool { return rider.Ground() != nil && rider.Origin()[0]*side < -200 })
			if rider.Health() < sim.FullHealth {
				t.Errorf("it has %d health at %v", rider.Health(), rider.Origin())
			}
		}
	})
	t.Run("lets the colossus out only when the way is open", func(t *testing.T) {
		g, player := c.alone(t, "monster_colossus", 0, 1400, 352)
		colossus := g.Get("monster_colossus")
		g.Run(3 * time.Second)
		if player.Health() < sim.FullHealth || colossus.Origin()[1] < 2400 {
			t.Fatalf("it is at %v, and the player has %d health", colossus.Origin(), player.Health())
		}
		player.SetHealth(ample)
		simtest.Hold(g.JoinAt(0, 1150, 192, 90), 1, 0)
		g.Until(40*time.Second, "it reaches the middle", func() bool { return colossus.Origin()[1] < 1900 })
	})
	t.Run("leads bots to the ending", func(t *testing.T) {
		if request := c.finishedByBots(t); !request.Ending {
			t.Errorf("they ask for %+v", request)
		}
	})
}

// fly takes a rider straight from each place to the next, slowing for each.
func fly(g *simtest.Game, rider *sim.Entity, stops ...mgl32.Vec3) {
	g.T.Helper()
	for _, stop := range stops {
		g.Until(20*time.Second, "the carpet arrives", func() bool {
			way := stop.Sub(rider.Origin())
			simtest.Aim(rider, rider.Eye().Add(way))
			simtest.Hold(rider, min(way.Len()/160, 1), 0)
			return way.Len() < 16
		})
	}
}
