package wire

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	"pgregory.net/rapid"

	"footfall/anim"
	"footfall/net/interp"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire/internal/bits"
	"footfall/net/wire/internal/table"
)

// eachField calls visit for every number and switch in a value.
func eachField(v reflect.Value, path string, visit func(path string, field reflect.Value)) {
	switch v.Kind() {
	case reflect.Struct:
		for i := range v.NumField() {
			eachField(v.Field(i), path+"."+v.Type().Field(i).Name, visit)
		}
	case reflect.Array:
		for i := range v.Len() {
			eachField(v.Index(i), fmt.Sprintf("%s[%d]", path, i), visit)
		}
	default:
		visit(path, v)
	}
}

func checkTravels[T comparable](t *testing.T, fields func(*table.Cursor, *T), except ...string) {
	t.Helper()
	var value T
	tab := table.New(fields)
	eachField(reflect.ValueOf(&value).Elem(), "", func(path string, field reflect.Value) {
		switch {
		case field.Kind() == reflect.Bool:
			field.SetBool(true)
		case field.Type() == reflect.TypeFor[time.Duration]():
			field.SetInt(int64(time.Second))
		case field.CanFloat():
			field.SetFloat(0.75)
		default:
			field.Set(reflect.ValueOf(3).Convert(field.Type()))
		}
		if row := tab.Pack(&value); (row == table.Row{}) != slices.Contains(except, path) {
			t.Errorf("%T%s has no field in its table", value, path)
		}
		field.SetZero()
	})
}

func TestEveryFieldTravels(t *testing.T) {
	checkTravels(t, entityFields, ".Level", ".Handle.Slot", ".Colour.A", ".Scale[0]", ".Scale[1]", ".Scale[2]")
	prop, entities := shared.State{Kind: shared.KindProp, Scale: mgl32.Vec3{0.25, 1, 64}}, table.New(entityFields)
	if got := entities.Unpack(new(entities.Pack(&prop))); got != prop {
		t.Errorf("a prop, whose scale takes the place of a body, came as %+v", got)
	}
	checkTravels(t, ownFields, ".Status.Arms.Ammo[0]", ".Status.Arms.Spells.Wait[0]", ".Status.PowerUps[0]")
	checkTravels(t, eventFields)
	checkTravels(t, inputFields)
}

// crowd is characters that circle or go straight, and come and go, the same in every run.
func crowd(tick Tick) (states []shared.State) {
	for slot := Tick(1); slot < 60; slot += 1 + slot%3 {
		if (tick+slot*7)/90%4 == 0 {
			continue
		}
		angle := float64(min(tick, 300+slot)+slot) / 20
		s := shared.State{Kind: shared.KindCharacter, HasGait: true,
			Handle: shared.Handle{Slot: uint16(slot), Generation: uint32(tick+slot*7)/90 + 1},
			Origin: mgl32.Vec3{float32(128 * math.Cos(angle)), float32(128*math.Sin(angle)) - 20000, float32(slot)}}
		s.Anim.Yaw, s.Anim.LegYaw = float32(angle*57), float32(angle*57)
		s.Anim.Phase = float32(angle - math.Floor(angle))
		if slot%2 == 0 {
			s.Origin = mgl32.Vec3{float32(angle * 31), float32(angle * float64(slot*(tick/25%2)))}
		}
		states = append(states, s)
	}
	return states
}

// writeCrowd writes the snapshot of a tick for a client that sees only some slots.
func writeCrowd(w *SnapshotWriter, tick Tick, size int, sees func(slot uint16) bool) []byte {
	w.history.Record(tick, crowd(tick))
	return writeRecorded(w, new(Scratch), size, sees)
}

// writeRecorded is writeCrowd for the tick that was last recorded.
func writeRecorded(w *SnapshotWriter, with *Scratch, size int, sees func(slot uint16) bool) []byte {
	tick := w.history.tick
	states := crowd(tick)
	var due []uint16
	for i := range uint16(60) {
		slot := (i+uint16(tick))%60 + 1
		if _, wanted := w.Show(slot, Find(states, slot) != nil && sees(slot)); wanted {
			due = append(due, slot)
		}
	}
	own := Own{Slot: 1, Slack: int16(tick)}
	data, _, _ := w.Write(with, &own, []Event{{Number: uint16(tick)}}, due, size)
	return slices.Clone(data)
}

