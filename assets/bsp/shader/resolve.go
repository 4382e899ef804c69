package shader

import (
	"image"
	"slices"
)

// Images supplies a shader's pictures.
type Images interface {
	// Find returns the image of this name, which must not be changed, or nil.
	Find(name string) *image.NRGBA
	// Reserve reports whether there is room to make so many more texels.
	Reserve(texels int) bool
}

// Resolve returns the shader with its images, ready to draw. It leaves out stages that
// cannot show or whose images are missing, and reports false if all the images are.
func (sh Shader) Resolve(images Images) (Shader, bool) {
	sh.Stages = slices.Clone(sh.Stages)
	sh.dropHidden()
	if !sh.findImages(images) {
		return Shader{}, false
	}
	sh.settleDepth()
	sh.brighten()
	sh.mergeLight(images)
	return sh, true
}

// dropHidden removes the stages that a later one covers.
func (sh *Shader) dropHidden() {
	for i, s := range slices.Backward(sh.Stages) {
		if s.replaces() && s.Test == NoTest && !s.OnFirst {
			sh.Stages = sh.Stages[i:]
			return
		}
	}
}

func (sh *Shader) findImages(images Images) bool {
	kept, wanted, found := sh.Stages[:0], 0, 0
	for i, s := range sh.Stages {
		for _, name := range s.names {
			if img := images.Find(name); img != nil {
				s.Images = append(s.Images, img)
			}
		}
		wanted, found = wanted+len(s.names), found+len(s.Images)
		missing := len(s.Images) == 0 && len(s.names) > 0
		switch {
		case missing && i == 0 && s.replaces(): // grey keeps the surface opaque
			s.colour = constant(identityLight / 2)
		case missing:
			continue
		case s.Lit && s.Dest == One && len(s.texMods) > 0: // a flickering light's own lightmap, which we do not keep
			continue
		}
		s.simplifyBlend()
		kept = append(kept, s)
	}
	sh.Stages = kept
	return found > 0 || wanted == 0
}

// simplifyBlend takes alpha out of the blend of a lightmap or a white stage that has none.
func (s *Stage) simplifyBlend() {
	if len(s.Images) > 0 || s.alpha != constant(1) {
		return
	}
	for _, f := range [...]*Factor{&s.Source, &s.Dest} {
		if f.OfAlpha() {
			*f = One - *f&1
		}
	}
}

// settleDepth decides whether the shader is solid, and which stages keep to its first.
// Only a first stage can write depth here.
func (sh *Shader) settleDepth() {
	if len(sh.Stages) == 0 {
		return
	}
	first := &sh.Stages[0]
	switch {
	case first.Test != NoTest && first.writesDepth && first.Dest == InverseSourceAlpha && !first.multiplies():
		// A grating with soft edges gets hard ones, half way through them.
		first.Source, first.Dest = One, Zero
		if first.Test == AboveZero {
			first.Test = AtLeastHalf
		}
	case sh.portal && !sh.Solid(): // black stands in for what a mirror would show
		sh.Stages = slices.Insert(sh.Stages, 0, Stage{Source: One, colour: constant(0), alpha: constant(1)})
	}
	sh.Stages[0].OnFirst = false
	if !sh.Solid() {
		sh.Stages = slices.DeleteFunc(sh.Stages, func(s Stage) bool { return s.OnFirst })
		return
	}
	for i := 1; i < len(sh.Stages); i++ {
		s := &sh.Stages[i]
		s.OnFirst = s.OnFirst || sh.Stages[0].Test == NoTest || s.multiplies()
	}
}

// Still returns the image that says most about the surface: its own, rather than a
// reflection or a glow. It is one white texel if there are none.
func (sh *Shader) Still() *image.NRGBA {
	best := &image.NRGBA{Pix: []byte{255, 255, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}
	bestRank := -1
	for i := range sh.Stages {
		s, rank := &sh.Stages[i], 0
		if s.texGen.source == fromTexture {
			rank += 2
		}
		if s.Dest != One {
			rank++
		}
		if len(s.Images) > 0 && rank > bestRank {
			best, bestRank = s.Images[0], rank
		}
	}
	return best
}

// IsLit reports whether any stage needs its face's lightmap.
func (sh *Shader) IsLit() bool {
	return slices.ContainsFunc(sh.Stages, func(s Stage) bool { return s.Lit })
}

// IsPlain reports whether the shader is no more than its Still, lit, and perhaps
// left out where its alpha is under a half.
func (sh *Shader) IsPlain() bool {
	if len(sh.Stages) != 1 || len(sh.Deforms) > 0 || !sh.Solid() {
		return false
	}
	s := &sh.Stages[0]
	masks := s.Test == AtLeastHalf && s.alpha == constant(1)
	return s.Lit && len(s.Images) == 1 && !s.Clamp && s.texGen.source == fromTexture && len(s.texMods) == 0 && (s.Test == NoTest || masks)
}

// Ripples reports whether the surface moves as a liquid does.
func (sh *Shader) Ripples() bool {
	turbulent := func(m texMod) bool { return m.kind == turbulence }
	return len(sh.Deforms) > 0 || len(sh.Stages) > 0 && slices.ContainsFunc(sh.Stages[0].texMods, turbulent)
}
