package server_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/net/link"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
	"footfall/net/wire/wiretest"
)

const second = int(time.Second / move.Tick)

// feat is how far a guest got, and how many shots it fired.
type feat struct {
	distance float32
	shots    int16
}

// attempt lets a guest send what it likes before each tick of a second and a
// half, which begin with a shot.
func (v venue) attempt(t *testing.T, send func(g *rawGuest, next wire.Tick)) feat {
	r := v.open(t, "")
	g, start := r.enter("Eve"), mgl32.Vec3{0, -400, 1}
	g.body.Teleport(start, 90)
	r.run(second)
	g.play(wire.Inputs{Last: r.Tick() + 1, Inputs: hold(move.Command{Yaw: 90, Buttons: move.Fire}, 1)})
	r.run(1)
	ammo := g.body.Character().Arms.Ammo[assettest.Bullets]
	for range second * 3 / 2 {
		send(g, r.Tick()+1)
		r.run(1)
	}
	return feat{g.body.Origin().Sub(start).Vec2().Len(), ammo - g.body.Character().Arms.Ammo[assettest.Bullets]}
}

func TestNoInputsMoveFasterOrFireSooner(t *testing.T) {
	v, flatOut := newVenue(t), move.Command{Forward: 1, Yaw: 90, Buttons: move.Sprint | move.Fire}
	honest := v.attempt(t, func(g *rawGuest, next wire.Tick) { g.play(wire.Inputs{Last: next, Inputs: hold(flatOut, 1)}) })
	if honest.distance < 250 || honest.shots < 9 {
		t.Fatalf("honest play came to %+v", honest)
	}
	nan := float32(math.NaN())
	for name, send := range map[string]func(*rawGuest, wire.Tick){
		"many datagrams": func(g *rawGuest, next wire.Tick) {
			for range 20 {
				g.play(wire.Inputs{Last: next, Inputs: hold(flatOut, wire.MaxInputs)})
			}
		},
		"a fast clock": func(g *rawGuest, next wire.Tick) {
			for ahead := range wire.Tick(20) {
				g.play(wire.Inputs{Last: next + 8*ahead, Inputs: hold(flatOut, wire.MaxInputs)})
			}
		},
		"a slow clock": func(g *rawGuest, next wire.Tick) {
			g.play(wire.Inputs{Last: next - 8, Inputs: hold(flatOut, wire.MaxInputs)})
		},
		"large numbers": func(g *rawGuest, next wire.Tick) {
			g.play(wire.Inputs{Last: next, Inputs: hold(move.Command{Forward: 900, Right: 900, Yaw: 135, Buttons: flatOut.Buttons}, 1)})
		},
		"NaN": func(g *rawGuest, next wire.Tick) {
			g.play(wire.Inputs{Last: next, Inputs: hold(move.Command{Forward: 1, Right: nan, Yaw: 90, Pitch: nan, Buttons: flatOut.Buttons}, 1),
				Shots: []wire.Shot{{Number: uint32(next), Weapon: assettest.Rifle, Tick: next, Eye: mgl32.Vec3{nan, nan, nan}, Yaw: nan}}})
		},
		"claims of shots": func(g *rawGuest, next wire.Tick) {
			g.play(wire.Inputs{Last: next, Inputs: hold(flatOut, 1), Shots: g.claim(next-5, next, next+5)})
		},
		"shots dated back": func(g *rawGuest, next wire.Tick) {
			g.play(wire.Inputs{Ack: wire.Ack{Newest: uint16(next)}, Last: next, Inputs: hold(flatOut, 1), Shots: g.claim(next-24, next-18, next-12)})
		},
	} {
		if got := v.attempt(t, send); !(got.distance > 0 && got.distance < honest.distance+0.1) || got.shots > honest.shots {
			t.Errorf("%s came to %+v, and honest play to %+v", name, got, honest)
		}
	}
}

