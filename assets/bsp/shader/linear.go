package shader

import "slices"

// Linear reports whether the shader is solid and keeps its shape, with every later stage
// on the first, and each a linear function of a vertex's own UV and Colour. A graphics
// card can then draw it from vertices that never change.
func (sh *Shader) Linear() bool {
	if !sh.Solid() || sh.Sky || sh.Decal || len(sh.Deforms) > 0 {
		return false
	}
	for i := range sh.Stages {
		if s := &sh.Stages[i]; i > 0 && !s.OnFirst || !s.linear() {
			return false
		}
	}
	return true
}

func (s *Stage) linear() bool {
	turbulent := slices.ContainsFunc(s.texMods, func(m texMod) bool { return m.kind == turbulence })
	// Light times the vertices' colours would be two things at once.
	litTwice := s.Lit && s.colour.source >= fromVertex
	return s.texGen.source == fromTexture && !turbulent && !litTwice && s.colour.source <= fromVertex && s.alpha.source <= fromVertex
}
