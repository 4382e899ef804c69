package sim_test

import (
	"fmt"
	"slices"
	"testing"
	"time"

	"footfall/assets/assettest"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// crowded returns e0m2 with wandering NPCs, and players who run in circles and shoot.
func crowded(tb testing.TB, players, npcs int) *simtest.Game {
	g := simtest.Start(tb, game.Config{Rules: game.Rules{Deathmatch: true}, Config: sim.Config{
		Map: simtest.Load(tb, "quake/e0m2"), Classes: entities.All(), Host: &simtest.Host{Deaf: true},
	}})
	if made := g.SpreadNPCs(npcs); made != npcs {
		tb.Fatalf("only %d of %d NPCs found room", made, npcs)
	}
	for i := range players {
		e := g.Join(fmt.Sprint(i))
		e.SetInvulnerable(true)
		e.On.PreThink = func(e *sim.Entity) {
			game.GiveAmmo(e, assettest.Bullets, 1)
			e.Drive(shared.Input{Command: move.Command{Forward: 1, Yaw: e.Input().Yaw + 3, Buttons: move.Fire}})
		}
	}
	g.Run(2 * time.Second)
	return g
}

func BenchmarkStep(b *testing.B) {
	for _, npcs := range []int{100, 1000} {
		b.Run(fmt.Sprintf("players=64,npcs=%d", npcs), func(b *testing.B) {
			g := crowded(b, 64, npcs)
			states := g.AppendStates(nil)
			b.ReportAllocs()
			var ticks []time.Duration
			for b.Loop() {
				began := time.Now()
				g.Step()
				states = g.AppendStates(states[:0])
				ticks = append(ticks, time.Since(began))
			}
			slices.Sort(ticks)
			b.ReportMetric(ticks[len(ticks)/2].Seconds()*1e3, "median-ms")
			b.ReportMetric(ticks[len(ticks)*99/100].Seconds()*1e3, "p99-ms")
		})
	}
}

func TestASteadyTickDoesNotAllocate(t *testing.T) {
	g := crowded(t, 4, 60)
	states := g.AppendStates(nil)
	if allocs := testing.AllocsPerRun(100, func() {
		g.Step()
		states = g.AppendStates(states[:0])
	}); allocs != 0 {
		t.Errorf("%v allocations in a tick", allocs)
	}
}
