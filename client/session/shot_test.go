package session_test

import (
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/defs"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// shoot fires one shot at a capsule of a target as it is drawn. It returns the
// part that the picture says was hit, and the one that the server hurt.
func shoot(g *match, p *player, target *sim.Entity, capsule int) (drawn, hurt anim.Part) {
	w, state := g.server.World(), *p.sees(target)
	capsules := wire.AppendCapsules(nil, w.Stage(), &state, new(anim.Pose))
	limb := capsules[capsule%len(capsules)]
	point := limb.From.Add(limb.To).Mul(0.5)
	eye, _, _ := p.View()
	drawn = (&shared.Moment{States: []shared.State{state}}).Trace(w.Stage(), shared.Handle{}, eye, point.Sub(eye).Normalize(), defs.ShotReach).Part

	target.SetHealth(1000)
	defer w.Observe(sim.Observer{Damage: func(_ *sim.Entity, d sim.Damage) { hurt = d.Part }})()
	p.aimAt(point)
	p.controls.Buttons, p.onFrame = move.Fire, func() { p.controls.Buttons = 0 }
	g.run(450 * ms)
	return drawn, hurt
}

func TestAShotHitsTheLimbThatWasDrawn(t *testing.T) {
	for name, act := range map[string]func(tick int) move.Command{
		"turning":   func(tick int) move.Command { return move.Command{Yaw: float32(tick) * 7, Pitch: float32(tick%40) - 20} },
		"crouching": func(tick int) move.Command { return move.Command{Buttons: move.Crouch * move.Buttons(tick/5%2)} },
		"jumping": func(tick int) move.Command {
			return move.Command{Forward: 1, Yaw: float32(tick) * 4, Buttons: move.Sprint | move.Jump*move.Buttons(tick/20%2)}
		},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			p, target := g.join(link.Conditions{RTT: 200 * ms, Jitter: 40 * ms, Loss: 0.05}, mgl32.Vec3{-400, 0, 0}), g.npc(mgl32.Vec3{})
			g.onTick = func() { drive(target, act(int(g.server.Tick()))) }
			g.run(time.Second)
			parts := map[anim.Part]int{}
			for capsule := range 24 {
				drawn, hurt := shoot(g, p, target, capsule)
				if parts[hurt]++; hurt != drawn {
					t.Errorf("shot %d: drawn on the %v, but hurt the %v", capsule, drawn, hurt)
				}
			}
			// From so low an angle, the floor can hide the middle of a toe.
			if len(parts) < 7 || parts[anim.PartNone] > 2 {
				t.Errorf("only %v were hit", parts)
			}
		})
	}
}

func TestSomeoneJustComeIntoViewInMidJumpCanBeHit(t *testing.T) {
	g := newGame(t)
	p := g.join(fairLink(), mgl32.Vec3{-400, 0, 0})
	target := g.npc(mgl32.Vec3{0, 0, 60})
	target.SetVelocity(mgl32.Vec3{0, 200, 150})
	for p.sees(target) == nil {
		g.run(p.frame)
	}
	if drawn, hurt := shoot(g, p, target, 3); hurt != drawn || hurt == anim.PartNone {
		t.Errorf("drawn on the %v, but hurt the %v", drawn, hurt)
	}
}

func TestARiderIsHitWhereItsPlatformWasDrawn(t *testing.T) {
	g := newGame(t)
	p, ferry := g.join(fairLink(), mgl32.Vec3{400, -790, 0}), g.train(-920)
	target := g.npc(ferry.Centre().Add(mgl32.Vec3{0, 0, 4}))
	g.run(time.Second)
	for capsule := range 14 { // the platform passes close, and so changes timeline
		target.SetVelocity(mgl32.Vec3{})
		if drawn, hurt := shoot(g, p, target, capsule); hurt != drawn || hurt == anim.PartNone {
			t.Errorf("shot %d: drawn on the %v, but hurt the %v", capsule, drawn, hurt)
		}
	}
}

func TestInTheThirdPersonAShotGoesToTheCrosshair(t *testing.T) {
	g := newGame(t)
	p := g.join(fairLink(), mgl32.Vec3{-200, 0, 0})
	p.Options.ThirdPerson = true
	g.run(time.Second)
	camera := p.Scene().Camera.Origin
	target := g.npc(mgl32.Vec3{0, camera[1], 0})
	target.SetHealth(1000)
	_, p.controls.Pitch = shared.Bearing(mgl32.Vec3{-camera[0], 0, 40 - camera[2]})
	g.run(time.Second)
	p.controls.Buttons, p.onFrame = move.Fire, func() { p.controls.Buttons = 0 }
	g.run(time.Second)
	if camera[1] > -12 || target.Health() == 1000 {
		t.Errorf("from %v the shot missed", camera)
	}
}

