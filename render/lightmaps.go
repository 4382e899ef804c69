package render

import (
	"math"

	"footfall/assets/bsp"
	"footfall/render/internal/frame"
)

// lightCurve applies the Brightness option to levels of light.
type lightCurve struct {
	exponent float64
	levels   [256]uint8
}

// set reports whether the curve changed.
func (c *lightCurve) set(brightness float32) bool {
	exponent := math.Exp2(-float64(clamp(brightness, -1, 1)))
	if exponent == c.exponent {
		return false
	}
	c.exponent = exponent
	for i := range c.levels {
		c.levels[i] = toByte(float32(math.Pow(float64(i)/255, exponent)))
	}
	return true
}

// gain returns what the curve multiplies a light by, where a light of 1 is neutral.
func (c *lightCurve) gain(light float32) float32 {
	if c.exponent == 1 || !(light > 0) {
		return 1
	}
	return float32(math.Pow(float64(min(light/2, 1)), c.exponent-1))
}

// lightmaps holds each face's layers of light added up, and adds them again only
// when the face is in view and one of its styles has changed.
type lightmaps struct {
	m     *bsp.Map
	faces []frame.Lightmap
	// scales holds each style's value in 256ths.
	scales [256]uint32
	// now counts frames. changed holds when each style last changed, and summed
	// when each face was last added up.
	now     uint64
	changed [256]uint64
	summed  []uint64
	// samples has room for the largest lightmap, for each worker.
	samples [][]uint32
}

func newLightmaps(m *bsp.Map, workers int) *lightmaps {
	l := &lightmaps{m: m, faces: make([]frame.Lightmap, len(m.Faces)), summed: make([]uint64, len(m.Faces))}
	total, largest := 0, 0
	for i := range m.Faces {
		size := sampleCount(&m.Faces[i].Lightmap)
		total, largest = total+size, max(largest, size)
	}
	for range workers {
		l.samples = append(l.samples, make([]uint32, largest))
	}
	cells := make([]frame.LightCell, total)
	for i := range m.Faces {
		from := &m.Faces[i].Lightmap
		if size := sampleCount(from); size > 0 {
			l.faces[i] = frame.Lightmap{Width: from.Width, Height: from.Height, Cells: cells[:size:size]}
			cells = cells[size:]
		}
	}
	return l
}

// sampleCount returns the size of a lightmap, or 0 if it has no light.
func sampleCount(m *bsp.Lightmap) int {
	if len(m.Layers) == 0 || m.Width < 1 || m.Height < 1 {
		return 0
	}
	for _, layer := range m.Layers {
		if len(layer.RGB) < 3*int(m.Width)*int(m.Height) {
			return 0
		}
	}
	return int(m.Width) * int(m.Height)
}

// setStyles starts a frame. With all, every lightmap is out of date.
func (l *lightmaps) setStyles(styles []float32, all bool) {
	const brightestStyle = 16
	l.now++
	for style := range l.scales {
		scale := uint32(256)
		if style < len(styles) {
			scale = uint32(clamp(styles[style], 0, brightestStyle)*256 + 0.5)
		}
		if all || l.now == 1 || scale != l.scales[style] {
			l.scales[style], l.changed[style] = scale, l.now
		}
	}
}

// current returns a face's lightmap, or nil if its vertices light it. Workers may
// ask for different faces at once.
func (l *lightmaps) current(face int32, curve *lightCurve, worker int) *frame.Lightmap {
	out := &l.faces[face]
	if out.Cells == nil {
		return nil
	}
	layers := l.m.Faces[face].Lightmap.Layers
	for i := range layers {
		if l.changed[layers[i].Style] > l.summed[face] {
			out.Set(l.sum(l.samples[worker][:len(out.Cells)], layers, curve))
			l.summed[face] = l.now
			break
		}
	}
	return out
}

func (l *lightmaps) sum(samples []uint32, layers []bsp.LightLayer, curve *lightCurve) []uint32 {
	for i := range samples {
		var r, g, b uint32
		for j := range layers {
			scale, rgb := l.scales[layers[j].Style], layers[j].RGB[3*i:][:3]
			r, g, b = r+scale*uint32(rgb[0]), g+scale*uint32(rgb[1]), b+scale*uint32(rgb[2])
		}
		samples[i] = frame.Pack(curve.levels[min(r>>8, 255)], curve.levels[min(g>>8, 255)], curve.levels[min(b>>8, 255)], 0)
	}
	return samples
}
