package render

import (
	"time"

	"footfall/assets/bsp"
	"footfall/render/internal/frame"
	"footfall/render/internal/pool"
)

// materials holds the map's textures in the form that back ends take.
type materials struct {
	// frames and alternates go with those of each of the map's materials.
	frames, alternates [][]*frame.Texture
	skyBox             *frame.Texture
}

// textureUse is a texture, and whether its alpha and its glow count. An opaque
// material's image may hold anything in alpha, and the sky needs no glow.
type textureUse struct {
	*bsp.Texture
	alpha, glow bool
}

func newMaterials(m *bsp.Map, workers *pool.Pool) materials {
	var uses []textureUse
	made := map[textureUse]*frame.Texture{}
	convert := func(from []*bsp.Texture, alpha, glow bool) (to []*frame.Texture) {
		for _, t := range from {
			use := textureUse{t, alpha, glow}
			if made[use] == nil {
				made[use], uses = &frame.Texture{}, append(uses, use)
			}
			to = append(to, made[use])
		}
		return to
	}
	out := materials{skyBox: newSkyBox(m.SkyBox)}
	for i := range m.Materials {
		from := &m.Materials[i]
		frames, sky := from.Frames, from.Flags&bsp.SurfaceSky != 0
		if len(frames) == 0 || from.Flags&bsp.SurfaceNoDraw != 0 {
			frames = []*bsp.Texture{nil}
		}
		alpha := !sky && from.Blend != bsp.BlendOpaque && from.Blend != bsp.BlendMultiply
		out.frames = append(out.frames, convert(frames, alpha, !sky))
		out.alternates = append(out.alternates, convert(from.Alternate, alpha || sky, !sky))
	}
	workers.Run(len(uses), func(_, i int) { *made[uses[i]] = *uses[i].convert() })
	return out
}

func (use textureUse) convert() *frame.Texture {
	if use.Texture == nil {
		return frame.NewTexture(frame.NewPicture(nil, false))
	}
	picture := frame.NewPicture(use.Image, use.alpha)
	if !use.glow {
		return frame.NewTexture(picture)
	}
	glow, glows := picture.SplitGlow(use.Glow)
	t := frame.NewTexture(picture)
	if glows {
		t.Glow = frame.NewTexture(glow)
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
		if sides[i] = frame.NewPicture(nil, false); t != nil {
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