func TestAFloodEndsOnlyItsSender(t *testing.T) {
	v := newVenue(t)
	for name, c := range map[string]struct {
		reason string
		send   func(*rawGuest)
	}{
		"chat":           {"too many", func(g *rawGuest) { g.command("say", "spam") }},
		"a long message": {"too long", func(g *rawGuest) { g.command("say", strings.Repeat("a", 20000)) }},
		"broken JSON":    {"unreadable", func(g *rawGuest) { g.SendMessage([]byte(`{"ready":{"level":1e999`)) }},
		"a cut datagram": {"malformed", func(g *rawGuest) { g.SendDatagram([]byte{0, 1}) }},
		"a second hello": {"protocol", func(g *rawGuest) { g.say(wire.Message{Hello: &wire.Hello{Version: -1}}) }},
	} {
		r := v.open(t, "")
		bystander, flooder := r.enter("Ann"), r.enter("Eve")
		for range 2 * second {
			for range 10 {
				c.send(flooder)
			}
			r.run(1)
		}
		if !flooder.droppedFor(c.reason) || bystander.Err() != nil || len(bystander.notices("spam")) > 6 || len(r.World().Players()) != 1 {
			t.Errorf("%s: the flooder ended with %v and the bystander with %v, after %q", name, flooder.Err(), bystander.Err(), bystander.notices(""))
		}
	}
}

func TestLongRepliesCountAgainstTheirAsker(t *testing.T) {
	r := newVenue(t).open(t, "")
	curious, greedy := r.enter("Ann"), r.enter("Eve")
	for tick := range 10 * second {
		if tick%second == 0 {
			curious.command("help")
		}
		if tick%3 == 0 { // which is within the limit on messages
			greedy.command("help")
		}
		r.run(1)
	}
	if curious.Err() != nil || !greedy.droppedFor("too many") {
		t.Errorf("once a second ended with %v, and thirteen times with %v", curious.Err(), greedy.Err())
	}
}

func TestErrorsThatQuoteAGuestStillFitAMessage(t *testing.T) {
	r := newVenue(t).open(t, "")
	g := r.enter("Eve")
	for range 30 {
		g.command(strings.Repeat("\x7f", 16000))
	}
	r.run(2)
	if i := slices.IndexFunc(g.heard, func(m wire.Message) bool { return m.Reply != nil }); i < 0 || len(g.heard[i].Reply.Errors) != 30 {
		t.Errorf("the errors did not come: %v", g.Err())
	}
}

func TestASilentCallerIsDropped(t *testing.T) {
	r := newVenue(t).open(t, "")
	g := r.call()
	if r.run(11 * second); !g.droppedFor("no greeting") {
		t.Errorf("ended with %v", g.Err())
	}
}

func TestEveryNewNameIsAnnouncedBeforeItIsUsed(t *testing.T) {
	r := newVenue(t).open(t, "")
	listener, shifty := r.enter("Ann"), r.enter("server")
	name := game.Title(shifty.body)
	if name != "server 2" {
		t.Errorf("a guest may be called %q", name)
	}
	for i := range 4 * second {
		if i < 30 {
			shifty.say(wire.Message{Player: &wire.Player{Name: fmt.Sprint("Eve", i)}})
		}
		if r.run(1); game.Title(shifty.body) != name && len(listener.notices(name+" is now "+game.Title(shifty.body))) != 1 {
			t.Fatalf("%s became %s unannounced", name, game.Title(shifty.body))
		}
		name = game.Title(shifty.body)
	}
	if told := listener.notices("is now"); name != "Eve29" || len(told) > 8 {
		t.Errorf("the last name was %s, after %q", name, told)
	}
}

func TestAChangingScoreboardTakesLittleOfTheLink(t *testing.T) {
	r := newVenue(t).open(t, "")
	var g *rawGuest
	for i := range 48 {
		g = r.enter(fmt.Sprint("Player number ", i))
	}
	r.run(second)
	before := g.bytes
	for range 5 * second {
		r.Game().AddFrags(g.body, 1)
		r.run(1)
	}
	if perSecond := (g.bytes - before) / 5; perSecond == 0 || perSecond > 3000 {
		t.Errorf("scores took %d bytes a second", perSecond)
	}
}

func TestListsOfFilesCountAgainstTheUploadRate(t *testing.T) {
	v := newVenue(t)
	r := v.open(t, "sv_uploadrate 1")
	g, fetch := r.enter("Eve"), wire.Message{Fetch: &wire.Fetch{Hash: library.MapHash(v.level)}}
	g.say(fetch)
	for !slices.ContainsFunc(g.heard, func(m wire.Message) bool { return m.Manifest != nil }) {
		time.Sleep(time.Millisecond)
		r.run(1)
	}
	before := g.bytes
	for range 100 {
		g.say(fetch)
		r.run(4)
	}
	if sent := g.bytes - before; sent > 20_000 {
		t.Errorf("%d bytes went in ten seconds, at 1 kB a second", sent)
	}
}

