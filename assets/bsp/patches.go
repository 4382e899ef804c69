package bsp

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/assets/bsp/internal/convex"
)

// patch is a curved face whose vertices form a grid, rows first.
type patch struct {
	face     int32
	size     [2]int32
	contents Contents
}

// curvePoint is a place along a row or column of control points: the first of
// three, and the share of each.
type curvePoint struct {
	first  int32
	shares [3]float32
}

// addPatch makes a face a mesh of the quadratic surface with these control
// points, and returns the size of its grid.
func (l *loader) addPatch(f *Face, controls []detailedVertex, size [2]int32) [2]int32 {
	width, height := size[0], size[1]
	if width < 3 || height < 3 || width%2 == 0 || height%2 == 0 || int(width)*int(height) != len(controls) || !l.spend(len(controls)) {
		return [2]int32{}
	}
	across, down := divide(controls, width, height, 1, width), divide(controls, height, width, width, 1)
	vertex := func(i int) detailedVertex {
		return patchVertex(controls, width, across[i%len(across)], down[i/len(across)])
	}
	if !l.addDetailed(f, len(across)*len(down), vertex) {
		return [2]int32{}
	}
	var triangles []int32
	stride := int32(len(across))
	for at := stride; at < f.Vertices.Count; at++ {
		if at%stride > 0 {
			triangles = append(triangles, at-stride-1, at-1, at-stride, at-stride, at-1, at)
		}
	}
	l.addTriangles(f, triangles)
	return [2]int32{stride, int32(len(down))}
}

// divide chooses the places to cut curves of count control points, each step apart
// in controls. All the curves, which start gap apart, are cut alike. There are few
// levels, so that neighbouring patches mostly agree and leave no crack.
func divide(controls []detailedVertex, count, curves, step, gap int32) []curvePoint {
	points := []curvePoint{{0, [3]float32{1, 0, 0}}}
	for first := int32(0); first+2 < count; first += 2 {
		var bulge float32 // how far the curve strays from its chord
		for curve := range curves {
			at := curve*gap + first*step
			a, b, c := controls[at].Position, controls[at+step].Position, controls[at+2*step].Position
			bulge = max(bulge, a.Add(c).Sub(b.Mul(2)).Len()/4)
		}
		pieces := 1
		if bulge > 12 {
			pieces = 8
		} else if bulge > 0.25 {
			pieces = 4
		}
		for i := 1; i <= pieces; i++ {
			t := float32(i) / float32(pieces)
			points = append(points, curvePoint{first, [3]float32{(1 - t) * (1 - t), 2 * t * (1 - t), t * t}})
		}
	}
	return points
}

func patchVertex(controls []detailedVertex, width int32, u, v curvePoint) (out detailedVertex) {
	r, g, b := float32(0.5), float32(0.5), float32(0.5)
	for i := range int32(9) {
		c, share := &controls[(v.first+i/3)*width+u.first+i%3], v.shares[i/3]*u.shares[i%3]
		out.Position = out.Position.Add(c.Position.Mul(share))
		out.UV, out.LightUV = out.UV.Add(c.UV.Mul(share)), out.LightUV.Add(c.LightUV.Mul(share))
		out.Normal, out.PageUV = out.Normal.Add(c.Normal.Mul(share)), out.PageUV.Add(c.PageUV.Mul(share))
		out.Alpha += share * c.Alpha
		r, g, b = r+share*float32(c.Light.R), g+share*float32(c.Light.G), b+share*float32(c.Light.B)
	}
	out.Light = color.RGBA{uint8(r), uint8(g), uint8(b), 255}
	out.Normal = out.Normal.Mul(1 / max(out.Normal.Len(), 1e-6))
	return out
}

// patchDepth is how thick a curved surface is, behind what is drawn, in units.
const patchDepth = 0.25

// solidifyPatches backs the very triangles that are drawn with thin brushes.
func (l *loader) solidifyPatches(patches []patch) {
	roots := make([]int32, len(l.Faces))
	for _, model := range slices.Backward(l.Models) {
		for i := range checkSpan(l, l.Faces, &model.Faces, "faces") {
			roots[int(model.Faces.First)+i] = model.Root
		}
	}
	if len(l.Nodes) == 0 && slices.Contains(roots, 0) {
		l.damaged("a face belongs to no model")
	}
	more := make(leafAdditions, len(l.Leaves))
	var planes []convex.Plane
	for _, p := range patches {
		f := &l.Faces[p.face]
		slab := func(corners ...mgl64.Vec3) (ok bool) {
			if planes, ok = convex.Slab(planes[:0], corners, patchDepth); ok {
				l.link(more, roots[p.face], l.addBrush(p.contents, planes, f.Material))
			}
			return ok
		}
		grid, width := l.corners(f), int(p.size[0])
		for at := width; at < len(grid) && l.spend(16); at++ {
			if at%width == 0 {
				continue
			}
			a, b, c, d := widen(grid[at-width-1].Position), widen(grid[at-1].Position), widen(grid[at].Position), widen(grid[at-width].Position)
			if !slab(a, b, c, d) {
				slab(a, b, d)
				slab(d, b, c)
			}
		}
	}
	l.LeafBrushes = l.extendLeaves(l.LeafBrushes, more, leafBrushes)
}
