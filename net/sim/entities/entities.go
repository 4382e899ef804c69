// Package entities holds the classes that maps are made of, one file for each
// class or close family.
package entities

import (
	"slices"

	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim"
)

//go:generate go run ./internal/reference ../../../docs/classes.md

// All returns every built-in class, with the items and monsters of the built-in catalogue.
func All() []sim.Class {
	return slices.Concat(
		markers(), doors(), []sim.Class{propModelClass(), secretDoorClass(), buttonClass(), platClass(), rotatingClass(), keyLockClass()},
		trains(), swayers(), walls(), breakables(), triggers(), logic(), hazards(), pushers(), teleporters(), exits(),
		lights(), ornaments(), globals(), traps(), relays(), wheels(), crossLevels(), objectives(), []sim.Class{makerClass(), fileSpeakerClass(), dismountClass(), lightningClass()}, declared(builtin.Catalogue()),
	)
}

// With returns some classes with a catalogue's items and monsters in place of any
// other's. Those that came after the others still replace them.
func With(c *defs.Catalogue, classes []sim.Class) []sim.Class {
	isDeclared := func(class sim.Class) bool { return class.Declared }
	at := max(slices.IndexFunc(classes, isDeclared), 0)
	return slices.Insert(slices.DeleteFunc(slices.Clone(classes), isDeclared), at, declared(c)...)
}

func declared(c *defs.Catalogue) []sim.Class {
	classes := slices.Concat(soldiers(c), items(c), mounts(c))
	for i := range classes {
		classes[i].Declared = true
	}
	return classes
}
