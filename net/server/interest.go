package server

import (
	"encoding/binary"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Lengths here are in metres.
const (
	// drift is how far something may move before its clusters are looked up again.
	drift = 0.5
	// bodyReach covers a character's limbs and a small prop's mesh, about the middle.
	bodyReach = 1.25
	// eyeReach covers the lead of prediction and the third-person camera.
	eyeReach = 2.5
	// Whatever is within elbowRoom matters even behind the player, who may bump into it.
	elbowRoom = 3

	// The nearest nearCount characters in view take turns most often.
	nearCount = 32
	// Each client weighs each entity afresh once in reviewTicks.
	reviewTicks = 4
	// viewCosine is that of half the angle which counts as in view.
	viewCosine = 0.4
	// Whatever is within aimSlope, which is 5 degrees, of the crosshair is as good as near.
	aimSlope = 0.09
)

// An entity's claim to a place in a snapshot grows each tick by its weight. So the
// near ones are sent in every tick only while none waits 0.4 s, and in every second
// tick until some wait twice that. Others in view get up to weightSize more, by how
// much of the screen they cover beside the furthest of the near ones.
const (
	weightBrush  = 255
	weightNear   = 60
	weightSize   = 15
	weightInView = 5
	weightBehind = 4
	topPriority  = 511
)

// interest is what one client can see, and how much it cares.
type interest struct {
	eye place
	// visible has a bit for each cluster in sight.
	visible      []uint32
	from, facing mgl32.Vec3
	// nearRadius, in metres, held nearCount characters in view at the last count.
	nearRadius float32
	// crowd is how many characters were in sight then.
	crowd int
	// counts, by whole metres, and sighted are the count in progress.
	counts  [128]int16
	sighted int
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
		for len(n.visible) < (len(row)+3)/4 {
			n.visible = append(n.visible, 0)
		}
		for i := range n.visible {
			n.visible[i] |= wordOf(row, i)
		}
	}
}

// cluster returns one that is round the eye. Those that are close together have close numbers.
func (n *interest) cluster() int32 {
	if len(n.eye.clusters) == 0 {
		return 0
	}
	return n.eye.clusters[0]
}

// wordOf returns 32 clusters of a set, which holds all those past its end.
func wordOf(set bsp.ClusterSet, index int) uint32 {
	if rest := set[4*index:]; len(rest) >= 4 {
		return binary.LittleEndian.Uint32(rest)
	}
	last := [4]byte{255, 255, 255, 255}
	copy(last[:], set[4*index:])
	return binary.LittleEndian.Uint32(last[:])
}

// recount sets nearRadius, once every subject has been weighed.
func (n *interest) recount() {
	total := 0
	for metres, count := range n.counts {
		n.nearRadius = float32(metres + 1)
		if total+int(count) >= nearCount {
			break
		}
		total += int(count)
	}
	clear(n.counts[:])
	n.crowd, n.sighted = n.sighted, 0
}

// Updates are what a tick's time goes on, so a busy server rations them.
const (
	// A server is busy if all clients together could use more than busyUpdates in a tick.
	busyUpdates = 4096
	// Even then a crowd of up to wholeCrowd is sent whole. In a larger one most are
	// specks or hidden, and must wait anyway, so fewer are sent.
	wholeCrowd = 160
	// What is behind the player then waits behindTicks at the least.
	behindTicks = 4
)

// ration returns the most updates that a tick may write for one of so many clients,
// and the ticks that what is behind must wait.
func (n *interest) ration(clients int) (updates, behind int) {
	if n.crowd*clients > busyUpdates {
		behind = behindTicks
	}
	return max(wholeCrowd*wholeCrowd/max(n.crowd, wholeCrowd), busyUpdates/clients, 2*nearCount), behind
}

func (n *interest) sees(sub *subject) bool {
	return sub.kind != shared.KindHidden && (sub.everywhere || len(n.visible) == 0 || sub.clusters.meets(n.visible))
}

// weigh returns a subject's weight, or 0 if it is out of sight, and counts it
// towards nearRadius.
func (n *interest) weigh(sub *subject, unitsPerMetre float32) uint8 {
	if !n.sees(sub) {
		return 0
	}
	if sub.kind == shared.KindBrush {
		return weightBrush
	}
	n.sighted += count(sub.kind == shared.KindCharacter)
	to := sub.centre.Sub(n.from)
	metres, along := to.Len()/unitsPerMetre, to.Dot(n.facing)/unitsPerMetre
	switch {
	case metres < elbowRoom || along > viewCosine*metres:
	case along > 0: // a flick of the mouse would show it
		return weightInView
	default:
		return weightBehind
	}
	// A giant counts as being where a player would look as large.
	seeming := metres / sub.height
	if sub.kind == shared.KindCharacter && seeming < float32(len(n.counts)) && along > 0 {
		n.counts[int(seeming)]++
	}
	aim := bodyReach + aimSlope*along
	if metres < elbowRoom || seeming < n.nearRadius || metres*metres-along*along < aim*aim {
		return weightNear
	}
	size := n.nearRadius / seeming
	return weightInView + uint8(weightSize*size*size)
}

// ranking sorts slots by priority in linear time.
type ranking struct {
	// first and next chain the slots of each priority. Slot 0 ends a chain.
	first [topPriority + 1]uint16
	next  [shared.MaxEntities]uint16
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
