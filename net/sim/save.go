package sim

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim/internal/persist"
	"footfall/net/sim/shared"
)

// contents is the first object of a save. It says what to make before the others
// can be read, which it names by their numbers.
type contents struct {
	entities []listed
	// shared holds the values of Shared, by the names of their Parts.
	shared map[string]int
	// model is the default character's.
	model uint16
}

// listed is an entity that is in the world.
type listed struct {
	entity, behaviour int
	slot              uint16
	class             string
	dict              bsp.Dict
	// built is set where its class made it, and part names what it has Become.
	built bool
	part  string
	// dropped names the callbacks that it has given up.
	dropped []string
}

// The objects that come first in every save.
const (
	objectContents = iota + 1
	objectProgress
	objectExtra
	objectOutside
)

// outside lists what a class may point to, but that is no part of a save.
func (w *World) outside() []any {
	return []any{w, w.level, w.rand, &w.stage, w.stage.Profile, w.stage.Catalogue, w.stage.Map}
}

// Save returns the world as bytes for Load, between two Steps. With it goes what
// extra points to, which may hold entities. The texts say what could not be kept.
//
// The fields of each class's type are kept by their names, exported or not, with
// all that they point to. Tag a field `save:"-"` to leave it as Keys sets it, and
// one that is renamed with its old name.
func (w *World) Save(extra any) (data []byte, lost []string) {
	c, out := &contents{shared: map[string]int{}, model: w.model}, persist.NewWriter(byName(w.Catalogue())...)
	out.Add(c)
	out.Add(&w.progress)
	out.Add(extra)
	for _, pointer := range w.outside() {
		out.AddOutside(pointer)
	}
	for e := range w.All() {
		c.entities = append(c.entities, e.list(out, &lost))
	}
	for kind, value := range w.shared {
		if name, declared := w.parts[kind]; declared {
			c.shared[name] = out.Add(value)
		} else {
			lost = append(lost, fmt.Sprintf("the shared %v, which is no declared Part", kind.Elem()))
		}
	}
	for _, t := range w.timers {
		if t.run != nil && t.owner.alive && t.owner.On.Restore == nil {
			lost = append(lost, "a Go function that waits to be called for "+t.owner.class)
		}
	}
	data, fields := out.Finish()
	for _, name := range fields {
		lost = append(lost, "the Go field "+name+", which is not plain data")
	}
	slices.Sort(lost)
	return data, slices.Compact(lost)
}

func (e *Entity) list(out *persist.Writer, lost *[]string) listed {
	_, known := e.world.classes[e.class]
	l := listed{entity: out.Add(e), slot: e.handle.Slot, class: e.class, dict: e.dict, built: known && e.dict != nil}
	if e.hasPart {
		l.part = e.world.parts[reflect.TypeOf(e.behaviour)]
	}
	switch {
	case e.hasPart && l.part == "":
		*lost = append(*lost, fmt.Sprintf("what %s has become, a %T, which is no declared Part", e.class, e.behaviour))
	case e.behaviour != nil && reflect.TypeOf(e.behaviour).Elem().Size() > 0:
		l.behaviour = out.Add(e.behaviour)
	}
	now, built := reflect.ValueOf(&e.On).Elem(), reflect.ValueOf(&e.built).Elem()
	for i := range now.NumField() {
		switch {
		case now.Field(i).UnsafePointer() == built.Field(i).UnsafePointer():
		case now.Field(i).IsNil():
			l.dropped = append(l.dropped, now.Type().Field(i).Name)
		case e.built.Restore == nil:
			*lost = append(*lost, fmt.Sprintf("the Go function that %s was given for %s", e.class, now.Type().Field(i).Name))
		}
	}
	return l
}

// byName stores a catalogue's IDs as their names.
func byName(c *defs.Catalogue) []persist.Conversion {
	return []persist.Conversion{
		idByName("weapon", &c.Weapons), idByName("ammunition", &c.Ammo), idByName("power-up", &c.PowerUps),
		idByName("prop", &c.Props), idByName("sound", &c.Sounds), idByName("spell", &c.Spells), idByName("mount", &c.Mounts),
		persist.Convert(func(a shared.Arms) shared.NamedArms { return a.Named(c) }, func(n shared.NamedArms) (shared.Arms, error) {
			var err error
			for _, name := range n.Weapons {
				_, missing := find("weapon", &c.Weapons, name)
				err = cmp.Or(err, missing)
			}
			return n.In(c), err
		}),
	}
}

func idByName[ID ~uint8 | ~uint16, T any](kind string, table *defs.Table[ID, T]) persist.Conversion {
	return persist.Convert(table.Name, func(name string) (ID, error) { return find(kind, table, name) })
}

func find[ID ~uint8 | ~uint16, T any](kind string, table *defs.Table[ID, T], name string) (ID, error) {
	id := table.Find(name)
	if id == 0 && name != "" {
		return 0, lacks(kind, name)
	}
	return id, nil
}

func lacks(kind, name string) error {
	return fmt.Errorf("it needs the %s %.40q, which this game lacks: start with the same --game", kind, name)
}
