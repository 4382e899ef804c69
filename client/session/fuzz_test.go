package session_test

import (
	"encoding/binary"
	"slices"
	"testing"
	"time"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
	"footfall/net/wire/wiretest"
	"footfall/render"
	"footfall/render/cpu"
)

// oddHost is a host that says whatever a test likes, in well-formed packets.
type oddHost struct {
	*session.Session
	pipe     *link.Pipe
	now      time.Time
	tick     wire.Tick
	sequence uint16
	own      wire.Own
	states   []shared.State
	printed  []string
}

// newOddHost returns a Session that has been called, and told nothing yet.
func newOddHost(lib *library.Library) *oddHost {
	h := &oddHost{now: time.Unix(1, 0), tick: 100}
	near, far := link.NewPipe(func() time.Time { return h.now }, link.Conditions{}, 1)
	h.pipe = near
	h.Session = session.New(far, session.Config{Library: lib, Player: wire.Player{Hitboxes: true, Outlines: true},
		Print: func(line string) { h.printed = append(h.printed, line) }})
	return h
}

func (h *oddHost) say(m wire.Message) { h.pipe.SendMessage(m.Encode()) }

func (h *oddHost) welcome(m *bsp.Map) {
	h.say(wire.Message{Welcome: &wire.Welcome{Version: wire.Version, Schema: wire.LocalSchema()}})
	h.say(wire.Message{Level: &wire.Level{Map: wire.Asset{Name: m.Name, Hash: library.MapHash(m)}}})
	for h.frame(0, session.Controls{}); h.Phase() == session.Loading; h.frame(0, session.Controls{}) {
		if _, progress := h.Progress(); progress.Stage == "joining" {
			return
		}
		time.Sleep(ms) // the catalogue loads on another goroutine
	}
}

// start puts the player in the map, facing one entity of each kind.
func (h *oddHost) start() {
	feet := mgl32.Vec3{0, 0, 1}
	h.own = wire.Own{Slot: 1, Status: shared.Status{Move: move.State{Origin: feet}, ViewYaw: 90, Health: 100, Arms: shared.Arms{Weapon: assettest.Shotgun, Weapons: 255}}}
	h.own.Status.Ammo[assettest.Shells] = 100
	for i, kind := range []shared.Kind{shared.KindCharacter, shared.KindCharacter, shared.KindBrush, shared.KindProp} {
		s := shared.State{Handle: shared.Handle{Slot: uint16(i + 1), Generation: 1}, Kind: kind, Model: uint16(i / 2),
			Origin: feet.Add(mgl32.Vec3{0, float32(i) * 50, 0}), Solid: true, HasGait: true, Weapon: assettest.Rifle}
		h.states = append(h.states, s)
	}
	grenade := shared.Launch(&defs.Attack{Projectile: 1, Speed: 300, Lobbed: true, Damage: 100, Radius: 150}, mgl32.Vec3{0, 90, 40}, mgl32.Vec3{0, -1, 0}, h.tick.Time(), 800)
	grenade.Handle = shared.Handle{Slot: 5, Generation: 1}
	h.states = append(h.states, grenade)
	h.snapshot()
	h.frame(move.Tick, session.Controls{})
}

// snapshot sends everything whole, so that it needs no earlier one.
func (h *oddHost) snapshot(events ...wire.Event) {
	history := wire.NewHistory()
	history.Record(h.tick, h.states)
	writer := wire.NewSnapshotWriter(0, history)
	var slots []uint16
	for _, s := range h.states {
		writer.Show(s.Handle.Slot, true)
		slots = append(slots, s.Handle.Slot)
	}
	data, _, _ := writer.Write(new(wire.Scratch), &h.own, events, slots, link.MaxDatagram)
	h.sequence++
	binary.LittleEndian.PutUint16(data[1:], h.sequence)
	h.pipe.SendDatagram(data)
	h.tick++
}

func (h *oddHost) frame(length time.Duration, controls session.Controls) {
	h.now = h.now.Add(length)
	h.Update(h.now, controls)
}

