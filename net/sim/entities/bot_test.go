package entities_test

import (
	"slices"
	"testing"
	"time"

	"footfall/assets/assettest"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

func addBots(g *simtest.Game, count int) (bots []*sim.Entity) {
	for range count {
		h, err := entities.AddBot(g.World, "", 0)
		if err != nil {
			g.T.Fatal(err)
		}
		bots = append(bots, g.Entity(h))
	}
	return bots
}

// botMatch plays e0m2 for a time, and returns the world as it ends.
func botMatch(t *testing.T, deathmatch bool, length time.Duration) ([]shared.State, []shared.Score) {
	g := simtest.Start(t, game.Config{Rules: game.Rules{Deathmatch: deathmatch, Skill: 1}, Config: sim.Config{
		Map: simtest.Load(t, "quake/e0m2"), Classes: entities.All(), Seed: 7,
	}})
	g.Deaf = true
	before := g.SlotsInUse()
	bots := addBots(g, 4)
	for range 4 * length / time.Second {
		g.Run(time.Second / 4)
		for e := range g.All() {
			if e.IsCharacter() && !e.Dead() && g.InWall(e) {
				t.Fatalf("at %v, %v is in a wall at %v", g.Time(), e, e.Origin())
			}
		}
	}
	states, scores := g.AppendStates(nil), g.Scores()
	for _, b := range bots {
		g.RemovePlayer(b.Handle())
	}
	// Corpses, gibs and projectiles all go in the end.
	if g.Run(40 * time.Second); g.SlotsInUse() > before {
		t.Errorf("%d slots are in use, and at the start %d", g.SlotsInUse(), before)
	}
	if simtest.Count(g.Logs, "panicked") > 0 {
		t.Errorf("log: %q", g.Logs)
	}
	return states, scores
}

func TestBotsGiveTheSameWorldTwice(t *testing.T) {
	for deathmatch, length := range map[bool]time.Duration{true: 10 * time.Minute, false: time.Minute} {
		states, scores := botMatch(t, deathmatch, length)
		if again, _ := botMatch(t, deathmatch, length); !slices.Equal(states, again) {
			t.Errorf("deathmatch %v: the worlds differ", deathmatch)
		}
		if scores[0].Frags < int(length/(2*time.Minute))+1 {
			t.Errorf("deathmatch %v: there was little fighting: %v", deathmatch, scores)
		}
	}
}

func TestABotRidesALiftToAWeapon(t *testing.T) {
	g := barracks(t, "info_player_start origin=-300,0,24\nfunc_plat model=*1 height=192\nweapon_rocketlauncher origin=400,0,210",
		[]blocks.Block{blocks.Box(96, -300, 0, 600, 300, 200)}, blocks.Box(0, -48, 192, 96, 48, 200))
	bot := addBots(g, 1)[0]
	g.Until(20*time.Second, "it has the weapon", func() bool { arms := bot.Character().Arms; return arms.Has(assettest.RocketLauncher) })
}

func TestACoopBotFollowsAHumanAndFightsForThem(t *testing.T) {
	g := barracks(t, "info_player_start origin=-900,0,24\nmonster_soldier origin=1200,0,24 ambush=1\nitem_key_gold origin=500,60,8", nil)
	human, bot := g.JoinAt(600, 0, 0, 0), addBots(g, 1)[0]
	g.Until(20*time.Second, "the soldier dies", g.Get("monster_soldier").Dead)
	if g.Run(10 * time.Second); bot.Origin().Sub(human.Origin()).Len() > 200 || game.DoorKeys(bot) != 0 {
		t.Errorf("the bot is at %v with keys %b", bot.Origin(), game.DoorKeys(bot))
	}
}

func TestBotsHaveNamesOfTheirOwn(t *testing.T) {
	names := map[string]bool{}
	for _, b := range addBots(barracks(t, "", nil), 20) {
		names[game.Title(b)] = true
	}
	if len(names) != 20 {
		t.Errorf("20 bots have %d names", len(names))
	}
}

func BenchmarkBots(b *testing.B) {
	g := simtest.Start(b, game.Config{Rules: game.Rules{Skill: 1}, Config: sim.Config{Map: simtest.Load(b, "quake/e0m2"), Classes: entities.All()}})
	g.Deaf = true
	addBots(g, 8)
	b.ReportAllocs()
	for b.Loop() {
		g.Step()
	}
}
