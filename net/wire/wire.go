// Package wire is the protocol: reliable messages, quantised delta snapshots
// from the server, and inputs from clients. docs/netcode.md describes it.
package wire

import (
	"errors"
	"time"

	"footfall/net/sim/move"
	"footfall/net/wire/internal/table"
)

// Version changes only when old and new programs can no longer play together.
// Adding messages, keys or fields does not change it.
const Version = 2

// Tick counts the server's steps since it started, from 1.
type Tick int64

// lastTick is over a century on, and keeps a peer's ticks from overflowing a Duration.
const lastTick = 1 << 37

// Time returns the server time at which the tick happens.
func (t Tick) Time() time.Duration { return time.Duration(t) * move.Tick }

// TickAt returns the last tick to have happened by a server time.
func TickAt(t time.Duration) Tick { return Tick(t / move.Tick) }

// Schema tells a peer how this program lays out its fields, so that the peer
// can skip those that it does not know.
type Schema struct {
	Entity table.Shape `json:"entity"`
	Own    table.Shape `json:"own"`
	Event  table.Shape `json:"event"`
	Input  table.Shape `json:"input"`
}

// LocalSchema returns this program's Schema.
func LocalSchema() Schema {
	return Schema{
		Entity: table.New(entityFields).Shape(),
		Own:    table.New(ownFields).Shape(),
		Event:  table.New(eventFields).Shape(),
		Input:  table.New(inputFields).Shape(),
	}
}

// Check refuses a Schema that would make reading slow or impossible.
func (s Schema) Check() error {
	for _, shape := range []table.Shape{s.Entity, s.Own, s.Event, s.Input} {
		if err := shape.Check(); err != nil {
			return err
		}
	}
	return nil
}

// ErrStale is the error of a datagram that is harmless but of no use: one from
// another level, or one that builds on something that is no longer held.
var ErrStale = errors.New("stale datagram")

// Ack says which snapshots a client has: Newest, and Newest-i for each bit i of Mask.
type Ack struct {
	Newest uint16
	Mask   uint32
}

// add records a snapshot, and reports whether it is news.
func (a *Ack) add(sequence uint16) bool {
	if ahead := int16(sequence - a.Newest); ahead > 0 || a.Mask == 0 {
		a.Newest, a.Mask = sequence, a.Mask<<uint16(ahead)|1
		return true
	}
	bit := uint32(1) << (a.Newest - sequence)
	news := bit != 0 && a.Mask&bit == 0
	a.Mask |= bit
	return news
}
