package server

import (
	"slices"

	"footfall/anim"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/wire"
)

const (
	// earshot is how far, in metres, an event from an unseen source carries.
	earshot = 60
	// An event is sent eventCopies times, unless eventLife ticks pass first or
	// maxEvents others push it out.
	eventCopies = 2
	eventLife   = 16
	maxEvents   = 96
)

// view is a client's part in one level.
type view struct {
	body   sim.Handle
	writer *wire.SnapshotWriter
	codec  *wire.InputCodec
	inputs inputBuffer
	claims claims

	interest interest
	// turns holds, by slot, the longest that an entity has lately waited between
	// snapshots, in ticks. The client draws it that much later than others.
	turns []uint8

	events      []pendingEvent
	eventNumber uint16
	// flying lists the snapshots that are newer than the client's last word.
	flying []flight
}

type pendingEvent struct {
	wire.Event
	tick   wire.Tick
	copies int
}

type flight struct {
	sequence uint16
	size     int
}

// scratch is working space that all clients take turns with.
type scratch struct {
	inputs  wire.Inputs
	ranking ranking
	slots   []uint16
	events  []wire.Event
	brushes []sim.State
	pose    anim.Pose
}

func newView(l *level, body sim.Handle, peer wire.Schema) *view {
	v := &view{body: body, writer: wire.NewSnapshotWriter(l.number, l.history), codec: wire.NewInputCodec(l.number, peer)}
	// Until its first input, the character faces the way that it spawned.
	v.inputs.last.input.Yaw = l.world.Status(body).ViewYaw
	return v
}

func (v *view) acknowledged(newest uint16) {
	v.flying = slices.DeleteFunc(v.flying, func(f flight) bool { return int16(f.sequence-newest) <= 0 })
}

func (v *view) inFlight() (bytes int) {
	for _, f := range v.flying {
		bytes += f.size
	}
	return bytes
}

func (s *Server) sendSnapshots(c *client) {
	l, v := s.level, c.view
	v.queueEvents(l, s.tick)
	allowed := c.pacer.allowance(c.conn.Stats(), v.inFlight())
	if allowed == 0 {
		return
	}
	own := &wire.Own{Slot: v.body.Slot, Status: l.world.Status(v.body), WorldStart: l.start, Paused: l.paused, AnimMode: s.settings.rules.AnimMode}
	v.inputs.report(own, s.tick)
	slots, events := s.rank(v), v.dueEvents(s.scratch.events[:0], s.tick)
	s.scratch.events = events

	spent := 0
	for own != nil || len(slots) > 0 && allowed-spent >= leastSize {
		data, eventsTaken, slotsTaken := v.writer.Write(own, events, slots, min(allowed-spent-link.Overhead, link.MaxDatagram))
		c.conn.SendDatagram(data)
		spent += len(data) + link.Overhead
		v.sent(len(data)+link.Overhead, eventsTaken)
		own, events, slots = nil, nil, slots[slotsTaken:]
	}
	c.pacer.spend(spent, len(slots) == 0)
}

func (v *view) sent(size, events int) {
	const mostFlying = 256
	if len(v.flying) == mostFlying {
		v.flying = slices.Delete(v.flying, 0, 1)
	}
	v.flying = append(v.flying, flight{v.writer.Sequence(), size})
	for i := range events {
		v.events[i].copies++
	}
}

// rank returns the slots that a client lacks news of, most urgent first.
func (s *Server) rank(v *view) []uint16 {
	l, body := s.level, s.level.world.Entity(v.body)
	v.interest.look(l.bsp, body.Eye(), v.inputs.last.input.Yaw, v.inputs.last.input.Pitch)
	v.turns = append(v.turns, make([]uint8, len(l.subjects)-len(v.turns))...)
	// The client forgets an entity's long waits faster than this.
	forget := s.tick%40 == 0

	for i := 1; i < len(l.subjects); i++ {
		slot, sub := uint16(i), &l.subjects[i]
		shown := slot == v.body.Slot || v.interest.sees(sub)
		waited, due := v.writer.Show(slot, shown)
		if !due || slot == v.body.Slot {
			continue
		}
		weight := weightNear
		if shown {
			weight = v.interest.weigh(sub, l.bsp.Profile.UnitsPerMetre)
		}
		if forget && v.turns[i] > 0 {
			v.turns[i]--
		}
		if waited < inputsAhead {
			v.turns[i] = max(v.turns[i], uint8(waited))
		}
		s.scratch.ranking.add(slot, weight*int(min(waited, topPriority)))
	}
	s.scratch.slots = s.scratch.ranking.drain(append(s.scratch.slots[:0], v.body.Slot))
	return s.scratch.slots
}

func (v *view) queueEvents(l *level, tick wire.Tick) {
	v.events = slices.DeleteFunc(v.events, func(e pendingEvent) bool { return e.copies >= eventCopies || tick-e.tick > eventLife })
	reach := earshot * l.bsp.Profile.UnitsPerMetre
	for _, e := range l.events {
		seen := int(e.Source) < len(l.subjects) && v.interest.sees(&l.subjects[e.Source])
		if e.Only != v.body.Slot && (e.Only != 0 || !seen && e.At.Sub(v.interest.from).Len() > reach) {
			continue
		}
		v.eventNumber++
		pending := pendingEvent{Event: wire.Event{Event: e, Number: v.eventNumber}, tick: tick}
		switch {
		case e.Only != 0: // a hit marker or a wound goes before others' noise
			v.events = slices.Insert(v.events[:min(len(v.events), maxEvents-1)], 0, pending)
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
