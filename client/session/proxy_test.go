package session_test

import (
	"math"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// eachGait runs a test with the server's gait and with the client's own.
func eachGait(t *testing.T, test func(g *match, viewer *player)) {
	for name, local := range map[string]bool{"server": false, "local": true} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			viewer := g.join(fairLink(), mgl32.Vec3{-300, 0, 0})
			viewer.Options.LocalGait = local
			test(g, viewer)
		})
	}
}

// watchSpeed records an entity's drawn speed along X, as a share of a run.
func watchSpeed(viewer *player, e *sim.Entity) *extent {
	var speeds extent
	last := viewer.sees(e).Origin
	viewer.onFrame = func() {
		now := viewer.sees(e).Origin
		speeds.add((now[0] - last[0]) / float32(viewer.frame.Seconds()) / (anim.RunSpeed * metre))
		last = now
	}
	return &speeds
}

func TestARiderIsIdleAndFixedToItsPlatform(t *testing.T) {
	eachGait(t, func(g *match, viewer *player) {
		ferry := g.train(-920)
		rider := g.npc(ferry.Centre().Add(mgl32.Vec3{0, 0, 4}))
		g.run(time.Second)
		var places, speeds, travel extent
		viewer.onFrame = func() {
			s := viewer.sees(rider)
			places.add(s.Origin[0] - viewer.sees(ferry).Origin[0])
			speeds.add(s.Anim.Speed)
			travel.add(s.Origin[0])
		}
		g.run(6 * time.Second)
		places.check(g.T, "the place on the platform", places.low, places.low+0.1)
		speeds.check(g.T, "the gait's speed", 0, 0.05)
		if travel.high-travel.low < 200 {
			g.Errorf("the platform hardly moved: %+v", travel)
		}
	})
}

func TestTheFirstStepAfterStandingStillIsSmooth(t *testing.T) {
	eachGait(t, func(g *match, viewer *player) {
		runner := g.join(fairLink(), mgl32.Vec3{})
		g.run(7 * time.Second)
		speeds := watchSpeed(viewer, g.body(runner))
		runner.controls.Forward = 1
		g.run(time.Second)
		speeds.check(g.T, "the drawn speed from rest", 0, 1.04)
		speeds = watchSpeed(viewer, g.body(runner))
		g.run(3 * time.Second)
		speeds.check(g.T, "the steady drawn speed", 0.96, 1.04)
		if s := viewer.sees(g.body(runner)).Anim; s.Leading() != anim.RoleRun || mgl32.Abs(s.Speed-anim.RunSpeed) > 0.1 {
			g.Errorf("plays %v at %v m/s", s.Leading(), s.Speed)
		}
	})
}

func TestNoFlickerAtTheSpeedBetweenTwoGaits(t *testing.T) {
	eachGait(t, func(g *match, viewer *player) {
		if err := g.server.Console().Set("anim_mode", "single"); err != nil {
			g.Fatal(err)
		}
		npc := g.npc(mgl32.Vec3{})
		g.onTick = func() {
			wobble := float32(math.Sin(g.now.Seconds()*9)) * 0.15
			drive(npc, move.Command{Forward: ((anim.WalkSpeed+anim.RunSpeed)/2 + wobble) / anim.RunSpeed})
		}
		g.run(2 * time.Second)
		var clips extent
		viewer.onFrame = func() { clips.add(float32(viewer.sees(npc).Anim.Clip)) }
		g.run(5 * time.Second)
		clips.check(g.T, "the clip", max(clips.low, float32(anim.RoleWalk)), clips.low)
	})
}

func TestATapForwardIsSteppedAndNotGlided(t *testing.T) {
	eachGait(t, func(g *match, viewer *player) {
		tapper := g.join(fairLink(), mgl32.Vec3{})
		last := *viewer.sees(g.body(tapper))
		var covered, glided float32 // in units
		viewer.onFrame = func() {
			now := *viewer.sees(g.body(tapper))
			moved := now.Origin.Sub(last.Origin).Len()
			if covered += moved; now.Anim.Phase == last.Anim.Phase || now.Anim.Weights()[0] == 1 {
				glided += moved
			}
			last = now
		}
		for range 5 {
			tapper.controls.Forward = 1
			g.run(100 * ms)
			tapper.controls.Forward = 0
			g.run(1400 * ms)
			if last.Anim.Speed > 0.05 {
				g.Errorf("after a tap it goes on at %v m/s", last.Anim.Speed)
			}
		}
		if covered < metre || glided > covered/20 {
			g.Errorf("of %v units, %v were covered with the legs still", covered, glided)
		}
	})
}

func TestATeleportHasNoFrameInBetweenThoughItsPacketsAreLost(t *testing.T) {
	eachGait(t, func(g *match, viewer *player) {
		npc := g.npc(mgl32.Vec3{-1400, 100, 0})
		g.run(time.Second)
		for _, metres := range []float32{1, 5, 90} {
			from := npc.Origin()
			to := from.Add(mgl32.Vec3{metres * metre, 0, 0})
			viewer.onFrame = func() {
				s := viewer.sees(npc)
				if min(s.Origin.Sub(from).Len(), s.Origin.Sub(to).Len()) > 0.1 || s.Anim.Speed > 0.01 {
					g.Fatalf("%v m: drawn at %v, at %v m/s", metres, s.Origin, s.Anim.Speed)
				}
			}
			viewer.pipe.Spoil(link.Conditions{RTT: 100 * ms, Loss: 1})
			npc.Teleport(to, 0)
			g.run(80 * ms)
			viewer.pipe.Spoil(fairLink())
			g.run(time.Second)
			if at := viewer.sees(npc).Origin; at.Sub(to).Len() > 0.1 {
				g.Errorf("%v m: still at %v", metres, at)
			}
		}
	})
}

