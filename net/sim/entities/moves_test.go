package entities_test

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func dummyAt(g *simtest.Game, x, y float32) *sim.Entity {
	e, err := g.AddNPC(mgl32.Vec3{x, y, 1}, 0)
	if err != nil {
		g.T.Fatal(err)
	}
	e.SetHealth(100)
	return e
}

func castSpell(g *simtest.Game, e *sim.Entity, name string) {
	in := e.Input()
	in.Spell = g.Catalogue().Spells.Find(name)
	e.Drive(in)
	g.Step()
}

func pressUse(g *simtest.Game, e *sim.Entity) {
	simtest.Hold(e, 0, move.Use)
	g.Step()
	simtest.Hold(e, 0, 0)
	g.Step()
}

func TestNobodyShieldsAnotherFromASpell(t *testing.T) {
	g := simtest.Play(t, simtest.RoomOf(profile.Footfall, nil, ""), entities.All()...)
	caster, front, behind := g.JoinAt(0, 0, 0, 0), dummyAt(g, 100, 0), dummyAt(g, 200, 0)
	g.Run(time.Second)
	caster.Cast(g.Catalogue().Spells.Find("push"))
	if front.Health() != 85 || behind.Health() != 85 {
		t.Errorf("it left %d and %d", front.Health(), behind.Health())
	}
}

func TestAPushThrowsWhatIsInItsConeAndInSight(t *testing.T) {
	wall := []blocks.Block{blocks.Box(100, 50, 0, 110, 120, 128)}
	g := simtest.Play(t, simtest.RoomOf(profile.Footfall, wall, "spell_push origin=0,0,1"), entities.All()...)
	caster := g.JoinAt(-100, 0, 0, 0)
	ahead, aside, hidden, far, giant := dummyAt(g, 150, 0), dummyAt(g, 60, -120), dummyAt(g, 160, 110), dummyAt(g, 340, 60), dummyAt(g, 200, -90)
	giant.SetBody(defs.Body{HalfWidth: 30, Height: 140, Eye: 120})
	g.Run(time.Second)
	if castSpell(g, caster, "push"); ahead.Health() != 100 {
		t.Fatal("it was cast before it was found")
	}
	caster.Teleport(mgl32.Vec3{0, 0, 1}, 0)
	g.Run(time.Second)
	castSpell(g, caster, "push")
	g.Run(2 * time.Second)
	health := []int{ahead.Health(), aside.Health(), hidden.Health(), far.Health(), giant.Health()}
	if thrown := ahead.Origin()[0] - 150; !slices.Equal(health, []int{85, 100, 100, 100, 85}) || thrown < 220 || thrown > 320 || giant.Origin()[0] != 200 {
		t.Errorf("it left %v, threw one by %v, and the giant to %v", health, thrown, giant.Origin())
	}
}

func TestALiftHangsAllButTheShielded(t *testing.T) {
	g := simtest.Play(t, simtest.Room(""), entities.All()...)
	caster, bare, shielded := g.JoinAt(0, 0, 0, 0), dummyAt(g, 400, 30), dummyAt(g, 400, -30)
	game.GiveSpell(caster, g.Catalogue().Spells.Find("lift"))
	g.Run(time.Second)
	shielded.Cast(g.Catalogue().Spells.Find("shield"))
	castSpell(g, caster, "lift")
	simtest.Hold(bare, 1, 0)
	g.Run(2 * time.Second)
	shielded.Hurt(sim.Damage{Amount: 100, Attacker: caster})
	if at := bare.Origin(); at.Sub(mgl32.Vec3{400, 30, 56}).Len() > 2 || bare.State().Flags&shared.Lifted == 0 || shielded.Origin()[2] > 1 || shielded.Health() != 85 {
		t.Errorf("one hangs at %v, and the shielded one is at %v with %d health", at, shielded.Origin(), shielded.Health())
	}
	g.Run(1500 * time.Millisecond)
	if shielded.Hurt(sim.Damage{Amount: 50, Attacker: caster}); bare.Origin()[2] > 1 || shielded.Health() != 35 {
		t.Errorf("afterwards it is at %v, and the other has %d health", bare.Origin(), shielded.Health())
	}
}

func TestAStandServesEachPlayerAndLeavesOneMountForEach(t *testing.T) {
	g := simtest.Play(t, simtest.Room("mount_carpet origin=0,0,0 wait=2\ntrigger_dismount model=*1", blocks.Box(400, -200, 0, 500, 200, 200)), entities.All()...)
	first, second := g.JoinAt(-50, 0, 0, 0), g.JoinAt(0, 50, 0, -90)
	taken := func() (count int) {
		for e := range g.All() {
			if e.Class() == "mount" {
				count++
			}
		}
		return count
	}
	pressUse(g, first)
	if pressUse(g, second); first.Riding() == 0 || second.Riding() != 0 {
		t.Fatalf("they ride %d and %d", first.Riding(), second.Riding())
	}
	simtest.Hold(first, 1, 0)
	g.Run(3 * time.Second)
	if pressUse(g, second); first.Riding() != 0 || second.Riding() == 0 || taken() != 2 {
		t.Fatalf("past the trigger one rides %d, and the other %d, of %d", first.Riding(), second.Riding(), taken())
	}
	simtest.Hold(first, 0, 0)
	first.Teleport(mgl32.Vec3{-50, 0, 1}, 0)
	g.Run(3 * time.Second)
	pressUse(g, first)
	second.Hurt(sim.Damage{Fatal: true})
	g.RemovePlayer(second.Handle())
	if g.Step(); first.Riding() == 0 || taken() != 1 {
		t.Errorf("one rider has %d mounts", taken())
	}
}

func TestNobodyIsLeftWithoutABlow(t *testing.T) {
	g := simtest.Play(t, simtest.Room(""), entities.All()...)
	player, victim := g.JoinAt(0, 0, 0, 0), dummyAt(g, 60, 0)
	game.SetInventory(player, game.Inventory{Health: 100})
	game.Disarm(player)
	simtest.Aim(player, mgl32.Vec3{60, 0, 40})
	simtest.Hold(player, 0, move.Fire)
	if g.Step(); victim.Health() > 70 {
		t.Errorf("with %+v, it was left %d health", player.Arms(), victim.Health())
	}
}

func TestBotsChooseTheScopeTheBatonAndSpells(t *testing.T) {
	for want, c := range map[string]struct {
		apart float32
		gift  string
	}{"marksman's rifle": {900, "marksman"}, "baton": {150, ""}, "push": {120, "push"}} {
		g := simtest.Start(t, game.Config{Rules: game.Rules{Deathmatch: true, Skill: 1}, Config: sim.Config{Map: simtest.Room(""), Classes: entities.All()}})
		victim := g.JoinAt(c.apart, 0, 0, 180)
		h, err := entities.AddBot(g.World, "", 0)
		if err != nil {
			t.Fatal(err)
		}
		bot := g.Entity(h)
		bot.Teleport(mgl32.Vec3{0, 0, 1}, 0)
		if c.gift == "" {
			game.Disarm(bot)
		}
		game.GiveItem(bot, c.gift, 10, 0)
		victim.SetHealth(1000)
		var causes []string
		g.Observe(sim.Observer{Damage: func(_ *sim.Entity, d sim.Damage) { causes = append(causes, d.Cause) }})
		if g.Run(4 * time.Second); !slices.Contains(causes, want) {
			t.Errorf("from %v units it used %q, and not the %s", c.apart, causes, want)
		}
	}
}
