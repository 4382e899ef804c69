package server

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/net/internal/cores"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// visibilityCache is where everything is, worked out once for all clients. Its lists are
// by slot, and apart so that the clients read as little memory as they can.
type visibilityCache struct {
	subjects []subject
	trails   []trail
	// upsets has the tick at which each appeared, vanished or teleported. Then its
	// review cannot wait.
	upsets    []wire.Tick
	lastUpset wire.Tick
	// props has the catalogue's models, since a large one shows from further off than its origin.
	props *library.Content
}

// subject is what every client's choice needs to know of one slot.
type subject struct {
	centre mgl32.Vec3
	// height is a character's, as a share of a player's.
	height float32
	kind   shared.Kind
	// everywhere is set for what matters out of sight too: brushes, which
	// prediction collides with, sounds that carry, and ornaments, which may be of any size.
	everywhere bool
	clusters   clusterWords
}

// trail is what tells whether a subject has changed.
type trail struct {
	place
	epoch epoch
	// located is the last tick in which it was there.
	located wire.Tick
}

type epoch struct {
	handle shared.Handle
	warps  uint8
}

// locate brings the cache up to a tick's states, which are in slot order.
func (c *visibilityCache) locate(m *bsp.Map, states []shared.State, tick wire.Tick) {
	const batch = 128
	for len(states) > 0 && len(c.subjects) <= int(states[len(states)-1].Handle.Slot) {
		c.subjects, c.trails, c.upsets = append(c.subjects, subject{}), append(c.trails, trail{}), append(c.upsets, 0)
	}
	cores.Share(len(states), batch, func(_, i int) { c.follow(m, &states[i], tick) })
	for slot := range c.trails {
		if t := &c.trails[slot]; t.located != tick && t.epoch != (epoch{}) {
			c.subjects[slot].kind, t.epoch, c.upsets[slot] = shared.KindHidden, epoch{}, tick
		}
		c.lastUpset = max(c.lastUpset, c.upsets[slot])
	}
}

func (c *visibilityCache) follow(m *bsp.Map, s *shared.State, tick wire.Tick) {
	sub, t := &c.subjects[s.Handle.Slot], &c.trails[s.Handle.Slot]
	t.located = tick
	if t.epoch != (epoch{s.Handle, s.Warps}) {
		t.epoch, c.upsets[s.Handle.Slot], t.known = epoch{s.Handle, s.Warps}, tick, false
	}
	sub.kind, sub.centre = s.Kind, s.Origin.Add(mgl32.Vec3{0, 0, m.Profile.Height / 2})
	sub.height = 1
	if s.Body.Height != 0 {
		sub.height = float32(s.Body.Height) / m.Profile.Height
	}
	if s.Flags&shared.Bodiless != 0 {
		sub.kind = shared.KindHidden
	}
	sub.everywhere = s.Kind == shared.KindBrush || s.Loop != 0 || s.Kind == shared.KindOrnament
	reach := float32(bodyReach)
	if s.Kind == shared.KindProp && s.Model != 0 {
		reach = max(reach, c.props.Prop(defs.PropID(s.Model)).Radius*max(s.Scale[0], s.Scale[1], s.Scale[2], 1)+m.Profile.Height/2/m.Profile.UnitsPerMetre)
	}
	if !sub.everywhere && t.moveTo(m, sub.centre, reach) {
		sub.clusters.set(t.clusters)
	}
}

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

// clusterWords is a few clusters as a sparse bit set. Those that are close
// together have close numbers, so three words nearly always hold them.
type clusterWords struct {
	first [3]clusterWord
	more  []clusterWord
}

// clusterWord stands for cluster 32*index+i, for each i in bits.
type clusterWord struct{ index, bits uint32 }

// set also sorts clusters.
func (w *clusterWords) set(clusters []int32) {
	slices.Sort(clusters)
	words := w.more[:0]
	for i, cluster := range clusters {
		if i == 0 || cluster/32 != clusters[i-1]/32 {
			words = append(words, clusterWord{index: uint32(cluster / 32)})
		}
		words[len(words)-1].bits |= 1 << (cluster % 32)
	}
	clear(w.first[:])
	w.more = slices.Delete(words, 0, copy(w.first[:], words))
}

// meets reports whether any of the clusters is in a set, which holds all those
// past its end.
func (w *clusterWords) meets(set []uint32) bool {
	within := func(word clusterWord) uint32 {
		if int(word.index) < len(set) {
			return word.bits & set[word.index]
		}
		return word.bits
	}
	found := within(w.first[0]) | within(w.first[1]) | within(w.first[2])
	for _, word := range w.more {
		found |= within(word)
	}
	return found != 0
}
