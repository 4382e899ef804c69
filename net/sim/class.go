package sim

import (
	"fmt"
	"reflect"
	"slices"

	"footfall/assets/bsp"
	"footfall/net/sim/internal/geom"
)

// Class is a kind of entity that maps can name. Define makes one from a Go type.
type Class struct {
	Name string
	// Help is a sentence or two for mappers.
	Help string
	// Build declares a new entity's keys and fills in its callbacks, e.On. It
	// should do no more: Describe calls it too, with an entity of no world.
	Build func(e *Entity, k *KeySet)
	// Parts are the types that its entities give to Become and Shared.
	Parts []Part
	// Declared is set where a catalogue made the class, and another may replace it.
	Declared bool
}

// With returns the class with some Parts.
func (c Class) With(parts ...Part) Class {
	c.Parts = slices.Concat(c.Parts, parts)
	return c
}

// Define makes a class whose entities each get a copy of prototype.
//
// A method Keys(*KeySet) declares the keys. Any method that is named after a
// field of Callbacks becomes that callback. Define panics where such a method
// has the wrong signature, since it would otherwise never be called.
func Define[T any](name, help string, prototype T) Class {
	checkMethods(name, reflect.TypeFor[*T]())
	return Class{Name: name, Help: help, Build: func(e *Entity, k *KeySet) {
		self := prototype
		e.adopt(&self, k)
	}}
}

// As returns the value that Define made for e, if it is a T: a pointer to the
// prototype's type, or an interface that such a pointer satisfies.
func As[T any](e *Entity) (T, bool) {
	if !e.Alive() {
		var none T
		return none, false
	}
	self, ok := e.behaviour.(T)
	return self, ok
}

func checkMethods(class string, t reflect.Type) {
	check := func(name string, want reflect.Type) {
		if m := reflect.Zero(t).MethodByName(name); m.IsValid() && m.Type() != want {
			panic(fmt.Sprintf("sim: class %s: method %s is %v, but must be %v", class, name, m.Type(), want))
		}
	}
	check("Keys", reflect.TypeFor[func(*KeySet)]())
	for field := range reflect.TypeFor[Callbacks]().Fields() {
		check(field.Name, field.Type)
	}
}

// Description is what a class declares, for documents and editors.
type Description struct {
	Name, Help string
	// Brush is set for a class that is made of brushes. Box is how an editor
	// shows any other.
	Brush bool
	Box   bsp.Box
	// Keys holds the class's own keys and flags, without CommonKeys.
	Keys []Key
	// Sends and Takes are its signals.
	Sends, Takes []Signal
}

// Signal is a named message that a class sends or takes.
type Signal struct{ Name, Help string }

// Describe returns the class's declarations.
func (c Class) Describe() Description {
	d := Description{Name: c.Name, Help: c.Help, Box: geom.Grow(bsp.Box{}, 8)}
	if c.Build != nil {
		e := &Entity{}
		c.Build(e, &KeySet{entity: e, record: &d})
	}
	return d
}

// CommonKeys returns the keys that every class has, after those that a Mode reads.
func CommonKeys(mode func(*KeySet)) []Key {
	return Class{Build: func(e *Entity, k *KeySet) {
		k.common = true
		mode(k)
		e.commonKeys(k)
	}}.Describe().Keys
}
