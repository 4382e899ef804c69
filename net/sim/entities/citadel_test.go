package entities_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
)

// citadel is a built-in map.
type citadel struct{ *bsp.Map }

func loadBuiltIn(t *testing.T, name string) citadel {
	t.Helper()
	files := assets.NewPath()
	files.AddFS("built-in", builtin.FS())
	m, err := bsp.Load(files, name)
	if err != nil {
		t.Fatal(err)
	}
	return citadel{m}
}

func TestBuiltInMap(t *testing.T) {
	c := loadBuiltIn(t, builtin.Map)
	t.Run("is sealed and whole", c.isWhole)
	t.Run("has room for everything", c.hasRoom(8))
	t.Run("hides its guards", c.hidesGuards)
	t.Run("has room for rings", c.fitsRings)
	t.Run("can be walked round", c.hasLoops)
	t.Run("has rides that arrive", c.hasRides)
	t.Run("has secrets and switches", c.hasSecrets)
	t.Run("has darts that a roll goes under", c.hasDarts)
	t.Run("can be finished", c.canBeFinished)
	t.Run("suits bots", c.suitsBots)
}

func (c citadel) play(t *testing.T, deathmatch bool) *simtest.Game {
	t.Helper()
	return simtest.Start(t, game.Config{Rules: game.Rules{Deathmatch: deathmatch, Skill: 1}, Config: sim.Config{Map: c.Map, Classes: entities.All()}})
}

func (c citadel) clusterAt(p mgl32.Vec3) int32 { return c.Leaves[c.LeafAt(p)].Cluster }

func (c citadel) isWhole(t *testing.T) {
	if unknown := entities.CountClasses(c.Map, entities.All()).Unknown; len(unknown)+len(c.Warnings)+len(c.Summary.MissingTextures) > 0 {
		t.Errorf("unknown classes %v, warnings %v, missing textures %v", unknown, c.Warnings, c.Summary.MissingTextures)
	}
	// A map that leaks keeps its outside.
	if cluster := c.clusterAt(mgl32.Vec3{0, 0, -200}); cluster >= 0 {
		t.Errorf("the void under the middle is cluster %d", cluster)
	}
}

func (c citadel) hasRoom(deathmatchSpawns int) func(*testing.T) {
	return func(t *testing.T) {
		for _, deathmatch := range []bool{false, true} {
			g := simtest.Start(t, game.Config{Rules: game.Rules{Deathmatch: deathmatch, Skill: 2}, Config: sim.Config{Map: c.Map, Classes: entities.All()}})
			g.Run(time.Second)
			spawns := 0
			for e := range g.All() {
				if e.Class() == "info_player_deathmatch" {
					spawns++
				}
				c.checkFooting(g, e)
			}
			if len(g.Logs) > 0 || spawns != deathmatchSpawns {
				t.Errorf("%d deathmatch spawns, and the log %q", spawns, g.Logs)
			}
		}
	}
}

// checkFooting brings on a monster that has yet to appear, and takes it away again.
func (c citadel) checkFooting(g *simtest.Game, e *sim.Entity) {
	if placed := e.Origin(); e.Dict().Get("trigger_spawn") != "" {
		e.Use(sim.Use{})
		defer e.Remove()
		if e.Origin().Vec2() != placed.Vec2() {
			g.T.Errorf("%v was moved from %v to %v", e, placed, e.Origin())
		}
	}
	box, feet := e.Box(), e.Origin()
	switch kind, _, _ := strings.Cut(e.Class(), "_"); {
	case kind == "info" && e.Class() != "info_notnull":
		box = move.Box(&c.Profile, false)
		feet[2] -= c.Profile.SpawnHeight - 1
	case !slices.Contains([]string{"item", "weapon", "spell", "monster", "misc"}, kind):
		return
	}
	below := feet.Sub(mgl32.Vec3{0, 0, 4})
	if trace := g.Trace(collide.Sweep{Box: box, Start: feet, End: below, Mask: collide.MaskShot}, e); trace.StartSolid || !trace.Hit() {
		g.T.Errorf("%v at %v is in a wall or off the floor", e, feet)
	}
}

// hidesGuards checks the PVS, which bounds both what a guard sees and what it hears.
func (c citadel) hidesGuards(t *testing.T) {
	outdoors := bsp.Box{Min: mgl32.Vec3{-1150, -478, 1}, Max: mgl32.Vec3{574, 574, 318}}
	guards := 0
	for e := range c.play(t, false).All() {
		if !strings.HasPrefix(e.Class(), "monster_") && !strings.HasPrefix(e.Name(), "beat") {
			continue
		}
		if guards++; c.BoxVisible(outdoors, c.Visible(c.clusterAt(e.Centre()))) {
			t.Errorf("%v may see the courtyard or the garden", e)
		}
	}
	if guards == 0 {
		t.Error("there are no guards")
	}
}

func (c citadel) fitsRings(t *testing.T) {
	g := c.play(t, false)
	player := g.Join("newcomer").Handle()
	g.Step()
	if _, err := g.SpawnNPCs(player, 8); err != nil {
		t.Fatal(err)
	}
	if reply, err := g.WalkNPCs(player); err != nil || !strings.Contains(reply, "1 ring of radius 4 m") {
		t.Errorf("got %q, %v", reply, err)
	}
}

// walk runs a player straight from each place to the next.
func walk(g *simtest.Game, player *sim.Entity, stops ...mgl32.Vec3) {
	g.T.Helper()
	for _, stop := range stops {
		deadline := g.Time() + 15*time.Second
		for player.Origin().Sub(stop).Len() > 12 {
			if g.Time() > deadline {
				g.T.Fatalf("stuck at %v on the way to %v", player.Origin(), stop)
			}
			simtest.Aim(player, stop.Add(player.Eye().Sub(player.Origin())))
			simtest.Hold(player, 1, 0)
			g.Step()
		}
	}
	simtest.Hold(player, 0, 0)
}

