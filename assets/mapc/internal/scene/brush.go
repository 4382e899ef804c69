package scene

import (
	"errors"
	"fmt"
	"slices"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/source"
)

// Brush is a convex volume of one kind of stuff.
type Brush struct {
	Line     int
	Contents Contents
	Sides    []*Side
	// Cell has one wall for each side.
	Cell   geom.Cell
	Bounds geom.Box
	// Bevels are further planes that touch the brush without cutting it. A box
	// swept against sides alone would stop short of sharp edges.
	Bevels []geom.PlaneID
	// Owner is the entity that the source has it in, whose keys say how it is lit.
	Owner *source.Entity
	// Shadow says that it stops light, and MaskedShadow that only its sides do, where they have no holes.
	Shadow, MaskedShadow bool
	// Gate is the number of the area portal that it forms, or 0.
	Gate int
}

// Side is one outward face of a brush.
type Side struct {
	Brush    *Brush
	Plane    geom.PlaneID
	Polygon  geom.Polygon
	Material *Material
}

// Seals reports whether the brush blocks visibility and keeps out the void.
func (b *Brush) Seals() bool { return b.Contents&(Solid|Detail) == Solid }

// Structural reports whether the brush shapes the clusters.
func (b *Brush) Structural() bool { return b.Seals() || b.Contents == 0 || b.Gate != 0 }

// Buries reports whether the sides of other vanish within b.
func (b *Brush) Buries(other *Brush) bool {
	const kind = ^(Detail | Translucent)
	switch {
	case b.Contents&Solid != 0:
		return true
	case b.Contents&Window != 0 && other.Contents&Liquid != 0:
		return true
	}
	return b.Contents != 0 && b.Gate == 0 && b.Contents&kind == other.Contents&kind
}

// Hint reports whether the side exists only to divide clusters.
func (s *Side) Hint() bool { return s.Material.Flags&Hint != 0 }

// Divides reports whether the side bounds anything.
func (s *Side) Divides() bool { return s.Brush.Contents != 0 || s.Hint() }

// Drawn reports whether the side makes faces.
func (s *Side) Drawn() bool { return s.Brush.Contents&Visible != 0 && s.Material.Flags&NoDraw == 0 }

// brush builds a brush of an entity, moved by -origin.
func (b *builder) brush(from source.Brush, owner *source.Entity, origin geom.Vec) (*Brush, error) {
	faces, planes, cell, err := b.shape(from, origin)
	if err != nil {
		return nil, err
	}
	brush := &Brush{Line: from.Line, Owner: owner, Cell: cell, Bounds: cell.Bounds()}
	asked := make([]Contents, len(faces))
	for i, face := range faces {
		var m Material
		m, asked[i] = b.look(face)
		brush.Sides = append(brush.Sides, &Side{brush, planes[i], cell[i].Polygon, b.share(m, origin)})
	}
	brush.Contents = classContents(owner.Kind(), sideContents(brush.Sides, asked))
	if shadow := owner.Number(0, "_shadow"); brush.Contents&Solid != 0 {
		brush.Shadow = shadow >= 0 || brush.Seals()
	} else {
		brush.Shadow = shadow > 0 && brush.Contents&(Window|Mist) != 0 && !brush.has(SeeThrough)
		byDefault := brush.Contents&Window != 0 && owner.Kind() != "func_detail_fence"
		brush.MaskedShadow = brush.has(AlphaTest) && (shadow > 0 || shadow == 0 && byDefault)
	}
	brush.Bevels = b.bevels(brush)
	return brush, nil
}

func (b *Brush) has(flags Flags) bool {
	return slices.ContainsFunc(b.Sides, func(s *Side) bool { return s.Material.Flags&flags != 0 })
}

