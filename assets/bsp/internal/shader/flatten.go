package shader

import (
	"image"
	"math"
	"slices"

	"footfall/assets/internal/picture"
)

// Images supplies a shader's pictures.
type Images interface {
	// Find returns the image of this name, which must not be changed, or nil.
	Find(name string) *image.NRGBA
	// Reserve reports whether there is room to work on so many more texels.
	Reserve(texels int) bool
}

// Blend is how a flattened shader combines with what is behind it.
type Blend uint8

// The ways to blend.
const (
	Opaque Blend = iota
	Mask
	Alpha
	Add
	Multiply
)

// Look is a shader as a single layer. Only its main stage moves; the others are
// painted into it where they are at rest.
type Look struct {
	// Frames is empty where the shader's images are missing.
	Frames    []Frame
	FrameRate float32
	Blend     Blend
	// Scale multiplies the texture coordinates, and Scroll then moves them, each second.
	Scale, Scroll [2]float32

	Ripples, Lightmapped, VertexLit bool
}

// Frame is an image, and where it ignores light. Glow may be nil.
type Frame struct {
	Image *image.NRGBA
	Glow  *image.Alpha
}

// layer is a stage with its images. One without any is white.
type layer struct {
	Stage
	images []*image.NRGBA
	// repeats is how many times the layer fits along each side of the main one.
	repeats [2]int
}

// Flatten paints the shader's stages into one.
func (sh Shader) Flatten(images Images) Look {
	look := Look{Scale: [2]float32{1, 1}}
	layers := sh.layers(images)
	if len(layers) == 0 {
		return look
	}
	look.Blend = sh.blend(layers)
	main := mainLayer(layers)
	if !main.Environment {
		look.Scale, look.Scroll, look.Ripples = main.Scale, main.Scroll, main.Ripples
	}
	size, frames := image.Pt(1, 1), 1
	for i := range layers {
		l := &layers[i]
		look.Lightmapped, look.VertexLit = look.Lightmapped || l.Lightmap, look.VertexLit || l.VertexLit
		if len(l.images) > frames {
			frames, look.FrameRate = len(l.images), l.FrameRate
		}
		l.fit(main, images)
		if len(l.images) > 0 {
			own := l.images[0].Rect.Size()
			size = image.Pt(max(size.X, own.X), max(size.Y, own.Y))
		}
	}
	for frame := range frames {
		if unchanged(layers, main, look.Blend) {
			look.Frames = append(look.Frames, Frame{Image: main.images[frame]})
		} else if images.Reserve(size.X * size.Y * len(layers)) {
			look.Frames = append(look.Frames, paint(layers, frame, size, look))
		}
	}
	return look
}

// layers leaves out stages whose images are missing. If all are, so is the shader.
func (sh Shader) layers(images Images) []layer {
	var layers []layer
	wanted, found := 0, 0
	for i, stage := range sh.Stages {
		if stage.Detail && i > 0 && !sh.Sky { // fine grain, too fine to paint in
			continue
		}
		l := layer{Stage: stage, repeats: [2]int{1, 1}}
		if stage.VertexAlpha && i > 0 { // terrain that fades from one image to another gets half of each
			l.Tint[3], l.AlphaTest = 0.5, false
		}
		for _, name := range stage.Images {
			if img := images.Find(name); img != nil {
				l.images = append(l.images, img)
			}
		}
		wanted, found = wanted+len(stage.Images), found+len(l.images)
		if len(l.images) > 0 || len(stage.Images) == 0 {
			layers = append(layers, l)
		} else if i == 0 && stage.Dest == Zero { // keep the surface opaque
			l.Tint = [4]float32{0.5, 0.5, 0.5, 1}
			layers = append(layers, l)
		}
	}
	if wanted > 0 && found == 0 {
		return nil
	}
	return layers
}

// blend goes by the first layer, which is the one that meets the background.
func (sh Shader) blend(layers []layer) Blend {
	first := &layers[0]
	covers := func(l layer) bool { return l.Source == One && l.Dest == Zero && !l.AlphaTest }
	switch {
	case sh.Sky || sh.Portal || slices.ContainsFunc(layers, covers):
		return Opaque
	case first.AlphaTest && first.Dest != One:
		return Mask
	case first.Source == DestColour && first.Dest != Zero:
		// Water that brightens what is under it. A thin coat is the nearest that we have.
		for i := range layers {
			if l := &layers[i]; l.Source == DestColour && l.Dest != Zero && !l.Lightmap {
				l.Source, l.Dest, l.Tint[3] = SourceAlpha, InverseSourceAlpha, 0.25
			}
		}
		return Alpha
	case first.Dest == One || first.Source == One && first.Dest == InverseSourceColour:
		return Add
	case first.Source == Zero || first.Source == DestColour:
		return Multiply
	}
	return Alpha
}

// mainLayer picks the one that says most about the surface: its own image,
// rather than a reflection, a glow, or something moving behind it.
func mainLayer(layers []layer) layer {
	rank := func(l layer) (r int) {
		for _, good := range [...]bool{len(l.images) > 0, !l.Environment, l.Dest != One, !l.Moves} {
			if r *= 2; good {
				r++
			}
		}
		return r
	}
	return slices.MaxFunc(layers, func(a, b layer) int { return rank(a) - rank(b) })
}

// fit makes a layer tile with the main one. A reflection becomes its mean colour.
func (l *layer) fit(main layer, images Images) {
	for axis := range l.repeats {
		ratio := math.Abs(float64(l.Scale[axis] / main.Scale[axis]))
		if ratio > 1 && ratio < 64 {
			l.repeats[axis] = int(math.Round(ratio))
		}
	}
	if l.Environment && len(l.images) > 0 && images.Reserve(len(l.images[0].Pix)/16) {
		mean := picture.Average(l.images[0])
		for i, v := range [...]uint8{mean.R, mean.G, mean.B, mean.A} {
			l.Tint[i] *= float32(v) / 255
		}
		l.images = nil
	}
}

// unchanged reports whether painting would only copy the main layer's images.
func unchanged(layers []layer, main layer, blend Blend) bool {
	if len(main.images) == 0 || main.Environment || main.Tint != [4]float32{1, 1, 1, 1} {
		return false
	}
	multiplies := func(l layer) bool {
		return l.Source == DestColour && l.Dest == Zero || l.Source == Zero && l.Dest == SourceColour
	}
	switch len(layers) {
	case 1:
		return main.Source == One && (blend != Alpha) || blend == Alpha && main.Source == SourceAlpha || multiplies(main)
	case 2:
		return blend <= Mask && layers[0].Source == One && multiplies(layers[1]) && (layers[0].Lightmap || layers[1].Lightmap)
	}
	return false
}
