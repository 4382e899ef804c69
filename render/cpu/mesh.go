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
	triangles := m.Triangles
	if m.Bounds.Top < p.band.Top || m.Bounds.Bottom > p.band.Bottom {
		triangles = p.inBand(triangles)
	}
	for len(triangles) > 0 {
		taken := p.batch.Triangles(m, triangles, 0, int32(p.band.Right))
		p.shadeMesh(m)
		if taken == 0 {
			taken = 1
			p.drawWide(m, triangles[:1])
		}
		triangles = triangles[taken:]
	}
}

// inBand returns the triangles that reach the band. Which they are is hard to
// predict, so the loop has no branch.
func (p *painter) inBand(triangles []frame.Triangle) []frame.Triangle {
	if len(p.triangles) < len(triangles) {
		p.triangles = make([]frame.Triangle, 2*len(triangles))
	}
	kept, count := p.triangles[:len(triangles)], uint32(0)
	top, bottom := int32(p.band.Top), int32(p.band.Bottom)
	for i := range triangles {
		t := &triangles[i]
		kept[count] = *t
		count += uint32((int32(t.Bounds.Top)-bottom)&(top-int32(t.Bounds.Bottom))) >> 31
	}
	return kept[:count]
}

// drawWide draws one triangle that is too wide for a batch, a window at a time.
func (p *painter) drawWide(m *frame.Mesh, triangle []frame.Triangle) {
	bounds := triangle[0].Bounds
	for left := int32(bounds.Left) / kernel.WindowWidth * kernel.WindowWidth; left < int32(bounds.Right); left += kernel.WindowWidth {
		p.batch.Triangles(m, triangle, left, left+kernel.WindowWidth)
		p.shadeMesh(m)
	}
}

func (p *painter) shadeMesh(m *frame.Mesh) {
	b, blend := p.batch, frame.Opaque
	if b.Len() == 0 {
		return
	}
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
