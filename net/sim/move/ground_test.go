package move_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"footfall/assets/bsp"
	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/sim/move"
)

func TestSteadySpeedIsPaceTimesCommand(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := among(rapid.SampledFrom([]string{profile.Footfall, profile.Quake, profile.GoldSrc}).Draw(t, "profile"))
		c := move.Command{
			Forward: rapid.Float32Range(-1, 1).Draw(t, "forward"), Right: rapid.Float32Range(-1, 1).Draw(t, "right"),
			Yaw:     rapid.Float32Range(-720, 720).Draw(t, "yaw"),
			Pitch:   rapid.Float32Range(-90, 90).Draw(t, "pitch"),
			Buttons: rapid.SampledFrom([]move.Buttons{0, move.Walk, move.Sprint}).Draw(t, "pace"),
		}
		want := move.Pace(s.rules.Profile, c.Buttons) * min(1, vec{c.Forward, c.Right}.Len())
		s.hold(c, 11)
		if got := s.speed(c); math.Abs(float64(got-want)) > 0.01 {
			t.Fatalf("speed after 0.3 s is %v, want %v", got, want)
		}
	})
}

func TestStartsAndStopsAreCrispButNotInstant(t *testing.T) {
	s := among(profile.Footfall)
	if first := s.speed(sprint(0)); first <= 0 || first > 60 {
		t.Errorf("speed in the first tick is %v", first)
	}
	s.hold(sprint(0), second)
	if first := s.speed(move.Command{}); first < 150 {
		t.Errorf("speed a tick after letting go is %v", first)
	}
	s.hold(move.Command{}, 8)
	near(t, "speed at rest", s.speed(move.Command{}), 0, 0)
}

func TestSprintingRoundACircleLosesNoSpeed(t *testing.T) {
	s := among(profile.Footfall)
	const turn = 7.0 / 4 * 180 / math.Pi / second
	for i := range 10 * second {
		if speed := s.speed(sprint(float32(i) * turn)); i > 12 {
			near(t, "speed", speed, 7*32, 0.01)
		}
	}
}

func TestStairsAreAlwaysClimbedAtFullSpeed(t *testing.T) {
	for _, stair := range [][2]float32{{32, 18}, {16, 16}, {16, 8}, {8, 4}, {4, 12}, {3, 2}, {24, 1}} {
		tread, riser := stair[0], stair[1]
		s := among(profile.Quake, blocks.Stairs(128, tread, riser, 12)...)
		start := s.State
		for offset := float32(0); offset < 8; offset += 0.125 {
			s.State = start
			s.Origin[0] = offset
			c := sprint(offset*5 - 20)
			s.hold(c, 8)
			for s.Origin[0] < 128+12*tread {
				near(t, "speed on the stairs", s.speed(c), 320, 6)
				if !s.OnGround {
					t.Fatalf("left the ground on stairs %v at %v", stair, s.Origin)
				}
			}
			near(t, "height", s.Origin[2], 12*riser, 0.1)
		}
	}
}

func TestAStepIsClimbedFromFlushAgainstIt(t *testing.T) {
	for _, forward := range []float32{0.02, 0.3, 1} {
		for _, gap := range []float32{0, 0.01, 1.0 / 32} {
			s := among(profile.Quake, blocks.Box(16+gap, -64, 0, 256, 64, 18))
			s.hold(move.Command{Forward: forward, Buttons: move.Walk}, 10)
			near(t, "height", s.Origin[2], 18, 0.1)
		}
	}
}

func TestAHigherStepIsAWall(t *testing.T) {
	s := among(profile.Quake, blocks.Box(32, -640, 0, 256, 640, 19))
	s.hold(sprint(45), second)
	r := s.step(sprint(45))
	if bumps := r.Bumps(); !r.Blocked || len(bumps) != 1 || bumps[0].Normal != (vec{-1, 0, 0}) {
		t.Fatalf("result is %+v", r)
	}
	near(t, "height", s.Origin[2], 0, 0.1)
	near(t, "speed along the wall", s.speed(sprint(45)), 320/math.Sqrt2, 1)
}

func TestABevelledKerbIsAStep(t *testing.T) {
	s := among(profile.Quake, blocks.Box(32, -64, 0, 40, 64, 16).Ramp(1), blocks.Box(40, -64, 0, 256, 64, 16))
	s.hold(move.Command{Forward: 1, Buttons: move.Walk}, second)
	near(t, "height", s.Origin[2], 16, 0.1)
}

func TestStairsAreReportedAndDescendedOnFoot(t *testing.T) {
	s := among(profile.Quake, blocks.Stairs(64, 16, 16, 8)...)
	for _, leg := range [][2]float32{{0, 128}, {180, -128}} {
		var stepped float32
		for range second + int(leg[0]/10) {
			if stepped += s.step(sprint(leg[0])).Stepped; !s.OnGround {
				t.Fatalf("left the ground at %v", s.Origin)
			}
		}
		near(t, "height stepped", stepped, leg[1], 0.1)
	}
}

