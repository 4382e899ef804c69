package entities_test

import (
	"fmt"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
)

// barracks starts a co-op game on a floor with some blocks on it.
func barracks(t *testing.T, text string, world []blocks.Block, models ...blocks.Block) *simtest.Game {
	m := simtest.RoomOf(profile.Footfall, world, text, models...)
	return simtest.Start(t, game.Config{Rules: game.Rules{Skill: 1}, Config: sim.Config{Map: m, Classes: entities.All()}})
}

func wounded(e *sim.Entity) func() bool { return func() bool { return e.Health() < sim.FullHealth } }

// alerts counts the soldiers that find an enemy from now on.
func alerts(g *simtest.Game) *int {
	n := new(int)
	g.Observe(sim.Observer{Signal: func(_ *sim.Entity, signal string, _ *sim.Entity) {
		if signal == "alerted" {
			*n++
		}
	}})
	return n
}

func TestEveryVariantHurtsAPlayerWhomItSees(t *testing.T) {
	looks := map[sim.Look]bool{}
	for _, variant := range []string{"gunner", "melee", "grenadier", "heavy", "flyer"} {
		for _, far := range []float32{150, 500, 1300} {
			g := barracks(t, "monster_soldier origin=0,0,24 variant="+variant, nil)
			player := g.JoinAt(far, 40, 0, 180)
			if took := g.Until(15*time.Second, variant+" hurts the player", wounded(player)); took < 400*time.Millisecond {
				t.Errorf("the %s gave only %v of warning", variant, took)
			}
			looks[g.Get("monster_soldier").Look] = true
		}
	}
	if len(looks) != 5 {
		t.Errorf("five variants have %d looks", len(looks))
	}
}

func TestSoldiersHearShotsUnlessInAmbush(t *testing.T) {
	for flags, want := range map[string]int{"0": 1, "1": 0} {
		g := barracks(t, "monster_soldier origin=0,0,24 spawnflags="+flags, nil)
		player, alerted := g.JoinAt(-400, 0, 0, 180), alerts(g)
		if g.Run(2 * time.Second); *alerted != 0 {
			t.Fatal("it saw behind its back")
		}
		simtest.Hold(player, 0, move.Fire)
		if g.Run(2 * time.Second); *alerted != want {
			t.Errorf("with flags %s there were %d alerts", flags, *alerted)
		}
	}
}

func TestSoldiersIgnoreTheHiddenAndNPCs(t *testing.T) {
	g := barracks(t, "monster_soldier origin=0,0,24", []blocks.Block{blocks.Box(200, 100, 0, 216, 900, 200)})
	alerted := alerts(g)
	g.JoinAt(400, 400, 0, 0)
	game.GivePowerUp(g.JoinAt(300, 0, 0, 0), assettest.Invisibility, time.Minute)
	if _, err := g.AddNPC(mgl32.Vec3{200, -50, 1}, 0); err != nil {
		t.Fatal(err)
	}
	if g.Run(3 * time.Second); *alerted != 0 {
		t.Error("it was alerted")
	}
}

func TestASoldierPatrolsAndWaits(t *testing.T) {
	g := barracks(t, `monster_soldier origin=0,0,24 target=a
		path_corner targetname=a target=b origin=200,0,8 wait=2
		path_corner targetname=b target=a origin=200,300,8`, []blocks.Block{blocks.Box(100, 140, 0, 300, 160, 99)})
	soldier := g.Get("monster_soldier")
	at := func(name string) func() bool {
		return func() bool { return soldier.Origin().Sub(g.Get(name).Origin()).Len() < 24 }
	}
	for range 2 {
		g.Until(20*time.Second, "it is at a", at("a"))
		if g.Run(2 * time.Second); !at("a")() {
			t.Fatal("it did not wait")
		}
		g.Until(20*time.Second, "it is at b", at("b"))
	}
}

func TestASoldierComesRoundWallsThroughDoorsAndUpStairs(t *testing.T) {
	world := append(blocks.Stairs(400, 16, 16, 8), blocks.Box(200, -900, 0, 216, 300, 300), blocks.Box(200, 364, 0, 216, 900, 300))
	for _, variant := range []string{"melee", "flyer"} {
		g := barracks(t, "func_door model=*1 angle=-1\nmonster_soldier origin=0,0,24 variant="+variant, world, blocks.Box(204, 300, 0, 212, 364, 300))
		player := g.JoinAt(800, 0, 128, 0)
		g.Get("monster_soldier").Use(sim.Use{Activator: player})
		g.Until(20*time.Second, "the "+variant+" gets to the player", wounded(player))
	}
}

func TestASoldierFlinchesAndTurnsOnWhoeverHurtIt(t *testing.T) {
	g := barracks(t, "monster_soldier targetname=a origin=0,0,24 variant=melee health=500\nmonster_soldier targetname=b origin=0,300,24 angle=90 ambush=1", nil)
	a, b, player := g.Get("a"), g.Get("b"), g.JoinAt(900, 0, 0, 0)
	g.Run(time.Second)
	a.Hurt(sim.Damage{Attacker: b, Amount: 20})
	if g.Run(300 * time.Millisecond); a.Velocity().Len() > 1 {
		t.Error("it did not flinch")
	}
	g.Until(15*time.Second, "it kills the other", b.Dead)
	g.Until(15*time.Second, "it goes back to the player", wounded(player))
}

