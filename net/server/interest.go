package server

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/wire"
)

// Lengths here are in metres.
const (
	// drift is how far something may move before its clusters are looked up again.
	drift = 0.5
	// bodyReach covers a character's limbs and a prop's mesh, about the middle.
	bodyReach = 1.25
	// eyeReach covers the lead of prediction and the third-person camera.
	eyeReach = 2.5
	// Whatever is within elbowRoom matters even behind the player, who may bump into it.
	elbowRoom = 4

	// The nearest nearCount characters in view take turns most often.
	nearCount = 32
	// Each client weighs each entity afresh once in reviewTicks.
	reviewTicks = 4
	// viewCosine is that of half the angle which counts as in view.
	viewCosine = 0.4
)

// An entity's claim to a place in a snapshot grows each tick by its weight. So
// while the near ones are sent every second tick, none waits over half a second.
const (
	weightBrush  = 255
	weightNear   = 20
	weightInView = 3
	weightOther  = 2
	topPriority  = 511
)

// place is a point and the clusters round it.
type place struct {
	anchor   mgl32.Vec3
	clusters []int32
	known    bool
}

// moveTo keeps the clusters within reach of a point, and reports whether it had
// to look them up again.
func (p *place) moveTo(m *bsp.Map, point mgl32.Vec3, reach float32) bool {
	scale := m.Profile.UnitsPerMetre
	if p.known && point.Sub(p.anchor).LenSqr() < drift*drift*scale*scale {
		return false
	}
	half := mgl32.Vec3{1, 1, 1}.Mul((reach + drift) * scale)
	p.anchor, p.known = point, true
	p.clusters = m.AppendClusters(p.clusters[:0], bsp.Box{Min: point.Sub(half), Max: point.Add(half)})
	return true
}

// subject is what every client's choice needs to know of one slot.
type subject struct {
	place
	centre mgl32.Vec3
	kind   sim.Kind
	// everywhere is set for what matters out of sight too: brushes, which
	// prediction collides with, and sounds that carry.
	everywhere bool
	// since is the tick at which it appeared, vanished or teleported, and epoch
	// what tells those apart. Then its review cannot wait.
	since wire.Tick
	epoch epoch
}

type epoch struct {
	handle sim.Handle
	warps  uint8
}

func (l *level) locateSubjects(tick wire.Tick) {
	states := l.states
	if n := len(states); n > 0 {
		l.subjects = append(l.subjects, make([]subject, max(int(states[n-1].Handle.Slot)+1-len(l.subjects), 0))...)
	}
	for slot := range l.subjects {
		sub := &l.subjects[slot]
		if len(states) == 0 || int(states[0].Handle.Slot) != slot {
			if sub.kind != sim.KindHidden {
				sub.kind, sub.epoch, sub.since = sim.KindHidden, epoch{}, tick
			}
			continue
		}
		s := &states[0]
		if states = states[1:]; sub.epoch != (epoch{s.Handle, s.Warps}) {
			sub.epoch, sub.since = epoch{s.Handle, s.Warps}, tick
		}
		sub.kind, sub.centre = s.Kind, s.Origin.Add(mgl32.Vec3{0, 0, l.bsp.Profile.Height / 2})
		if sub.everywhere = s.Kind == sim.KindBrush || s.Loop != 0; !sub.everywhere {
			sub.moveTo(l.bsp, sub.centre, bodyReach)
		}
	}
}

// interest is what one client can see, and how much it cares.
type interest struct {
	eye          place
	visible      bsp.ClusterSet
	from, facing mgl32.Vec3
	// nearRadius, in metres, held nearCount characters in view at the last count.
	nearRadius float32
	counts     [128]int16
}

func (n *interest) look(m *bsp.Map, eye mgl32.Vec3, yaw, pitch float32) {
	n.from, n.facing = eye, move.Direction(yaw, pitch)
	if !n.eye.moveTo(m, eye, eyeReach) {
		return
	}
	// From outside the world there are no clusters, and the empty set hides nothing.
	n.visible = n.visible[:0]
	for _, cluster := range n.eye.clusters {
		row := m.Visible(cluster)
		if len(n.visible) == 0 {
			n.visible = append(n.visible, row...)
		}
		for i, b := range row {
			n.visible[i] |= b
		}
	}
}

// recount sets nearRadius, once every subject has been weighed.
func (n *interest) recount() {
	total := 0
	for metres, count := range n.counts {
		if n.nearRadius = float32(metres + 1); total+int(count) >= nearCount {
			break
		}
		total += int(count)
	}
	clear(n.counts[:])
}

func (n *interest) sees(sub *subject) bool {
	if sub.kind == sim.KindHidden {
		return false
	}
	if sub.everywhere || len(n.visible) == 0 {
		return true
	}
	for _, cluster := range sub.clusters {
		if n.visible.Has(cluster) {
			return true
		}
	}
	return false
}

// weigh returns a subject's weight, or 0 if it is out of sight, and counts it
// towards nearRadius.
func (n *interest) weigh(sub *subject, unitsPerMetre float32) uint8 {
	if !n.sees(sub) {
		return 0
	}
	if sub.kind == sim.KindBrush {
		return weightBrush
	}
	to := sub.centre.Sub(n.from)
	distance := to.Len()
	metres, inView := distance/unitsPerMetre, to.Dot(n.facing) > viewCosine*distance
	if inView && sub.kind == sim.KindCharacter && metres < float32(len(n.counts)) {
		n.counts[int(metres)]++
	}
	switch {
	case metres < elbowRoom || inView && metres < n.nearRadius:
		return weightNear
	case inView:
		return weightInView
	}
	return weightOther
}

// ranking sorts slots by priority in linear time.
type ranking struct {
	// first and next chain the slots of each priority. Slot 0 ends a chain.
	first [topPriority + 1]uint16
	next  [sim.MaxEntities]uint16
}

func (r *ranking) add(slot uint16, priority int) {
	chain := &r.first[min(priority, topPriority)]
	r.next[slot], *chain = *chain, slot
}

// drain appends the slots, highest priority first, and empties the ranking.
func (r *ranking) drain(slots []uint16) []uint16 {
	for priority := topPriority; priority >= 0; priority-- {
		for slot := r.first[priority]; slot != 0; slot = r.next[slot] {
			slots = append(slots, slot)
		}
		r.first[priority] = 0
	}
	return slots
}
