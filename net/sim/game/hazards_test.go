package game_test

import (
	"testing"
	"time"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
)

func TestALongFallCostsWhatItDoesInTheMapsGame(t *testing.T) {
	cushion := blocks.Box(200, -64, 0, 400, 64, 8)
	cushion.Surface = bsp.SurfaceCushion
	for name, want := range map[string]int{profile.Footfall: 25, profile.Quake: 5, profile.Quake3: 10} {
		g := simtest.Play(t, simtest.RoomOf(name, []blocks.Block{cushion}, ""), entities.All()...)
		onStone, onCushion := g.JoinAt(0, 0, 1500, 0), g.JoinAt(300, 0, 1500, 0)
		g.Run(3 * time.Second)
		if lost := sim.FullHealth - onStone.Health(); lost != want || onCushion.Health() != sim.FullHealth || onCushion.Ground() == nil {
			t.Errorf("%s: it cost %d, want %d, and left %d on a cushion", name, lost, want, onCushion.Health())
		}
	}
}
