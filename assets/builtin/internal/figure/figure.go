// Package figure generates the built-in character: a courier in a helmet and
// light armour, with its skeleton and clips.
package figure

import (
	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

// The palette. The jacket and helmet take the player's colour, and everything
// else is neutral enough to go with any.
const (
	jacket      = 0xe6e6e6 | shape.Tint
	jacketShade = 0x9c9c9c | shape.Tint
	ivory       = 0xf3eddf
	ivoryShade  = 0xb9b3a6
	slate       = 0x566078
	slateShade  = 0x3e4558
	rubber      = 0x2a2d37
	leather     = 0x9a6a42
	leatherDark = 0x65452e
	steel       = 0xa9b1bd
	glass       = 0x131a2a
	glassSheen  = 0x2b3e5e
	lamp        = 0x8ff3ff | shape.Glow
)

// occlusionReach is how far one part of the body shades another, in metres.
const occlusionReach = 0.16

// Generate returns the character's file, by its name in the game folder.
func Generate() (map[string][]byte, error) {
	data, err := glb.Model{
		Name:   "footfall",
		Meshes: body().Bake(occlusionReach),
		Joints: skeleton(),
		Clips:  clips(),
	}.Encode()
	return map[string][]byte{"models/footfall.glb": data}, err
}

// body returns the whole character in the bind pose.
func body() shape.Part {
	return shape.Join(
		suit(), chestPlate(), belt(), pack(), scarf(), helmet(),
		arm(left), arm(right).Mirror(), boot(left), boot(right).Mirror(),
	)
}
