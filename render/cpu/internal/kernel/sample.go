package kernel

import "footfall/render/internal/frame"

// Sample sets a layer to the texture at slots U and V, both moved by shift. The
// texture repeats.
func (b *Batch) Sample(layer Layer, t *frame.Texture, shift float32, smooth bool) {
	switch {
	case b.vector && smooth:
		sampleSmoothVector(b, &b.blocks[0].layers[layer], t, shift)
		return
	case b.vector:
		sampleNearestVector(b, &b.blocks[0].layers[layer], t, shift)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		out := &k.layers[layer]
		for lane := range lanes {
			level := k.level[lane] % frame.Levels
			texels, width, height := t.Texels[t.Offset[level]:], uint32(t.Width[level]), uint32(t.Height[level])
			u, v := k.slots[U][lane]+shift, k.slots[V][lane]+shift
			if !smooth {
				out[lane] = texels[wrap(v, height)*width+wrap(u, width)]
				continue
			}
			out[lane] = filter(texels, width, height, uint32(int32(fraction(u)*float32(width<<fine))), uint32(int32(fraction(v)*float32(height<<fine))))
		}
	}
}

// wrap returns which of size steps a repeating coordinate is in.
func wrap(x float32, size uint32) uint32 {
	return min(uint32(int32(fraction(x)*float32(size))), size-1)
}

// SampleLightmap sets the light to the lightmap at slots U and V, filtered. It
// may spoil them.
func (b *Batch) SampleLightmap(m *frame.Lightmap) {
	width, cells := m.Width, m.Cells[:m.Width*m.Height]
	lastX, lastY := (m.Width-1)<<7, (m.Height-1)<<7
	if b.vector {
		sampleLightmapVector(b, &cells[0], width, lastX, lastY)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		for lane := range lanes {
			x := min(max(int32(k.slots[U][lane]*128), 0), lastX)
			y := min(max(int32(k.slots[V][lane]*128), 0), lastY)
			cell, across, down := &cells[y>>7*width+x>>7], x&127, y&127
			k.layers[Light][lane] = frame.FilterChannel(cell[0], across, down) | frame.FilterChannel(cell[1], across, down)<<8 | frame.FilterChannel(cell[2], across, down)<<16
		}
	}
}
