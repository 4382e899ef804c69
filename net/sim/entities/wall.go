package entities

import (
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

func walls() []sim.Class {
	return []sim.Class{
		sim.Define("func_wall", "A solid brush. Using it changes to its second set of textures.", wall{solid: sim.SolidBSP}),
		sim.Define("func_illusionary", "A brush that is seen but is not solid.", wall{}),
		sim.Define("func_conveyor", "A solid brush that carries whoever is on its top along its angle. Using it reverses it.", conveyor{}),
		sim.Define("func_ladder", "An unseen volume that players can climb.", builtIn{}),
		sim.Define("func_detail", "Brushes of the world that hide nothing behind them. The compiler takes them in.", builtIn{}),
		sim.Define("func_group", "Brushes of the world that an editor keeps together. The compiler takes them in.", builtIn{}),
		sim.Define("misc_external_map", "The brushes of another source, placed here. The compiler takes them in.", externalMap{}),
		sim.Define("func_areaportal", "Stops sight through a doorway while the door that targets it is shut. "+
			"Anything else that targets it switches it.", areaPortal{}),
	}
}

type wall struct {
	solid       sim.Solidity
	toggle, off bool
}

func (w *wall) Keys(k *sim.KeySet) {
	k.Brush()
	k.Flag(&w.off, "start_off", 1, "Is absent until it is used.")
	k.Flag(&w.toggle, "toggle", 2, "Comes and goes when it is used.")
}

func (w *wall) Spawn(e *sim.Entity) {
	e.SetUsable(false)
	setPresent(e, !w.off, w.solid)
}

func (w *wall) Use(e *sim.Entity, u sim.Use) {
	if !w.toggle && !w.off {
		setEffect(e, shared.EffectAlternate, u.Switch(e.Look.Effects&shared.EffectAlternate != 0))
		return
	}
	w.off = !u.Switch(!w.off)
	setPresent(e, !w.off, w.solid)
}

// builtIn is for brushes that are a part of the map by the time it is played.
type builtIn struct{}

func (*builtIn) Keys(k *sim.KeySet) { k.EditorBrush() }

func (*builtIn) Spawn(e *sim.Entity) { e.Remove() }

// externalMap is declared for editors. The compiler leaves none in a map.
type externalMap struct{}

func (*externalMap) Keys(k *sim.KeySet) {
	var unused string
	k.Text(&unused, "_external_map", "", "The .map file, from this source's folder.")
	k.Text(&unused, "_external_map_classname", "func_detail", "The class that its brushes become.")
	k.Text(&unused, "_external_map_angles", "0 0 0", "Pitch, yaw and roll.")
	k.Text(&unused, "_external_map_scale", "1", "One number, or one for each axis.")
}

func (*externalMap) Spawn(e *sim.Entity) { e.Remove() }

type areaPortal struct {
	number int
	open   bool
}

func (p *areaPortal) Keys(k *sim.KeySet) {
	k.EditorBrush()
	k.Integer(&p.number, "style", 0, "The portal's number, which the compiler sets.")
}

// Spawn closes the portal only if something can open it.
func (p *areaPortal) Spawn(e *sim.Entity) { p.set(e, e.Name() == "") }

func (p *areaPortal) Use(e *sim.Entity, u sim.Use) {
	// A door sets its portals itself, by where it is.
	if _, byDoor := sim.As[*door](u.Other); !byDoor {
		p.set(e, u.Switch(p.open))
	}
}

func (p *areaPortal) Remove(e *sim.Entity) { p.set(e, true) }

func (p *areaPortal) set(e *sim.Entity, open bool) {
	p.open = open
	e.World().SetPortal(int32(p.number), open)
}