func TestSlopesKeepGroundSpeedAnywhereInTheMap(t *testing.T) {
	for _, far := range []vec{{}, {20000, -20000, 20000}} {
		for _, rise := range []float32{50, 200, 399} {
			s := onMap(blocks.Map(profile.Quake, []blocks.Block{
				blocks.Floor().Moved(far),
				blocks.Box(100, -900, 0, 500, 900, rise).Ramp(1).Moved(far),
				blocks.Box(500, -900, 0, 900, 900, rise).Ramp(-1).Moved(far),
			}))
			s.Origin = far.Add(vec{0, 0, 0.1})
			s.hold(sprint(20), 16)
			for s.Origin[0] < far[0]+1000 {
				near(t, "speed", s.speed(sprint(20)), 320, 1)
				if !s.OnGround || s.inSolid() {
					t.Fatalf("rise %v: state is %+v", rise, s.State)
				}
			}
		}
	}
}

func TestStandingOnASlopeDoesNotCreep(t *testing.T) {
	s := among(profile.Quake, blocks.Box(32, -64, 0, 432, 64, 300).Ramp(1))
	s.hold(sprint(0), 20)
	s.hold(move.Command{}, 20)
	at := s.Origin
	if s.hold(move.Command{}, 10*second); s.Origin.Sub(at).Len() > 0.01 || at[2] < 50 {
		t.Errorf("crept from %v to %v", at, s.Origin)
	}
}

func TestSteepSlopesCannotBeClimbed(t *testing.T) {
	s := among(profile.Quake, blocks.Box(32, -64, 0, 432, 64, 440).Ramp(1))
	s.hold(sprint(0), 3*second)
	near(t, "height", s.Origin[2], 0, 0.2)
	s.Origin, s.OnGround = vec{200, 0, 210}, false
	s.hold(move.Command{}, 3*second)
	near(t, "height after sliding down", s.Origin[2], 0, 0.2)
}

func TestASharpCornerHoldsStill(t *testing.T) {
	left, right := blocks.Box(0, -200, 0, 600, 200, 99), blocks.Box(0, -200, 0, 600, 200, 99)
	left.Cuts = []bsp.Plane{{Normal: vec{-0.28, -0.96, 0}, Dist: -100}}
	right.Cuts = []bsp.Plane{{Normal: vec{-0.28, 0.96, 0}, Dist: -100}}
	s := among(profile.Quake, left, right)
	s.hold(sprint(5), 3*second)
	for range second {
		near(t, "speed in the corner", s.speed(sprint(5)), 0, 1)
	}
	s.hold(sprint(180), 12)
	near(t, "speed out of it", s.speed(sprint(180)), 320, 0.1)
}

func TestSlickFloorsHaveNoGrip(t *testing.T) {
	ice := blocks.Box(100, -64, 0, 2000, 64, 1)
	ice.Surface = bsp.SurfaceSlick
	s := among(profile.Quake, ice)
	s.hold(sprint(0), second)
	s.hold(move.Command{}, second)
	near(t, "speed", s.speed(move.Command{}), 320, 0.1)
}

func TestCrouchingPassesUnderALintelAndStaysDown(t *testing.T) {
	for name, passes := range map[string]bool{profile.Quake2: true, profile.Quake: false} {
		s := among(name, blocks.Box(32, -64, 32, 400, 64, 99))
		s.hold(move.Command{Forward: 1, Buttons: move.Crouch}, second)
		s.step(move.Command{})
		if s.Origin[0] > 48 != passes || s.Crouched != passes || s.inSolid() {
			t.Errorf("%s: state is %+v", name, s.State)
		}
	}
}

func TestACharacterWorksItsWayOutOfSolid(t *testing.T) {
	s := among(profile.Quake, blocks.Box(100, -200, 0, 400, 200, 400))
	s.Origin = vec{90, 0, -3}
	if r := s.step(move.Command{}); r.Stuck || s.inSolid() || s.Origin[0] > 84 {
		t.Errorf("state is %+v", s.State)
	}
	s.Origin = vec{250, 0, 100}
	if r := s.step(sprint(0)); !r.Stuck || s.Origin != (vec{250, 0, 100}) {
		t.Errorf("deep in a wall, state is %+v", s.State)
	}
}

func TestWildCommandsDoNoHarm(t *testing.T) {
	nan, inf := float32(math.NaN()), float32(math.Inf(1))
	s := among(profile.Quake)
	for _, bad := range []float32{nan, inf, -inf, 1e30} {
		for range second {
			near(t, "speed", s.speed(move.Command{Forward: bad, Right: bad, Yaw: bad, Pitch: bad}), 160, 160.1)
		}
	}
}

func TestStepDoesNotAllocate(t *testing.T) {
	s := among(profile.Quake, blocks.Stairs(32, 16, 8, 20)...)
	c := move.Command{Forward: 1}
	if n := testing.AllocsPerRun(200, func() { c.Buttons ^= move.Jump; s.step(c) }); n != 0 {
		t.Errorf("%v allocations a step", n)
	}
}
