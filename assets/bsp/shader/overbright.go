package shader

import (
	"image"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
)

// brighten puts the stages on the scale of a picture that is not doubled at the end,
// as the game's is. A stage with light of its own gets twice as much. But that would
// overflow what a later stage is to darken, so a solid surface is drawn at the game's
// level up to its last such stage, and doubled there.
func (sh *Shader) brighten() {
	last := -1
	for i := 1; i < len(sh.Stages) && sh.Solid(); i++ {
		s := &sh.Stages[i]
		grain := s.Dest == SourceColour && !s.Lit && !sh.Stages[i-1].isBareLight() // leaves the mean as it is
		if s.multiplies() && !grain {
			last = i
		}
	}
	for i := range sh.Stages {
		s := &sh.Stages[i]
		if i > last && !s.multiplies() {
			s.colour.scale = s.colour.scale.Mul(1 / identityLight)
		}
		if s.Lit { // light that leaves a texture as it is counts as 1 for us
			s.colour.scale = s.colour.scale.Mul(identityLight)
		}
	}
	switch {
	case last < 0:
	case sh.Stages[last].filters() && sh.Stages[last].Test == NoTest:
		sh.Stages[last].Dest = SourceColour
	default:
		double := Stage{Source: DestColour, Dest: One, OnFirst: true, colour: constant(1), alpha: constant(1)}
		sh.Stages = slices.Insert(sh.Stages, last+1, double)
	}
}

func (s *Stage) isBareLight() bool { return s.Lit && s.replaces() }

// mergeLight makes one stage of the first two, where they multiply an image by the light.
func (sh *Shader) mergeLight(images Images) {
	if len(sh.Stages) < 2 || !sh.Solid() {
		return
	}
	first, second := sh.Stages[0], sh.Stages[1]
	merged, light := first, second
	if first.Lit {
		merged, light = second, first
	}
	if !light.Lit || len(merged.Images) == 0 || light.Test != NoTest || second.Test != NoTest ||
		second.Source != DestColour || second.Dest != Zero && second.Dest != SourceColour ||
		first.colour.source != fromScale || second.colour.source != fromScale {
		return
	}
	var tint mgl32.Vec3
	for i := range tint {
		tint[i] = first.colour.scale[i] * second.colour.scale[i]
	}
	if second.Dest == SourceColour {
		tint = tint.Mul(2)
	}
	if max(tint[0], tint[1], tint[2]) > 1 || tint != grey(1) && !merged.tint(tint, images) {
		return
	}
	merged.Lit, merged.Source, merged.Dest, merged.OnFirst, merged.colour = true, One, Zero, false, constant(1)
	sh.Stages = slices.Replace(sh.Stages, 0, 2, merged)
}

// tint gives the stage darker copies of its images, if there is room for them.
func (s *Stage) tint(by mgl32.Vec3, images Images) bool {
	copies := make([]*image.NRGBA, len(s.Images))
	for i, from := range s.Images {
		if !images.Reserve(len(from.Pix) / 4) {
			return false
		}
		copies[i] = &image.NRGBA{Pix: slices.Clone(from.Pix), Stride: from.Stride, Rect: from.Rect}
		for p := copies[i].Pix; len(p) >= 4; p = p[4:] {
			for channel, share := range by {
				p[channel] = uint8(float32(p[channel])*share + 0.5)
			}
		}
	}
	s.Images = copies
	return true
}
