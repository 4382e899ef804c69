package sim

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"footfall/net/sim/internal/persist"
	"footfall/net/sim/shared"
)

// Load returns the world that Save wrote, for the same map, and fills in what extra
// points to. models gives the present number of each character model that is not
// the default. The texts name what the save held that this program does not know.
//
// Call Resume once the Mode is ready.
func Load(c Config, data []byte, extra any, models func(saved uint16) uint16) (w *World, unknown []string, err error) {
	if w, err = emptyWorld(c); err != nil {
		return nil, nil, err
	}
	var list contents
	in := persist.NewReader(data, byName(c.Catalogue)...)
	in.Bind(objectContents, &list)
	if err := in.Read(); err != nil {
		return nil, nil, err
	}
	in.Bind(objectProgress, &w.progress)
	in.Bind(objectExtra, extra)
	for i, pointer := range w.outside() {
		in.BindOutside(objectOutside+i, pointer)
	}
	made, err := w.remake(in, &list)
	if err = cmp.Or(err, in.Read()); err != nil {
		return nil, nil, err
	}
	for e := range persist.All[Entity](in) {
		e.world = w
		if !e.valid() || e.alive != (made[e.handle.Slot%shared.MaxEntities] == e) {
			return nil, nil, persist.ErrMalformed
		}
	}
	if !w.valid(made) {
		return nil, nil, persist.ErrMalformed
	}
	for e := range w.All() {
		e.settle(list.model, models)
	}
	return w, in.Unknown(), nil
}

// Resume calls each entity's Restore.
func (w *World) Resume() {
	for e := range w.All() {
		e.call("Restore", e.On.Restore)
	}
}

// remake makes the entities and the shared parts, with their callbacks, for the
// save to be read over. It returns the entities by slot.
func (w *World) remake(in *persist.Reader, list *contents) ([]*Entity, error) {
	parts := map[string]reflect.Type{}
	for kind, name := range w.parts {
		parts[name] = kind
	}
	for name, object := range list.shared {
		if parts[name] == nil {
			return nil, lacks("part", name)
		}
		w.shared[parts[name]] = reflect.New(parts[name].Elem()).Interface()
		in.Bind(object, w.shared[parts[name]])
	}
	w.slots = make([]*Entity, shared.MaxEntities)
	for _, l := range list.entities {
		_, known := w.classes[l.class]
		switch {
		case int(l.slot) >= len(w.slots) || w.slots[l.slot] != nil:
			return nil, persist.ErrMalformed
		case l.built && !known:
			return nil, lacks("class", l.class)
		case l.part != "" && parts[l.part] == nil:
			return nil, lacks("part", l.part)
		}
		e := w.remakeEntity(&l, parts[l.part])
		if !e.alive {
			return nil, fmt.Errorf("its %.40q cannot be made again", l.class)
		}
		in.Bind(l.entity, e)
		if l.behaviour != 0 && e.behaviour != nil {
			in.Bind(l.behaviour, e.behaviour)
		}
	}
	return slices.Clone(w.slots), nil
}

func (w *World) remakeEntity(l *listed, part reflect.Type) *Entity {
	e := &Entity{world: w, handle: shared.Handle{Slot: l.slot}, alive: true, class: l.class, dict: l.dict}
	w.slots[l.slot] = e
	if l.built {
		e.build(&KeySet{entity: e})
	}
	if part != nil {
		e.become(reflect.New(part.Elem()).Interface())
	}
	for _, name := range l.dropped {
		if callback := reflect.ValueOf(&e.On).Elem().FieldByName(name); callback.IsValid() {
			callback.SetZero()
		}
	}
	return e
}

// settle works out again what a save holds only by name, or not at all.
func (e *Entity) settle(savedDefault uint16, models func(uint16) uint16) {
	w := e.world
	switch {
	case e.character != nil && !e.character.ownModel && e.model == savedDefault:
		e.model = w.model
	case e.character != nil:
		e.model = models(e.model)
	case e.kind == shared.KindProp:
		e.SetProp(e.prop)
	}
	e.link()
}
