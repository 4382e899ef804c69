package game_test

import (
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// say fails the test on a command's error, and returns its reply.
func say(t *testing.T) func(string, error) string {
	return func(reply string, err error) string {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return reply
	}
}

// paces measures each NPC's speed over the next half second, in metres a second.
func paces(g *simtest.Game) []float32 {
	speeds := make([]float32, len(g.NPCs()))
	for range 20 {
		var from []mgl32.Vec3
		for _, e := range g.NPCs() {
			from = append(from, e.Origin())
		}
		g.Step()
		for i, e := range g.NPCs() {
			speeds[i] += 2 * e.Origin().Sub(from[i]).Vec2().Len() / g.Map().Profile.UnitsPerMetre
		}
	}
	return speeds
}

func atPace(speeds []float32, want, tolerance float32) int {
	return len(slices.DeleteFunc(speeds, func(s float32) bool { return mgl32.Abs(s-want) > tolerance }))
}

func TestNPCsCircleThroughEveryGait(t *testing.T) {
	g := start(t, simtest.Room(""))
	viewer := g.JoinAt(0, 0, 0, 30)
	if got := say(t)(g.SpawnNPCs(viewer.Handle(), 8)); got != "Spawned 8 NPCs." {
		t.Error(got)
	}
	if got := say(t)(g.WalkNPCs(viewer.Handle())); got != "Walking 8 NPCs round 1 ring of radius 4 m." {
		t.Error(got)
	}
	for cycle := range 2 {
		began := g.Time()
		for _, stage := range []struct {
			at    time.Duration
			speed float32
		}{{time.Second, 0}, {3 * time.Second, 1.5}, {7 * time.Second, 4.75}, {11 * time.Second, 7}} {
			g.Run(began + stage.at - g.Time())
			if speeds := paces(g); atPace(slices.Clone(speeds), stage.speed, 0.03) != 8 {
				t.Errorf("cycle %d at %v: speeds %v, want %v", cycle, stage.at, speeds, stage.speed)
			}
			checkRing(t, g, viewer)
		}
		g.Until(4*time.Second, "they jump", func() bool { return g.NPCs()[0].State().Flags&shared.InAir != 0 })
		g.Run(time.Second)
	}
}

// checkRing checks that eight NPCs are in view, evenly round a 4 m ring, facing along it.
func checkRing(t *testing.T, g *simtest.Game, viewer *sim.Entity) {
	t.Helper()
	var centre mgl32.Vec3
	for _, e := range g.NPCs() {
		centre = centre.Add(e.Origin().Mul(1.0 / 8))
	}
	var angles []float32
	for _, e := range g.NPCs() {
		out := e.Origin().Sub(centre)
		angle, _ := shared.Bearing(out)
		seen, _ := shared.Bearing(e.Origin().Sub(viewer.Origin()))
		facing := math.Remainder(float64(e.State().Anim.Yaw-angle-90), 360)
		if mgl32.Abs(out.Len()-128) > 3 || math.Abs(facing) > 3 || mgl32.Abs(seen-30) > 45 {
			t.Errorf("%v: radius %v, %v degrees off its path, at a bearing of %v", e, out.Len(), facing, seen)
		}
		angles = append(angles, angle)
	}
	slices.Sort(angles)
	for i := range 7 {
		if gap := angles[i+1] - angles[i]; mgl32.Abs(gap-45) > 2 {
			t.Errorf("a gap of %v degrees", gap)
		}
	}
}

func TestTheBuiltInMapHasRoomForAFullRing(t *testing.T) {
	w := start(t, simtest.BuiltIn(t)).Game
	say(t)(w.SpawnNPCs(shared.Handle{}, 8))
	if got := say(t)(w.WalkNPCs(shared.Handle{})); !strings.Contains(got, "8 NPCs round 1 ring of radius 4 m") {
		t.Error(got)
	}
}

func TestNPCsRunRoundAWallToTheirRing(t *testing.T) {
	g := start(t, simtest.RoomOf(profile.Footfall, []blocks.Block{blocks.Box(-120, -100, 0, -100, 100, 200)}, ""))
	viewer := g.JoinAt(0, 0, 0, 0)
	for i := range 4 {
		if _, err := g.AddNPC(mgl32.Vec3{-200, float32(50*i - 75), 1}, 0); err != nil {
			t.Fatal(err)
		}
	}
	say(t)(g.WalkNPCs(viewer.Handle()))
	g.Run(9 * time.Second)
	for _, e := range g.NPCs() {
		if e.State().Warps != 0 || e.Origin()[0] < 0 {
			t.Errorf("%v is at %v after %d teleports", e, e.Origin(), e.State().Warps)
		}
	}
}

func TestNPCsLandWhenStoppedInTheAir(t *testing.T) {
	g := start(t, simtest.Room(""))
	say(t)(g.SpawnNPCs(shared.Handle{}, 1))
	say(t)(g.WalkNPCs(shared.Handle{}))
	npc := g.NPCs()[0]
	g.Until(20*time.Second, "it jumps", func() bool { return npc.Origin()[2] > 20 })
	if got := say(t)(g.WalkNPCs(shared.Handle{})); got != "Stopped 1 NPC." {
		t.Error(got)
	}
	g.Run(2 * time.Second)
	if s := npc.State(); s.Origin[2] > 0.1 || s.Flags != 0 || s.Anim.Speed > 0.01 {
		t.Errorf("it is left at %v with flags %v and speed %v", s.Origin, s.Flags, s.Anim.Speed)
	}
}

func TestNPCCommandsReply(t *testing.T) {
	g := start(t, simtest.Room(""))
	if got := say(t)(g.WalkNPCs(shared.Handle{})); !strings.Contains(got, "/spawnnpc") {
		t.Errorf("with none: %q", got)
	}
	for _, count := range []int{0, -1, game.MaxNPCs + 1} {
		if _, err := g.SpawnNPCs(shared.Handle{}, count); err == nil {
			t.Errorf("a count of %d was taken", count)
		}
	}
	before := g.SlotsInUse()
	say(t)(g.SpawnNPCs(shared.Handle{}, 30))
	if got := say(t)(g.WalkNPCs(shared.Handle{})); !strings.Contains(got, "30 NPCs round") || !strings.Contains(got, "rings") {
		t.Errorf("with 30: %q", got)
	}
	g.Run(time.Second)
	say(t)(g.SpawnNPCs(shared.Handle{}, 10))
	g.Until(15*time.Second, "newcomers walk too", func() bool { return atPace(paces(g), 1.5, 0.1) == 40 })
	g.NPCs()[0].Hurt(sim.Damage{Amount: 100})
	if got := g.ClearNPCs(); got != "Removed 39 NPCs." || g.SlotsInUse() != before {
		t.Errorf("%q leaves %d entities of %d", got, g.SlotsInUse(), before)
	}
}

func TestNPCsOnEveryCorpusMap(t *testing.T) {
	host := &simtest.Host{Deaf: true}
	for _, name := range simtest.CorpusMaps(t, "*") {
		t.Run(name, func(t *testing.T) {
			g := simtest.Start(t, game.Config{Config: sim.Config{Map: simtest.Load(t, name), Host: host, Classes: entities.All()}})
			viewer := g.Join("viewer")
			viewer.SetInvulnerable(true)
			g.Run(2 * time.Second)
			spawned, _ := g.SpawnNPCs(viewer.Handle(), 8)
			walking, _ := g.WalkNPCs(viewer.Handle())
			sprinters := 0
			for g.Time() < 24*time.Second {
				sprinters = max(sprinters, atPace(paces(g), 7, 0.35))
				for _, e := range g.NPCs() {
					if g.InWall(e) {
						t.Fatalf("%v is in a wall at %v", e, e.Origin())
					}
				}
			}
			// Some of the maps are boxes a few metres wide.
			bounds := g.Map().Models[0].Bounds
			if cramped := bounds.Max[0]-bounds.Min[0] < 300; sprinters != 8 && !cramped {
				t.Errorf("%s %s But only %d sprinted.", spawned, walking, sprinters)
			}
		})
	}
}

// stepAndFindPlaced steps a world, and returns the NPCs that jumped to a new place
// other than by running into one of the map's teleporters.
func stepAndFindPlaced(w *game.Game) (placed []*sim.Entity) {
	npcs, before := w.NPCs(), []shared.State(nil)
	for _, e := range npcs {
		before = append(before, e.State())
	}
	w.Step()
	for i, e := range npcs {
		if e.State().Warps == before[i].Warps {
			continue
		}
		reach := mgl32.Vec3{64, 64, 64}
		near := slices.Collect(w.Within(bsp.Box{Min: before[i].Origin.Sub(reach), Max: before[i].Origin.Add(reach)}))
		if !slices.ContainsFunc(near, func(e *sim.Entity) bool { return e.Class() == "trigger_teleport" }) {
			placed = append(placed, e)
		}
	}
	return placed
}

// The viewer turns away between the commands, so the rings are not where the NPCs stand.
func TestEightNPCsRunToTheirRingsFromAnySpawn(t *testing.T) {
	check := func(t *testing.T, start func() *game.Game) {
		for _, turn := range []float32{0, 90, 180} {
			w := start()
			h, _ := w.AddPlayer("viewer", color.RGBA{}, 0)
			viewer := w.Entity(h)
			viewer.SetInvulnerable(true)
			if _, err := w.SpawnNPCs(h, 8); err != nil {
				t.Skip(err) // a box too small to stand in
			}
			viewer.Teleport(viewer.Origin(), viewer.Input().Yaw+turn)
			reply, _ := w.WalkNPCs(h)
			sprinting := func(e *sim.Entity) bool { return e.State().Anim.Speed > 6.5 && e.State().Flags == 0 }
			for w.Time() < 35*time.Second && (w.Time() < 10*time.Second || !slices.ContainsFunc(w.NPCs(), sprinting)) {
				for _, e := range stepAndFindPlaced(w) {
					t.Errorf("turned by %v: %s At %v, %v was put at %v", turn, reply, w.Time(), e, e.Origin())
				}
			}
		}
	}
	t.Run("built-in", func(t *testing.T) { check(t, func() *game.Game { return start(t, simtest.BuiltIn(t)).Game }) })
	host := &simtest.Host{Deaf: true}
	for _, name := range simtest.CorpusMaps(t, "quake") {
		t.Run(name, func(t *testing.T) {
			m := simtest.Load(t, name)
			check(t, func() *game.Game {
				return simtest.Start(t, game.Config{Config: sim.Config{Map: m, Host: host, Classes: entities.All()}}).Game
			})
		})
	}
}

func TestNPCsWithoutAPlaceStandAside(t *testing.T) {
	walls := []blocks.Block{
		blocks.Box(-260, -260, 0, -240, 260, 900), blocks.Box(240, -260, 0, 260, 260, 900),
		blocks.Box(-260, -260, 0, 260, -240, 900), blocks.Box(-260, 240, 0, 260, 260, 900),
	}
	g := start(t, simtest.RoomOf(profile.Footfall, walls, "info_player_start origin=-220,0,24"))
	say(t)(g.SpawnNPCs(shared.Handle{}, 48))
	var walking int
	reply := say(t)(g.WalkNPCs(shared.Handle{}))
	if _, err := fmt.Sscanf(reply, "Walking %d", &walking); err != nil || !strings.Contains(reply, "no room for the other") {
		t.Fatal(reply)
	}
	g.Until(20*time.Second, "all on the rings sprint", func() bool { return atPace(paces(g), 7, 0.2) == walking })
}

func TestScriptedPositionsGiveAGait(t *testing.T) {
	g := start(t, simtest.Room(""))
	npc, _ := g.AddNPC(mgl32.Vec3{0, 0, 1}, 0)
	npc.SetMoveType(sim.MoveNone)
	for range 60 {
		npc.SetOrigin(npc.Origin().Add(mgl32.Vec3{4.75 * 32 * float32(move.Tick.Seconds()), 0, 0}))
		g.Step()
	}
	if s := npc.State(); mgl32.Abs(s.Anim.Speed-4.75) > 0.05 || s.Flags != 0 {
		t.Errorf("speed %v, flags %v", s.Anim.Speed, s.Flags)
	}
	npc.SetFlags(shared.InAir|shared.Lumos|shared.Cast|shared.Dead, true)
	npc.Teleport(mgl32.Vec3{2000, 0, 1}, 0)
	g.Run(time.Second)
	if s := npc.State(); s.Flags != shared.InAir|shared.Lumos|shared.Cast || s.Anim.Air < 0.9 || s.Anim.Speed != 0 || s.Anim.Action != anim.RoleFire {
		t.Errorf("after a teleport with flags set: %v, %+v", s.Flags, s.Anim)
	}
}

func start(tb testing.TB, m *bsp.Map) *simtest.Game {
	tb.Helper()
	return simtest.Play(tb, m, entities.All()...)
}