func TestClientsThatShareScratchGetOnlyWhatTheyCanRead(t *testing.T) {
	type client struct {
		*SnapshotWriter
		reader *SnapshotReader
	}
	var (
		with    Scratch
		clients [6]client
	)
	history := NewHistory()
	for i := range clients {
		clients[i] = client{SnapshotWriter: NewSnapshotWriter(0, history), reader: NewSnapshotReader(0, LocalSchema())}
	}
	for tick := Tick(1); tick < 80; tick++ {
		history.Record(tick, crowd(tick))
		for i := range clients {
			// Each pair loses the same snapshots, and so has bases that the other pairs lack.
			c, period := &clients[i], Tick(2+i/2)
			data := writeRecorded(c.SnapshotWriter, &with, 1150, func(uint16) bool { return true })
			if tick%period != 0 {
				continue
			}
			read := checkSnapshot(t, c.reader, history, data)
			if read == 0 {
				t.Fatalf("client %d could read nothing of tick %d", i, tick)
			}
			c.Acknowledge(c.reader.Ack())
		}
	}
}

func TestClientsGetExactlyTheHistoryOnAnyLink(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		loss, lag := rapid.Float64Range(0, 0.5).Draw(t, "loss"), rapid.IntRange(1, 30).Draw(t, "lag")
		size := rapid.IntRange(150, 1150).Draw(t, "size")
		history := NewHistory()
		w, r := NewSnapshotWriter(7, history), NewSnapshotReader(7, LocalSchema())
		later := map[Tick][]func(){}
		post := func(now Tick, deliver func()) {
			for copies := 0; copies < 2 && random.Float64() >= loss+float64(copies)*0.4; copies++ {
				at := now + 1 + Tick(random.IntN(lag))
				later[at] = append(later[at], deliver)
			}
		}
		read := 0
		for tick := Tick(1); tick < 120; tick++ {
			data := writeCrowd(w, tick, size, func(slot uint16) bool { return (tick+Tick(slot))/40%5 != 0 })
			if len(data) > size {
				t.Fatalf("%d bytes written", len(data))
			}
			post(tick, func() { read += checkSnapshot(t, r, history, data) })
			ack := r.Ack()
			post(tick, func() { w.Acknowledge(ack) })
			for _, deliver := range later[tick] {
				deliver()
			}
		}
		if read < 100 {
			t.Fatalf("only %d samples were read", read)
		}
	})
}

func checkSnapshot(t rapid.TB, r *SnapshotReader, history *History, data []byte) (samples int) {
	var s Snapshot
	if err := r.Read(data, &s); errors.Is(err, ErrStale) {
		return 0
	} else if err != nil {
		t.Fatal(err)
	}
	if s.Own.Slack != int16(s.Tick) || s.Events[0].Number != uint16(s.Tick) {
		t.Fatalf("tick %d came with %+v and %+v", s.Tick, s.Own, s.Events)
	}
	for _, got := range s.Samples {
		if want, _ := history.Sample(got.State.Handle.Slot, s.Tick); got.State.Kind != shared.KindHidden && got != want {
			t.Fatalf("read %+v, want %+v", got, want)
		}
	}
	return len(s.Samples)
}

func TestWhatRestsIsSentUntilItIsKnownToRest(t *testing.T) {
	history := NewHistory()
	w, r := NewSnapshotWriter(0, history), NewSnapshotReader(0, LocalSchema())
	var sent []Tick
	for tick := Tick(1); tick < 1000; tick++ {
		history.Record(tick, []shared.State{{Handle: shared.Handle{Slot: 9}, Kind: shared.KindProp, Origin: mgl32.Vec3{float32(tick / 900)}}})
		if _, due := w.Show(9, true); due {
			data, _, _ := w.Write(new(Scratch), nil, nil, []uint16{9}, 600)
			var s Snapshot
			if err := r.Read(data, &s); err != nil || s.Samples[0].Position[0] != float32(tick/900) {
				t.Fatalf("tick %d: %v, %+v", tick, err, s.Samples)
			}
			w.Acknowledge(r.Ack())
			sent = append(sent, tick)
		}
	}
	if want := []Tick{1, 2, 900, 901}; !slices.Equal(sent, want) {
		t.Errorf("sent at %v, want %v", sent, want)
	}
}