// misbehave does one odd thing, and sends a snapshot.
func (h *oddHost) misbehave(d *wiretest.Dice) {
	var events []wire.Event
	switch d.Roll(10) {
	case 0, 1, 2:
		s := &h.states[d.Roll(len(h.states))]
		slot := s.Handle.Slot
		wiretest.Spoil(d, s)
		s.Handle.Slot = slot
	case 3:
		wiretest.Spoil(d, &h.states[d.Roll(2)].Anim)
	case 4:
		wiretest.Spoil(d, &h.states[2+2*d.Roll(2)].Trajectory)
		h.states[d.Roll(len(h.states))].Ground = 3
	case 5:
		wiretest.Pick(d, func() { wiretest.Spoil(d, &h.own) }, func() { wiretest.Spoil(d, &h.own.Status) })()
	case 6:
		wiretest.Spoil(d, &h.own.Status.Move)
	case 7:
		events = []wire.Event{{Number: h.sequence, Event: shared.Event{Kind: shared.EventKind(d.Roll(12)), At: h.states[1].Origin}}}
		wiretest.Spoil(d, &events[0].Event)
	case 8:
		h.tick = wiretest.Pick(d, h.tick+50, h.tick+1<<20, max(h.tick-50, 1), 1, 1<<31, 1<<37-100) % (1<<37 - 64)
		h.sequence += wiretest.Pick[uint16](d, 0, 1, 199, 32766, 65530)
	case 9:
		h.say(oddMessage(d))
	}
	h.snapshot(events...)
}

func oddMessage(d *wiretest.Dice) wire.Message {
	return wiretest.Pick(d,
		wire.Message{Scenery: spoilt(d, wire.Scenery{})}, wire.Message{Scores: spoilt(d, wire.Scores{})},
		wire.Message{SceneryChange: &wire.SceneryChange{Styles: []wire.LightStyle{*spoilt(d, wire.LightStyle{})}}},
		wire.Message{Rescore: spoilt(d, wire.Rescore{})},
		wire.Message{Notice: spoilt(d, wire.Notice{})}, wire.Message{Reply: spoilt(d, wire.Reply{})},
		wire.Message{Manifest: spoilt(d, wire.Manifest{})}, wire.Message{Models: []wire.Asset{{}, *spoilt(d, wire.Asset{})}},
		wire.Message{Rewound: spoilt(d, wire.Sketch{Capsules: []wire.Capsule{{Radius: 9}}, Marks: []wire.Mark{{}}})},
		wire.Message{Outlines: []wire.Outline{*spoilt(d, wire.Outline{})}})
}

func spoilt[T any](d *wiretest.Dice, value T) *T {
	wiretest.Spoil(d, &value)
	return &value
}

// FuzzHost plays and draws whatever a host says.
func FuzzHost(f *testing.F) {
	lib, m := hallLibrary(f)
	character := must(lib.LoadModel(builtin.Character))(f)
	renderer, painter := render.NewRenderer(), cpu.New()
	f.Cleanup(renderer.Close)
	wiretest.Seed(f, 30)
	f.Fuzz(func(t *testing.T, data []byte) {
		d, h := wiretest.Dice(data), newOddHost(lib)
		h.welcome(m)
		h.say(wire.Message{Models: []wire.Asset{{Hash: library.ModelHash(character)}}})
		h.start()
		h.Options = session.Options{ThirdPerson: d.Roll(2) == 1, LocalGait: d.Roll(4) == 1, Bob: true, Flashes: true}
		for step := 0; step < 40 && len(d) > 0; step++ {
			h.misbehave(&d)
			h.frame(wiretest.Pick(&d, move.Tick, move.Tick, move.Tick, 3*ms, 300*ms), session.Controls{Forward: 1, Buttons: move.Buttons(d.Roll(256)), Spell: defs.SpellID(d.Roll(9)), Melee: d.Roll(8) == 0})
			if h.Phase() != session.Playing {
				t.Fatalf("a well-formed packet ended the game: %v", h.Err())
			}
			h.Proxies()
			if scene := h.Scene(); step%2 == 1 {
				painter.Draw(renderer.Build(scene, 48, 32))
			}
		}
		for _, line := range h.printed {
			if slices.ContainsFunc([]rune(line), unicode.IsControl) {
				t.Errorf("printed %q", line)
			}
		}
	})
}
