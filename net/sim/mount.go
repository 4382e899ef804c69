package sim

import (
	"slices"

	"footfall/assets/defs"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// offer is an entity that players can board.
type offer struct {
	entity   *Entity
	id       defs.MountID
	airspace move.Airspace
}

// OfferMount lets players near e board one of the catalogue's mounts with the use key,
// which their clients predict. e's Use then hears of it, ByHand. An ID of 0 ends the offer.
func (e *Entity) OfferMount(id defs.MountID, within move.Airspace) {
	w := e.world
	w.offers = slices.DeleteFunc(w.offers, func(o offer) bool { return o.entity == e || !o.entity.alive })
	if e.alive && w.Catalogue().Mounts.Name(id) != "" {
		w.offers = append(w.offers, offer{e, id, within})
	}
}

// SetMount puts a living character on one of the catalogue's mounts, or for 0 on its feet.
func (e *Entity) SetMount(id defs.MountID, within move.Airspace) {
	if c := e.character; c != nil && !e.dead {
		c.Mount = shared.Mount{}
		if e.world.Catalogue().Mounts.Name(id) != "" {
			c.Mount = shared.Mount{ID: id, Airspace: within, Ridden: true}
		}
	}
}

// Riding returns the mount that a character is on, or 0.
func (e *Entity) Riding() defs.MountID {
	if !e.IsCharacter() {
		return 0
	}
	return e.character.Riding()
}

// findMount tells a player on foot of the mount that they are likeliest to board next.
// Bots press the use key only for doors, and so are told of none.
func (e *Entity) findMount() {
	w, c, metre := e.world, e.character, e.world.stage.Profile.UnitsPerMetre
	if e.player == nil || e.player.bot || c.Mount.Ridden {
		return
	}
	c.Mount = shared.Mount{}
	ahead, nearest := e.at.Origin.Add(move.Direction(c.input.Yaw, 0).Mul(metre)), 12*metre // over a second at a sprint
	for _, o := range w.offers {
		if far := o.entity.at.Origin.Sub(ahead).Len(); o.entity.alive && far < nearest {
			c.Mount, nearest = shared.Mount{ID: o.id, Airspace: o.airspace, Slot: o.entity.handle.Slot, At: o.entity.at.Origin}, far
		}
	}
}

// boarded follows the step in which a player got on a mount.
func (e *Entity) boarded() {
	w, m := e.world, &e.character.Mount
	e.Emit(shared.Event{Kind: shared.EventSound, At: e.Centre(), Sound: w.Catalogue().Mounts.At(m.ID).Sound})
	e.useByHand(w.InSlot(int(m.Slot)))
}
