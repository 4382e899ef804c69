package recipe

import "footfall/assets/builtin/internal/figure"

// Groups lists everything that is generated, in the order in which it is made.
func Groups() []Group {
	return []Group{
		{Name: "character", Owns: []string{"models/*.glb"}, Generate: figure.Generate},
	}
}