func TestRewindNeverCrossesATeleport(t *testing.T) {
	g := newGame(t)
	p, target := g.join(fairLink(), mgl32.Vec3{-400, 0, 0}), g.npc(mgl32.Vec3{})
	g.run(time.Second)
	target.Teleport(mgl32.Vec3{0, 200, 1}, 0)
	if drawn, hurt := shoot(g, p, target, 0); drawn == anim.PartNone || hurt != anim.PartNone {
		t.Errorf("drawn on the %v, and hurt the %v", drawn, hurt)
	}
}

// tardy keeps snapshots from its client for longer than its link explains.
type tardy struct {
	link.Conn
	clock func() time.Time
	by    time.Duration
	held  []link.Packet
}

func (l *tardy) Receive() (link.Packet, bool) {
	for packet, ok := l.Conn.Receive(); ok; packet, ok = l.Conn.Receive() {
		packet.Arrived = packet.Arrived.Add(l.by)
		l.held = append(l.held, packet)
	}
	if len(l.held) == 0 || l.held[0].Arrived.After(l.clock()) {
		return link.Packet{}, false
	}
	packet := l.held[0]
	l.held = l.held[1:]
	return packet, true
}

func TestRewindGoesNoFurtherThanTheLinkExplainsOrTheCapAllows(t *testing.T) {
	for name, c := range map[string]struct {
		rtt, tardy time.Duration
		cap        string
		hits       bool
	}{
		"honest":       {rtt: 400 * ms, cap: "750", hits: true},
		"unexplained":  {rtt: 20 * ms, tardy: 420 * ms, cap: "750"},
		"over the cap": {rtt: 400 * ms, cap: "200"},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			if err := g.server.Console().Set("sv_maxrewind", c.cap); err != nil {
				t.Fatal(err)
			}
			p := g.connect(link.Conditions{RTT: c.rtt}, session.Config{}, func(conn link.Conn) link.Conn { return &tardy{Conn: conn, clock: g.clock, by: c.tardy} })
			g.settle(p, mgl32.Vec3{-400, 0, 0})
			g.run(5 * time.Second)
			target := g.npc(mgl32.Vec3{0, -300, 0})
			g.onTick = func() { drive(target, move.Command{Forward: 1, Yaw: 90, Buttons: move.Sprint}) }
			g.run(1500 * ms)
			health := 1000
			shoot(g, p, target, 0)
			g.run(time.Second)
			if hit := target.Health() < health; hit != c.hits {
				t.Errorf("hit: %v", hit)
			}
		})
	}
}

func TestHitboxesShowTheServersCapsulesOnTheClients(t *testing.T) {
	g := newGame(t)
	p, target := g.join(fairLink(), mgl32.Vec3{-200, 0, 0}), g.npc(mgl32.Vec3{})
	p.SetPlayer(wire.Player{Hitboxes: true})
	g.onTick = func() { drive(target, move.Command{Forward: 1, Yaw: float32(g.server.Tick()) * 5}) }
	g.run(time.Second)
	shoot(g, p, target, 0)
	var client, server []mgl32.Vec3
	for _, line := range p.Scene().Lines {
		if line.OnTop && line.Colour.R == 0 {
			client = append(client, line.To)
		} else if line.OnTop && line.Colour.B == 0 {
			server = append(server, line.To)
		}
	}
	if len(client) == 0 || len(client) != len(server) {
		t.Fatalf("%d lines for the client and %d for the server", len(client), len(server))
	}
	for i := range client {
		if client[i].Sub(server[i]).Len() > 0.01 {
			t.Fatalf("the client drew %v where the server tested %v", client[i], server[i])
		}
	}
}

func TestBloodTheMarkerAndHitboxesShowOnePoint(t *testing.T) {
	g := newGame(t)
	p, target := g.join(link.Conditions{RTT: 100 * ms}, mgl32.Vec3{-1400, 0, 0}), g.npc(mgl32.Vec3{-1200, -100, 0})
	p.SetPlayer(wire.Player{Hitboxes: true})
	g.onTick = func() { drive(target, move.Command{Forward: 1, Yaw: 90}) }
	g.run(time.Second)
	var points []mgl32.Vec3
	var frames extent
	p.aimAt(p.sees(target).Origin.Add(mgl32.Vec3{0, 0, 38}))
	p.controls.Buttons, p.onFrame = move.Fire, func() {
		p.controls.Buttons = 0
		for _, e := range p.Events() {
			if e.Kind == shared.EventBlood || e.Kind == shared.EventHit {
				points = append(points, e.At)
				frames.add(float32(g.now / p.frame))
			}
		}
	}
	g.run(time.Second)
	for _, line := range p.Scene().Lines {
		// The upright stroke of each side's cross.
		if line.Additive && line.OnTop && line.Width > 0 && line.From.Vec2() == line.To.Vec2() {
			points = append(points, line.From.Add(line.To).Mul(0.5))
		}
	}
	if len(points) != 4 {
		t.Fatalf("shown at %v", points)
	}
	for _, point := range points {
		if point.Sub(points[0]).Len() > 0.01*metre || frames.low != frames.high {
			t.Fatalf("shown at %v, in frames %+v", points, frames)
		}
	}
}
