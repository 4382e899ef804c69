package move_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"footfall/assets"
	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

//nolint:gochecknoglobals // Test flags must exist before the tests are run.
var walkSeconds = flag.Int("walk", 60, "seconds that the random walker walks from each spawn point")

func load(tb testing.TB, file string) *bsp.Map {
	tb.Helper()
	files := assets.NewPath()
	if err := files.Add(filepath.Dir(filepath.Dir(file))); err != nil {
		tb.Fatal(err)
	}
	m, err := bsp.Load(files, file)
	if err != nil {
		tb.Fatal(err)
	}
	return m
}

// spawns returns where the feet of a player at each spawn point are.
func spawns(m *bsp.Map) (feet []vec) {
	for _, e := range m.Entities {
		var at vec
		_, err := fmt.Sscan(e.Get("origin"), &at[0], &at[1], &at[2])
		if err == nil && strings.HasPrefix(e.Class(), "info_player_") && e.Class() != "info_player_intermission" {
			feet = append(feet, at.Sub(vec{0, 0, m.Profile.SpawnHeight}))
		}
	}
	return feet
}

// wander changes a command now and then, as a restless player would.
func wander(r *rand.Rand, c *move.Command) {
	c.Yaw += r.Float32()*6 - 3
	if r.IntN(20) == 0 {
		*c = move.Command{
			Forward: min(r.Float32()*4-1, 1), Right: float32(r.IntN(3) - 1), Pitch: r.Float32()*120 - 70,
			Yaw:     []float32{r.Float32() * 360, float32(r.IntN(8)) * 45}[r.IntN(2)],
			Buttons: []move.Buttons{0, move.Sprint, move.Sprint, move.Sprint, move.Walk, move.Crouch}[r.IntN(6)],
		}
	}
	if r.IntN(30) == 0 {
		c.Buttons ^= move.Jump
	}
}

func TestARandomWalkerStaysOutOfSolid(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(assettest.Corpus(t, "."), "*", "maps", "*.bsp"))
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			m := load(t, file)
			s := onMap(m)
			for i, feet := range spawns(m) {
				s.State = move.State{Origin: feet}
				if s.step(move.Command{}).Stuck {
					t.Fatalf("the spawn point at %v is in solid", feet)
				}
				walk(t, s, rand.New(rand.NewPCG(uint64(i), 6)), m.Models[0].Bounds)
			}
		})
	}
}

// walk checks the walker against the point geometry too, which in a map with
// clip hulls is a different tree from the one that it moves through.
func walk(t *testing.T, s *scene, r *rand.Rand, bounds bsp.Box) {
	var c move.Command
	start, waist := s.State, vec{0, 0, s.rules.Profile.CrouchHeight / 2}
	for range *walkSeconds * second {
		before := s.State
		wander(r, &c)
		s.step(c)
		line := s.Trace(collide.Sweep{Start: before.Origin.Add(waist), End: s.Origin.Add(waist), Mask: bsp.Solid})
		if s.inSolid() || line.Hit() {
			t.Fatalf("in or through solid\nfrom %+v\nby %+v\nto %+v", before, c, s.State)
		}
		if s.Origin[2] < bounds.Min[2]-128 {
			s.State = start // Some maps have open edges.
		}
	}
}

func BenchmarkStep(b *testing.B) {
	for _, name := range []string{"quake/maps/e0m2.bsp", "quake2/maps/lq_e0m1-quake2.bsp", "quake3/maps/oa_dm1.bsp"} {
		b.Run(filepath.Base(name), func(b *testing.B) {
			m := load(b, assettest.Corpus(b, name))
			s, r := onMap(m), rand.New(rand.NewPCG(1, 1))
			s.Origin = spawns(m)[0]
			var c move.Command
			b.ReportAllocs()
			for b.Loop() {
				wander(r, &c)
				s.step(c)
			}
		})
	}
}
