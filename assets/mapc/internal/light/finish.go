package light

import (
	"math"

	"footfall/assets/bsp"
	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/surface"
)

const (
	// maxStyles is how many styles a face or a point of the grid can store.
	maxStyles = 4
	// directDirt is the share of ambient occlusion that also dims direct light.
	directDirt = 0.35
)

// combine adds a face's indirect and least light to its style 0, and applies occlusion.
func (b *baker) combine(f *face) {
	least := b.tinted(f.Owner, f.Owner.Number(0, "_minlight"), "_minlight_color", "_mincolor")
	least, indirect := brighter(least, b.least), f.indirectLight()
	f.eachPoint(f.direct[0].Lattice, func(i int, p geom.Vec) {
		openness := float64(f.openness[i])
		if openness < 0 {
			return
		}
		for j := range f.direct {
			layer := &f.direct[j]
			light := layer.get(i).Scale(1 - directDirt*(1-openness))
			if j == 0 {
				light = b.graded(light.Along(indirect(p), openness))
				light = brighter(light, least.Scale(openness))
			}
			layer.set(i, light)
		}
	})
}

// graded applies the map's gamma to the brightness of steady light, and keeps
// its hue. Styles are left alone, since they must add up.
func (c *settings) graded(light rgb) rgb {
	if c.gamma == 1 || light.Max() <= 0 {
		return light
	}
	return light.Scale(math.Pow(light.Max()/bsp.NeutralLight, 1/c.gamma-1))
}

func brighter(a, b rgb) rgb { return rgb{X: max(a.X, b.X), Y: max(a.Y, b.Y), Z: max(a.Z, b.Z)} }

// meanLight returns the mean of style 0 over the samples that are not buried.
func meanLight(faces ...*face) (mean rgb, ok bool) {
	count := 0.0
	for _, f := range faces {
		for i, openness := range f.openness {
			if openness >= 0 {
				mean, count = mean.Add(f.direct[0].get(i)), count+1
			}
		}
	}
	return mean.Scale(1 / max(count, 1)), count > 0
}

// unbury lights the samples that a wall covers, since a door or a lift will
// bring them out. They take their face's mean, or failing that their model's.
func unbury(faces []*face) {
	overall, _ := meanLight(faces...)
	for _, f := range faces {
		mean, ok := meanLight(f)
		if !ok {
			mean = overall
		}
		for i, openness := range f.openness {
			if openness < 0 {
				f.direct[0].set(i, mean)
			}
		}
	}
}

// store turns a face's light into its lightmaps.
func (f *face) store() {
	for _, l := range f.direct {
		f.finest().Layers = append(f.finest().Layers, l.encode())
		if f.Classic != nil && f.Free != nil {
			f.Classic.Layers = append(f.Classic.Layers, f.resample(l, f.Classic.Lattice).encode())
		}
	}
}

// resample averages a layer onto another lattice.
func (f *face) resample(from layer, lattice surface.Lattice) layer {
	to := layer{from.style, newField(lattice)}
	_, du, dv := lattice.Span(f.Plane)
	f.eachPoint(lattice, func(i int, p geom.Vec) {
		var sum rgb
		for k := range 9 {
			sum = sum.Add(from.at(p.Along(du, float64(k%3-1)/3).Along(dv, float64(k/3-1)/3)))
		}
		to.set(i, sum.Scale(1.0/9))
	})
	return to
}

func (l layer) encode() surface.Layer {
	out := surface.Layer{Style: l.style, RGB: make([]byte, 0, 3*len(l.samples))}
	for i := range l.samples {
		bytes := quantise(l.get(i))
		out.RGB = append(out.RGB, bytes[:]...)
	}
	return out
}

// quantise rounds light to bytes. Light too bright for them keeps its hue.
func quantise(light rgb) [3]byte {
	light = brighter(light, rgb{})
	light = light.Scale(255 / max(light.Max(), 255))
	return [3]byte{byte(light.X + 0.5), byte(light.Y + 0.5), byte(light.Z + 0.5)}
}
