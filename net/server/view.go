package server

import (
	"cmp"
	"slices"

	"footfall/anim"
	"footfall/net/internal/cores"
	"footfall/net/link"
	"footfall/net/sim/shared"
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
	// overlay is what the client was last told to show.
	overlay []shared.Widget

	body   shared.Handle
	writer *wire.SnapshotWriter
	codec  *wire.InputCodec
	inputs inputBuffer
	shots  shotQueue
	casts  castQueue

	interest interest
	slots    []slotView
	// ranked is the last tick at which the slots were ranked, and rankings how
	// many times they have been.
	ranked   wire.Tick
	rankings int
	// cutoff is the priority under which a slot has no hope of a place in the next
	// snapshot. In a crowd that is most of them, and they are not looked at.
	cutoff int

	events, unconfirmed []pendingEvent
	eventNumber         uint16
	// flying lists the snapshots that are newer than the client's last word.
	flying []flight
	// acks have come in this tick. They wait for the core that writes the snapshot.
	acks []wire.Ack
}

type slotView struct {
	// weight is 0 for what is out of sight.
	weight uint8
	// turn is the longest that the entity has lately waited between snapshots,
	// in ticks. The client draws it that much later than others.
	turn uint8
	// sent is the low bits of the tick in which it last was.
	sent uint16
	// gone is set while the client knows that there is nothing to see.
	gone bool
}

// priority is how much the slot claims a place in the snapshot of a tick.
func (s slotView) priority(tick wire.Tick) int { return int(s.weight) * int(uint16(tick)-s.sent) }

type flight struct {
	sequence uint16
	size     int
}

// scratch is working space that all clients take turns with.
type scratch struct {
	inputs  wire.Inputs
	pose    anim.Pose
	senders [cores.Most]sender
	// viewers are the clients that are in the level.
	viewers []*client
}

// sender is the working space of one goroutine that writes snapshots.
type sender struct {
	ranking ranking
	writing wire.Scratch
	slots   []uint16
	events  []wire.Event
}

func newView(l *level, body shared.Handle, peer wire.Schema) *view {
	v := &view{body: body, writer: wire.NewSnapshotWriter(l.number, l.history), codec: wire.NewInputCodec(l.number, peer)}
	// Until its first input, the character faces the way that it spawned.
	v.inputs.last.input.Yaw = l.world.Entity(body).Status().ViewYaw
	return v
}

func (v *view) takeAcks() {
	for _, ack := range v.acks {
		v.writer.Acknowledge(ack)
		v.flying = slices.DeleteFunc(v.flying, func(f flight) bool { return int16(f.sequence-ack.Newest) <= 0 })
	}
	v.acks = v.acks[:0]
}

func (v *view) inFlight() (bytes int) {
	for _, f := range v.flying {
		bytes += f.size
	}
	return bytes
}

// sendSnapshots shares a crowded server's clients among the cores. Nothing
// changes the world meanwhile, and no client's snapshot depends on another's.
// Neighbours go one after another, since they need much the same rows.
func (s *Server) sendSnapshots() {
	const batch = 2
	viewers := slices.DeleteFunc(append(s.scratch.viewers[:0], s.clients...), func(c *client) bool { return c.view == nil })
	slices.SortFunc(viewers, func(a, b *client) int { return cmp.Compare(a.view.interest.cluster(), b.view.interest.cluster()) })
	cores.Share(len(viewers), batch, func(worker, i int) { s.sendSnapshot(viewers[i], &s.scratch.senders[worker]) })
	clear(viewers)
	s.scratch.viewers = viewers
}

