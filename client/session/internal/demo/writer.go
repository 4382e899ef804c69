package demo

import (
	"bufio"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"sync/atomic"
	"time"

	"footfall/assets/library"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// backlog is how many records may wait for the disk: over a minute of frames.
const backlog = 8192

// Writer records a demo. The disk is left to a goroutine of its own, which hands
// each record to the system as soon as it can, so that a crash loses next to nothing.
type Writer struct {
	work   chan func(*bufio.Writer)
	done   chan struct{}
	failed atomic.Pointer[error]
	assets map[string]bool
	// framed is set once a frame is in the buffer, playable once one is in the file,
	// and broken once an asset is missing. They are the goroutine's until done.
	framed, playable, broken bool

	setting     []byte
	last, keyed time.Duration
	tick        wire.Tick
	history     *wire.History
	snapshots   *wire.SnapshotWriter
	scratch     wire.Scratch
	highestSlot uint16
	states      []shared.State
	slots       []uint16
	wiredEvents []wire.Event
}

// NewWriter begins a demo in a file, which it now owns.
func NewWriter(file io.WriteCloser) *Writer {
	w := &Writer{work: make(chan func(*bufio.Writer), backlog), done: make(chan struct{}), assets: map[string]bool{}, history: wire.NewExactHistory()}
	go func() {
		defer close(w.done)
		out := bufio.NewWriter(file)
		fmt.Fprintf(out, "%s%d\n", magic, version)
		flush := func() {
			err := out.Flush()
			w.playable = w.playable || w.framed && err == nil
			w.fail(err)
		}
		for write := range w.work {
			write(out)
			if len(w.work) == 0 || w.framed && !w.playable {
				flush()
			}
		}
		flush()
		w.fail(file.Close())
	}()
	w.add(kindSchema, wire.Message{Welcome: &wire.Welcome{Version: wire.Version, Schema: wire.LocalSchema()}}.Encode())
	return w
}

func (w *Writer) fail(err error) {
	if err != nil {
		w.failed.CompareAndSwap(nil, &err)
	}
}

// Err says why nothing more is being recorded, or is nil.
func (w *Writer) Err() error {
	if err := w.failed.Load(); err != nil {
		return *err
	}
	return nil
}

// Close waits until everything has been written, and reports whether the file
// holds enough to be played.
func (w *Writer) Close() (playable bool, err error) {
	close(w.work)
	<-w.done
	return w.playable, w.Err()
}

func (w *Writer) queue(write func(*bufio.Writer)) {
	if w.Err() != nil {
		return
	}
	select {
	case w.work <- write:
	default:
		w.fail(errors.New("the disk is too slow"))
	}
}

func (w *Writer) add(kind byte, data []byte) {
	w.queue(func(out *bufio.Writer) {
		if !w.broken {
			writeRecord(out, kind, data)
			w.framed = w.framed || kind == kindFrame
		}
	})
}

// writeRecord leaves errors to the next Flush.
func writeRecord(out *bufio.Writer, kind byte, data []byte) {
	_, _ = out.Write(binary.AppendUvarint([]byte{kind}, uint64(len(data))))
	_, _ = out.Write(data)
}

func encode[T Setting | asset | wire.Notice](value T) []byte {
	data, _ := json.Marshal(value) // none of these can fail to encode
	return data
}

// Carry puts a map or a character into the demo, unless it is there already. One
// that cannot be read ends the demo there, since what follows would not play.
func (w *Writer) Carry(hash string, read func() (*library.Bundle, error)) {
	if w.assets[hash] {
		return
	}
	w.assets[hash] = true
	w.queue(func(out *bufio.Writer) {
		bundle, err := read()
		if err != nil {
			w.broken = true
			w.fail(err)
			return
		}
		writeRecord(out, kindAsset, encode(asset{hash, bundle.Files}))
		var packed bytes.Buffer
		packer, _ := flate.NewWriter(&packed, flate.BestSpeed)
		for _, content := range bundle.Contents {
			packed.Reset()
			packer.Reset(&packed)
			_, _ = packer.Write(content) // memory takes all that it is given
			_ = packer.Close()
			writeRecord(out, kindFile, packed.Bytes())
		}
	})
}

// Set gives the Setting of the frames that follow.
func (w *Writer) Set(setting Setting) { w.setting, w.snapshots = encode(setting), nil }

// Frame records a picture, with its entities as they were drawn, in slot order.
func (w *Writer) Frame(m *Moment, drawn []shared.State) {
	if w.snapshots == nil || m.At-w.keyed >= keyPeriod {
		w.add(kindKey, w.setting)
		w.snapshots, w.keyed = wire.NewSnapshotWriter(0, w.history), m.At
	}
	for _, notice := range m.Notices {
		w.add(kindNotice, encode(notice))
	}
	w.wiredEvents = w.wiredEvents[:0]
	for _, event := range m.Events {
		w.wiredEvents = append(w.wiredEvents, wire.Event{Event: event})
	}
	elapsed := min(m.At-w.last, longestFrame)
	w.last = m.At
	data, _ := binary.Append(nil, binary.LittleEndian, frameHeader{uint32(elapsed.Microseconds()), m.World.Microseconds(), m.Yaw, m.Pitch, m.Eye})
	snapshot, _, _ := w.snapshots.Write(&w.scratch, &m.Own, w.wiredEvents, w.changed(drawn), maxSnapshot)
	w.snapshots.Acknowledge(wire.Ack{Newest: w.snapshots.Sequence(), Mask: 1})
	w.add(kindFrame, append(data, snapshot...))
}

// changed adds a frame to the history, and returns the slots that have news.
func (w *Writer) changed(drawn []shared.State) []uint16 {
	w.states = append(w.states[:0], drawn...)
	for i := range w.states {
		s := &w.states[i]
		s.Ground = 0
		if s.Kind == shared.KindBrush {
			s.Trajectory = move.Trajectory{Base: collide.Placement{Origin: s.Origin, Angles: s.Angles}}
		}
		w.highestSlot = max(w.highestSlot, s.Handle.Slot)
	}
	w.tick++
	w.history.Record(w.tick, w.states)
	w.slots = w.slots[:0]
	for slot, rest := uint16(1), w.states; slot <= w.highestSlot; slot++ {
		shown := len(rest) > 0 && rest[0].Handle.Slot == slot
		if shown {
			rest = rest[1:]
		}
		if _, due := w.snapshots.Show(slot, shown); due {
			w.slots = append(w.slots, slot)
		}
	}
	return w.slots
}
