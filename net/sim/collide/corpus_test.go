package collide_test

import (
	"math/rand/v2"
	"sync"
	"testing"

	"footfall/assets/bsp"
	"footfall/net/internal/simtest"
	"footfall/net/sim/collide"
)

func realMaps() []string { return []string{"quake/e0m1", "quake2/lq_e0m1-quake2", "quake3/oa_dm1"} }

// ricochet sweeps on and on from a map's spawn point, each time from where it stopped.
func ricochet(m *bsp.Map, solid *collide.Map, box bsp.Box, seed uint64) func() collide.Trace {
	r := rand.New(rand.NewPCG(seed, 1))
	at, _ := m.Spawn()
	at[2] -= m.Profile.SpawnHeight - 1
	return func() collide.Trace {
		t := solid.Trace(0, collide.Placement{}, sweep(box, at, at.Add(scatter(r, 1000))))
		at = t.End
		return t
	}
}

func TestSweepsNeverEndInSolidFromAnyGoroutine(t *testing.T) {
	for _, name := range realMaps() {
		m := simtest.Load(t, name)
		solid := collide.New(m)
		var group sync.WaitGroup
		for i, box := range []bsp.Box{{}, body(), {}, body()} {
			group.Go(func() {
				next := ricochet(m, solid, box, uint64(i))
				for range 5000 {
					if got := next(); got.StartSolid {
						t.Errorf("%s: box %v ended in solid, and then: %+v", name, box, got)
						return
					}
				}
			})
		}
		group.Wait()
		next := ricochet(m, solid, body(), 9)
		if n := testing.AllocsPerRun(100, func() { solid.Contents(0, collide.Placement{}, next().End) }); n != 0 {
			t.Errorf("%s: %v allocations a sweep", name, n)
		}
	}
}

func TestShortcutsChangeNoAnswer(t *testing.T) {
	collide.CheckShortcuts(t, simtest.Load(t, "quake/e0m2"))
}

func BenchmarkNew(b *testing.B) {
	m := simtest.Load(b, "quake/e0m2")
	b.ReportAllocs()
	for b.Loop() {
		collide.New(m)
	}
}

func BenchmarkLongRay(b *testing.B) {
	for _, name := range realMaps() {
		b.Run(name, func(b *testing.B) {
			m := simtest.Load(b, name)
			next := ricochet(m, collide.New(m), bsp.Box{}, 1)
			for b.Loop() {
				next()
			}
		})
	}
}
