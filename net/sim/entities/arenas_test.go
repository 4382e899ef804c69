package entities_test

import (
	"io/fs"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

func (c citadel) isSmall(t *testing.T) {
	const limit = 3_000_000
	if info, err := fs.Stat(builtin.FS(), "maps/"+c.Name+".bsp"); err != nil || info.Size() > limit {
		t.Errorf("the file is %v: %v", info, err)
	}
}

func TestTheKilns(t *testing.T) {
	c := loadBuiltIn(t, "kilns")
	t.Run("is sealed and whole", c.isWhole)
	t.Run("is small", c.isSmall)
	t.Run("has room for everything", c.hasRoom(10))
	t.Run("has two loops", func(t *testing.T) {
		g := c.play(t, true)
		walk(g, g.JoinAt(-256, 380, 1, 90), []mgl32.Vec3{
			{-256, 544, 0}, {400, 544, 0}, {420, 608, 0}, {680, 608, 0}, {680, -168, 0}, {380, -168, 0}, {380, -120, 0}, {-420, -120, 0}, {-420, -168, 0},
			{-640, -168, 0}, {-640, -240, 0}, {-940, -250, 0}, {-940, -400, 0}, {-540, -392, 160}, {560, -392, 160}, {560, 608, 160}, {400, 590, 160},
			{-400, 590, 160}, {-528, 608, 160}, {-528, -380, 160}, {0, -380, 160}, {0, -90, 160}}...)
	})
	t.Run("has pads to the deck and the marksman rifle", func(t *testing.T) {
		g := c.play(t, true)
		for _, flight := range [][2]mgl32.Vec3{{{-340, 56, 5}, {-140, 56, 160}}, {{-688, 640, 165}, {-936, 640, 288}}} {
			rider := g.JoinAt(flight[0][0], flight[0][1], flight[0][2], 0)
			g.Until(3*time.Second, "it lands", func() bool { return rider.Ground() != nil && rider.Origin().Sub(flight[1]).Len() < 40 })
		}
	})
	t.Run("suits bots", func(t *testing.T) {
		g := c.play(t, true)
		g.Deaf = true
		addBots(g, 6)
		stalls := entities.WatchStalls(g.World)
		if g.Run(40 * time.Second); g.Scores()[0].Frags < 2 || stalls.Stuck > 0 {
			t.Errorf("the scores are %v, and %v were spent stuck", g.Scores(), stalls.Stuck)
		}
	})
}

func TestTheRamparts(t *testing.T) {
	c := loadBuiltIn(t, "ramparts")
	flags := func(t *testing.T) *simtest.Game {
		return simtest.Start(t, game.Config{Rules: game.Rules{Skill: 1}.WithMode(shared.CaptureTheFlag), Config: sim.Config{Map: c.Map, Classes: entities.All()}})
	}
	t.Run("is sealed and whole", c.isWhole)
	t.Run("is small", c.isSmall)
	t.Run("has room for everything", c.hasRoom(12))
	for name, route := range map[string][]mgl32.Vec3{
		"the gate":    {{0, -300, 0}, {0, 380, 0}, {-180, 380, 0}, {-180, 560, 0}, {0, 600, 0}},
		"the rampart": {{544, -460, 0}, {544, 856, 160}, {552, 1270, 0}, {400, 1270, 0}, {280, 1272, 0}, {150, 1250, 0}},
		"the tunnel":  {{-288, -420, 0}, {-288, 440, -128}, {-230, 460, -128}, {-230, 560, -128}, {-288, 600, -128}, {-288, 1260, 0}, {-150, 1250, 0}},
	} {
		t.Run("is as far to each flag by "+name, func(t *testing.T) {
			var took [2]time.Duration
			for i, turn := range []float32{1, -1} {
				g := flags(t)
				at := func(p mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{turn * p[0], turn * p[1], p[2]} }
				player, team := g.Join("runner"), shared.Red+uint8(i)
				g.SetTeam(player, shared.Rival(team))
				player.Teleport(at(route[0]).Add(mgl32.Vec3{0, 0, 1}), 0)
				for _, stop := range route {
					walk(g, player, at(stop))
				}
				walk(g, player, g.Flag(team).Home)
				if took[i] = g.Time(); g.Flag(team).Carrier != player {
					t.Errorf("%s's flag was not taken", shared.TeamName(team))
				}
			}
			if (took[0] - took[1]).Abs() > time.Second/4 {
				t.Errorf("it takes %v", took)
			}
		})
	}
	t.Run("lets a bot capture", func(t *testing.T) {
		g := flags(t)
		g.Deaf = true
		addBots(g, 1)
		g.Until(time.Minute, "a capture", func() bool { return g.Match().Scores != [2]int{} })
	})
}
