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
	p.triangles = p.triangles[:0]
	for i := range m.Patches {
		if patch := &m.Patches[i]; p.holds(patch.Bounds) && !p.batch.Hides(patch.Bounds, patch.Z) {
			p.triangles = p.batch.Select(p.triangles, m.Triangles[patch.First:patch.End])
		}
	}
	for triangles := p.triangles; len(triangles) > 0; {
		taken := p.batch.Triangles(m, triangles, 0, int32(p.band.Right))
		p.shadeMesh(m, triangles)
		if taken == 0 {
			taken = 1
			p.drawWide(m, triangles[:1])
		}
		triangles = triangles[taken:]
	}
}

// drawWide draws one triangle that is too wide for a batch, a window at a time.
func (p *painter) drawWide(m *frame.Mesh, triangle []frame.Triangle) {
	bounds := triangle[0].Bounds
	for left := int32(bounds.Left) / kernel.WindowWidth * kernel.WindowWidth; left < int32(bounds.Right); left += kernel.WindowWidth {
		p.batch.Triangles(m, triangle, left, left+kernel.WindowWidth)
		p.shadeMesh(m, triangle)
	}
}

func (p *painter) shadeMesh(m *frame.Mesh, triangles []frame.Triangle) {
	b, blend := p.batch, frame.Opaque
	if b.Len() == 0 {
		return
	}
	b.MixCorners(m, triangles)
	if m.Texture != nil {
		b.SetLevel(m.Level)
		b.Sample(kernel.Colour, m.Texture, 0, m.Smooth)
		b.Modulate(frame.NeutralLight)
	}
	if m.Masked {
		blend = frame.Masked
	}
	p.store(blend)
}
