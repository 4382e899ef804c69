package render

import (
	"image"
	"time"

	"footfall/assets/bsp"
	"footfall/assets/bsp/shader"
	"footfall/render/internal/frame"
	"footfall/render/internal/pool"
)

// materials holds the map's textures in the form that back ends take.
type materials struct {
	// frames and alternates go with those of each of the map's materials.
	frames, alternates [][]*frame.Texture
	// stages goes with each material's shader's stages, and then their images.
	stages            [][][]*frame.Texture
	skyBox, ramp, fog *frame.Texture
}

// textureUse is an image, what of it glows, and what its alpha means.
type textureUse struct {
	image *image.NRGBA
	glow  *image.Alpha
	alpha alphaUse
}

type alphaUse uint8

const (
	// noAlpha is for an opaque material, whose image may hold anything there.
	noAlpha alphaUse = iota
	// coverage says how much of each texel is there, so the colours of clear ones do not count.
	coverage
	// ownChannel says something else, such as how much shines.
	ownChannel
)

// textureSet makes each texture once. They are empty until fill.
type textureSet struct {
	uses []textureUse
	made map[textureUse]*frame.Texture
}

func (s *textureSet) get(use textureUse) *frame.Texture {
	if s.made[use] == nil {
		s.made[use], s.uses = &frame.Texture{}, append(s.uses, use)
	}
	return s.made[use]
}

func (s *textureSet) fill(workers *pool.Pool) {
	workers.Run(len(s.uses), func(_, i int) { *s.made[s.uses[i]] = *s.uses[i].convert() })
}

// frames takes nil for a grey texture.
func (s *textureSet) frames(from []*bsp.Texture, alpha, glow bool) (to []*frame.Texture) {
	for _, t := range from {
		var use textureUse
		if t != nil {
			use.image = t.Image
		}
		if t != nil && glow {
			use.glow = t.Glow
		}
		if alpha {
			use.alpha = coverage
		}
		to = append(to, s.get(use))
	}
	return to
}

func (s *textureSet) stages(sh *shader.Shader) [][]*frame.Texture {
	if sh == nil {
		return nil
	}
	to := make([][]*frame.Texture, len(sh.Stages))
	for i, stage := range sh.Stages {
		alpha := noAlpha
		switch {
		case stage.Source == shader.SourceAlpha || stage.Test == shader.AboveZero || stage.Test == shader.AtLeastHalf:
			alpha = coverage
		case stage.Source.OfAlpha() || stage.Dest.OfAlpha() || stage.Test == shader.BelowHalf:
			alpha = ownChannel
		}
		for _, img := range stage.Images {
			to[i] = append(to[i], s.get(textureUse{image: img, alpha: alpha}))
		}
	}
	return to
}

func newMaterials(m *bsp.Map, workers *pool.Pool) materials {
	set := textureSet{made: map[textureUse]*frame.Texture{}}
	out := materials{skyBox: newSkyBox(m.SkyBox), ramp: greyRamp(), fog: fogRamp()}
	for i := range m.Materials {
		from := &m.Materials[i]
		frames, sky := from.Frames, from.Flags&bsp.SurfaceSky != 0
		if len(frames) == 0 || from.Flags&bsp.SurfaceNoDraw != 0 {
			frames = []*bsp.Texture{nil}
		}
		alpha := !sky && from.Blend != bsp.BlendOpaque && from.Blend != bsp.BlendMultiply
		out.frames = append(out.frames, set.frames(frames, alpha, !sky))
		out.alternates = append(out.alternates, set.frames(from.Alternate, alpha || sky, !sky))
		out.stages = append(out.stages, set.stages(from.Shader))
	}
	set.fill(workers)
	return out
}

func (use textureUse) convert() *frame.Texture {
	picture := frame.NewPicture(use.image, use.alpha == coverage)
	glow, glows := picture.SplitGlow(use.glow)
	t := frame.NewTexture(picture)
	if glows {
		t.Glow = frame.NewTexture(glow)
	}
	if use.alpha == ownChannel {
		for i, c := range frame.NewTexture(frame.NewPicture(use.image, true)).Texels {
			t.Texels[i] = t.Texels[i]&0xffffff | c&0xff000000
		}
	}
	return t
}

// newSkyBox lays a sky box's six pictures out as frame.ShadeSkyBox takes them.
func newSkyBox(box *bsp.SkyBox) *frame.Texture {
	const largestSide = 1024
	if box == nil {
		return nil
	}
	var sides [6]frame.Picture
	size := 1
	for i, t := range box {
		sides[i] = frame.NewPicture(nil, false)
		if t != nil {
			sides[i] = frame.NewPicture(t.Image, false)
		}
		size = max(size, min(sides[i].Width, largestSide))
	}
	sheet := frame.Picture{Width: 3 * size, Height: 2 * size, Texels: make([]uint32, 6*size*size)}
	for i, side := range sides {
		side = side.Resize(size, size)
		for y := range size {
			copy(sheet.Texels[(i%2*size+y)*sheet.Width+i/2*size:], side.Texels[y*size:][:size])
		}
	}
	return frame.NewPlainTexture(sheet)
}

// texture returns what a material shows at a time.
func (l *level) texture(material int32, now time.Duration, alternate bool) *frame.Texture {
	frames := l.materials.frames[material]
	if others := l.materials.alternates[material]; alternate && len(others) > 0 {
		frames = others
	}
	if each := l.Materials[material].FrameTime; len(frames) > 1 && each > 0 {
		return frames[uint64(now/each)%uint64(len(frames))]
	}
	return frames[0]
}

// skyPaint returns how a sky material is drawn. The sky is far off and much
// magnified, so a box is always filtered.
func (l *level) skyPaint(material int32, now time.Duration, smooth bool) frame.Paint {
	const opaque = 0xff000000
	if l.materials.skyBox != nil {
		return frame.Paint{Shading: frame.ShadeSkyBox, Texture: l.materials.skyBox, Colour: opaque, Smooth: true}
	}
	p := frame.Paint{Shading: frame.ShadeClouds, Texture: l.texture(material, now, false), Colour: opaque, Smooth: smooth}
	if near := l.materials.alternates[material]; len(near) > 0 {
		p.Overlay = near[0]
	}
	return p
}
