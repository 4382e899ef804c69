package surface

import (
	"math"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/profile"
)

const (
	// classicTexels is how many texels a sample of a classic lightmap covers.
	classicTexels = 16
	// classicSpan and freeSpan are the most samples, less one, across a face.
	// Quake II's renderers refuse more than 16, and a reader's rounding can add
	// one at each edge.
	classicSpan = 14
	freeSpan    = 124
	// finestClassic is the least spacing, in units, of classic samples. A finer
	// texture would be cut into a great many faces, which only a map for Quake II is.
	finestClassic = 3.9
)

// Lattice is a rectangle of sample points over a face.
type Lattice struct {
	// UV counts samples from the first.
	UV            [2]geom.Mapping
	Width, Height int
	// First is the first sample's place on the unbounded grid that the lattice is cut from.
	First [2]int
}

// NewLattice returns the whole-numbered points of a grid that cover a polygon.
func NewLattice(polygon geom.Polygon, grid [2]geom.Mapping) Lattice {
	l := Lattice{UV: grid}
	var size [2]int
	for i, m := range grid {
		// Readers round the coordinates to single precision before they take whole samples.
		lo, hi := m.Range(polygon)
		l.First[i] = int(math.Floor(float64(float32(lo))))
		size[i] = int(math.Ceil(float64(float32(hi)))) - l.First[i] + 1
		l.UV[i].Offset -= float64(l.First[i])
	}
	l.Width, l.Height = size[0], size[1]
	return l
}

// Span returns where on a plane the first sample lies, and the steps to the
// next in its row and in its column.
func (l Lattice) Span(plane geom.Plane) (first, du, dv geom.Vec) {
	u, v, n := l.UV[0].Axis, l.UV[1].Axis, plane.Normal
	scale := 1 / u.Cross(v).Dot(n)
	du, dv = v.Cross(n).Scale(scale), n.Cross(u).Scale(scale)
	first = u.Cross(v).Scale(scale*plane.Dist).Along(du, -l.UV[0].Offset).Along(dv, -l.UV[1].Offset)
	return first, du, dv
}

// Lightmap is the light on a face.
type Lightmap struct {
	Lattice
	Layers []Layer
}

// Layer is the light of one style: three bytes a sample, rows first.
type Layer struct {
	Style uint8
	RGB   []byte
}

// Layout says which lightmaps a map's faces get.
type Layout struct {
	// Spacing is the units between the samples of free lightmaps, or 0 for none.
	Spacing float64
	// forQuake2 gives classic lightmaps to the finest textures too.
	forQuake2 bool
	// freeOnly gives none to any.
	freeOnly bool
}

// ChooseLayout follows the worldspawn's _lightmap_scale. Without one, only a
// map whose textures are too fine for classic lightmaps gets free ones.
func ChooseLayout(s *scene.Scene) Layout {
	l := Layout{forQuake2: s.Profile == profile.Quake2}
	if spacing := s.World().Number(0, "_lightmap_scale"); spacing > 0 {
		l.Spacing, l.freeOnly = min(max(spacing, 1), 64), s.World().Number(0, "_decoupled_only") > 0
		return l
	}
	for _, model := range s.Models {
		for _, brush := range model.Brushes {
			for _, side := range brush.Sides {
				if side.Drawn() && Lit(side.Material) && !l.fitsClassic(side.Material) {
					l.Spacing = classicTexels
				}
			}
		}
	}
	return l
}

// Lit reports whether a material takes a lightmap.
func Lit(m *scene.Material) bool { return m.Flags&(scene.Sky|scene.Warp) == 0 }

func (l Layout) fitsClassic(m *scene.Material) bool {
	if l.freeOnly {
		return false
	}
	return l.forQuake2 || classicTexels/max(m.UV[0].Axis.Len(), m.UV[1].Axis.Len()) >= finestClassic
}

func classicGrid(m *scene.Material) (grid [2]geom.Mapping) {
	for i, uv := range m.UV {
		grid[i] = geom.Mapping{Axis: uv.Axis.Scale(1.0 / classicTexels), Offset: uv.Offset / classicTexels}
	}
	return grid
}

// Prepare gives a face its lightmaps, still without layers. A rough free one
// has a quarter of the samples.
func (l Layout) Prepare(f *Face, rough bool) {
	if !Lit(f.Material) {
		return
	}
	if l.fitsClassic(f.Material) {
		f.Classic = &Lightmap{Lattice: NewLattice(f.Polygon, classicGrid(f.Material))}
	}
	if l.Spacing > 0 {
		spacing := l.spacing(f)
		if rough {
			spacing *= 2
		}
		f.Free = &Lightmap{Lattice: NewLattice(f.Polygon, geom.WorldGrid(f.Plane.Normal, spacing))}
	}
}

// spacing lets the face's own entity ask for another spacing than the map's.
func (l Layout) spacing(f *Face) float64 {
	spacing := f.Owner.Number(0, "_lightmap_scale")
	if spacing <= 0 {
		spacing = l.Spacing
	}
	return min(max(spacing, 1), 64)
}

// dice cuts a face until its lightmaps fit, but stops once it has more than room pieces.
func (l Layout) dice(f *Face, room int) []geom.Polygon {
	pieces := []geom.Polygon{f.Polygon}
	if room < 0 {
		return pieces
	}
	cut := func(grid [2]geom.Mapping, span float64) {
		for _, m := range grid {
			var finer []geom.Polygon
			for i := 0; i < len(pieces) && len(finer) <= room; i++ {
				finer = append(finer, pieces[i].Dice(m, span)...)
			}
			pieces = finer
		}
	}
	if Lit(f.Material) && l.fitsClassic(f.Material) {
		cut(classicGrid(f.Material), classicSpan)
	}
	if Lit(f.Material) && l.Spacing > 0 {
		cut(geom.WorldGrid(f.Plane.Normal, l.spacing(f)), freeSpan)
	}
	return pieces
}