func TestALaterVersionCanAddFields(t *testing.T) {
	later := func(c *table.Cursor, s *shared.State) {
		entityFields(c, s)
		c.Group()
		added := s.Origin[0] * 3
		c.Scaled(&added, 8, trend(5))
		table.Whole(c, &s.Handle.Slot, order(2))
	}
	for _, laterServer := range []bool{true, false} {
		history, reference, schema := NewHistory(), NewHistory(), LocalSchema()
		r := NewSnapshotReader(0, schema)
		if laterServer {
			history, reference = newHistory(table.New(later)), newHistory(table.New(later))
			r.schema.Entity = history.entities.Shape()
		} else {
			r.entities = table.New(func(c *table.Cursor, s *shared.State) {
				entityFields(c, s)
				c.Group()
				c.Flag(new(bool))
			})
		}
		w, read := NewSnapshotWriter(0, history), 0
		for tick := Tick(1); tick < 50; tick++ {
			reference.Record(tick, crowd(tick))
			read += checkSnapshot(t, r, reference, writeCrowd(w, tick, 1150, func(uint16) bool { return true }))
			w.Acknowledge(r.Ack())
		}
		if read < 500 {
			t.Errorf("later server %v: only %d samples were read", laterServer, read)
		}
	}

	m, err := DecodeMessage([]byte(`{"weather":{"rain":1},"notice":{"text":"hi","font":"large"}}`))
	if err != nil || m.Notice.Text != "hi" {
		t.Errorf("a message with new keys gave %+v, %v", m, err)
	}
}

func TestAnotherVersionIsNamed(t *testing.T) {
	_, err := DecodeMessage([]byte(`{"hello":{"version":1,"schema":"something else"}}`))
	if err == nil || !strings.Contains(err.Error(), "host speaks protocol 2 and the guest 1") {
		t.Errorf("got %v", err)
	}
}

func TestARiderKeepsItsPlaceWhereverItsGroundIsDrawn(t *testing.T) {
	history := NewHistory()
	platform := func(tick Tick) shared.State {
		at := move.Trajectory{Velocity: mgl32.Vec3{100, 0, 30}, Spin: mgl32.Vec3{0, 90, 0}}.At(tick.Time())
		return shared.State{Handle: shared.Handle{Slot: 2}, Kind: shared.KindBrush, Origin: at.Origin, Angles: at.Angles}
	}
	rider := func(tick Tick) shared.State {
		p := platform(tick)
		s := shared.State{Handle: shared.Handle{Slot: 5}, Kind: shared.KindCharacter, Ground: 2}
		s.Origin = collide.Placement{Origin: p.Origin, Angles: p.Angles}.ToWorld(mgl32.Vec3{64, 0, 8})
		s.Anim.Yaw, s.Anim.LegYaw = p.Angles[1], p.Angles[1]
		return s
	}
	history.Record(1, []shared.State{platform(1), rider(1)})
	history.Record(2, []shared.State{platform(2), rider(2)})
	from, _ := history.Sample(5, 1)
	to, _ := history.Sample(5, 2)
	got, _ := Blend(interp.Between(&from, &to, 30*time.Millisecond), []shared.State{platform(20)}, noRig)
	if want := rider(20); got.Origin.Sub(want.Origin).Len() > 0.01 || math.Abs(float64(got.Anim.Yaw-want.Anim.Yaw)) > 0.01 {
		t.Errorf("drawn at %v facing %v, want %v facing %v", got.Origin, got.Anim.Yaw, want.Origin, want.Anim.Yaw)
	}
}

// noRig serves characters whose speed is steady.
func noRig(uint16) *anim.Rig { return nil }

func TestLegsRunForwardsBetweenRareSamples(t *testing.T) {
	sprinter := func(tick Tick) *Sample {
		s := shared.State{Kind: shared.KindCharacter, Origin: mgl32.Vec3{5.6 * float32(tick)}}
		s.Anim.Speed, s.Anim.Phase = 7, 0.7*float32(tick)/20
		return new(newSample(1, tick, s))
	}
	got, _ := Blend(interp.Between(sprinter(0), sprinter(20), Tick(10).Time()), nil, noRig)
	if math.Abs(float64(got.Anim.Phase)-0.35) > 0.001 {
		t.Errorf("half way, the phase is %v", got.Anim.Phase)
	}
}

