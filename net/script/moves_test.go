package script

import (
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func TestAScriptShowsMountsAndSpellsAndCastsThem(t *testing.T) {
	g := loadStage(t, builtin.Map).play(t, `on("start", function()
		local rider, caster = game.spawnNPC({0, 0, 0}, 0), game.spawnNPC({100, 0, 0}, 180)
		rider:setMounted(true) rider:setCasting(true, "shield")
		caster:setCasting(true, 3)
		after(2, function() game.cast(caster, "lift") end)
	end)`)
	g.run(1700 * time.Millisecond)
	rider, caster := g.NPCs()[0], g.NPCs()[1]
	if r := rider.State(); r.Anim.Seat.Weight != 1 || r.Anim.Gesture != (anim.Gesture{Kind: anim.GestureGuard, Phase: 0.5}) ||
		caster.State().Anim.Gesture.Kind != anim.GestureRaise || r.Flags&shared.Lifted != 0 {
		t.Errorf("they show %+v and %+v", r.Anim.Moves, caster.State().Anim.Moves)
	}
	if g.run(time.Second); rider.State().Flags&shared.Lifted == 0 {
		t.Error("game.cast lifted nobody")
	}
}

func TestTheRaceIsWonByPassingEveryGateInOrder(t *testing.T) {
	g := loadStage(t, builtin.Map).example(t, "race")
	racer, rival := g.player, g.add("Bo")
	var gates []mgl32.Vec3
	for e := range g.All() {
		if e.Class() == "info_player_deathmatch" && len(gates) < 6 {
			gates = append(gates, e.Origin())
		}
	}
	if g.run(4 * time.Second); racer.Riding() != 0 {
		t.Fatal("the race started early")
	}
	g.run(1500 * time.Millisecond)
	from := racer.Origin()
	racer.Drive(shared.Input{Command: move.Command{Buttons: move.Jump | move.Use}})
	g.run(300 * time.Millisecond)
	if racer.Hurt(sim.Damage{Amount: 500, Attacker: rival}); racer.Riding() == 0 || racer.Origin()[2] < from[2]+10 || racer.Dead() {
		t.Fatalf("the racer rides %d at %v, with %d health", racer.Riding(), racer.Origin(), racer.Health())
	}
	racer.Drive(shared.Input{})
	// The first visit is out of turn, and does not count.
	for i, gate := range slices.Concat(gates[2:3], gates, gates) {
		if passed, _ := g.Score(racer); passed != max(i-1, 0) || g.Result() != "" {
			t.Fatalf("%d visits passed %d gates, with the result %q", i, passed, g.Result())
		}
		racer.Teleport(gate, 0)
		g.run(100 * time.Millisecond)
	}
	if g.Result() != "Ann wins the race." {
		t.Errorf("the result is %q", g.Result())
	}
}
