package sim

import "reflect"

// Part is a type that holds state but is no class of its own: the mind of a bot,
// a rocket in flight, or what a class's entities share. Declaring it lets a save
// keep it.
type Part struct {
	name string
	kind reflect.Type
}

// DefinePart declares T under the name by which saves know it.
func DefinePart[T any](name string) Part {
	checkMethods(name, reflect.TypeFor[*T]())
	return Part{name, reflect.TypeFor[*T]()}
}

func (w *World) addParts(parts ...Part) {
	for _, p := range parts {
		w.parts[p.kind] = p.name
	}
}

// Become gives e a behaviour in place of any that it had, as Define does for a
// class: its methods become callbacks, and As returns it.
func Become[T any](e *Entity, self *T) { e.become(self) }

func (e *Entity) become(self any) {
	if e.alive {
		e.hasPart = true
		e.adopt(self, &KeySet{entity: e})
		e.built = e.On
	}
}

// adopt takes a pointer to a class's or a part's type.
func (e *Entity) adopt(self any, k *KeySet) {
	e.behaviour = self
	e.On.bind(self)
	if b, ok := self.(interface{ Keys(*KeySet) }); ok {
		b.Keys(k)
	}
}

// Shared returns the one T of a world, which starts as zero. Classes keep in it
// what their entities have in common.
func Shared[T any](w *World) *T {
	key := reflect.TypeFor[*T]()
	if _, ok := w.shared[key]; !ok {
		w.shared[key] = new(T)
	}
	return w.shared[key].(*T)
}
