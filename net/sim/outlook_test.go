package sim_test

import (
	"runtime"
	"slices"
	"testing"

	"footfall/net/sim"
)

func TestACrowdIsTheSameOnAnyNumberOfCores(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	alone, helped := crowded(t, 6, 400), crowded(t, 6, 400)
	for tick := range 120 {
		var states [2][]sim.State
		for i, w := range []*sim.World{alone.World, helped.World} {
			runtime.GOMAXPROCS(1 + 3*i)
			// The first changes the last after its forecast has been begun.
			npcs := w.NPCs()
			npcs[0].On.PostThink = func(e *sim.Entity) { npcs[len(npcs)-1-tick].AddVelocity(e.Velocity()) }
			w.Step()
			states[i] = w.AppendStates(nil)
		}
		if !slices.Equal(states[0], states[1]) {
			t.Fatalf("the worlds differ after tick %d", tick)
		}
	}
}
