package sim_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/internal/simtest"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func near(a, b mgl32.Vec3, within float32) bool { return a.Sub(b).Len() <= within }

func TestMoveTypesMeetAWall(t *testing.T) {
	level := simtest.RoomOf(profile.Footfall, []blocks.Block{blocks.Box(100, -4000, 0, 120, 4000, 2000)}, "")
	for kind, check := range map[sim.MoveType]func(at mgl32.Vec3, touches int) bool{
		sim.MoveNone:    func(at mgl32.Vec3, n int) bool { return at == mgl32.Vec3{0, 0, 200} && n == 0 },
		sim.MoveNoclip:  func(at mgl32.Vec3, n int) bool { return near(at, mgl32.Vec3{1600, 400, 200}, 0.1) && n == 0 },
		sim.MoveFly:     func(at mgl32.Vec3, n int) bool { return near(at, mgl32.Vec3{100, 400, 200}, 0.1) && n == 1 },
		sim.MoveMissile: func(at mgl32.Vec3, n int) bool { return near(at, mgl32.Vec3{100, 25, 200}, 0.1) && n == 1 },
		sim.MoveToss:    func(at mgl32.Vec3, n int) bool { return near(at, mgl32.Vec3{100, 80, 0}, 3) && n == 2 },
		sim.MoveBounce:  func(at mgl32.Vec3, n int) bool { return at[0] < 0 && at[2] < 0.1 && n > 3 },
	} {
		g := start(t, level)
		e, touches := bare(g, mgl32.Vec3{0, 0, 200}), 0
		e.SetMoveType(kind)
		e.SetVelocity(mgl32.Vec3{400, 100, 0})
		e.On.Touch = func(_ *sim.Entity, touch sim.Touch) {
			if touches++; touches == 1 && (touch.Other != g.InSlot(0) || touch.Plane.Normal != mgl32.Vec3{-1, 0, 0} || mgl32.Abs(touch.Plane.Dist+100) > 0.1) {
				t.Errorf("%v: first touch %+v", kind, touch)
			}
		}
		if g.Run(4 * time.Second); !check(e.Origin(), touches) {
			t.Errorf("%v: at %v after %d touches", kind, e.Origin(), touches)
		}
	}
}

// platform starts a world whose one mover is a slab with its top at 16.
func platform(t *testing.T, world ...blocks.Block) (*simtest.Game, *sim.Entity) {
	g := start(t, simtest.RoomOf(profile.Footfall, world, "func_wall model=*1", blocks.Box(-128, -128, 0, 128, 128, 16)))
	slab := g.Get("func_wall")
	slab.SetMoveType(sim.MovePush)
	return g, slab
}

func TestLongFastLiftCarriesEveryoneBothWays(t *testing.T) {
	g, lift := platform(t)
	player := g.JoinAt(40, 0, 16, 0)
	npc, _ := g.AddNPC(mgl32.Vec3{7.9, 0, 16.5}, 0)
	item, _ := g.Spawn(simtest.Dict("item_quad", "origin=-90,-90,30"))
	g.Run(time.Second)
	for _, height := range []float32{1800, 0} {
		lift.MoveTo(mgl32.Vec3{0, 0, height}, 900)
		took := g.Until(3*time.Second, "it arrives", func() bool {
			for _, e := range []*sim.Entity{player, npc, item} {
				if gap := e.Origin()[2] - lift.Origin()[2] - 16; gap < 0 || gap > 0.1 || e.State().Flags&shared.InAir != 0 {
					t.Fatalf("%v is %v above the deck at %v", e, gap, g.Time())
				}
			}
			return !lift.Moving()
		})
		if took != 2*time.Second || player.Health() != 100 || npc.Health() != 100 {
			t.Errorf("took %v; health %d and %d", took, player.Health(), npc.Health())
		}
	}
}

func TestRidersIdleOnSlidingAndSpinningPlatforms(t *testing.T) {
	g, slab := platform(t)
	npc, _ := g.AddNPC(mgl32.Vec3{100, 0, 16.5}, 0)
	g.Step()
	slab.MoveTo(mgl32.Vec3{300, 0, 0}, 150)
	g.Run(2 * time.Second)
	slab.SetSpin(mgl32.Vec3{0, 45, 0})
	g.Run(2 * time.Second)
	s := npc.State()
	if !near(s.Origin, mgl32.Vec3{300, 100, 16}, 0.2) || s.Anim.Speed != 0 || s.Ground != slab.Handle().Slot ||
		mgl32.Abs(s.Anim.Yaw-90) > 0.1 || mgl32.Abs(s.Anim.LegYaw-90) > 0.1 {
		t.Errorf("at %v on %d, %+v", s.Origin, s.Ground, s.Anim)
	}
}