func TestSmoothWithinASecondOfAStall(t *testing.T) {
	for name, stall := range map[string]func(*match, *player){
		"one frame a second": func(g *match, p *player) { p.frame = time.Second; g.run(5 * time.Second) },
		"suspended":          func(g *match, p *player) { p.due += 5 * time.Second; g.run(5 * time.Second) },
		"link cut": func(g *match, p *player) {
			p.pipe.Spoil(link.Conditions{RTT: 100 * ms, Loss: 1})
			g.run(3 * time.Second)
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			viewer, npc := g.join(fairLink(), mgl32.Vec3{-300, 0, 0}), g.npc(mgl32.Vec3{})
			drive(npc, move.Command{Forward: 1})
			g.onTick = func() { drive(npc, move.Command{Forward: 1}) }
			g.run(time.Second)
			stall(g, viewer)
			viewer.pipe.Spoil(fairLink())
			viewer.frame, viewer.due = time.Second/144, g.now
			viewer.onFrame = func() {
				if drawn := viewer.sees(npc).Origin; drawn[0] > npc.Origin()[0] {
					t.Fatalf("drawn at %v, beyond %v", drawn, npc.Origin())
				}
			}
			g.run(time.Second)
			speeds := watchSpeed(viewer, npc)
			g.run(2 * time.Second)
			speeds.check(t, "the drawn speed", 0.9, 1.1)
		})
	}
}

func TestASlotsNewTenantIsNotInterpolatedFromTheOld(t *testing.T) {
	g := newGame(t)
	viewer, old := g.join(fairLink(), mgl32.Vec3{-300, 0, 0}), g.npc(mgl32.Vec3{})
	g.run(time.Second)
	viewer.pipe.Spoil(link.Conditions{RTT: 100 * ms, Loss: 1})
	old.Remove()
	var heir *sim.Entity
	g.until("the slot to be used again", func() bool {
		if heir = g.npc(mgl32.Vec3{200, 0, 0}); heir.Handle().Slot != old.Handle().Slot {
			heir.Remove()
		}
		return heir.Alive()
	})
	viewer.pipe.Spoil(fairLink())
	var places extent
	viewer.onFrame = func() {
		if s := viewer.sees(heir); s != nil {
			places.add(s.Origin[0])
		}
	}
	g.run(2 * time.Second)
	places.check(t, "the new tenant's place", 200, 200)
}

// bunched holds a client's datagrams back, and sends them eight at a time.
type bunched struct {
	link.Conn
	held [][]byte
}

func (b *bunched) SendDatagram(data []byte) {
	if b.held = append(b.held, append([]byte{}, data...)); len(b.held) == 8 {
		for _, data := range b.held {
			b.Conn.SendDatagram(data)
		}
		b.held = nil
	}
}

func TestInputsThatComeInBunchesGiveEvenMotionAndOnePose(t *testing.T) {
	g := newGame(t)
	viewer := g.join(link.Conditions{RTT: 60 * ms}, mgl32.Vec3{-300, 0, 0})
	turner := g.settle(g.connect(link.Conditions{RTT: 60 * ms}, session.Config{}, func(c link.Conn) link.Conn { return &bunched{Conn: c} }), mgl32.Vec3{})
	turner.controls.Forward, turner.onFrame = 1, func() { turner.controls.Yaw = 0.5 }
	truth := map[wire.Tick]anim.State{}
	g.onTick = func() { truth[g.server.Tick()] = g.body(turner).State().Anim }
	g.run(time.Second)

	degrees := func(d float32) float32 { return float32(math.Remainder(float64(d), 360)) }
	var turns, yawErrors, phaseErrors extent
	viewer.onFrame = func() {
		p := viewer.Proxies()[0]
		from, to := truth[wire.TickAt(p.Time)], truth[wire.TickAt(p.Time)+1]
		want := anim.Lerp(from, to, float32(p.Time%move.Tick)/float32(move.Tick))
		turns.add(degrees(to.Yaw - from.Yaw))
		yawErrors.add(degrees(p.State.Anim.LegYaw - want.LegYaw))
		phaseErrors.add(degrees((p.State.Anim.Phase - want.Phase) * 360))
	}
	g.run(3 * time.Second)
	turns.check(t, "the turn in a tick", 1.4, 2.1)
	yawErrors.check(t, "the error of the legs' yaw", -0.3, 0.3)
	phaseErrors.check(t, "the error of phase, in degrees", -0.2, 0.2)
}

func TestFlagsAndIDsPlayBackWithThePosition(t *testing.T) {
	g := newGame(t)
	viewer, npc := g.join(fairLink(), mgl32.Vec3{-300, 0, 0}), g.npc(mgl32.Vec3{})
	npc.SetFlags(shared.Mounted|shared.Lumos, true)
	npc.SetIDs(7, 200)
	g.run(time.Second)
	var grounded, airborne extent
	viewer.onFrame = func() {
		if s := viewer.sees(npc); s.Flags&shared.InAir != 0 {
			airborne.add(s.Origin[2])
		} else {
			grounded.add(s.Origin[2])
		}
	}
	drive(npc, move.Command{Buttons: move.Jump, Pitch: -30})
	g.run(1500 * ms)
	grounded.check(t, "the height without InAir", 0, 6)
	airborne.check(t, "the height with InAir", 0.05, 45)
	if s := viewer.sees(npc); s.Flags != shared.Mounted|shared.Lumos || s.MountID != 7 || s.SpellID != 200 || s.Anim.Pitch != -30 || len(viewer.Scene().Lights) != 1 {
		t.Errorf("drawn as %+v, with %d lights", s, len(viewer.Scene().Lights))
	}
}
