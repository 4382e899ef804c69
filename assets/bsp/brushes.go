package bsp

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"footfall/assets/bsp/internal/convex"
)

func widen(v mgl32.Vec3) mgl64.Vec3  { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }
func narrow(v mgl64.Vec3) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }

func (p Plane) wide() convex.Plane {
	return convex.Plane{Normal: widen(p.Normal), Dist: float64(p.Dist)}
}

func narrowPlane(p convex.Plane) Plane { return Plane{narrow(p.Normal), float32(p.Dist)} }

// planes returns the six outward planes of a box.
func (b Box) planes() []convex.Plane {
	planes := make([]convex.Plane, 6)
	for axis := range 3 {
		planes[2*axis].Normal[axis], planes[2*axis].Dist = -1, float64(-b.Min[axis])
		planes[2*axis+1].Normal[axis], planes[2*axis+1].Dist = 1, float64(b.Max[axis])
	}
	return planes
}

func (b Box) grown(by float32) Box {
	margin := mgl32.Vec3{by, by, by}
	return Box{b.Min.Sub(margin), b.Max.Add(margin)}
}

// axialBounds returns the box that a brush's axial sides make, and whether it has all six.
func (l *loader) axialBounds(b *Brush) (Box, bool) {
	box, found := Box{}.grown(maxCoordinate), 0
	for _, side := range section(l, l.BrushSides, b.Sides, "brush sides") {
		p := element(l, l.Planes, side.Plane, "plane")
		for axis, n := range p.Normal {
			if p.Normal[(axis+1)%3] != 0 || p.Normal[(axis+2)%3] != 0 {
				continue
			}
			if n > 0 {
				box.Max[axis], found = min(box.Max[axis], p.Dist), found|1<<axis
			} else if n < 0 {
				box.Min[axis], found = max(box.Min[axis], -p.Dist), found|8<<axis
			}
		}
	}
	return box, found == 1<<6-1
}

func (l *loader) brushPlanes(b *Brush) []convex.Plane {
	return convert(section(l, l.BrushSides, b.Sides, "brush sides"), func(s BrushSide) convex.Plane {
		return element(l, l.Planes, s.Plane, "plane").wide()
	})
}

// solidFaces returns the face that each plane gives a solid, and whether there are any.
func (l *loader) solidFaces(planes []convex.Plane) ([]convex.Polygon, bool) {
	if n := len(planes); !l.within(n, maxBrushSides, "sides of a brush") || !l.spend(n*n*(1+n/256)/4) {
		return nil, false
	}
	faces := convex.Faces(planes, 2*maxCoordinate)
	return faces, slices.ContainsFunc(faces, func(f convex.Polygon) bool { return len(f) > 0 })
}

// completeBrushes gives the file's brushes their bounds. A compiler that wrote
// a brush's six axial sides wrote its other bevels too; any other gets them here.
func (l *loader) completeBrushes() {
	for i := 0; i < len(l.Brushes) && l.spend(max(int(l.Brushes[i].Sides.Count), 0)); i++ {
		b := &l.Brushes[i]
		var bevelled bool
		b.Bounds, bevelled = l.axialBounds(b)
		if bevelled {
			continue
		}
		planes := l.brushPlanes(b)
		faces, ok := l.solidFaces(planes)
		if !ok || !l.spend(bevelCost(planes)) {
			*b = Brush{}
			continue
		}
		own := section(l, l.BrushSides, b.Sides, "brush sides")
		b.Sides = Span{int32(len(l.BrushSides)), int32(len(own))}
		l.BrushSides = append(l.BrushSides, own...)
		l.addSides(b, convex.Bevel(planes, faces)[len(own):], -1)
	}
}

// bevelCost allows for comparing each edge of a solid with each of its corners.
func bevelCost(planes []convex.Plane) int { return 4 * len(planes) * len(planes) }

// addSides extends a brush whose sides are the last in BrushSides.
func (l *loader) addSides(b *Brush, planes []convex.Plane, material int32) {
	if !l.spend(len(planes) * sideCost) {
		return
	}
	for _, p := range planes {
		l.BrushSides = append(l.BrushSides, BrushSide{int32(len(l.Planes)), material})
		l.Planes = append(l.Planes, narrowPlane(p))
	}
	b.Sides.Count += int32(len(planes))
	b.Bounds, _ = l.axialBounds(b)
}

// addBrush adds a brush whose planes include its bevels, and returns its number.
func (l *loader) addBrush(contents Contents, planes []convex.Plane, material int32) int32 {
	b := Brush{Contents: contents, Sides: Span{First: int32(len(l.BrushSides))}}
	l.addSides(&b, planes, material)
	l.Brushes = append(l.Brushes, b)
	return int32(len(l.Brushes) - 1)
}

// addSolid bevels whatever is behind the planes and adds it as a brush, unless that is nothing.
func (l *loader) addSolid(contents Contents, planes []convex.Plane) (brush int32, ok bool) {
	faces, ok := l.solidFaces(planes)
	if !ok {
		return 0, false
	}
	var needed []convex.Plane
	for i, face := range faces {
		if len(face) > 0 {
			needed = append(needed, planes[i])
		}
	}
	if !l.spend(bevelCost(needed)) {
		return 0, false
	}
	return l.addBrush(contents, convex.Bevel(needed, faces), -1), true
}

// leafAdditions gathers, for each leaf, more faces or brushes to list in it.
type leafAdditions [][]int32

// link notes a brush for every leaf under root that its bounds touch. The trees must have been checked.
func (l *loader) link(more leafAdditions, root, brush int32) {
	l.anyLeaf(root, l.Brushes[brush].Bounds.grown(1), func(leaf int32) bool {
		more[leaf] = append(more[leaf], brush)
		return !l.spend(4 + l.depth/16)
	})
}

// extendLeaves returns a new list of which each leaf's span covers what it had and its additions.
func (l *loader) extendLeaves(list []int32, more leafAdditions, span func(*Leaf) *Span) []int32 {
	var out []int32
	for i, added := range more {
		s := span(&l.Leaves[i])
		had := section(l, list, *s, "entries for a leaf")
		if !l.spend(len(had)) {
			break
		}
		*s = Span{int32(len(out)), int32(len(had) + len(added))}
		out = append(append(out, had...), added...)
	}
	return out
}

func leafBrushes(leaf *Leaf) *Span { return &leaf.Brushes }
