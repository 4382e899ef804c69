package server_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/library"
	"footfall/assets/library/librarytest"
	"footfall/net/link"
	"footfall/net/server"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// venue is what a server is started from.
type venue struct {
	library *library.Library
	level   *bsp.Map
}

func newVenue(t testing.TB) venue {
	t.Helper()
	lib, err := librarytest.New()
	if err != nil {
		t.Fatal(err)
	}
	// Without a character each server takes the stand-in, and starts far sooner.
	lib.Files().AddFS("test", fstest.MapFS{builtin.Character: {}})
	level, err := lib.LoadMap(builtin.Map, nil)
	if err != nil {
		t.Fatal(err)
	}
	return venue{lib, level}
}

// rig is a server in simulated time.
type rig struct {
	*testing.T
	*server.Server
	guests []*rawGuest
	log    []string
}

// rawGuest speaks the protocol by hand, and so can send what no Session would.
type rawGuest struct {
	*link.Pipe
	codec *wire.InputCodec
	body  *sim.Entity
	heard []wire.Message
	// bytes counts those of the messages heard.
	bytes int
	shots uint32
}

func (v venue) open(t *testing.T, script string) *rig {
	t.Helper()
	r := &rig{T: t}
	r.Server = server.New(server.Config{Library: v.library, Classes: entities.All(), Token: "secret",
		Print: func(line string) { r.log = append(r.log, line) }})
	r.Operator().Script("deathmatch 1;" + script)
	r.run(1)
	if err := r.Play(v.level); err != nil {
		t.Fatal(err)
	}
	return r
}

func (r *rig) clock() time.Time { return time.Unix(1, 0).Add(r.Tick().Time()) }

func (r *rig) run(ticks int) {
	for range ticks {
		r.Step(r.clock().Add(move.Tick))
		for _, g := range r.guests {
			g.listen(r.T)
		}
	}
}

// until runs until something is so. It lets real time pass too, for Jobs.
func (r *rig) until(what string, done func() bool) {
	r.Helper()
	for tries := 0; !done(); tries++ {
		if tries > 6000 {
			r.Fatal("gave up waiting for " + what)
		}
		r.run(1)
		time.Sleep(time.Duration(min(tries, 10)) * time.Millisecond)
	}
}

// call makes a connection that has said nothing yet.
func (r *rig) call() *rawGuest {
	near, far := link.NewPipe(r.clock, link.Conditions{}, 1)
	r.Join(near)
	g := &rawGuest{Pipe: far, codec: wire.NewInputCodec(0, wire.LocalSchema())}
	r.guests = append(r.guests, g)
	return g
}

// enter returns a guest with a character.
func (r *rig) enter(name string) *rawGuest {
	r.Helper()
	g := r.call()
	g.say(wire.Message{Hello: &wire.Hello{Version: wire.Version, Schema: wire.LocalSchema(), Player: wire.Player{Name: name}}})
	g.say(wire.Message{Ready: &wire.Ready{}})
	if r.run(1); g.Err() != nil {
		r.Fatal(g.Err())
	}
	players := r.World().Players()
	g.body = players[len(players)-1]
	return g
}

func (g *rawGuest) say(m wire.Message) { g.SendMessage(m.Encode()) }

func (g *rawGuest) command(words ...string) {
	g.say(wire.Message{Command: &wire.Command{Words: words}})
}

func (g *rawGuest) play(in wire.Inputs) { g.SendDatagram(g.codec.Write(&in)) }

// claim returns a new shot of the rifle for each tick.
func (g *rawGuest) claim(ticks ...wire.Tick) (shots []wire.Shot) {
	for _, tick := range ticks {
		g.shots++
		shots = append(shots, wire.Shot{Number: g.shots, Tick: tick, Weapon: assettest.Rifle, Eye: g.body.Eye(), Yaw: 90, View: tick.Time()})
	}
	return shots
}

// listen fails on any message that a real connection or Session would refuse.
func (g *rawGuest) listen(t *testing.T) {
	for packet, ok := g.Receive(); ok; packet, ok = g.Receive() {
		if !packet.Reliable {
			continue
		}
		m, err := wire.DecodeMessage(packet.Data)
		if err != nil || len(packet.Data) > link.MaxMessage {
			t.Fatalf("the server sent %d bytes: %v", len(packet.Data), err)
		}
		g.heard, g.bytes = append(g.heard, m), g.bytes+len(packet.Data)
	}
}

// notices returns those that hold a text.
func (g *rawGuest) notices(text string) (found []string) {
	for _, m := range g.heard {
		if m.Notice != nil && strings.Contains(m.Notice.Text, text) {
			found = append(found, m.Notice.Text)
		}
	}
	return found
}

// told reports whether any message has held a text.
func (g *rawGuest) told(text string) bool {
	return slices.ContainsFunc(g.heard, func(m wire.Message) bool { return strings.Contains(string(m.Encode()), text) })
}

func (g *rawGuest) droppedFor(reason string) bool {
	return g.Err() != nil && strings.Contains(g.Err().Error(), reason)
}

// hold returns some ticks' worth of one command.
func hold(c move.Command, ticks int) []shared.Input {
	return slices.Repeat([]shared.Input{{Command: c}}, ticks)
}
