package move_test

import (
	"math"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/profile"
	"footfall/net/internal/blocks"
	"footfall/net/sim/move"
)

func TestARunningJumpCarriesAsFarAsInTheMapsGame(t *testing.T) {
	for name, pace := range map[string]float32{profile.Quake: 320, profile.Quake2: 300, profile.Quake3: 320, profile.GoldSrc: 320} {
		s := among(name)
		s.hold(move.Command{Forward: 1}, second)
		from := s.Origin[0]
		for s.step(move.Command{Forward: 1, Buttons: move.Jump}); !s.OnGround; {
			s.step(move.Command{Forward: 1})
		}
		near(t, name+"'s jump", s.Origin[0]-from, pace*2*270/800, 9)
	}
}

func TestStrafeJumpingGainsSpeedExceptInOurOwnGame(t *testing.T) {
	// Each is the degrees between the velocity and the way that is asked for.
	for name, angle := range map[string]float32{profile.Quake: 90, profile.GoldSrc: 90, profile.Quake2: 45, profile.Quake3: 45, profile.Footfall: 45} {
		s := among(name)
		s.hold(sprint(0), second)
		pace := s.Velocity.Len()
		for range 3 * second {
			c := sprint(angle + mgl32.RadToDeg(float32(math.Atan2(float64(s.Velocity[1]), float64(s.Velocity[0])))))
			if s.OnGround {
				c.Buttons |= move.Jump
			}
			s.step(c)
		}
		if speed := s.Velocity.Vec2().Len(); speed > 1.25*pace == (name == profile.Footfall) {
			t.Errorf("%s: from %v to %v", name, pace, speed)
		}
	}
}

func TestOnlyQuake3sPlayerFitsAGapOf31(t *testing.T) {
	for name, fits := range map[string]bool{profile.Quake2: false, profile.Quake3: true} {
		s := among(name, blocks.Box(64, 15.5, 0, 128, 999, 200), blocks.Box(64, -999, 0, 128, -15.5, 200))
		if s.hold(sprint(0), second); s.Origin[0] > 128 != fits {
			t.Errorf("%s: ended at %v", name, s.Origin)
		}
	}
}

func TestAWindCarriesOnTopOfOnesOwnVelocity(t *testing.T) {
	blow := func(s *scene, wind vec, c move.Command) {
		for range second {
			s.Wind = wind
			s.step(c)
		}
	}
	s := among(profile.GoldSrc)
	s.hold(sprint(0), second)
	from := s.Origin
	blow(s, vec{-100, 50, 400}, sprint(0))
	near(t, "distance from where a run and the wind lead", s.Origin.Sub(from).Sub(vec{220, 50, 0}).Len(), 0, 0.5)

	s = among(profile.GoldSrc)
	blow(s, vec{100, 0, 1000}, move.Command{})
	near(t, "height in an updraught", s.Origin[2], 100, 1)
	s.step(move.Command{})
	near(t, "speed after it", s.Velocity[0], 100, 0.01)
}

func TestAStandingJumpCarriesNoFurtherThanInTheMapsGame(t *testing.T) {
	const flight = 2 * 270.0 / 800 // seconds
	for name, want := range map[string]float32{profile.Quake: 30 * flight, profile.GoldSrc: 30 * flight, profile.Quake3: 320 * flight * flight / 2} {
		s := among(name)
		s.hold(move.Command{}, second)
		from := s.Origin[0]
		for s.step(move.Command{Forward: 1, Buttons: move.Jump}); !s.OnGround; {
			s.step(move.Command{Forward: 1})
		}
		near(t, name+"'s jump", s.Origin[0]-from, want, want/10)
	}
}

func TestAQuake3PadMayThrowAtOver10000(t *testing.T) {
	s := among(profile.Quake3)
	move.Shove(&s.State, vec{11000, 0, 300})
	from := s.Origin[0]
	s.hold(move.Command{}, second/4)
	near(t, "the way in a quarter of a second", s.Origin[0]-from, 2750, 1)
}
