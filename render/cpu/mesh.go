package cpu

import (
	"footfall/render/cpu/internal/kernel"
	"footfall/render/internal/frame"
)

// drawMesh draws the band's part of a mesh.
func (p *painter) drawMesh(m *frame.Mesh) {
	if !p.holds(m.Bounds) {
		return
	}
	if !p.surveyed {
		p.batch.Survey(p.band)
		p.surveyed = true
	}
	touched := frame.NoPixels()
	for i := range m.Patches {
		patch := &m.Patches[i]
		if !p.holds(patch.Bounds) || p.batch.Hides(patch.Bounds, patch.Z) {
			continue
		}
		queued := p.batch.Queued()
		for next := p.batch.Select(m, patch.First, patch.End); next < patch.End; next = p.batch.Select(m, next, patch.End) {
			p.drawSelected(m)
		}
		if p.batch.Queued() != queued {
			touched = touched.Union(patch.Bounds)
		}
	}
	p.drawSelected(m)
	if !touched.Empty() {
		p.batch.Survey(touched)
	}
}

func (p *painter) drawSelected(m *frame.Mesh) {
	if m.Texture == nil {
		p.batch.PaintTriangles(m)
		return
	}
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
