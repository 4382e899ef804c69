// Package figure generates the built-in characters, with their skeletons and clips: a
// courier in a helmet and light armour, and the creatures of the citadel.
package figure

import (
	"encoding/json"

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

// character is a model, and what is written beside it.
type character struct {
	glb.Model
	settings settings
}

// settings is a sidecar, as docs/characters.md describes it.
type settings struct {
	Version int     `json:"version"`
	Height  float64 `json:"height"`
	Plan    string  `json:"plan,omitzero"`
	Armed   bool    `json:"armed,omitzero"`
	Roles   struct {
		Run string `json:"run"`
	} `json:"roles,omitzero"`
}

// Generate returns the characters' files, by their names in the game folder.
func Generate() (map[string][]byte, error) {
	player := character{Model: glb.Model{Name: "footfall", Meshes: body().Bake(occlusionReach), Joints: courier().skeleton(), Clips: clips()}}
	files := map[string][]byte{}
	for _, c := range []character{player, soldier(), hound(), wasp(), warden(), brute(), colossus()} {
		data, err := c.Encode()
		if err != nil {
			return nil, err
		}
		files["models/"+c.Name+".glb"] = data
		if c.settings == (settings{}) {
			continue
		}
		c.settings.Version = 1
		if data, err = json.Marshal(c.settings); err != nil {
			return nil, err
		}
		files["models/"+c.Name+".footfall.json"] = append(data, '\n')
	}
	return files, nil
}

// body returns the whole courier in the bind pose.
func body() shape.Part {
	return shape.Join(
		suit(), chestPlate(), belt(), pack(), scarf(), helmet(),
		both(arm), both(boot),
	)
}
