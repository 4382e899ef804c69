// Package entities holds the classes that maps are made of, one file for each
// class or close family.
package entities

import (
	"slices"

	"footfall/net/sim"
)

//go:generate go run ./internal/reference ../../../docs/classes.md

// All returns every built-in class.
func All() []sim.Class {
	return slices.Concat(
		markers(), doors(), []sim.Class{secretDoorClass(), buttonClass(), platClass(), rotatingClass(), keyLockClass(), soldierClass()},
		trains(), swayers(), walls(), breakables(), triggers(), logic(), hazards(), pushers(), teleporters(), exits(),
		lights(), traps(), pickUps(),
	)
}
