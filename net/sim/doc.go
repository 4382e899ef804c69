// Package sim is the entity world: slots, lifecycle, physics and damage. One
// goroutine owns a World, and the same inputs always give the same world.
package sim
