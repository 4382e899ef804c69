package move_test

import (
	"math/rand/v2"
	"testing"
	"time"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

func TestAJumpReachesTheSourceGamesHeightOnce(t *testing.T) {
	for _, name := range []string{profile.Footfall, profile.Quake, profile.GoldSrc} {
		s := among(name)
		var top, landed float32
		jumps := 0
		for range 3 * second {
			r := s.step(move.Command{Buttons: move.Jump})
			top, landed = max(top, s.Origin[2]), max(landed, r.Landed)
			if r.Jumped {
				jumps++
			}
		}
		p := s.rules.Profile
		near(t, "height", top, p.JumpSpeed*p.JumpSpeed/2/p.Gravity, 0.1)
		near(t, "landing speed", landed, p.JumpSpeed, p.Gravity/second)
		near(t, "jumps with the key held", float32(jumps), 1, 0)
	}
}

func TestWhichLedgesCanBeJumpedOnto(t *testing.T) {
	for _, c := range []struct {
		profile string
		height  float32
		tuck    move.Buttons
		reached bool
	}{
		{profile.Quake, 44, 0, true}, {profile.Quake, 48, move.Crouch, false},
		{profile.GoldSrc, 60, 0, false}, {profile.GoldSrc, 60, move.Crouch, true},
		{profile.Quake, 54, 0, false}, {profile.Footfall, 46, 0, false},
		{profile.Quake2, 46, 0, true}, {profile.Quake2, 63, 0, true}, {profile.Quake2, 65, 0, false},
		{profile.Quake3, 46, 0, true}, {profile.Quake3, 63, 0, true}, {profile.Quake3, 65, 0, false},
	} {
		s := among(c.profile, blocks.Box(17, -64, 0, 999, 64, c.height))
		s.step(move.Command{Forward: 1, Buttons: move.Jump})
		s.hold(move.Command{Forward: 1, Buttons: c.tuck}, second)
		if s.Origin[2] > c.height != c.reached {
			t.Errorf("%+v: ended at %v", c, s.Origin)
		}
	}
}

func TestJumpingAtSteepSlopesNeverEndsInSolid(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, far := range []vec{{}, {-20000, 20000, -20000}} {
		s := onMap(blocks.Map(profile.Quake, []blocks.Block{
			blocks.Floor().Moved(far), blocks.Box(64, -900, 0, 264, 900, 310).Ramp(1).Moved(far),
		}))
		for range 1000 {
			s.State = move.State{Origin: far.Add(vec{random.Float32() * 40, 0, 0.1}), OnGround: true, Velocity: vec{300, 0, 0}}
			c, turn := move.Command{Forward: 1, Buttons: move.Sprint | move.Jump}, random.Float32()*20-10
			for range second {
				c.Yaw += turn
				if s.step(c); s.inSolid() {
					t.Fatalf("in solid at %v", s.Origin)
				}
			}
		}
	}
}

func TestOneCanJumpOutOfASteepGully(t *testing.T) {
	s := onMap(blocks.Map(profile.Quake, []blocks.Block{
		blocks.Box(-100, -500, 0, 0, 500, 200).Ramp(-1), blocks.Box(0, -500, 0, 100, 500, 200).Ramp(1),
	}))
	s.Origin = vec{10, 0, 150}
	s.hold(move.Command{}, 2*second)
	for range 10 {
		if s.step(move.Command{}); !s.OnGround {
			t.Fatalf("no footing: %+v", s.State)
		}
	}
	if !s.step(move.Command{Buttons: move.Jump}).Jumped {
		t.Error("could not jump")
	}
}

func TestAShoveCarriesAndGravityScales(t *testing.T) {
	s := among(profile.Quake)
	s.rules.Gravity = 0.5
	move.Shove(&s.State, vec{500, 0, 400})
	s.hold(sprint(0), second)
	near(t, "distance", s.Origin[0], 500, 0.1)
	near(t, "height", s.Origin[2], 200, 0.1)
}

func TestModes(t *testing.T) {
	for mode, want := range map[move.Mode]vec{move.Flying: {84, 0, 100}, move.Limp: {0, 0, 0}, move.Noclip: {590, 0, 100}} {
		s := among(profile.Quake, blocks.Box(100, -64, 0, 120, 64, 400))
		s.Mode, s.Origin, s.OnGround = mode, vec{0, 0, 100}, false
		s.hold(sprint(0), second)
		near(t, "distance from the expected end", s.Origin.Sub(want).Len(), 0, want[0]/20+0.1)
	}
}

func TestSwimmingAndClimbingOut(t *testing.T) {
	s := among(profile.Quake, blocks.Box(-500, -500, 0, 200, 500, 200).Of(bsp.Water), blocks.Box(200, -500, 0, 900, 500, 216))
	if r := s.step(move.Command{}); s.Depth != 3 || r.Liquid != bsp.Water {
		t.Fatalf("state on the bottom is %+v", s.State)
	}
	s.hold(move.Command{Buttons: move.Jump}, 3*second)
	near(t, "height afloat", s.Origin[2], 175, 15)
	s.hold(move.Command{Forward: 1, Pitch: 60}, second*2/3)
	near(t, "height after a dive", s.Origin[2], 70, 40)
	s.hold(move.Command{Forward: 1, Pitch: -40}, 5*second/2)
	if !s.OnGround || s.Depth != 0 || s.Origin[2] < 216 {
		t.Errorf("not on the bank: %+v", s.State)
	}
}

func TestLadders(t *testing.T) {
	wall, rungs := blocks.Box(64, -200, 0, 900, 200, 256), blocks.Box(60, -16, 0, 64, 16, 256)
	painted := rungs
	painted.Surface = bsp.SurfaceLadder
	entity := blocks.Map(profile.GoldSrc, []blocks.Block{wall, blocks.Floor()}, []blocks.Block{rungs})
	entity.Entities = append(entity.Entities, bsp.Dict{{Key: "classname", Value: "func_ladder"}, {Key: "model", Value: "*1"}})
	for name, s := range map[string]*scene{
		"contents": among(profile.Quake2, wall, rungs.Of(bsp.Ladder|bsp.PlayerClip)),
		"surface":  among(profile.Quake3, wall, painted),
		"entity":   onMap(entity),
	} {
		t.Run(name, func(t *testing.T) {
			s.hold(move.Command{Forward: 1}, second)
			held := s.State
			if s.hold(move.Command{}, second); !s.OnLadder || s.Origin != held.Origin || s.Origin[2] < 64 {
				t.Fatalf("not holding on: %+v", s.State)
			}
			s.hold(move.Command{Forward: 1}, 2*second)
			near(t, "height at the top", s.Origin[2], 256, 0.1)
			for _, down := range []move.Command{{Forward: -1}, {Forward: 1, Pitch: 60}, {Buttons: move.Jump}} {
				s.State = held
				if s.hold(down, 2*second); !s.OnGround || s.OnLadder || s.Origin[2] > 1 {
					t.Errorf("after %+v: %+v", down, s.State)
				}
			}
		})
	}
}

// ride stands a character on a platform, and returns a function that takes a tick.
func ride(path move.Trajectory) (*scene, func(move.Command)) {
	s := onMap(blocks.Map(profile.Quake,
		[]blocks.Block{blocks.Floor().Moved(vec{0, 0, -9000})}, []blocks.Block{blocks.Box(-128, -128, -16, 128, 128, 0)}))
	s.mover, s.Origin = &collide.Placement{}, vec{64, 0, 0.1}
	s.hold(move.Command{}, 2)
	var now time.Duration
	return s, func(c move.Command) {
		now += move.Tick
		to := path.At(now)
		if s.OnGround && s.Ground == 1 {
			move.Carry(&s.State, *s.mover, to)
		}
		*s.mover = to
		s.step(c)
	}
}

func TestRidersStayPut(t *testing.T) {
	for _, path := range []move.Trajectory{
		{Velocity: vec{0, 0, 800}}, {Velocity: vec{0, 0, -800}}, {Velocity: vec{333, -777, 111}}, {Spin: vec{0, 170, 0}},
	} {
		s, tick := ride(path)
		for range 10 * second {
			if tick(move.Command{}); !s.OnGround {
				t.Fatalf("%+v: lost the ground at %v", path, s.Origin)
			}
			near(t, "drift", s.mover.ToLocal(s.Origin).Sub(vec{64, 0, 0}).Len(), 0, 0.2)
		}
	}
}

func TestAHopOnATrainLandsWhereItBegan(t *testing.T) {
	s, tick := ride(move.Trajectory{Velocity: vec{300, 0, 0}})
	for i := range 2 * second {
		tick(move.Command{Buttons: move.Buttons(min(i, 1)) * move.Jump})
	}
	near(t, "place on the train", s.mover.ToLocal(s.Origin)[0], 64, 8)
}

func TestTrajectoryHoldsBeforeAndAfter(t *testing.T) {
	path := move.Trajectory{Velocity: vec{100, 0, 0}, Start: time.Second, Duration: 2 * time.Second}
	for at, want := range map[time.Duration]float32{0: 0, 1010 * time.Millisecond: 1, time.Hour: 200} {
		near(t, "x", path.At(at).Origin[0], want, 1e-4)
	}
	fan := move.Trajectory{Spin: vec{0, 360, 0}}
	near(t, "yaw after a week", fan.At(168*time.Hour + time.Millisecond).Angles[1], 0.36, 1e-3)
}
