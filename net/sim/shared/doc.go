// Package shared is what a server and its clients both compute: the state of an
// entity, inputs, events, a character's step and a shot's trace.
//
// To predict a game, step a [Character] through [Obstacles] made from States.
// [Moment.Trace] follows a shot through them, to the same limb on either side.
package shared
