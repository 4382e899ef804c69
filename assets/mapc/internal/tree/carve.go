package tree

import (
	"math"
	"slices"
	"sync/atomic"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
)

const (
	// maxOverlaps is how many brushes one side is carved by. Past it a hidden part
	// may survive, which is untidy but safe, and time stays in step with the source.
	maxOverlaps = 1024
	// Brushes that cross make pieces as the cube of their number. These bound
	// the pieces of a model and of one side.
	maxPieces     = 1 << 20
	maxSidePieces = 1 << 13
)

// Piece is a part of a brush's side that no other brush buries.
type Piece struct {
	Polygon geom.Polygon
	Side    *scene.Side
}

func indexBrushes(brushes []*scene.Brush) *geom.Index {
	return geom.NewIndex(brushes, func(b *scene.Brush) geom.Box { return b.Bounds })
}

// carve returns what is left of the brushes' sides outside each other.
func (b *builder) carve(stage string, brushes []*scene.Brush) ([]Piece, error) {
	index := indexBrushes(brushes)
	pieces := make([][]Piece, len(brushes))
	var count atomic.Int64
	err := b.job.Each(stage, len(brushes), func(i int) {
		for _, side := range brushes[i].Sides {
			if !side.Divides() || count.Load() > maxPieces {
				continue
			}
			left := b.carveSide(side, i, brushes, index)
			count.Add(int64(len(left)))
			if len(left) > maxSidePieces {
				count.Add(maxPieces)
			}
			for _, polygon := range left {
				pieces[i] = append(pieces[i], Piece{polygon, side})
			}
		}
	})
	if count.Load() > maxPieces {
		return nil, b.job.Errorf(b.model.Entity.Line, "the brushes cut each other into more than the limit of %d pieces, or %d of one side", maxPieces, maxSidePieces)
	}
	return slices.Concat(pieces...), err
}

// carveSide returns what is left of a side of brushes[own].
func (b *builder) carveSide(side *scene.Side, own int, brushes []*scene.Brush, index *geom.Index) []geom.Polygon {
	near := index.Touching(nil, side.Polygon.Bounds().Grow(geom.Thick))
	left := []geom.Polygon{side.Polygon}
	for _, i := range near[max(0, len(near)-maxOverlaps):] {
		if len(left) == 0 || len(left) > maxSidePieces {
			break
		}
		if i != own && brushes[i].Buries(side.Brush) {
			left = b.subtract(left, side, brushes[i], i > own)
		}
	}
	return left
}

// subtract removes a brush from the parts of a side. Later says that the brush
// comes after the side's own in the source.
func (b *builder) subtract(parts []geom.Polygon, side *scene.Side, brush *scene.Brush, later bool) []geom.Polygon {
	var flush *scene.Side
	for _, other := range brush.Sides {
		lo, hi := side.Polygon.Range(b.planes.All[other.Plane])
		if max(-lo, hi) > geom.Thick {
			if lo >= -geom.Thick {
				return parts
			}
			continue
		}
		facing := b.planes.All[other.Plane].Normal.Dot(b.planes.All[side.Plane].Normal)
		if math.Abs(facing) < 0.9 || facing > 0 && !covers(other, side, later) {
			return parts
		}
		flush = other
	}
	var left []geom.Polygon
	for _, part := range parts {
		left = b.appendOutside(left, part, brush, flush)
	}
	return left
}

// covers decides which shows of two sides that lie flush and face one way.
func covers(other, side *scene.Side, later bool) bool {
	switch {
	case !side.Brush.Buries(other.Brush):
		return true
	case other.Drawn() != side.Drawn():
		return other.Drawn()
	}
	return later
}

// appendOutside appends the parts of a polygon outside a brush, uncut if that is all of it.
func (b *builder) appendOutside(out []geom.Polygon, polygon geom.Polygon, brush *scene.Brush, flush *scene.Side) []geom.Polygon {
	start, inside := len(out), polygon
	for _, other := range brush.Sides {
		if other == flush {
			continue
		}
		front, back := inside.Split(b.planes.All[other.Plane], geom.Thick)
		if back == nil {
			return append(out[:start], polygon)
		}
		if front != nil {
			out = append(out, front)
		}
		inside = back
	}
	return out
}
