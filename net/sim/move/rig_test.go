package move_test

import (
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/internal/blocks"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

type vec = mgl32.Vec3

const second = 40 // ticks

// scene is one character in a world, with perhaps one mover in slot 1.
type scene struct {
	move.State
	rules move.Rules
	solid *collide.Map
	mover *collide.Placement
}

func onMap(m *bsp.Map) *scene {
	return &scene{rules: move.Rules{Profile: &m.Profile}, solid: collide.New(m)}
}

// among stands a character at the origin of a floor with some blocks on it.
func among(profile string, list ...blocks.Block) *scene {
	s := onMap(blocks.Map(profile, append(list, blocks.Floor())))
	s.hold(move.Command{}, 2)
	return s
}

func (s *scene) Trace(sweep collide.Sweep) collide.Trace {
	t := s.solid.Trace(0, collide.Placement{}, sweep)
	if s.mover != nil {
		other := s.solid.Trace(1, *s.mover, sweep)
		other.Slot = 1
		t.Merge(other)
	}
	return t
}

func (s *scene) Contents(p vec) bsp.Contents { return s.solid.Contents(0, collide.Placement{}, p) }

func (s *scene) step(c move.Command) move.Result { return move.Step(&s.State, c, s.rules, s) }

func (s *scene) hold(c move.Command, ticks int) {
	for range ticks {
		s.step(c)
	}
}

// speed takes a step and returns the level speed of it.
func (s *scene) speed(c move.Command) float32 {
	from := s.Origin
	s.step(c)
	return s.Origin.Sub(from).Vec2().Len() * second
}

func (s *scene) inSolid() bool {
	box := move.Box(s.rules.Profile, s.Crouched)
	return s.Trace(collide.Sweep{Box: box, Start: s.Origin, End: s.Origin, Mask: collide.MaskPlayer}).StartSolid
}

func sprint(yaw float32) move.Command {
	return move.Command{Forward: 1, Yaw: yaw, Buttons: move.Sprint}
}

func near(t *testing.T, what string, got, want, tolerance float32) {
	t.Helper()
	if !(mgl32.Abs(got-want) <= tolerance) {
		t.Fatalf("%s is %v, want %v within %v", what, got, want, tolerance)
	}
}
