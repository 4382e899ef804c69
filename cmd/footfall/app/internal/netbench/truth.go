package netbench

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// settleTicks is how long after a change motion counts as steady: half a second.
const settleTicks = 20

// truth is what one character really did on the server, tick by tick, before
// anything was rounded or lost.
type truth struct {
	entity  *sim.Entity
	routine routine
	first   wire.Tick
	ticks   []trueTick
}

type trueTick struct {
	state shared.State
	input move.Command
	// carried is the velocity of what it stands on.
	carried mgl32.Vec3
	// calm counts the ticks since it was asked for something else, left the
	// ground or landed, or its lift started or stopped.
	calm int
}

func (t *truth) record(tick wire.Tick) {
	now := trueTick{state: t.entity.State(), input: t.entity.Input().Command}
	if ground := t.entity.Ground(); ground != nil {
		path, at := ground.State().Trajectory, t.entity.World().Time()
		now.carried = path.At(at).Origin.Sub(path.At(at - move.Tick).Origin)
	}
	if len(t.ticks) == 0 {
		t.first = tick
	} else if last := &t.ticks[len(t.ticks)-1]; now.continues(last) {
		now.calm = last.calm + 1
	}
	t.ticks = append(t.ticks, now)
}

func (t *trueTick) continues(last *trueTick) bool {
	// Steering round a ring makes small changes in every tick.
	const push, degrees = 0.02, 10
	a, b := &t.input, &last.input
	turned := math.Abs(math.Remainder(float64(a.Yaw-b.Yaw), 360))
	return mgl32.Vec2{a.Forward - b.Forward, a.Right - b.Right}.Len() < push && turned < degrees && a.Buttons == b.Buttons &&
		t.state.Flags&shared.InAir == 0 && t.carried.Sub(last.carried).Len() < 0.01
}

// moment is the truth at any time.
type moment struct {
	state shared.State
	// velocity is horizontal, in units a second.
	velocity mgl32.Vec2
	steady   bool
	calm     int
}

// at reports false for a time that has not been recorded.
func (t *truth) at(when time.Duration) (moment, bool) {
	i := int(wire.TickAt(when) - t.first)
	if i < 0 || i+1 >= len(t.ticks) {
		return moment{}, false
	}
	from, to := &t.ticks[i], &t.ticks[i+1]
	fraction, moved := float32(when%move.Tick)/float32(move.Tick), to.state.Origin.Sub(from.state.Origin)
	m := moment{from.state, moved.Vec2().Mul(1 / float32(move.Tick.Seconds())), to.calm > settleTicks, to.calm}
	m.state.Origin, m.state.Anim = from.state.Origin.Add(moved.Mul(fraction)), anim.Lerp(from.state.Anim, to.state.Anim, fraction)
	return m, true
}
