package recipe

import (
	"footfall/assets/builtin/internal/cistern"
	"footfall/assets/builtin/internal/courtyard"
	"footfall/assets/builtin/internal/figure"
	"footfall/assets/builtin/internal/kilns"
	"footfall/assets/builtin/internal/kit"
	"footfall/assets/builtin/internal/music"
	"footfall/assets/builtin/internal/paint"
	"footfall/assets/builtin/internal/props"
	"footfall/assets/builtin/internal/ramparts"
	"footfall/assets/builtin/internal/sounds"
	"footfall/assets/builtin/internal/summit"
)

// Groups lists everything that is generated, in the order in which it is made.
func Groups() []Group {
	return []Group{
		{Name: "character", Owns: []string{"models/*.glb", "models/*.footfall.json"}, Generate: figure.Generate},
		{Name: "props", Owns: []string{"models/props/*.glb"}, Generate: props.Generate},
		{Name: "sounds", Owns: []string{"sounds/*.wav"}, Generate: sounds.Generate},
		{Name: "music", Owns: []string{"music/*.ogg"}, Generate: music.Generate, Source: music.Source},
		{Name: "textures", Owns: []string{"textures/*.png", "env/*.png"}, Generate: paint.Generate},
		mapGroup(kilns.Design()),
		mapGroup(ramparts.Design()),
		mapGroup(courtyard.Design()),
		mapGroup(cistern.Design()),
		mapGroup(summit.Design()),
	}
}

// mapGroup is a map's source and its compiled form, under the map's name.
func mapGroup(d kit.Plan) Group {
	return Group{Name: d.Name, Owns: []string{"maps/" + d.Name + ".*"}, Generate: d.Generate, Source: d.Source, Draft: d.Draft}
}
