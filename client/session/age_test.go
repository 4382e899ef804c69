package session_test

import (
	"math"
	"reflect"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const day = 24 * time.Hour

// advance adds to a private clock. Nothing but this test has a reason to.
func advance[T ~int64](owner any, clock string, by T) {
	*(*T)(reflect.ValueOf(owner).Elem().FieldByName(clock).Addr().UnsafePointer()) += by
}

// age makes the server, its map and every session older, without the hundred
// million ticks that a month would take.
func (g *match) age(server, level time.Duration) {
	g.now += server
	advance(g.server, "tick", wire.TickAt(server))
	advance(g.server.World(), "now", level)
	for _, p := range g.players {
		p.due += server
	}
}

// bout is what came of a short spell of play.
type bout struct {
	ferryStep, walkerStep extent
	corrections           int64
	damage                int
}

// bout has a guest ride the ferry, and then shoot at an NPC that runs by.
func (g *match) bout(p *player) (b bout) {
	ferry := g.train(-990)
	g.until("the ferry to set off", func() bool { return ferry.Origin()[0] < 5 })
	g.until("the ferry to move", func() bool { return ferry.Bounds().Min[0] > 20 })
	g.body(p).Teleport(ferry.Centre().Add(mgl32.Vec3{0, 0, 40}), 0)
	g.run(time.Second)
	track := func(e *sim.Entity, steps *extent, length time.Duration, also func()) {
		last := p.sees(e).Origin
		p.onFrame = func() {
			steps.add(p.sees(e).Origin.Sub(last).Len())
			last = p.sees(e).Origin
			also()
		}
		g.run(length)
		p.onFrame = nil
	}
	b.corrections = -p.NetStats().Corrections
	track(ferry, &b.ferryStep, time.Second, func() {})
	b.corrections += p.NetStats().Corrections

	g.body(p).Teleport(mgl32.Vec3{0, 0, 1}, 90)
	npc := g.npc(mgl32.Vec3{-300, 200, 0})
	npc.SetHealth(1000)
	g.onTick = func() { drive(npc, move.Command{Forward: 1}) }
	g.run(time.Second)
	track(npc, &b.walkerStep, time.Second, func() { p.aimAt(p.sees(npc).Origin.Add(mgl32.Vec3{0, 0, 36})) })
	p.controls.Buttons = move.Fire
	track(npc, new(extent), time.Second, func() { p.aimAt(p.sees(npc).Origin.Add(mgl32.Vec3{0, 0, 36})) })
	p.controls, g.onTick = session.Controls{}, nil
	g.run(time.Second)
	b.damage = 1000 - npc.Health()
	npc.Remove()
	return b
}

func TestAnOldGamePlaysLikeANewOne(t *testing.T) {
	for name, age := range map[string][2]time.Duration{
		"a month on one map":    {31 * day, 31 * day},
		"a year on one map":     {365 * day, 365 * day},
		"past 32 bits of ticks": {4 * 365 * day, 0},
	} {
		t.Run(name, func(t *testing.T) {
			g := newGame(t)
			p := g.join(link.Conditions{RTT: 100 * ms}, mgl32.Vec3{})
			young := g.bout(p)
			g.age(age[0], age[1])
			g.run(5 * time.Second)
			old := g.bout(p)
			old.ferryStep.check(t, "the ferry's step", young.ferryStep.low*0.97, young.ferryStep.high*1.03)
			old.walkerStep.check(t, "the NPC's step", young.walkerStep.low*0.97, young.walkerStep.high*1.03)
			if young.damage < 70 || old.damage < young.damage*5/6 || old.corrections > young.corrections || young.ferryStep.low == 0 {
				t.Errorf("young: %+v; old: %+v", young, old)
			}
			if shown := p.Scene().Time; (shown - g.server.World().Time()).Abs() > time.Second {
				t.Errorf("the picture is of %v, and the world at %v", shown, g.server.World().Time())
			}
		})
	}
}

func TestSixteenBitCountersWrap(t *testing.T) {
	if testing.Short() {
		t.Skip("plays for half an hour, on one goroutine")
	}
	g := newGame(t)
	p := g.join(link.Conditions{RTT: 50 * ms}, mgl32.Vec3{})
	sent, heard, marked := 0, 0, shared.Event{Kind: shared.EventHit, Only: g.body(p).Handle().Slot}
	g.onTick = func() {
		g.body(p).Emit(marked)
		if sent++; sent%100 == 0 { // the counts of warps and turns have eight bits
			g.body(p).Teleport(mgl32.Vec3{0, float32(sent % 200), 1}, 0)
		}
	}
	p.frame, p.onFrame = 2*move.Tick, func() {
		for _, e := range p.Events() {
			if e.Kind == marked.Kind {
				heard++
			}
		}
	}
	g.run((math.MaxUint16 + 1000) * move.Tick)
	g.onTick = nil
	g.run(time.Second)
	if stats := p.NetStats(); heard != sent || stats.Lost != 0 || stats.Received < math.MaxUint16 || p.Player().Origin.Sub(g.body(p).Origin()).Len() > 0.1 {
		t.Errorf("%d of %d events were heard; %d snapshots came and %d were lost", heard, sent, stats.Received, stats.Lost)
	}
}

func TestTheLevelNumberWraps(t *testing.T) {
	g := newGame(t)
	p, hall := g.join(link.Conditions{RTT: 50 * ms}, mgl32.Vec3{}), g.server.World().Map()
	p.frame = move.Tick
	for range math.MaxUint8 + 5 {
		if err := g.server.Play(hall); err != nil {
			t.Fatal(err)
		}
		g.until("the map to change", func() bool { return p.Phase() == session.Loading })
		g.until("the next map", func() bool { return p.Phase() == session.Playing })
	}
	if players := len(g.server.World().Players()); players != 1 {
		t.Errorf("there are %d players", players)
	}
}

func TestSlotsComeBackWithinOneMap(t *testing.T) {
	g := newGame(t)
	before := countsOf(g.server)
	for range 30 {
		p := g.connect(link.Conditions{}, session.Config{}, nil)
		p.frame = move.Tick
		g.until("the player to join", func() bool { return p.Phase() == session.Playing })
		p.Command("kill")
		g.run(time.Second + 4*move.Tick)
		p.controls.Buttons = move.Fire // which respawns, and leaves a corpse
		g.run(time.Second)
		p.Close()
	}
	g.players = nil
	busy := countsOf(g.server)
	g.run(2 * time.Minute)
	if after := countsOf(g.server); after != before || busy.Entities <= before.Entities+1 {
		t.Errorf("from %+v through %+v to %+v", before, busy, after)
	}
}
