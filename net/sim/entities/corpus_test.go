package entities_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
)

func TestQuakeLevelsAreOfKnownClasses(t *testing.T) {
	total, unknown := 0, 0
	for _, name := range simtest.CorpusMaps(t, "quake") {
		m := simtest.Load(t, name)
		total += len(m.Entities)
		for class, count := range entities.CountClasses(m, entities.All()).Unknown {
			if unknown += count; !strings.Contains(name, "example") {
				t.Errorf("%s: %d of %s", name, count, class)
			}
		}
	}
	share := 1 - float64(unknown)/float64(total)
	if t.Logf("%d of %d entities are known: %.2f%%", total-unknown, total, 100*share); share < 0.98 {
		t.Fail()
	}
}

// inert returns a copy of a map without its monsters, and in which nothing but a
// train or a teleporter has targets, so that each mover can be watched alone.
func inert(m *bsp.Map) *bsp.Map {
	alone := *m
	alone.Entities = nil
	for _, dict := range m.Entities {
		class := dict.Class()
		if strings.HasPrefix(class, "monster_") {
			continue
		}
		if !slices.Contains([]string{"func_train", "path_corner", "trigger_teleport", "trigger_push"}, class) {
			dict = append(slices.Clone(dict), bsp.Pair{Key: "target"}, bsp.Pair{Key: "killtarget"})
		}
		alone.Entities = append(alone.Entities, dict)
	}
	return &alone
}

func TestEveryMoverAndTeleporterInTheCorpusArrives(t *testing.T) {
	movers, teleporters, pads := 0, 0, 0
	host := &simtest.Host{Deaf: true}
	for _, name := range simtest.CorpusMaps(t, "*") {
		m := inert(simtest.Load(t, name))
		for _, deathmatch := range []bool{false, true} {
			host.Logs = nil
			g := simtest.Start(t, game.Config{Rules: game.Rules{Deathmatch: deathmatch, Skill: 1}, Config: sim.Config{Map: m, Host: host, Classes: entities.All()}})
			player := g.Join("tester")
			player.SetInvulnerable(true)
			for _, e := range slices.Collect(g.All()) {
				switch e.Class() {
				case "trigger_teleport":
					teleporters++
					rideTeleporter(t, g, name, player, e)
				case "trigger_push":
					pads++
					rideJumpPad(t, g, name, player, e)
				}
			}
			player.SetMoveType(sim.MoveNoclip)
			player.Teleport(mgl32.Vec3{0, 0, 30000}, 0)
			movers += setOffMovers(t, g, name, player)
			for _, line := range g.Logs {
				if !strings.HasPrefix(line, "unknown class") && !strings.Contains(line, "has no target to lead to") {
					t.Errorf("%s: %s", name, line)
				}
			}
		}
	}
	t.Logf("%d movers, %d teleporters and %d jump pads, counting co-op and deathmatch apart", movers, teleporters, pads)
}

// enter puts a player in the middle of a trigger, and holds them there for a tick.
func enter(g *simtest.Game, player, trigger *sim.Entity) (warps uint8) {
	player.SetMoveType(sim.MoveNone)
	player.Teleport(trigger.Centre().Sub(mgl32.Vec3{0, 0, 8}), 0)
	warps = player.State().Warps
	g.Step()
	player.SetMoveType(sim.MoveWalk)
	return warps
}

func rideTeleporter(t *testing.T, g *simtest.Game, name string, player, e *sim.Entity) {
	e.Use(sim.Use{})
	warps := enter(g, player, e)
	exit := g.First(e.Targets.Use)
	if player.State().Warps == warps || player.Origin().Sub(exit.Origin()).Len() > 64 || g.InWall(player) {
		t.Errorf("%s: %v left the player at %v, for %v at %v", name, e, player.Origin(), exit, exit.Origin())
	}
}

func rideJumpPad(t *testing.T, g *simtest.Game, name string, player, e *sim.Entity) {
	player.Teleport(g.Footing(e.Centre()), 0)
	apex, nearest := g.First(e.Targets.Use).Origin(), float32(1e9)
	for range 120 {
		g.Step()
		nearest = min(nearest, player.Origin().Sub(apex).Len())
	}
	if nearest > 64 {
		t.Errorf("%s: %v came no nearer than %v to its target", name, e, nearest)
	}
}

// setOffMovers starts all of a map's movers, and checks that each one ends a
// journey somewhere else. It returns their number.
func setOffMovers(t *testing.T, g *simtest.Game, name string, player *sim.Entity) (count int) {
	g.Run(10 * time.Second) // for whatever the player disturbed to settle
	waiting := map[*sim.Entity]bool{}
	for e := range g.All() {
		if e.MoveType() != sim.MovePush || e.On.Arrive == nil {
			continue
		}
		count++
		waiting[e] = true
		arrive, from := e.On.Arrive, e.State()
		e.On.Arrive = func(e *sim.Entity) {
			if arrive(e); e.Origin() != from.Origin || e.Angles() != from.Angles || e.Class() == "func_button" {
				delete(waiting, e)
			}
		}
	}
	for e := range g.All() {
		if waiting[e] && (e.Name() != "" || !e.Send("raise", player)) {
			e.Use(sim.Use{Activator: player})
		}
	}
	for limit := g.Time() + time.Minute; len(waiting) > 0 && g.Time() < limit; {
		g.Step()
	}
	for e := range waiting {
		t.Errorf("%s: %v at %v never arrived: %v", name, e, e.Centre(), e.Dict())
	}
	return count
}