func TestPropsTurnByTheShortArc(t *testing.T) {
	from := newSample(1, 1, shared.State{Kind: shared.KindProp, Angles: mgl32.Vec3{20, 350, 30}})
	to := newSample(1, 3, shared.State{Kind: shared.KindProp, Angles: mgl32.Vec3{20, 20, 30}})
	got, _ := Blend(interp.Between(&from, &to, Tick(2).Time()), nil, noRig)
	if got.Angles.Sub(mgl32.Vec3{20, 5, 30}).Len() > 0.01 {
		t.Errorf("turned to %v", got.Angles)
	}
}

func sampleInputs(c *InputCodec) *Inputs {
	in := &Inputs{Ack: Ack{65000, 0xf0f1}, Last: 40 * 86400 * 400, Shots: []Shot{{
		Number: 70000, Weapon: 3,
		Tick: 40*86400*400 - 2, Eye: mgl32.Vec3{1.1, -2, 3}, Yaw: 12.345, Pitch: -6, View: 400*24*time.Hour - 123456789,
		Seen: []Seen{{Slot: 8000, Level: 5, Struck: true, From: 40*86400*400 - 6, To: 40*86400*400 - 4, Time: 400*24*time.Hour - 133456789}},
	}}}
	in.Casts = []Shot{{Number: 2, Spell: 3, Tick: in.Last, View: in.Last.Time(), Seen: in.Shots[0].Seen}}
	for i := range 5 {
		in.Inputs = append(in.Inputs, c.Round(shared.Input{Command: move.Command{Forward: 0.7, Yaw: float32(i) - 2, Pitch: 200, Buttons: move.Fire}}))
	}
	return in
}

func TestInputsArriveExactly(t *testing.T) {
	c := NewInputCodec(3, LocalSchema())
	want := sampleInputs(c)
	var got Inputs
	if err := c.Read(c.Write(want), &got); err != nil || !reflect.DeepEqual(&got, want) {
		t.Errorf("read %+v, %v\nwant %+v", got, err, want)
	}
}

func FuzzDatagram(f *testing.F) {
	c := NewInputCodec(0, LocalSchema())
	f.Add(slices.Clone(c.Write(sampleInputs(c))))
	f.Add(writeCrowd(NewSnapshotWriter(0, NewHistory()), 1, 300, func(uint16) bool { return true }))
	f.Fuzz(func(t *testing.T, data []byte) {
		var (
			in Inputs
			s  Snapshot
		)
		for _, err := range []error{c.Read(data, &in), NewSnapshotReader(0, LocalSchema()).Read(data, &s)} {
			if err != nil && !errors.Is(err, ErrStale) && !errors.Is(err, bits.ErrMalformed) {
				t.Fatal(err)
			}
		}
		finite := func(path string, field reflect.Value) {
			if field.CanFloat() && field.Float()-field.Float() != 0 {
				t.Fatalf("%s is %v", path, field.Float())
			}
		}
		eachField(reflect.ValueOf(s.Own), "Own", finite)
		for _, sample := range s.Samples {
			eachField(reflect.ValueOf(sample), "Sample", finite)
		}
		for _, input := range in.Inputs {
			eachField(reflect.ValueOf(input), "Input", finite)
		}
	})
}

func FuzzMessage(f *testing.F) {
	f.Add(Message{Hello: &Hello{Version: Version, Schema: LocalSchema()}}.Encode())
	f.Add(Message{Welcome: &Welcome{Version: Version, Schema: LocalSchema()}}.Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := DecodeMessage(data)
		if err != nil {
			return
		}
		if _, err := DecodeMessage(m.Encode()); err != nil {
			t.Fatalf("cannot read back %s: %v", m.Encode(), err)
		}
		if m.Welcome != nil {
			_ = NewSnapshotReader(0, m.Welcome.Schema).Read(slices.Repeat([]byte{0, 0xff, 0xff, 0xff}, 50), new(Snapshot))
		}
	})
}
