package cpu

import (
	"math/bits"

	"footfall/render/cpu/internal/kernel"
	"footfall/render/internal/frame"
)

// shade colours the pixels of a polygon's cells, which it may spoil.
func (p *painter) shade(s *shape, cells []kernel.Cell) {
	b := p.batch
	cells = p.takeShortCut(s, cells)
	for len(cells) > 0 {
		cells = b.Load(cells, &s.Shape)
		switch {
		case s.paint.Shading.Sky():
			p.drawSky(s.paint, &s.planes)
			continue
		case s.paint.Texture == nil:
			b.Fill(kernel.Colour, s.paint.Colour)
		case s.unlit():
			p.sample(s)
		default:
			p.light(s)
			p.sample(s)
			p.modulate(s)
		}
		p.test(s.paint)
		p.store(s.paint.Blend)
	}
}

// unlit reports whether a polygon shows its texture as it is, as most stages do.
func (s *shape) unlit() bool {
	if s.paint.Shading != frame.ShadeFlat || s.paint.Colour != 0xffffffff || s.paint.Lamps != 0 || s.paint.Texture.Glow != nil {
		return false
	}
	_, fades := s.Fade()
	return !fades
}

// light sets the batch's light.
func (p *painter) light(s *shape) {
	b, planes := p.batch, &s.planes
	switch s.paint.Shading {
	case frame.ShadeLightmap:
		b.Interpolate(kernel.U, planes.Light[0])
		b.Interpolate(kernel.V, planes.Light[1])
		b.SampleLightmap(s.paint.Lightmap)
	case frame.ShadeVertex:
		p.interpolateLight(planes)
		b.PackLight()
	default:
		b.Fill(kernel.Light, frame.Mix(0, s.paint.Colour&0xffffff, frame.NeutralLight))
	}
	for lamps := s.paint.Lamps; lamps != 0; lamps &= lamps - 1 {
		from := &p.list.Lamps[bits.TrailingZeros16(lamps)]
		perUnit := 1 / from.Radius
		b.AddLamp(&kernel.Lamp{
			OffsetX: float32(s.OriginX) + 0.5 - float32(p.list.Width)/2, PerPixel: perUnit / p.list.Focal,
			OffsetY: float32(s.OriginY) + 0.5 - float32(p.list.Height)/2, PerUnit: perUnit,
			Position: from.Position.Mul(perUnit), Colour: from.Colour.Mul(frame.NeutralLight),
		})
	}
}

func (p *painter) interpolateLight(planes *frame.Planes) {
	for i, slot := range [...]kernel.Slot{kernel.U, kernel.V, kernel.T} {
		p.batch.Interpolate(slot, planes.Light[i])
	}
}

// sample sets the batch's colour to the texture.
func (p *painter) sample(s *shape) {
	b, paint, planes := p.batch, s.paint, &s.planes
	b.Interpolate(kernel.U, planes.U)
	b.Interpolate(kernel.V, planes.V)
	b.ChooseLevels(paint.Texture, planes.U, planes.V, s.Z)
	if paint.Warp {
		b.Warp(p.list.WarpPhase)
	}
	b.Fold(paint.Texture, paint.Wrap())
	b.Sample(kernel.Colour, paint.Texture, 0, paint.Smooth)
}

// modulate multiplies the batch's colour by its light and opacity, and adds any glow.
func (p *painter) modulate(s *shape) {
	b, paint := p.batch, s.paint
	opacity := (paint.Colour>>24 + 1) / 2
	if fade, fades := s.Fade(); fades {
		b.Interpolate(kernel.T, fade)
		b.Fade(float32(opacity))
		opacity = 0
	}
	b.Modulate(opacity)
	p.addGlow(paint.Texture, paint.Smooth)
}

// addGlow adds a texture's glow, if it has any, to the batch's colour.
func (p *painter) addGlow(t *frame.Texture, smooth bool) {
	if t.Glow != nil {
		p.batch.Sample(kernel.Light, t.Glow, 0, smooth)
		p.batch.AddLight()
	}
}

func (p *painter) drawSky(paint *frame.Paint, planes *frame.Planes) {
	b, shift := p.batch, p.list.CloudShift
	p.interpolateLight(planes)
	b.SetLevel(0)
	if paint.Shading == frame.ShadeSkyBox {
		b.Cube(paint.Texture.Height[0] / 2)
		shift[0] = 0
	} else {
		b.Dome()
	}
	b.Sample(kernel.Colour, paint.Texture, shift[0], paint.Smooth)
	b.Store()
	if paint.Overlay != nil {
		b.Sample(kernel.Colour, paint.Overlay, shift[1], paint.Smooth)
		b.Blend(frame.Over)
	}
	if fog := p.list.Fog; fog.Haze > 0 {
		b.Fill(kernel.Colour, fog.Colour|uint32(fog.Haze)<<24)
		b.Blend(frame.Over)
	}
}

// test leaves out the pixels of a pass that its depth or alpha forbids.
func (p *painter) test(paint *frame.Paint) {
	if paint.Layer == frame.Coat {
		p.batch.KeepAtDepth()
	}
	if paint.Test != frame.NoTest {
		least, most := paint.Test.Range(paint.Blend)
		p.batch.KeepAlpha(least, most, paint.Blend == frame.Masked)
	}
}

// store fogs the batch's colours, and puts them in the band.
func (p *painter) store(blend frame.Blend) {
	if density := p.list.Fog.Density; density > 0 {
		p.batch.Fog(density, p.list.FogColour(blend))
	}
	switch source, dest, byFactors := blend.Factors(); {
	case blend == frame.Opaque:
		p.batch.Store()
	case blend == frame.Masked:
		p.batch.StoreMasked()
	case byFactors:
		p.batch.Combine(source, dest)
	default:
		p.batch.Blend(blend)
	}
}