func (s *Server) sendSnapshot(c *client, with *sender) {
	l, v := s.level, c.view
	v.takeAcks()
	v.queueEvents(l, s.tick)
	allowed := c.pacer.allowance(c.conn.Stats(), v.inFlight())
	if allowed == 0 {
		return
	}
	own := &wire.Own{Slot: v.body.Slot, Status: l.game.Status(l.world.Entity(v.body)), WorldStart: l.start, Paused: l.still, AnimMode: s.settings.animMode}
	v.inputs.report(own, s.tick)
	own.Shots, own.MaxRewind = v.shots.settled, s.settings.maxRewind
	v.review(l, s.tick)
	ration, behind := v.interest.ration(len(s.clients))
	with.slots = v.candidates(with.slots, s.tick, behind)
	v.rank(with.slots, &with.ranking)
	with.slots, with.events = with.ranking.drain(append(with.slots[:0], v.body.Slot)), v.dueEvents(with.events[:0], s.tick)
	slots, events := with.slots[:min(len(with.slots), ration)], with.events

	var spent, taken int
	for own != nil || len(slots) > 0 && allowed-spent >= leastSize {
		data, eventsTaken, slotsTaken := v.writer.Write(&with.writing, own, events, slots, min(allowed-spent-link.Overhead, link.MaxDatagram))
		c.conn.SendDatagram(data)
		spent += len(data) + link.Overhead
		v.sent(len(data)+link.Overhead, eventsTaken)
		own, events, slots, taken = nil, nil, slots[slotsTaken:], taken+slotsTaken
	}
	c.pacer.spend(spent, len(slots) == 0)
	v.settle(with.slots[:taken], with.slots[taken:], s.tick)
}

// settle notes which of the ranked slots were sent, and which were left.
func (v *view) settle(sent, left []uint16, tick wire.Tick) {
	for _, slot := range sent {
		v.slots[slot].sent = uint16(tick)
	}
	v.cutoff /= 2
	if len(left) > 0 {
		v.cutoff = min(v.slots[left[0]].priority(tick), topPriority) * 3 / 4
	}
}

func (v *view) sent(size, events int) {
	const mostFlying = 256
	if len(v.flying) == mostFlying {
		v.flying = slices.Delete(v.flying, 0, 1)
	}
	v.flying = append(v.flying, flight{v.writer.Sequence(), size})
	for i := range events {
		v.events[i].sentIn(v.writer.Sequence())
	}
}

// review weighs afresh a share of the slots, and any that cannot wait.
func (v *view) review(l *level, tick wire.Tick) {
	in, scale := &v.inputs.last.input, l.bsp.Profile.UnitsPerMetre
	v.interest.look(l.bsp, l.world.Entity(v.body).Eye(), in.Yaw, in.Pitch)
	v.slots = append(v.slots, make([]slotView, len(l.subjects)-len(v.slots))...)
	share, stride := v.rankings%reviewTicks, reviewTicks
	if share == 0 {
		v.interest.recount()
	}
	if l.upsets[v.body.Slot] > v.ranked {
		share, stride = 0, 1
	}
	for i := share; i < len(v.slots); i += stride {
		v.slots[i].weight = v.interest.weigh(&l.subjects[i], scale)
	}
	if l.lastUpset > v.ranked {
		for i, upset := range l.upsets {
			if upset > v.ranked && i%stride != share {
				v.slots[i].weight = v.interest.weigh(&l.subjects[i], scale)
			}
		}
	}
	// The client forgets an entity's long waits faster than this.
	const forgetTicks = 40
	for i := v.rankings % forgetTicks; i < len(v.slots); i += forgetTicks {
		v.slots[i].turn -= min(v.slots[i].turn, 1)
	}
	v.ranked = tick
}

// candidates lists, in the room of slots, those that reach the cutoff, and those that
// the client wrongly thinks it sees. Most are neither, and no branch could foresee which.
// What is behind the player must also have waited so many ticks.
func (v *view) candidates(slots []uint16, tick wire.Tick, behind int) []uint16 {
	slots = slices.Grow(slots[:0], len(v.slots))[:len(v.slots)]
	n, cutoffs := 0, [2]int{max(v.cutoff, 1), max(v.cutoff, 1, behind*weightBehind)}
	for i, seen := range v.slots[1:] {
		slots[n] = uint16(i + 1)
		cutoff := cutoffs[count(seen.weight == weightBehind)]
		n += count(seen.priority(tick) >= cutoff) | count(seen.weight == 0)&count(!seen.gone)
	}
	return slots[:n]
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

// rank adds those of slots that the client lacks news of, apart from its own.
func (v *view) rank(slots []uint16, ranking *ranking) {
	v.writer.Show(v.body.Slot, true)
	for _, slot := range slots {
		seen := &v.slots[slot]
		if slot == v.body.Slot {
			continue
		}
		waited, due := v.writer.Show(slot, seen.weight > 0)
		seen.gone = seen.weight == 0 && !due
		if !due {
			continue
		}
		if waited < inputsAhead {
			seen.turn = max(seen.turn, uint8(waited))
		}
		ranking.add(slot, int(cmp.Or(seen.weight, weightNear))*int(min(waited, topPriority)))
	}
	v.rankings++
}
