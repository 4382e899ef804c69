package light

import (
	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/surface"
)

// lift is how far in front of its face a sample is taken.
const lift = 0.25

// face is a face while it is being lit.
type face struct {
	*surface.Face
	// polygon and plane are in the world, where the model's origin puts them.
	polygon geom.Polygon
	plane   geom.Plane
	origin  geom.Vec
	// normals and peers are set for each corner of a face that is shaded
	// smoothly. The peers are the faces that it blends with there, and itself.
	normals []geom.Vec
	peers   [][]*face
	albedo  geom.Vec

	// direct holds the light of each style on the face's finest lattice, style 0
	// first. It is nil where the face takes no light.
	direct []layer
	// crowded says that a style worth seeing did not fit.
	crowded bool
	// openness is 1 at a sample with nothing near, and negative at a buried one.
	openness []float32
	rim      []rimSample
	// probes names the probe at each point of the coarser lattice of indirect,
	// or is -1 where that is buried.
	probes   []int32
	indirect field
}

type layer struct {
	style uint8
	field
}

// field is light on a lattice.
type field struct {
	surface.Lattice
	samples [][3]float32
}

func newField(l surface.Lattice) field { return field{l, make([][3]float32, l.Width*l.Height)} }

func (f *field) get(i int) rgb {
	s := &f.samples[i]
	return rgb{X: float64(s[0]), Y: float64(s[1]), Z: float64(s[2])}
}

func (f *field) set(i int, light rgb) { f.samples[i] = light.Single() }

// nearest returns the sample closest to p, a point in the model's own space.
func (f *field) nearest(p geom.Vec) rgb {
	x, y := int(f.UV[0].Of(p)+0.5), int(f.UV[1].Of(p)+0.5)
	return f.get(min(max(y, 0), f.Height-1)*f.Width + min(max(x, 0), f.Width-1))
}

// at blends the four samples around p.
func (f *field) at(p geom.Vec) rgb {
	u, v := clamp(f.UV[0].Of(p), 0, float64(f.Width-1)), clamp(f.UV[1].Of(p), 0, float64(f.Height-1))
	x, y := int(u), int(v)
	right, below := min(x+1, f.Width-1), min(y+1, f.Height-1)
	u, v = u-float64(x), v-float64(y)
	upper := f.get(y*f.Width+x).Scale(1-u).Along(f.get(y*f.Width+right), u)
	lower := f.get(below*f.Width+x).Scale(1-u).Along(f.get(below*f.Width+right), u)
	return upper.Scale(1-v).Along(lower, v)
}

func (b *baker) newFace(from *surface.Face, origin geom.Vec) *face {
	f := &face{Face: from, plane: from.Plane, origin: origin}
	f.plane.Dist += f.plane.Normal.Dot(origin)
	for _, p := range from.Polygon {
		f.polygon = append(f.polygon, p.Add(origin))
	}
	tint := from.Material.Texture.Colour
	grey := geom.Splat((tint.X + tint.Y + tint.Z) / 3)
	f.albedo = grey.Along(tint.Sub(grey), b.bounceColour).Scale(b.bounceScale)
	return f
}

// finest returns the lightmap that is really baked, or nil. The other is made from it.
func (f *face) finest() *surface.Lightmap {
	if f.Free != nil {
		return f.Free
	}
	return f.Classic
}

// eachPoint calls do with the number of each point of a lattice, and its place
// in the model's own space.
func (f *face) eachPoint(l surface.Lattice, do func(i int, p geom.Vec)) {
	first, du, dv := l.Span(f.Plane)
	for y := range l.Height {
		for x := range l.Width {
			do(y*l.Width+x, first.Along(du, float64(x)).Along(dv, float64(y)))
		}
	}
}

// sample is a place where light is measured.
type sample struct{ at, normal geom.Vec }

// place returns where in the world to measure the light for a point of a
// face's lattice, which may be off the face or within a wall. It reports false
// where that part of the face is itself buried.
func (t *tracer) place(f *face, p geom.Vec) (sample, bool) {
	// Lattice points often lie exactly on a wall; this takes them off it.
	p = p.Add(f.origin).Add(geom.Vec{X: 0.031, Y: 0.023, Z: 0.017})
	normal := f.plane.Normal
	p = p.Along(normal, -f.plane.To(p))
	on := f.polygon.Nearest(normal, p)
	s := sample{p.Along(normal, lift), f.normalAt(p)}
	if on == p && !t.buried(s.at) {
		return s, true
	}
	inwards := f.polygon.Centre().Sub(on)
	for _, step := range []float64{0.5, 4, 16} {
		start := on.Along(inwards, min(1, step/inwards.Len())).Along(normal, lift)
		if !t.buried(start) {
			s.at = t.slide(start, s.at)
			return s, true
		}
	}
	return s, false
}
