package demo

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"math"
	"sort"
	"time"

	"footfall/net/sim/shared"
	"footfall/net/wire"
)

var errDamaged = errors.New("the demo is damaged from here on")

// Reader decodes a demo's frames in order.
type Reader struct {
	demo      *Demo
	records   *cursor
	at        time.Duration
	snapshots *wire.SnapshotReader
	snapshot  wire.Snapshot
	bySlot    []wire.Sample
	// setting and notices wait for the next frame.
	setting *Setting
	notices []wire.Notice
	ended   bool
}

// From returns a Reader whose first frame is at or a little before a time, or
// is the first of all.
func (d *Demo) From(at time.Duration) *Reader {
	after := sort.Search(len(d.keys), func(i int) bool { return d.keys[i].before+longestFrame > at })
	start := d.keys[max(after-1, 0)]
	return &Reader{demo: d, records: newCursor(d.file, start.offset), at: start.before}
}

// Read takes one record, so that a caller can bound its work by cost, which is
// about a count of bytes. Where that completes a frame it fills f, reusing its
// slices. The end of the demo is io.EOF.
func (r *Reader) Read(f *Frame) (filled bool, cost int, err error) {
	if r.ended {
		return false, 0, io.EOF
	}
	kind, data, ok := r.records.next()
	switch {
	case !ok:
		err = io.EOF
	case kind == kindKey:
		const keyCost = 4 << 10
		r.setting, r.snapshots, r.bySlot = new(Setting), wire.NewSnapshotReader(0, r.demo.Schema), r.bySlot[:0]
		cost, err = keyCost, json.Unmarshal(data, r.setting)
	case kind == kindNotice && len(r.notices) < maxNotices:
		r.notices = append(r.notices, wire.Notice{})
		err = json.Unmarshal(data, &r.notices[len(r.notices)-1])
	case kind == kindFrame && r.snapshots != nil:
		err = r.frame(data, f)
		filled, cost = err == nil, len(r.bySlot)
	}
	r.ended = err != nil
	if ok && r.ended {
		err = errDamaged
	}
	const leastCost = 16
	return filled, cost + len(data) + leastCost, err
}

func readHeader(data []byte) (h frameHeader, rest []byte, err error) {
	n, err := binary.Decode(data, binary.LittleEndian, &h)
	return h, data[n:], err
}

func (h *frameHeader) elapsed() time.Duration {
	return min(time.Duration(h.Elapsed)*time.Microsecond, longestFrame)
}

// sane is false for anything that is not a number, too.
func (h *frameHeader) sane() bool {
	const lastTime, largest = 1 << 52, 1e6
	within := func(x float32) bool { return math.Abs(float64(x)) < largest }
	return within(h.Yaw) && within(h.Pitch) && within(h.Eye) && h.World >= 0 && h.World < lastTime
}

func (r *Reader) frame(data []byte, f *Frame) error {
	h, data, err := readHeader(data)
	if err != nil || !h.sane() || len(data) > maxSnapshot || r.snapshots.Read(data, &r.snapshot) != nil || !r.snapshot.HasOwn {
		return errDamaged
	}
	if r.demo.numbers != nil {
		r.demo.numbers.apply(&r.snapshot)
	}
	r.at += h.elapsed()
	f.Moment = Moment{At: r.at, World: time.Duration(h.World) * time.Microsecond, Yaw: h.Yaw, Pitch: h.Pitch, Eye: h.Eye,
		Own: r.snapshot.Own, Events: f.Events[:0], Notices: r.notices}
	f.Setting, r.setting, r.notices = r.setting, nil, nil
	for _, event := range r.snapshot.Events[:min(len(r.snapshot.Events), maxEvents)] {
		f.Events = append(f.Events, event.Event)
	}
	for _, sample := range r.snapshot.Samples {
		slot := int(sample.State.Handle.Slot)
		r.bySlot = append(r.bySlot, make([]wire.Sample, max(slot+1-len(r.bySlot), 0))...)
		r.bySlot[slot] = sample
	}
	f.Samples = f.Samples[:0]
	for i := range r.bySlot {
		if sample := &r.bySlot[i]; sample.State.Kind != shared.KindHidden {
			sample.Time, sample.State.Ground = r.at, 0
			f.Samples = append(f.Samples, *sample)
		}
	}
	return nil
}