// shape returns the faces that really bound a brush, with their planes and walls.
func (b *builder) shape(from source.Brush, origin geom.Vec) (faces []*source.Face, ids []geom.PlaneID, cell geom.Cell, err error) {
	var planes []geom.Plane
	for i := range from.Faces {
		face := &from.Faces[i]
		if face.Normal == (geom.Vec{}) {
			return nil, nil, nil, fmt.Errorf("the three points on line %d are in a row", face.Line)
		}
		if id := b.Planes.Add(face.Normal, face.Point.Sub(origin)); !slices.Contains(ids, id) {
			faces, ids, planes = append(faces, face), append(ids, id), append(planes, b.Planes.All[id])
		}
	}
	for i, wall := range geom.Enclose(planes) {
		if wall.Polygon != nil {
			faces[len(cell)], ids[len(cell)] = faces[i], ids[i]
			cell = append(cell, wall)
		}
	}
	if bounds := cell.Bounds(); len(cell) > 0 && max(bounds.Min.Abs().Max(), bounds.Max.Abs().Max()) > geom.Extent {
		return nil, nil, nil, fmt.Errorf("it lacks a face, or reaches past the limit of %d units", geom.Extent)
	}
	flat := func(wall geom.Wall) bool { lo, _ := cell.Range(wall.Plane); return lo > -2*geom.Thick }
	if len(cell) < 4 || slices.ContainsFunc(cell, flat) {
		return nil, nil, nil, errors.New("its faces enclose nothing")
	}
	return faces[:len(cell)], ids[:len(cell)], cell, nil
}

// sideContents settles what the sides ask for. The first that shows or that
// asks for something decides the kind; the rest can only add to it.
func sideContents(sides []*Side, asked []Contents) Contents {
	const kinds = Visible | Clip | Origin
	var kind, extra Contents
	var some, all Flags = 0, ^Flags(0)
	for i, side := range sides {
		flags := side.Material.Flags
		if kind == 0 {
			kind = asked[i] & kinds
			if kind == 0 && flags&NoDraw == 0 {
				kind = Solid
			}
		}
		some, all, extra = some|flags, all&flags, extra|asked[i]&^kinds
	}
	switch {
	case some&Hint != 0 || all&Skip != 0:
		return 0
	case kind == 0:
		kind = Solid
	}
	if kind&Solid != 0 && (some&SeeThrough != 0 || kind&Window != 0) {
		kind = kind&^Solid | Window
	}
	if some&(Trans33|Trans66) != 0 {
		extra |= Translucent
	}
	return (kind | extra) &^ AreaPortal
}

// classContents applies what a brush's entity says about it.
func classContents(class string, contents Contents) Contents {
	if contents == 0 || contents&Origin != 0 {
		return contents
	}
	solid := contents&(Solid|Window) != 0
	switch {
	case class == "func_areaportal":
		return AreaPortal
	case class == "func_detail_illusionary" && solid:
		return contents&^(Solid|Window) | Mist | Detail
	case class == "func_detail_fence" && solid:
		return contents&^Solid | Window | Detail
	case class != "func_group" && class != "worldspawn" && inWorld(class):
		return contents | Detail
	}
	return contents
}

// bevels returns the walls of the brush's bounding box, and the planes through
// each slanting edge and an axis, that are not sides already.
func (b *builder) bevels(brush *Brush) (ids []geom.PlaneID) {
	var normals []geom.Vec
	for _, wall := range brush.Cell {
		normals = append(normals, wall.Plane.Normal)
	}
	try := func(normal, p geom.Vec) {
		if slices.ContainsFunc(normals, func(n geom.Vec) bool { return n == normal || normal.Abs().Max() < 1 && n.Dot(normal) > 1-1e-8 }) {
			return
		}
		plane := geom.Plane{Normal: normal, Dist: normal.Dot(p)}
		cuts := func(wall geom.Wall) bool { _, hi := wall.Polygon.Range(plane); return hi > geom.Thick }
		if !slices.ContainsFunc(brush.Cell, cuts) {
			normals, ids = append(normals, normal), append(ids, b.Planes.Add(normal, p))
		}
	}
	for axis := range 3 {
		try(geom.Axis(axis), brush.Bounds.Max)
		try(geom.Axis(axis).Scale(-1), brush.Bounds.Min)
	}
	// Each edge is met once in each direction, which yields both signs of its planes.
	for _, wall := range brush.Cell {
		for i := range wall.Polygon {
			from, to := wall.Polygon.Edge(i)
			for axis := range 3 {
				if normal := to.Sub(from).Cross(geom.Axis(axis)); normal.Len() > 0.1 && normal.Unit().Abs().Max() < 1-1e-8 {
					try(normal.Unit(), from)
				}
			}
		}
	}
	return ids
}
