package session_test

import (
	"encoding/binary"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"
	"unicode"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/library"
	"footfall/client/session"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/wire"
	"footfall/render"
	"footfall/render/cpu"
)

// dice makes choices from a fuzzer's bytes, and zero once they run out.
type dice []byte

func (d *dice) roll(sides int) int {
	if len(*d) == 0 {
		return 0
	}
	n := int((*d)[0])
	*d = (*d)[1:]
	return n % sides
}

func pick[T any](d *dice, choices ...T) T { return choices[d.roll(len(choices))] }

// spoil gives one field, somewhere inside v, a value at or near a limit.
func (d *dice) spoil(v reflect.Value) {
	whole := func() int64 {
		return pick[int64](d, 0, 1, 2, 3, 4, 5, 17, 127, 128, 255, 8191, 8192, 32767, 32768, -1, -128, math.MaxInt32, math.MinInt32)
	}
	switch kind := v.Kind(); {
	case kind == reflect.Struct:
		d.spoil(v.Field(d.roll(v.NumField())))
	case kind == reflect.Array:
		d.spoil(v.Index(d.roll(v.Len())))
	case !v.CanSet():
	case kind == reflect.Slice:
		item := reflect.New(v.Type().Elem()).Elem()
		for range 1 + d.roll(4) {
			d.spoil(item)
		}
		for range pick(d, 1, 2, 40) {
			v.Set(reflect.Append(v, item))
		}
	case kind == reflect.String:
		v.SetString(pick(d, "", "\x1b[2J\u202e\r\n\x00", "az~", "../../x", "\n\n\n\xff"))
	case kind == reflect.Bool:
		v.SetBool(!v.Bool())
	case v.CanFloat():
		v.SetFloat(pick(d, 1.0, -1) * pick(d, 0, 1e-40, 0.5, 1, 2, 90, 400, 7e4, 1.5e7, 6e7, 4.9e8, 9.9e8, 1.9e9, math.MaxFloat32))
	case v.Type() == reflect.TypeFor[time.Duration]():
		v.SetInt(whole() * int64(move.Tick))
	case v.CanInt():
		v.SetInt(whole())
	case v.CanUint():
		v.SetUint(uint64(whole()))
	}
}

func spoil[T any](d *dice, value *T) {
	for range 1 + d.roll(6) {
		d.spoil(reflect.ValueOf(value).Elem())
	}
}

// oddHost is a host that says whatever a test likes, in well-formed packets.
type oddHost struct {
	*session.Session
	pipe     *link.Pipe
	now      time.Time
	tick     wire.Tick
	sequence uint16
	own      wire.Own
	states   []sim.State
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
	h.frame(0, session.Controls{})
}

// start puts the player in the map, facing one entity of each kind.
func (h *oddHost) start() {
	feet := mgl32.Vec3{0, 0, 1}
	h.own = wire.Own{Slot: 1, Status: sim.Status{Move: move.State{Origin: feet}, ViewYaw: 90, Health: 100, Weapon: sim.Shotgun, Weapons: 255}}
	h.own.Status.Ammo[sim.Shells] = 100
	for i, kind := range []sim.Kind{sim.KindCharacter, sim.KindCharacter, sim.KindBrush, sim.KindProp} {
		s := sim.State{Handle: sim.Handle{Slot: uint16(i + 1), Generation: 1}, Kind: kind, Model: uint16(i / 2),
			Origin: feet.Add(mgl32.Vec3{0, float32(i) * 50, 0}), Solid: true, HasGait: true, Weapon: sim.Rifle}
		h.states = append(h.states, s)
	}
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
	data, _, _ := writer.Write(&h.own, events, slots, link.MaxDatagram)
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
func (h *oddHost) misbehave(d *dice) {
	var events []wire.Event
	switch d.roll(10) {
	case 0, 1, 2:
		s := &h.states[d.roll(len(h.states))]
		slot := s.Handle.Slot
		spoil(d, s)
		s.Handle.Slot = slot
	case 3:
		spoil(d, &h.states[d.roll(2)].Anim)
	case 4:
		spoil(d, &h.states[2].Trajectory)
		h.states[d.roll(len(h.states))].Ground = 3
	case 5:
		pick(d, func() { spoil(d, &h.own) }, func() { spoil(d, &h.own.Status) })()
	case 6:
		spoil(d, &h.own.Status.Move)
	case 7:
		events = []wire.Event{{Number: h.sequence, Event: sim.Event{Kind: sim.EventKind(d.roll(12)), At: h.states[1].Origin}}}
		spoil(d, &events[0].Event)
	case 8:
		h.tick = pick(d, h.tick+50, h.tick+1<<20, max(h.tick-50, 1), 1, 1<<31, 1<<37-100) % (1<<37 - 64)
		h.sequence += pick[uint16](d, 0, 1, 199, 32766, 65530)
	case 9:
		m := pick(d, wire.Message{Scenery: &wire.Scenery{}}, wire.Message{Scores: &wire.Scores{}}, wire.Message{Notice: &wire.Notice{}},
			wire.Message{Reply: &wire.Reply{}}, wire.Message{Rewound: []wire.Capsule{{Radius: 9}}}, wire.Message{Outlines: []wire.Outline{{}}})
		for _, field := range reflect.ValueOf(&m).Elem().Fields() {
			for i := 0; i < 4 && !field.IsZero(); i++ {
				d.spoil(reflect.Indirect(field))
			}
		}
		h.say(m)
	}
	h.snapshot(events...)
}

// FuzzHost plays and draws whatever a host says.
func FuzzHost(f *testing.F) {
	lib, m := hallLibrary(f)
	character := must(lib.LoadModel(builtin.Character))(f)
	renderer, painter := render.NewRenderer(), cpu.New()
	f.Cleanup(func() { renderer.Close(); painter.Close() })
	random := rand.NewChaCha8([32]byte{})
	for range 40 {
		seed := make([]byte, 400)
		_, _ = random.Read(seed)
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		d, h := dice(data), newOddHost(lib)
		h.welcome(m)
		h.say(wire.Message{Models: []wire.Asset{{Hash: library.ModelHash(character)}}})
		h.start()
		h.Options = session.Options{ThirdPerson: d.roll(2) == 1, LocalGait: d.roll(4) == 1, Bob: true, Flashes: true}
		for step := 0; step < 40 && len(d) > 0; step++ {
			h.misbehave(&d)
			h.frame(pick(&d, move.Tick, move.Tick, move.Tick, 3*ms, 300*ms), session.Controls{Forward: 1, Buttons: move.Buttons(d.roll(64))})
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
