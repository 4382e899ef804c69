package recipe

import (
	"footfall/assets/builtin/internal/citadel"
	"footfall/assets/builtin/internal/figure"
	"footfall/assets/builtin/internal/paint"
	"footfall/assets/builtin/internal/props"
	"footfall/assets/builtin/internal/sounds"
)

// Groups lists everything that is generated, in the order in which it is made.
func Groups() []Group {
	return []Group{
		{Name: "character", Owns: []string{"models/*.glb"}, Generate: figure.Generate},
		{Name: "props", Owns: []string{"models/props/*.glb"}, Generate: props.Generate},
		{Name: "sounds", Owns: []string{"sounds/*.wav"}, Generate: sounds.Generate},
		{Name: "textures", Owns: []string{"textures/*.png", "env/*.png"}, Generate: paint.Generate},
		{Name: "map", Owns: []string{"maps/*"}, Generate: citadel.Generate, Source: citadel.Source},
	}
}
