package wire

import (
	"fmt"
	"time"

	"footfall/anim"
	"footfall/net/sim/shared"
	"footfall/net/wire/internal/bits"
	"footfall/net/wire/internal/table"
)

// A snapshot datagram is, in bits:
//
//	level (8), sequence (16), tick
//	whether Own follows; its base's age; its row
//	for each event: a 1, then its row against the event before; then a 0
//	for each entity, in slot order: a 1, the gap from the last slot, a header, its row; then a 0
//	for each run of steady entities: a 1, the gap from the last run, its length; then zeros, if any fit
//
// An entity's header is 0 for the basis of the entity before, 10 and two ages
// for another basis, or 11 for an entity that is gone and has no row.

// The orders of the codes for numbers outside the tables.
const (
	tickOrder = 16
	ageOrder  = 3
	gapOrder  = 0
)

// Own is the part of a snapshot that is about its receiver.
type Own struct {
	// Slot is the player's entity.
	Slot   uint16
	Status shared.Status
	// WorldStart is the tick at which the world's clock would have read zero,
	// had it never been paused.
	WorldStart Tick
	Paused     bool
	AnimMode   anim.Mode
	// Slack is how many milliseconds early the most tardy of the lately arrived
	// inputs came. It was for the tick SlackAge before the snapshot's. A SlackAge
	// of NoSlack says that none came.
	Slack, SlackAge int16
	// Shots is the number of the last Shot that has been fired or given up.
	Shots uint32
	// MaxRewind is how far into the past the server tests one.
	MaxRewind time.Duration
}

// NoSlack is the SlackAge of a snapshot with nothing to report.
const NoSlack = -1 << 7

// WorldTime turns a server time into one on the world's clock.
func (o *Own) WorldTime(server time.Duration) time.Duration { return server - o.WorldStart.Time() }

// Event is a shared.Event on its way. It may be sent more than once.
type Event struct {
	shared.Event
	// Number counts the events sent to one client, to tell copies apart.
	Number uint16
	// Age is how many ticks before the snapshot's it happened.
	Age uint8
}

// Snapshot is one datagram's worth of a tick. It may hold only some entities.
type Snapshot struct {
	Tick     Tick
	Sequence uint16
	HasOwn   bool
	Own      Own
	Events   []Event
	Samples  []Sample
	// Bits is what each of the Samples cost.
	Bits []int
}

// SnapshotReader decodes one level's snapshots for a client.
type SnapshotReader struct {
	level    uint8
	schema   Schema
	entities *table.Table[shared.State]
	own      *table.Table[Own]
	events   *table.Table[Event]

	ack      Ack
	ownTrack track
	tracks   []track
	// rows holds a snapshot's entities until all of it has been read.
	rows   []table.Row
	ownRow table.Row
}

// NewSnapshotReader reads the snapshots of a level, from a server with a schema
// that DecodeMessage has checked.
func NewSnapshotReader(level uint8, server Schema) *SnapshotReader {
	return &SnapshotReader{level: level, schema: server,
		entities: table.New(entityFields), own: table.New(ownFields), events: table.New(eventFields)}
}

// Ack returns what the server should be told has been read.
func (d *SnapshotReader) Ack() Ack { return d.ack }

// Read decodes a datagram into s, reusing its slices. After an error nothing
// has been remembered, and s means nothing.
func (d *SnapshotReader) Read(data []byte, s *Snapshot) error {
	r := bits.NewReader(data)
	if uint8(r.Fixed(8)) != d.level {
		return ErrStale
	}
	*s = Snapshot{Events: s.Events[:0], Samples: s.Samples[:0], Bits: s.Bits[:0]}
	s.Sequence, s.Tick = uint16(r.Fixed(16)), Tick(r.Below(lastTick, tickOrder))
	known := d.readOwn(&r, s)
	d.readEvents(&r, s)
	known = d.readEntities(&r, s) && known
	known = d.readRuns(&r, s) && known
	if r.Err() != nil {
		return fmt.Errorf("snapshot: %w", r.Err())
	}
	if !known || !d.ack.add(s.Sequence) {
		return ErrStale
	}
	if s.HasOwn {
		d.ownTrack.add(s.Tick, d.own.Of(&d.ownRow))
	}
	for i := range d.rows {
		grow(&d.tracks, s.Samples[i].State.Handle.Slot).add(s.Tick, d.entities.Of(&d.rows[i]))
	}
	return nil
}

func (d *SnapshotReader) readOwn(r *bits.Reader, s *Snapshot) (known bool) {
	s.HasOwn = r.Flag()
	if !s.HasOwn {
		return true
	}
	known = d.ownTrack.predict(&d.own.Part, s.Tick, basis{base: readAge(r)}, true, &d.ownRow)
	d.own.Read(r, d.schema.Own, &d.ownRow)
	s.Own = d.own.Unpack(&d.ownRow)
	// Only 32 bits of it travel, and a server may outlive those.
	s.Own.WorldStart = s.Tick - Tick(int32(s.Tick-s.Own.WorldStart))
	return known
}

func readAge(r *bits.Reader) Tick { return Tick(r.Below(lastTick, ageOrder)) }

func (d *SnapshotReader) readEvents(r *bits.Reader, s *Snapshot) {
	var row table.Row
	for r.Flag() {
		d.events.Read(r, d.schema.Event, &row)
		s.Events = append(s.Events, d.events.Unpack(&row))
	}
}

func (d *SnapshotReader) readEntities(r *bits.Reader, s *Snapshot) (known bool) {
	d.rows, known = d.rows[:0], true
	var b basis
	for slot, start := 0, r.Position(); r.Flag(); start = r.Position() {
		slot += 1 + r.Below(shared.MaxEntities-slot-1, gapOrder)
		gone := false
		if r.Flag() {
			gone = r.Flag()
			if !gone {
				b.base = readAge(r)
				b.prior = readAge(r)
			}
		}
		var row table.Row
		if !gone {
			known = grow(&d.tracks, uint16(slot)).predict(&d.entities.Part, s.Tick, b, true, &row) && known
			d.entities.Read(r, d.schema.Entity, &row)
		}
		d.addSample(s, uint16(slot), &row, r.Position()-start)
	}
	return known
}

func (d *SnapshotReader) addSample(s *Snapshot, slot uint16, row *table.Row, cost int) {
	d.rows = append(d.rows, *row)
	s.Samples = append(s.Samples, newSample(slot, s.Tick, d.entities.Unpack(row)))
	s.Bits = append(s.Bits, cost)
}
