package cpu

import (
	"footfall/render/cpu/internal/kernel"
	"footfall/render/internal/frame"
)

// drawMesh draws the band's part of a mesh. One without a texture may wait for drawPlain.
func (p *painter) drawMesh(m *frame.Mesh) {
	if !p.holds(m.Bounds) {
		return
	}
	p.figured = true
	if m.Texture != nil {
		p.drawPlain()
	}
	for next, full := 0, false; next < len(m.Patches); {
		next, full = p.batch.Sift(m, next)
		if m.Texture != nil {
			for p.batch.Select() {
				p.drawTextured(m)
			}
		} else if full {
			p.drawPlain()
		}
	}
}

func (p *painter) drawPlain() {
	for p.batch.Select() {
		p.batch.PaintTriangles()
	}
}

func (p *painter) drawTextured(m *frame.Mesh) {
	b, blend := p.batch, frame.Opaque
	if m.Masked {
		blend = frame.Masked
	}
	for b.Triangles(m) {
		b.MixCorners(m)
		b.SetLevel(m.Level)
		b.Fold(m.Texture, m.Texture.Wrap)
		b.Sample(kernel.Colour, m.Texture, 0, m.Smooth)
		b.Modulate(frame.NeutralLight)
		p.addGlow(m.Texture, m.Smooth)
		if m.Veil != 0 {
			p.veil(m.Veil)
		}
		p.store(blend)
	}
}

// veil moves the batch's colours towards another, as far as its alpha says.
func (p *painter) veil(colour uint32) {
	b, share := p.batch, colour>>24+colour>>31
	b.Fill(kernel.Light, frame.Mix(frame.Pack(frame.NeutralLight, frame.NeutralLight, frame.NeutralLight, 0), 0, share))
	b.Modulate(frame.NeutralLight)
	b.Fill(kernel.Light, frame.Mix(0, colour, share))
	b.AddLight()
}
