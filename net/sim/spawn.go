package sim

import (
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/shared"
)

// spawnMap takes the map's entities through the start of their lifecycle.
func (w *World) spawnMap() {
	var dicts []bsp.Dict
	root := bsp.Dict{{Key: "classname", Value: "worldspawn"}}
	for i, dict := range w.level.Entities {
		if i == 0 && strings.EqualFold(dict.Class(), root.Class()) {
			root = dict
		} else {
			dicts = append(dicts, dict.Translated(w.translator))
		}
	}
	world, _ := w.allocate("worldspawn", root.Translated(w.translator)) // the pool is empty
	w.warnOfUnknown(dicts)

	spawned := []*Entity{world}
	world.spawn()
	world.SetOrigin(mgl32.Vec3{})
	for i, dict := range dicts {
		if _, known := w.classes[dict.Class()]; !known || !w.mode.Includes(keysOf(dict)) {
			continue
		}
		e, err := w.allocate(dict.Class(), dict)
		if err != nil {
			w.logf("%v; the map's last %d entities are left out", err, len(dicts)-i)
			break
		}
		e.placed = len(w.level.Entities) - len(dicts) + i
		e.spawn()
		if e.alive {
			spawned = append(spawned, e)
		}
	}
	for _, e := range spawned {
		e.call("PostSpawn", e.On.PostSpawn)
	}
}

// Spawn makes an entity from keys, and takes it through PreSpawn, Spawn and
// PostSpawn. A class name that is not known is tried in the terms of the map's
// own game.
func (w *World) Spawn(dict bsp.Dict) (*Entity, error) {
	if _, known := w.classes[dict.Class()]; !known {
		dict = dict.Translated(w.translator)
	}
	if _, known := w.classes[dict.Class()]; !known || dict.Class() == "worldspawn" {
		return nil, fmt.Errorf("there is no class %.40q to make", dict.Class())
	}
	e, err := w.allocate(dict.Class(), slices.Clone(dict))
	if err != nil {
		return nil, err
	}
	e.traced, w.traceNext = w.traceNext, false
	e.spawn()
	e.call("PostSpawn", e.On.PostSpawn)
	if !e.alive {
		return nil, fmt.Errorf("%s removed itself as it spawned", e.class)
	}
	return e, nil
}

// spawn does the set-up that every class shares, and then the class's own.
func (e *Entity) spawn() {
	k := &KeySet{entity: e, common: true}
	e.commonKeys(k)
	k.common = false
	e.build(k)
	e.call("PreSpawn", e.On.PreSpawn)
	e.call("Spawn", e.On.Spawn)
}

// build reads the class's own keys, and binds its callbacks.
func (e *Entity) build(k *KeySet) {
	if class := e.world.classes[e.class]; class.Build != nil {
		e.guard("Keys", func() { class.Build(e, k) })
	}
	e.built = e.On
}

func (e *Entity) commonKeys(k *KeySet) {
	var name string
	declare(k, &name, "", Key{Name: "targetname", Type: KeyName, Help: "The name by which others target it."}, asText)
	e.SetName(name)
	origin, angles := placementKeys(k)
	e.SetOrigin(origin)
	e.SetAngles(angles)

	t := &e.Targets
	k.Target(&t.Use, "target", "What it uses when it fires.")
	k.Target(&t.Kill, "killtarget", "What it removes when it fires.")
	k.Seconds(&t.Delay, "delay", 0, "How long its targets wait.")
	k.Text(&t.Message, "message", "", `Shown to the player who set it off. \n starts a new line.`)
	t.Message = fmt.Sprintf("%.*s", shared.MaxMessage, strings.ReplaceAll(t.Message, `\n`, "\n"))
}

func placementKeys(k *KeySet) (origin, angles mgl32.Vec3) {
	var angle float32
	k.Vector(&origin, "origin", mgl32.Vec3{}, "Where it is.")
	k.Vector(&angles, "angles", mgl32.Vec3{}, "Pitch, yaw and roll. Positive pitch points down.")
	k.Number(&angle, "angle", 0, "The yaw alone, in place of angles; -1 is up and -2 is down.")
	switch angle {
	case 0:
	case -1:
		angles = mgl32.Vec3{-90, 0, 0}
	case -2:
		angles = mgl32.Vec3{90, 0, 0}
	default:
		angles = mgl32.Vec3{0, angle, 0}
	}
	return origin, angles
}

// Marker is one of the map's entities as it was placed, whether or not it has spawned.
type Marker struct {
	// Dict has been translated by the map's profile.
	Dict           bsp.Dict
	Origin, Angles mgl32.Vec3
}

// Keys returns what Mode.Includes reads.
func (m Marker) Keys() *KeySet { return keysOf(m.Dict) }

// Markers yields the map's entities.
func (w *World) Markers() iter.Seq[Marker] {
	return func(yield func(Marker) bool) {
		for _, dict := range w.level.Entities {
			m := Marker{Dict: dict.Translated(w.translator)}
			m.Origin, m.Angles = placementKeys(keysOf(m.Dict))
			if !yield(m) {
				return
			}
		}
	}
}

// keysOf reads a dictionary that has no entity, without warnings.
func keysOf(dict bsp.Dict) *KeySet { return &KeySet{entity: &Entity{dict: dict}, common: true} }

func (w *World) warnOfUnknown(dicts []bsp.Dict) {
	unknown := map[string][]bsp.Dict{}
	for _, dict := range dicts {
		if _, known := w.classes[dict.Class()]; !known {
			unknown[dict.Class()] = append(unknown[dict.Class()], dict)
		}
	}
	for _, class := range slices.Sorted(maps.Keys(unknown)) {
		first := unknown[class][0]
		at, _ := placementKeys(keysOf(first))
		if n, ok := first.Model(); ok && n > 0 && n < len(w.level.Models) {
			b := w.level.Models[n].Bounds
			at = at.Add(b.Min.Add(b.Max).Mul(0.5))
		}
		w.warnf("unknown class %.60q: %d left out, the first at %s", class, len(unknown[class]), formatVector(rounded(at)))
	}
}
