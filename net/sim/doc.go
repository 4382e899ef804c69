// Package sim is the entity world: slots, lifecycle, physics and damage. One
// goroutine owns a World, and the same inputs always give the same world.
//
// To add a kind of entity, give [Define] a struct. Its method Keys declares its
// keys with a [KeySet], and its other methods are the [Callbacks] of its
// lifecycle, which act through an [Entity].
//
// To run a game, give [NewWorld] a map, some classes, a [Host] and a [Mode], and
// then call [World.SetInput], [World.Step] and [World.AppendStates] in each tick.
// Package game has our own modes, and does that for its caller.
package sim
