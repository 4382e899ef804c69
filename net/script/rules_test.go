package script

import (
	"image/color"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func (g *match) add(name string) *sim.Entity {
	g.Helper()
	handle, err := g.AddPlayer(name, color.RGBA{}, 0)
	if err != nil {
		g.Fatal(err)
	}
	return g.Entity(handle)
}

func (g *match) weapon(e *sim.Entity) string { return g.Catalogue().Weapons.Name(e.Arms().Weapon) }

func TestAScriptRefusesAndChangesDamage(t *testing.T) {
	g := loadStage(t, starterMap).play(t,
		`on("hurt", function(_, d) if d.cause == "feather" then return false elseif d.cause == "nan" then return 0/0 end return d.amount * 2 end)`,
		`on("hurt", function(_, d) if d.cause == "axe" then return d.amount + 1 end end)`)
	for _, c := range []struct {
		cause  string
		health int
	}{{"feather", 100}, {"nan", 100}, {"stick", 90}, {"axe", 79}} {
		if g.player.Hurt(sim.Damage{Amount: 5, Cause: c.cause}); g.player.Health() != c.health {
			t.Errorf("after the %s the player has %d, want %d", c.cause, g.player.Health(), c.health)
		}
	}
	if g.player.Hurt(sim.Damage{Fatal: true, Cause: "feather"}); !g.player.Dead() {
		t.Error("a fatal blow was refused")
	}
}

func TestAScriptHearsOfSpawningFiringTakingAndUsing(t *testing.T) {
	g := loadStage(t, starterMap).play(t, `
		class("lever", { size = { 16, 80 }, spawn = function(self) self:setSolid("box") end, use = function() end })
		on("join", function(p) print("join") end)
		on("spawn", function(p) print("spawn", game.weapon(p)) p:teleport(vec(0, 0, 1), 0) game.disarm(p) p:give("shotgun") end)
		on("fire", function(p, weapon) print("fire", weapon) game.spawn("item_armour", p:position()) game.spawn("lever", vec(48, 0, 0)) end)
		on("pickup", function(p, item) print("pickup", p:name(), item:class()) end)
		on("use", function(p, thing) print("use", thing:class()) game.respawn(p) end)`)
	for _, buttons := range []move.Buttons{0, move.Fire, move.Use} {
		g.player.Drive(shared.Input{Command: move.Command{Buttons: buttons}})
		g.Step()
		g.player.Drive(shared.Input{})
		g.run(time.Second)
	}
	g.hear("join", "spawn rifle", "fire shotgun", "You got 50 armour.", "pickup Ann item_armour", "use lever", "spawn rifle")
}

func TestScriptsShareFieldsAndKeepTheirOwn(t *testing.T) {
	g := loadStage(t, starterMap).play(t,
		`on("join", function(p) p.score, p.team = (p.score or 0) + 1, "mine" game.setField(p, "home", vec(1, 2, 3)) game.remember("best", p.score) end)`,
		`on("join", function(p) print(p.team, game.field(p, "home").z, game.recall("best"), game.recall("other")) game.setField(p, "list", {}) end)`)
	g.hear("nil 3 1 nil")
	g.expectFault("2.lua:1", "only a number")
}

func TestRequireLoadsEachModuleOnceAndNamesItsFaults(t *testing.T) {
	var files assets.Path
	files.AddFS("test", fstest.MapFS{
		"scripts/lib/Count.lua": {Data: []byte(`runs = (runs or 0) + 1 return { twice = function(n) return 2 * n end }`)},
		"scripts/lib/bad.lua":   {Data: []byte("\nerror('broken')")},
		"scripts/lib/loop.lua":  {Data: []byte(`require("lib.loop")`)},
		"scripts/lib/spin.lua":  {Data: []byte(`while true do end`)},
		"secret.lua":            {Data: []byte(`return 1`)},
	})
	modules, err := Modules(&files)
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]string{
		`assert(require("lib.count") == require("lib/Count") and runs == 1) error(require("lib.count").twice(21))`: "42",
		`require("lib.bad")`: "scripts/lib/bad.lua:2: broken", `require("lib.loop")`: "requires itself",
		`require("../secret")`: "there is no", `pcall(require, "lib.spin")`: "endless",
	} {
		if _, err := Classes(Source{Name: "a.lua", Text: []byte(text), Modules: modules}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v, want %q", text, err, want)
		}
	}
}

func TestGunGameIsWonWithEveryWeapon(t *testing.T) {
	g := loadStage(t, builtin.Map).example(t, "gungame")
	victim := g.add("Bo")
	var used []string
	for g.Result() == "" && len(used) < 20 {
		used = append(used, g.weapon(g.player)[:3])
		victim.Hurt(sim.Damage{Amount: 500, Attacker: g.player})
		g.Respawn(victim)
	}
	frags, _ := g.Score(g.player)
	if got := strings.Join(used, " "); got != "roc roc sho sho gre gre rif rif" || frags != 8 || g.Result() != "Ann wins the gun game." || g.weapon(victim) != "rocket_launcher" {
		t.Errorf("%d kills with %s gave %q", frags, got, g.Result())
	}
}

func TestInfectionSpreadsOnlyFromNear(t *testing.T) {
	g := loadStage(t, builtin.Map).example(t, "infection")
	first, other := g.player, g.add("Bo")
	g.run(11 * time.Second)
	if other.Team() == shared.Red {
		first, other = other, first
	}
	if first.Team() != shared.Red || other.Team() != shared.Blue {
		t.Fatalf("the teams are %d and %d", first.Team(), other.Team())
	}
	for _, apart := range []float32{400, 60} {
		first.SetOrigin(other.Origin().Add(mgl32.Vec3{apart, 0, 0}))
		if other.Hurt(sim.Damage{Amount: 10, Attacker: first}); other.Dead() != (apart == 60) || !other.Dead() && other.Health() != 100 {
			t.Errorf("from %v units, a shot leaves %d health", apart, other.Health())
		}
	}
	g.Respawn(other)
	if g.run(time.Second); other.Team() != shared.Red || g.Result() != "The infection has taken everybody." {
		t.Errorf("the victim is in team %d, and the result is %q", other.Team(), g.Result())
	}
}
