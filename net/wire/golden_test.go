package wire

import (
	"bytes"
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"
	"testing"
	"time"

	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// filler gives every number, switch and text in a value a content of its own.
type filler struct{ count int }

func (f *filler) fill(v reflect.Value) {
	f.count++
	switch kind := v.Kind(); {
	case !v.CanSet():
	case kind == reflect.Pointer:
		v.Set(reflect.New(v.Type().Elem()))
		f.fill(v.Elem())
	case kind == reflect.Struct:
		for i := range v.NumField() {
			f.fill(v.Field(i))
		}
	case kind == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		f.fill(v.Index(0))
	case kind == reflect.Array:
		for i := range v.Len() {
			f.fill(v.Index(i))
		}
	case kind == reflect.String:
		v.SetString(fmt.Sprint("text", f.count))
	case kind == reflect.Bool:
		v.SetBool(true)
	case v.CanFloat():
		v.SetFloat(float64(f.count) / 128)
	case v.Type() == reflect.TypeFor[time.Duration]():
		v.SetInt(int64(f.count) * int64(move.Tick))
	default:
		v.Set(reflect.ValueOf(f.count%23 + 1).Convert(v.Type()))
	}
}

func filled[T any]() (value T) {
	new(filler).fill(reflect.ValueOf(&value).Elem())
	return value
}

// Peers and demos depend on these bytes. After adding to the protocol, check that
// only what was added differs, and record them again:
//
//	go test ./net/wire -run Golden -args record
func TestGoldenBytes(t *testing.T) {
	var got bytes.Buffer
	for field := range reflect.TypeFor[Message]().Fields() {
		var m Message
		new(filler).fill(reflect.ValueOf(&m).Elem().FieldByIndex(field.Index))
		fmt.Fprintf(&got, "%s %+q\n", field.Name, m.Encode())
	}
	fmt.Fprintf(&got, "Schema %d %v\n", Version, LocalSchema())
	fmt.Fprintf(&got, "Inputs %x\n", NewInputCodec(1, LocalSchema()).Write(new(filled[Inputs]())))

	writer, state := NewSnapshotWriter(1, NewHistory()), filled[shared.State]()
	state.Kind = shared.KindCharacter
	// The first is whole, the next are changes and trends, and the last says that the entity is gone.
	for tick := Tick(1); tick <= 8; tick++ {
		state.Origin[0] += float32(tick)
		writer.history.Record(tick, []shared.State{state})
		writer.Show(state.Handle.Slot, tick < 8)
		data, _, _ := writer.Write(new(Scratch), new(filled[Own]()), []Event{filled[Event]()}, []uint16{state.Handle.Slot}, 1000)
		writer.Acknowledge(Ack{writer.Sequence(), 1})
		fmt.Fprintf(&got, "Snapshot %x\n", data)
	}

	const file = "testdata/golden.txt"
	if slices.Contains(flag.Args(), "record") {
		if err := os.WriteFile(file, got.Bytes(), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	want, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	lines, wanted := slices.Collect(bytes.Lines(got.Bytes())), slices.Collect(bytes.Lines(want))
	if len(lines) != len(wanted) {
		t.Fatalf("there are %d lines, and %s has %d", len(lines), file, len(wanted))
	}
	for i := range lines {
		if !bytes.Equal(lines[i], wanted[i]) {
			t.Errorf("got  %swant %s", lines[i], wanted[i])
		}
	}
}