func TestASoldierAppearsDiesAndFiresItsTargets(t *testing.T) {
	g := barracks(t, `monster_soldier origin=0,0,24 trigger_spawn=1 target=a death_target=b
		trigger_relay targetname=a killtarget=x
		trigger_relay targetname=b killtarget=y
		info_notnull targetname=x
		info_notnull targetname=y`, nil)
	soldier, player := g.Get("monster_soldier"), g.JoinAt(300, 0, 0, 180)
	if g.Run(2 * time.Second); soldier.IsCharacter() || wounded(player)() {
		t.Fatal("it is there before it is used")
	}
	soldier.Use(sim.Use{})
	simtest.Hold(player, 0, move.Fire)
	g.Until(5*time.Second, "it dies", func() bool { simtest.Aim(player, soldier.Centre()); return soldier.Dead() })
	if g.Step(); g.First("x") != nil || g.First("y") != nil {
		t.Error("its targets were not fired")
	}
}

func TestAMonsterJumpTakesASoldierOffATower(t *testing.T) {
	tower := []blocks.Block{blocks.Box(-200, -64, 0, 64, 64, 300)}
	for text, want := range map[string]bool{"trigger_monsterjump model=*1 angle=360": true, "": false} {
		g := barracks(t, "monster_soldier origin=-150,0,324 variant=melee\n"+text, tower, blocks.Box(32, -64, 300, 64, 64, 332))
		player := g.JoinAt(900, 0, 0, 0)
		g.Get("monster_soldier").Use(sim.Use{Activator: player})
		if g.Run(12 * time.Second); wounded(player)() != want {
			t.Errorf("with %q it is at %v", text, g.Get("monster_soldier").Origin())
		}
	}
}

func TestSoldiersOnRealMapsStandFreeAndHunt(t *testing.T) {
	for _, name := range []string{"quake/e0m1", "quake/e0m2", "quake/e1m1", "quake2/lq_e0m1-quake2"} {
		g := simtest.Start(t, game.Config{Rules: game.Rules{Skill: 2}, Config: sim.Config{Map: simtest.Load(t, name), Classes: entities.All()}})
		g.Deaf = true
		var soldiers []*sim.Entity
		// e1m1 keeps five in a closet that its clip hulls have filled in, until this teleports them out.
		if name == "quake/e1m1" {
			for teleporter := range g.Named("end") {
				if teleporter.Class() == "trigger_teleport" {
					teleporter.Use(sim.Use{})
				}
			}
			g.Run(time.Second)
		}
		for e := range g.All() {
			if e.Class() == "monster_soldier" && !g.InWall(e) {
				soldiers = append(soldiers, e)
			} else if e.Class() == "monster_soldier" {
				t.Errorf("%s: %v starts in a wall at %v", name, e, e.Origin())
			}
		}
		g.Run(10 * time.Second)
		for _, e := range soldiers {
			if g.InWall(e) || e.Dead() {
				t.Errorf("%s: %v at %v is dead or in a wall", name, e, e.Origin())
			}
		}
		// A player who appears beside any of them is attacked.
		player := g.Join("bait")
		for i := 0; i < len(soldiers); i += 4 {
			if e := soldiers[i]; e.Vulnerable() {
				player.Teleport(g.Footing(e.Origin().Add(mgl32.Vec3{0, 0, 1})), 0)
				player.SetHealth(10000)
				g.Until(10*time.Second, name+": "+e.String()+" attacks", func() bool { return player.Health() < 9980 })
			}
		}
	}
}

func TestASoldierCrossesRealMapsOfEveryFamily(t *testing.T) {
	for _, name := range []string{"quake/lqdm3", "quake3/oa_dm1", "quake3/aggressor", "nightfire/lqdm2"} {
		m := simtest.Load(t, name)
		g := simtest.Start(t, game.Config{Config: sim.Config{Map: m, Classes: entities.All()}})
		g.Deaf = true
		var places []*sim.Entity
		for e := range g.All() {
			if e.Class() == "info_player_deathmatch" {
				places = append(places, e)
			}
		}
		player := g.Join("bait")
		for i, from := range places[:4] {
			origin := bsp.Pair{Key: "origin", Value: from.Dict().Get("origin")}
			soldier, err := g.Spawn(append(simtest.Dict("monster_soldier", "variant=melee"), origin))
			if err != nil {
				t.Fatal(err)
			}
			player.Teleport(g.Footing(places[(i+1)%4].Origin()), 0)
			player.SetHealth(sim.FullHealth)
			g.Until(time.Minute, fmt.Sprint(name, ": a soldier gets from ", origin.Value, " to ", player.Origin()), func() bool {
				soldier.Use(sim.Use{Activator: player})
				return wounded(player)()
			})
			soldier.Remove()
		}
	}
}
