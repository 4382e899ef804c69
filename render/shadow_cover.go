package render

import "footfall/render/internal/frame"

const (
	// slightArea is twice the area, in texels, of a piece of ground that is not worth keeping.
	slightArea = 0.01
	// slightDepth is how much nearer the light, in map units, a surface must be to cover another.
	slightDepth = 0.25
)

// uncover finds what the light reaches of each surface. The rest lies under another, so
// that a shadow stops at the first floor or wall that it meets.
func (w *shadowWorker) uncover(g *receivers) {
	for i := range g.surfaces {
		under, first := &g.surfaces[i], len(g.shown)
		g.shown = append(g.shown, under.litPiece)
		for j := range g.surfaces {
			if over := &g.surfaces[j]; over.mayCover(under) {
				w.subtract(g, first, over)
			}
		}
	}
}

func (s *receiver) mayCover(under *receiver) bool {
	if s.low[0] >= under.high[0] || under.low[0] >= s.high[0] || s.low[1] >= under.high[1] || under.low[1] >= s.high[1] {
		return false
	}
	// Two planes are furthest apart at a corner of the rectangle that both are in.
	apart := frame.Plane{At: under.depth.At - s.depth.At, PerX: under.depth.PerX - s.depth.PerX, PerY: under.depth.PerY - s.depth.PerY}
	left, right := greater(s.low[0], under.low[0]), lesser(s.high[0], under.high[0])
	top, bottom := greater(s.low[1], under.low[1]), lesser(s.high[1], under.high[1])
	return apart.At+greater(apart.PerX*left, apart.PerX*right)+greater(apart.PerY*top, apart.PerY*bottom) > slightDepth
}

// subtract takes what a surface covers from the shown pieces, from the first on.
func (w *shadowWorker) subtract(g *receivers, first int, over *receiver) {
	for i := len(g.shown) - 1; i >= first && len(g.shown) < 2*mostPieces; i-- {
		p := g.shown[i]
		if !w.covers(g, over, p) {
			continue
		}
		g.shown[i], g.shown = g.shown[len(g.shown)-1], g.shown[:len(g.shown)-1]
		w.clipper.corners = append(w.clipper.corners[:0], g.corners[p.first:p.end]...)
		for edge := over.first; edge < over.end; edge++ {
			inside := g.inside(over.litPiece, edge)
			w.rest.corners = append(w.rest.corners[:0], w.clipper.corners...)
			w.rest.cut(boundary{-inside.x, -inside.y, 0, -inside.offset})
			if area, _, _ := measurePolygon(w.rest.corners); area > slightArea && inside != (boundary{}) {
				g.shown = append(g.shown, g.store(p.surface, w.rest.corners))
			}
			w.clipper.cut(inside)
		}
	}
}

// covers reports whether a surface is between the light and some of a piece.
func (w *shadowWorker) covers(g *receivers, over *receiver, p litPiece) bool {
	w.clipper.corners = append(w.clipper.corners[:0], g.corners[p.first:p.end]...)
	for edge := over.first; edge < over.end; edge++ {
		w.clipper.cut(g.inside(over.litPiece, edge))
	}
	area, x, y := measurePolygon(w.clipper.corners)
	return area > slightArea && valueAt(g.surfaces[p.surface].depth, x, y)-valueAt(over.depth, x, y) > slightDepth
}

// inside returns the boundary along the edge of a piece that starts at one of its corners.
// An edge too short to have a direction keeps everything.
func (g *receivers) inside(p litPiece, corner int32) boundary {
	next := corner + 1
	if next == p.end {
		next = p.first
	}
	a, b := &g.corners[corner], &g.corners[next]
	x, y := a.Y-b.Y, b.X-a.X
	if abs(x)+abs(y) < 0.01 {
		return boundary{}
	}
	return boundary{x, y, 0, -x*a.X - y*a.Y}
}

// measurePolygon returns twice the area of a clockwise polygon, and a point inside it.
func measurePolygon(corners []frame.Vertex) (area, x, y float32) {
	for i := range corners {
		a, c := &corners[0], &corners[i]
		b := &corners[max(i-1, 0)]
		area += (b.X-a.X)*(c.Y-a.Y) - (b.Y-a.Y)*(c.X-a.X)
		x, y = x+c.X, y+c.Y
	}
	return area, x / float32(len(corners)), y / float32(len(corners))
}

func valueAt(p frame.Plane, x, y float32) float32 { return p.At + p.PerX*x + p.PerY*y }