// misbehave sends one odd but well-formed thing.
func (g *rawGuest) misbehave(r *rig, d *wiretest.Dice) {
	now := r.Tick()
	switch d.Roll(8) {
	case 0:
		player := wire.Player{Hitboxes: true}
		wiretest.Spoil(d, &player)
		g.say(wire.Message{Player: &player})
	case 1:
		commands := r.Console().Commands()
		command := wire.Command{Words: []string{wiretest.Pick(d, "kill", "lumos", "say", "status", "help", commands[d.Roll(len(commands))].Name)}}
		if d.Roll(2) == 1 {
			wiretest.Spoil(d, &command)
		}
		g.say(wire.Message{Command: &command})
	case 2:
		fetch := wire.Fetch{Hash: library.MapHash(r.World().Map())}
		wiretest.Spoil(d, &fetch)
		g.say(wiretest.Pick(d, wire.Message{Fetch: &fetch}, wire.Message{Ready: &wire.Ready{}}, wire.Message{}))
	default:
		in := wire.Inputs{Last: now + wire.Tick(d.Roll(4)), Inputs: hold(move.Command{Forward: 1, Yaw: 90, Buttons: move.Fire}, 1+d.Roll(wire.MaxInputs))}
		shot := wire.Shot{Number: uint32(now), Weapon: assettest.Rifle, Tick: now + 1, Eye: g.body.Eye(), Yaw: 90, View: now.Time()}
		for range d.Roll(4) {
			other := wiretest.Pick(d, r.World().Players()...).Handle().Slot
			seen := wire.Seen{Struck: true, Slot: wiretest.Pick(d, other, uint16(d.Roll(256))), From: now - 2, To: now - 1, Time: (now - 1).Time()}
			wiretest.Pick(d, func() {}, func() { wiretest.Spoil(d, &seen) })()
			seen.Slot %= shared.MaxEntities
			shot.Seen = append(shot.Seen, seen)
		}
		wiretest.Pick(d, func() {}, func() { wiretest.Spoil(d, &in.Inputs[0]) }, func() { wiretest.Spoil(d, &in.Ack) },
			func() { wiretest.Spoil(d, &in.Last) }, func() { wiretest.Spoil(d, &shot) })()
		in.Shots = []wire.Shot{shot}
		if d.Roll(2) == 1 {
			shot.Spell = defs.SpellID(d.Roll(4))
			in.Casts = []wire.Shot{shot}
		}
		data := g.codec.Write(&in)
		g.SendDatagram(data[:min(len(data), link.MaxDatagram)])
	}
}

// FuzzGuest has two guests send what they like, while a third stands by.
func FuzzGuest(f *testing.F) {
	v := newVenue(f)
	wiretest.Seed(f, 30)
	f.Fuzz(func(t *testing.T, data []byte) {
		r, d := v.open(t, ""), wiretest.Dice(data)
		guests := []*rawGuest{r.enter("Eve"), r.enter("Mal"), r.enter("Ann")}
		for i, g := range guests {
			g.body.Teleport(mgl32.Vec3{0, -400 + 60*float32(i), 1}, 90)
		}
		rules := r.Game().Rules()
		for step := 0; step < 200 && len(d) > 0; step++ {
			if g := guests[d.Roll(2)]; g.Err() == nil {
				g.misbehave(r, &d)
			}
			r.run(1 + d.Roll(3))
		}
		for _, p := range r.World().Players() {
			if at := p.Origin().Len(); !(at < 1e4) {
				t.Errorf("%s is at %v", game.Title(p), p.Origin())
			}
		}
		if players := r.World().Players(); guests[2].Err() != nil || len(r.Game().NPCs()) != 0 || len(players) > 3 || r.Game().Rules() != rules {
			t.Errorf("the bystander ended with %v, among %+v under %+v", guests[2].Err(), players, r.Game().Rules())
		}
		if log := strings.Join(r.log, ""); strings.ContainsFunc(log, unicode.IsControl) {
			t.Errorf("the console shows %q", log)
		}
	})
}