func (c citadel) hasLoops(t *testing.T) {
	for name, loop := range map[string][]mgl32.Vec3{
		"ramp, crypt, hall":    {{-380, 56, 0}, {-380, 168, 0}, {-540, 168, 0}, {-560, 296, 0}, {-980, 296, 0}, {-980, 150, 0}, {-1064, 150, 0}, {-1064, 680, -128}, {-984, 700, -128}, {-984, 832, -128}, {0, 832, 0}, {0, 0, 0}},
		"stairs, balcony":      {{520, 100, 0}, {520, 520, 160}, {0, 520, 160}, {0, 660, 160}, {0, 520, 160}, {-1000, 510, 160}},
		"foundry, corridor":    {{400, -128, 0}, {680, -128, 0}, {700, 200, 0}, {720, 380, 0}, {680, 420, 0}, {680, 832, 0}, {0, 832, 0}},
		"into the pool, steps": {{-380, 56, 0}, {-560, 56, 0}, {-768, 0, -60}, {-768, -100, -60}, {-768, -280, 0}},
	} {
		t.Run(name, func(t *testing.T) {
			g := c.play(t, false)
			walk(g, g.JoinAt(0, 0, 1, 0), loop...)
		})
	}
}

func (c citadel) hasRides(t *testing.T) {
	g := c.play(t, false)
	arrives := func(what string, player *sim.Entity, x, y, z float32) {
		t.Helper()
		g.Until(20*time.Second, what, func() bool { return player.Ground() != nil && player.Origin().Sub(mgl32.Vec3{x, y, z}).Len() < 40 })
	}
	rider, carpet := g.JoinAt(-728, 480, 161, 270), g.Get("func_train")
	g.Until(20*time.Second, "the carpet waits", func() bool { return g.Time() > time.Second && !carpet.Moving() && carpet.Centre()[1] > 0 })
	walk(g, rider, mgl32.Vec3{-728, 395, 160})
	arrives("the carpet", rider, -938, -384, 160)
	walk(g, rider, mgl32.Vec3{-1056, -384, 160})
	arrives("the jump pad", g.JoinAt(-536, 288, 5, 90), -536, 520, 160)
	arrives("the lift", g.JoinAt(1036, 398, 9, 90), 1036, 398, 160)
	arrives("the teleporter", g.JoinAt(-1196, 832, -127, 180), 1040, 520, 160)

	bridge := g.Get("func_rotating")
	yaw := float64(mgl32.DegToRad(bridge.Angles()[1]))
	end := mgl32.Rotate3DZ(float32(yaw)).Mul3x1(mgl32.Vec3{0, 130, 5}).Add(bridge.Origin())
	rider = g.JoinAt(end[0], end[1], end[2], 0)
	if arrives("the bridge", rider, 1026, 16, 4); rider.Health() < sim.FullHealth {
		t.Errorf("riding the bridge leaves %d health", rider.Health())
	}
}

func (c citadel) hasSecrets(t *testing.T) {
	g := c.play(t, false)
	player := g.JoinAt(-780, 672, -127, 0)
	for _, class := range []string{"func_door_secret", "func_breakable"} {
		g.Get(class).Hurt(sim.Damage{Attacker: player, Amount: 50})
	}
	walk(g, player, mgl32.Vec3{-624, 672, -128})
	walk(g, g.JoinAt(992, -270, 1, 270), mgl32.Vec3{992, -380, 0})
	walk(g, g.JoinAt(-768, 100, -60, 90), mgl32.Vec3{-768, 220, -130}, mgl32.Vec3{-768, 300, -130})
	g.Get("range_cache").Use(sim.Use{})
	walk(g, g.JoinAt(1080, 1060, 1, 270), mgl32.Vec3{1080, 952, 0})
	walk(g, g.JoinAt(1400, 3696, -95, 0), mgl32.Vec3{1540, 3696, -96})
	roller := g.JoinAt(690, 2560, 1, 0)
	simtest.Hold(roller, 1, 0)
	if g.Run(time.Second); roller.Origin()[0] > 728 {
		t.Error("the stuck gate can be walked under")
	}
	simtest.Hold(roller, 1, move.Roll)
	g.Run(2 * time.Second)
	if found := simtest.Count(g.Notices, "secret"); found != 5 {
		t.Errorf("found %d secrets: %q", found, g.Notices)
	}
	dark := g.LightPatterns()
	walk(g, g.JoinAt(-976, 680, -127, 270), mgl32.Vec3{-976, 620, -128})
	g.Until(time.Second, "the crypt's lamps", func() bool { return g.LightPatterns() != dark })
}

func (c citadel) hasDarts(t *testing.T) {
	lost := map[move.Buttons]int{}
	g := c.play(t, false)
	g.Get("func_timer").Use(sim.Use{})
	for _, buttons := range []move.Buttons{0, move.Roll} {
		for try := range 10 {
			player := g.JoinAt(344, 1976, 1, 90)
			g.Run(time.Duration(10+try) * move.Tick)
			simtest.Hold(player, 1, buttons)
			g.Until(2*time.Second, "it is through the arch", func() bool { return player.Origin()[1] > 2090 })
			lost[buttons] += sim.FullHealth - player.Health()
			g.RemovePlayer(player.Handle())
		}
	}
	if lost[0] == 0 || lost[move.Roll] > 0 {
		t.Errorf("running costs %d health, and rolling %d", lost[0], lost[move.Roll])
	}
}
