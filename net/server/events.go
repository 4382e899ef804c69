package server

import (
	"slices"

	"footfall/net/wire"
)

// ownEventLife is how many ticks a client's own hits, wounds and pick-ups are worth
// sending for.
const ownEventLife = 80

type pendingEvent struct {
	wire.Event
	tick wire.Tick
	// sequences holds the snapshots that its copies went in.
	sequences [eventCopies]uint16
	copies    int
}

func (e *pendingEvent) sentIn(sequence uint16) {
	e.sequences[e.copies] = sequence
	e.copies++
}

func (e *pendingEvent) stale(tick wire.Tick) bool {
	return tick-e.tick > ownEventLife || tick-e.tick > eventLife && e.Only == 0
}

func (v *view) queueEvents(l *level, tick wire.Tick) {
	v.unconfirmed = slices.DeleteFunc(v.unconfirmed, func(e pendingEvent) bool { return e.stale(tick) })
	v.events = slices.DeleteFunc(v.events, func(e pendingEvent) bool {
		if e.copies == eventCopies && e.Only != 0 {
			v.unconfirmed = append(v.unconfirmed, e)
		}
		// Where characters wait for room, a second copy of others' noise is not worth its place.
		return e.copies == eventCopies || e.copies > 0 && e.Only == 0 && v.cutoff > 0 || e.stale(tick)
	})
	reach := earshot * l.bsp.Profile.UnitsPerMetre
	for _, e := range l.events {
		seen := int(e.Source) < len(v.slots) && v.slots[e.Source].weight > 0
		if e.Only != v.body.Slot && (e.Only != 0 || !seen && e.At.Sub(v.interest.from).Len() > reach) {
			continue
		}
		v.eventNumber++
		pending := pendingEvent{Event: wire.Event{Event: e, Number: v.eventNumber}, tick: tick}
		switch {
		case e.Only != 0:
			v.putFirst(pending)
		case len(v.events) < maxEvents:
			v.events = append(v.events, pending)
		}
	}
}

func (v *view) dueEvents(events []wire.Event, tick wire.Tick) []wire.Event {
	for _, e := range v.events {
		e.Age = uint8(tick - e.tick)
		events = append(events, e.Event)
	}
	return events
}

// confirmEvents sends again those of a client's own events of which it lacks every copy.
func (v *view) confirmEvents(ack wire.Ack) {
	v.unconfirmed = slices.DeleteFunc(v.unconfirmed, func(e pendingEvent) bool {
		if int16(ack.Newest-e.sequences[eventCopies-1]) < 0 {
			return false
		}
		if !slices.ContainsFunc(e.sequences[:], func(sequence uint16) bool { return ack.Mask>>(ack.Newest-sequence)&1 != 0 }) {
			e.copies = 0
			v.putFirst(e)
		}
		return true
	})
}

// putFirst queues a hit marker or a wound before others' noise.
func (v *view) putFirst(e pendingEvent) {
	v.events = slices.Insert(v.events[:min(len(v.events), maxEvents-1)], 0, e)
}