func TestMoversPushOrWait(t *testing.T) {
	for kind, wantAt := range map[sim.MoveType]float32{sim.MovePush: 284, sim.MoveStop: 200} {
		g := start(t, simtest.RoomOf(profile.Footfall, []blocks.Block{blocks.Box(300, -500, 0, 320, 500, 200)},
			"func_wall model=*1", blocks.Box(0, -64, 0, 16, 64, 128)))
		ram, player, blocked := g.Get("func_wall"), g.JoinAt(200, 0, 0, 0), 0
		ram.SetMoveType(kind)
		ram.On.Blocked = func(_, other *sim.Entity) {
			if other == player {
				blocked++
			}
		}
		ram.MoveTo(mgl32.Vec3{284, 0, 0}, 100)
		g.Run(4 * time.Second)
		if mgl32.Abs(player.Origin()[0]-wantAt) > 3 || blocked == 0 || g.InWall(player) || !ram.Moving() {
			t.Errorf("%v: player at %v, mover at %v, blocked %d times", kind, player.Origin(), ram.Origin(), blocked)
		}
		if s := ram.State(); !near(s.Trajectory.At(g.Time()).Origin, s.Origin, 0.001) {
			t.Errorf("%v: the trajectory has run on to %v", kind, s.Trajectory.At(g.Time()))
		}
		player.Teleport(mgl32.Vec3{-500, 0, 1}, 0)
		g.Until(2*time.Second, "it goes on", func() bool { return ram.Origin() == mgl32.Vec3{284, 0, 0} })
	}
}

func TestRotatingArmsSweepWithoutEngulfing(t *testing.T) {
	for _, spin := range []mgl32.Vec3{{0, 60, 0}, {40, 0, 0}} {
		g := start(t, simtest.Room("func_wall model=*1 origin=0,0,30", blocks.Box(-150, -12, -12, 150, 12, 12)))
		arm, player := g.Get("func_wall"), g.JoinAt(100, 40, 0, 0)
		if spin[1] == 0 {
			player.Teleport(mgl32.Vec3{100, 0, 43}, 0)
		}
		from := player.Origin()
		arm.SetMoveType(sim.MovePush)
		arm.SetSpin(spin)
		for range 200 {
			if g.Step(); g.InWall(player) {
				t.Fatalf("spin %v: inside at %v", spin, player.Origin())
			}
		}
		if near(player.Origin(), from, 10) {
			t.Errorf("spin %v: not moved from %v", spin, from)
		}
	}
}

// A client that is told the truth once stays exactly with the server while it
// runs, jumps and fires on a rising, turning platform, beside other obstacles.
func TestPredictionMatchesTheServer(t *testing.T) {
	g, slab := platform(t)
	player := g.JoinAt(60, 0, 16, 0)
	if _, err := g.Spawn(simtest.Dict("misc_explobox", "origin=260,0,8", "health=9999")); err != nil {
		t.Fatal(err)
	}
	g.Step()
	slab.Travel(collide.Placement{Origin: mgl32.Vec3{20, 0, 60}, Angles: mgl32.Vec3{0, 90, 0}}, 3*time.Second)
	g.Step()

	stage, states := *g.Stage(), g.AppendStates(nil)
	var predicted shared.Character
	var obstacles shared.Obstacles
	predicted.Restore(g.Status(player), player.State())
	shots := 0
	for tick := range 240 {
		in := shared.Input{Command: move.Command{Forward: 1, Yaw: float32(tick * 4), Buttons: move.Fire}}
		if tick%50 == 20 {
			in.Buttons |= move.Jump
		} else if tick > 130 {
			in.Yaw, _ = shared.Bearing(mgl32.Vec3{260, 0, 0}.Sub(predicted.Move.Origin))
		}
		obstacles.Reset(&stage, states, player.Handle(), g.Time()+move.Tick)
		predicted.Ride(&obstacles)
		if predicted.Step(&stage, &obstacles, in).Fired {
			shots++
		}
		g.SetInput(player.Handle(), in)
		g.Step()
		if actual := player.Character(); actual != predicted {
			t.Fatalf("tick %d:\nserver %+v\nclient %+v", tick, actual, predicted)
		}
	}
	if at := player.Origin(); shots != 40 || !player.Outcome().Blocked {
		t.Errorf("%d shots; ended at %v without meeting the barrel", shots, at)
	}
}

func TestLiquidsHurtAndDrown(t *testing.T) {
	for liquid, want := range map[bsp.Contents]struct {
		cause    string
		from, to time.Duration
	}{
		bsp.Lava:  {"lava", 0, time.Second},
		bsp.Slime: {"slime", 7 * time.Second, 9 * time.Second},
		bsp.Water: {"drowning", 20 * time.Second, 25 * time.Second},
	} {
		g := start(t, simtest.RoomOf(profile.Footfall, []blocks.Block{blocks.Box(-99, -99, 0, 99, 99, 200).Of(liquid)}, ""))
		victim, suited := g.JoinAt(0, 0, 0, 0), g.JoinAt(50, 0, 0, 0)
		game.GivePowerUp(suited, assettest.HazardSuit, time.Minute)
		if took := g.Until(want.to, "it kills", victim.Dead); took < want.from || simtest.Count(g.Notices, want.cause) != 1 {
			t.Errorf("%s: took %v; %q", want.cause, took, g.Notices)
		}
		if (suited.Health() < 100) != (liquid == bsp.Lava) || suited.Dead() {
			t.Errorf("%s: health %d in a suit", want.cause, suited.Health())
		}
	}
}

func TestWhatLeavesTheMapIsLost(t *testing.T) {
	g := start(t, simtest.Room(""))
	player, thing := g.JoinAt(4200, 0, 0, 0), bare(g, mgl32.Vec3{4200, 100, 0})
	player.SetInvulnerable(true)
	thing.SetMoveType(sim.MoveToss)
	g.Until(5*time.Second, "both are lost", func() bool { return player.Dead() && !thing.Alive() })
}
