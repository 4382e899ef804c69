package session_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/move"
)

func TestTheFrameRateDoesNotChangeWhereAnInputEnds(t *testing.T) {
	g := newGame(t)
	start := mgl32.Vec3{-100, 450, 0}
	var ends []mgl32.Vec3
	for _, rate := range []time.Duration{30, 60, 144, 700} {
		p := g.connect(link.Conditions{RTT: 40 * ms}, session.Config{}, nil)
		p.frame = time.Second / rate
		g.settle(p, start)
		p.controls = session.Controls{Forward: 1, Right: -0.2, Buttons: move.Sprint | move.Jump}
		g.until("the first step", func() bool { return g.body(p).Input().Forward != 0 })
		g.run(2 * time.Second)
		ends = append(ends, g.body(p).Origin())
		p.Close()
	}
	for _, end := range ends {
		if end != ends[0] || end[2] < 90 {
			t.Fatalf("ended at %v, want one place at the top of the stairs", ends)
		}
	}
}

func TestAHostWhoseFramesFallInStepWithTheTicksStillMoves(t *testing.T) {
	g := newGame(t)
	for ticks := range time.Duration(2) {
		p := g.join(link.Conditions{}, mgl32.Vec3{0, 100 * float32(ticks), 0})
		p.frame, p.due = (ticks+1)*move.Tick, (g.server.Tick()+1).Time()+ms
		p.controls.Forward = 1
		if g.run(time.Second); g.body(p).Origin()[0] < 100 {
			t.Errorf("at a frame every %v, a second's run ended at %v", p.frame, g.body(p).Origin())
		}
		p.Close()
	}
}

func TestPredictionIsExactAndTheViewSmoothOnStairs(t *testing.T) {
	g := newGame(t)
	p := g.join(link.Conditions{RTT: 150 * ms}, mgl32.Vec3{-100, 500, 0})
	before := p.NetStats().Corrections
	p.controls.Forward = 1
	g.run(50 * ms)
	if p.Player().Origin[0] <= -100 || g.body(p).Origin()[0] != -100 {
		t.Errorf("drawn at %v before the server, at %v, could have heard", p.Player().Origin, g.body(p).Origin())
	}
	g.run(400 * ms)
	var rise, advance extent
	last, _, _ := p.View()
	p.onFrame = func() {
		eye, _, _ := p.View()
		rise.add(eye[2] - last[2])
		advance.add((eye[0] - last[0]) * 144 / 152)
		last = eye
	}
	g.run(2500 * ms)
	rise.check(t, "the eye's rise in a frame, on steps of 16", -0.01, 2)
	advance.check(t, "the share of running speed", 0.97, 1.03)
	if corrections := p.NetStats().Corrections - before; corrections != 0 || p.Player().Origin[2] < 96 {
		t.Errorf("%d corrections on the way to %v", corrections, p.Player().Origin)
	}
}

func TestATapInOneFrameIsNotLost(t *testing.T) {
	g := newGame(t)
	p := g.join(fairLink(), mgl32.Vec3{})
	p.frame = time.Second / 700
	p.controls.Buttons, p.onFrame = move.Jump, func() { p.controls.Buttons = 0 }
	g.run(400 * ms)
	if g.body(p).Origin()[2] < 16 {
		t.Errorf("the server has the player at %v", g.body(p).Origin())
	}
}

func TestRidingALongFastLiftWithAnNPC(t *testing.T) {
	g := newGame(t)
	p, lift := g.join(fairLink(), mgl32.Vec3{}), g.train(-520)
	g.until("the lift to rest", func() bool { return lift.Bounds().Min[2] < 1 })
	g.body(p).Teleport(mgl32.Vec3{40, -560, 9}, 0)
	npc := g.npc(mgl32.Vec3{120, -480, 8})
	g.run(600 * ms)

	var eyes, feet, heights, speeds extent
	last := p.sees(lift).Origin[2]
	p.onFrame = func() {
		eye, _, _ := p.View()
		floor := p.sees(lift).Origin[2]
		eyes.add(eye[2] - floor)
		feet.add(p.sees(npc).Origin[2] - floor)
		if heights.add(floor); floor > 300 && floor < 1700 {
			speeds.add(mgl32.Abs(floor-last) * 144 / 600)
		}
		last = floor
	}
	g.run(9 * time.Second)
	eyes.check(t, "the eye's height on the lift", eyes.low, eyes.low+0.2)
	feet.check(t, "the NPC's height on the lift", feet.low, feet.low+0.2)
	speeds.check(t, "the share of the lift's speed", 0.7, 1.3)
	if heights.high-heights.low < 1990 || g.body(p).Health() != sim.FullHealth || npc.Health() != sim.FullHealth {
		t.Errorf("rode %+v, with health %d and %d", heights, g.body(p).Health(), npc.Health())
	}
}

func TestPausingStopsTheWorldAndPrediction(t *testing.T) {
	g := newGame(t)
	p := g.settle(g.connect(fairLink(), session.Config{Token: "secret"}, nil), mgl32.Vec3{})
	p.controls.Forward = 1
	g.until("the pause", p.Command("pause"))
	g.run(time.Second)
	player, ferry := p.Player().Origin, p.sees(g.train(-920)).Origin
	g.run(time.Second)
	if !p.Paused() || p.Player().Origin.Sub(player).Len() > 0.01 || p.sees(g.train(-920)).Origin != ferry {
		t.Errorf("paused %v, yet the player went from %v to %v", p.Paused(), player, p.Player().Origin)
	}
	g.until("the game to go on", p.Command("pause"))
	g.run(time.Second)
	if p.Player().Origin[0] < player[0]+100 {
		t.Errorf("still at %v", p.Player().Origin)
	}
}

func TestAJumpPadIsPredicted(t *testing.T) {
	g := newGame(t)
	p := g.connect(link.Conditions{RTT: 200 * ms}, session.Config{}, nil)
	for _, on := range []bool{true, false} {
		g.settle(p, mgl32.Vec3{-1600, 1530, 0})
		before := p.NetStats().Corrections
		var height extent
		p.controls.Forward, p.onFrame = 1, func() { height.add(p.Player().Origin[2]) }
		g.run(1200 * ms)
		if corrections := p.NetStats().Corrections - before; corrections != 0 || height.high > 100 != on {
			t.Errorf("with the pad on (%v): %d corrections, and a height of %v", on, corrections, height.high)
		}
		p.controls.Forward = 0
		g.server.World().First("pad").Use(sim.Use{})
	}
}
