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

func TestTheExamplesInTheBuiltInMap(t *testing.T) {
	s := loadStage(t, builtin.Map)
	testParade(t, s)
	testWaves(t, s)
	if g := s.example(t, "puzzle"); len(g.said) != 1 {
		t.Errorf("with no bells to ring, it said %q", g.said)
	}
}

func testParade(t *testing.T, s stage) {
	g := s.example(t, "parade")
	var gaits []anim.Role
	for range 14600 * time.Millisecond / move.Tick {
		g.Step()
		state := g.NPCs()[2].State()
		if gaits = append(gaits, state.Anim.Leading()); state.Flags&shared.InAir == 0 && state.Anim.Air > 0 {
			t.Fatalf("at %v it falls without the flag", g.Time())
		}
	}
	want := []anim.Role{anim.RoleIdle, anim.RoleWalk, anim.RoleRun, anim.RoleSprint, anim.RoleFall}
	if gaits = slices.Compact(gaits); !slices.Equal(gaits, want) || len(g.NPCs()) != 6 {
		t.Errorf("%d NPCs went through %v", len(g.NPCs()), gaits)
	}
}

func (g *match) soldiers() (living []*sim.Entity) {
	for e := range g.All() {
		if e.Class() == "monster_soldier" && !e.Dead() {
			living = append(living, e)
		}
	}
	return living
}

func testWaves(t *testing.T, s stage) {
	g := s.example(t, "waves")
	g.player.SetInvulnerable(true)
	for wave := 1; wave <= 4; wave++ {
		if g.run(5100 * time.Millisecond); len(g.soldiers()) != 2*wave {
			t.Fatalf("wave %d has %d soldiers", wave, len(g.soldiers()))
		}
		for _, soldier := range g.soldiers() {
			soldier.Hurt(sim.Damage{Amount: 999, Attacker: g.player})
		}
	}
	g.said = nil
	g.command(true, "wave")
	g.hear("Wave 4, with 0 left. The best is 4.")

	g.player.SetInvulnerable(false)
	for !g.player.Dead() && g.Time() < 2*time.Minute {
		g.Step()
	}
	if !slices.Contains(g.said, "Overrun in wave 5") || len(g.soldiers()) != 0 {
		t.Errorf("a player who stood still heard %q, and %d soldiers remain", g.said, len(g.soldiers()))
	}
}

func testPuzzle(t *testing.T, s stage) {
	g := s.example(t, "puzzle")
	ring := func(bells ...string) {
		for _, bell := range bells {
			g.player.Teleport(mgl32.Vec3{g.First(bell).Centre()[0], 280, 1}, 90)
			g.player.Drive(shared.Input{Command: move.Command{Forward: 1, Yaw: 90}})
			g.run(400 * time.Millisecond)
			g.player.Teleport(mgl32.Vec3{0, 0, 1}, 90)
			g.player.Drive(shared.Input{})
			g.run(2 * time.Second)
		}
	}
	ring("bell2", "bell1", "bell3")
	if g.First("vault").Use(sim.Use{Activator: g.player}); g.First("vault").Moving() {
		t.Error("the vault opened")
	}
	g.said = slices.Compact(g.said)[:1]
	g.hear("Middle, right, left.")
	ring("bell2", "bell3", "bell1")
	if g.hear("The vault is open"); g.First("vault").Origin()[2] < 100 {
		t.Errorf("the door is at %v", g.First("vault").Origin())
	}
}
