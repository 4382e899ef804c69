package render

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render/internal/frame"
)

const (
	// solidBatch is how many faces a core takes at a time.
	solidBatch = 32
	// cutCorners is the most that a convex polygon gains by being cut to the view.
	cutCorners = 5
	// firstCover is how many polygons the walk must have given room before it pays to find what
	// they hide. It does so again each time that there are twice as many.
	firstCover = 384
)

// solids makes polygons of the world's plain solid faces, which are most of a frame's. The walk
// of the tree only gives each its room in the list, and then all cores fill that.
type solids struct {
	r       *Renderer
	world   mover
	faces   []solidFace
	workers []solidWorker
	batch   func(worker, item int)
	// filled is how many of the list's solid polygons are made. The walk pauses once there are due.
	filled, due int
}

// solidFace is a face, and where its room starts in the list's Solid and Vertices.
type solidFace struct{ index, polygon, vertex int32 }

type solidWorker struct {
	clipper clipper
	mesh    []frame.Vertex
	shown   int
	_       [64]byte // keeps workers off one another's cache lines
}

func (s *solids) init(r *Renderer) {
	s.r, s.workers = r, make([]solidWorker, r.workers.Workers())
	s.batch = func(worker, item int) {
		for _, f := range s.faces[item*solidBatch : min((item+1)*solidBatch, len(s.faces))] {
			s.fillFace(worker, f)
		}
	}
}

// add gives a face its room, if it may show.
func (s *solids) add(index int32) {
	f, list := &s.r.level.faces[index], &s.r.list
	if f.marked {
		s.r.addDecals(&s.world, index)
	}
	if !f.mayShow(&s.world.view) {
		return
	}
	s.faces = append(s.faces, solidFace{index, int32(len(list.Solid)), int32(len(list.Vertices))})
	list.Solid, list.Vertices = extend(list.Solid, f.pieces), extend(list.Vertices, f.pieces*(f.corners+cutCorners))
	if len(list.Solid) >= s.due {
		s.findCover()
	}
}

// begin starts a walk.
func (s *solids) begin() {
	s.world, s.filled, s.due = mover{turned: turn(mgl32.Vec3{})}, 0, firstCover
	s.r.place(&s.world)
}

// findCover works out what the polygons so far hide, so that the rest of the walk may leave it out.
func (s *solids) findCover() {
	r, covered := s.r, s.filled
	s.fill()
	if s.due == firstCover {
		r.hidden.Build(&r.list, s.filled, frame.Rect{Right: int16(r.list.Width), Bottom: int16(r.list.Height)}, 0, r.workers)
	} else {
		r.hidden.Extend(r.list.Solid[covered:], r.workers)
	}
	s.due = 2 * max(s.due, s.filled)
}

// hidesNode reports whether they hide a node. One beside a leaf is left to the tests of its faces, which
// all cores share.
func (s *solids) hidesNode(node *bsp.Node) bool {
	return node.Children[0] >= 0 && node.Children[1] >= 0 && s.hides(&node.Bounds)
}

// hides reports whether those polygons hide a box of the world.
func (s *solids) hides(box *bsp.Box) bool {
	if s.due == firstCover {
		return false
	}
	// Maps round their boxes to whole units, not always outwards.
	slack := mgl32.Vec3{2, 2, 2}
	return s.r.hides(s.r.view.boxExtent(bsp.Box{Min: box.Min.Sub(slack), Max: box.Max.Add(slack)}))
}

// extend lengthens a slice, without clearing what it takes in.
func extend[T any](s []T, by int32) []T { return slices.Grow(s, int(by))[:len(s)+int(by)] }

// fill makes the polygons of the faces that were added, and gives up the room that is left over in Solid.
func (s *solids) fill() {
	r, room := s.r, int(s.r.level.mostVertices)+cutCorners
	for i := range s.workers {
		// Any worker may get the largest face, so growing on demand would go on allocating for many frames.
		w := &s.workers[i]
		w.mesh, w.clipper.corners, w.clipper.spare = slices.Grow(w.mesh[:0], room), slices.Grow(w.clipper.corners[:0], room), slices.Grow(w.clipper.spare[:0], room)
	}
	r.workers.Run((len(s.faces)+solidBatch-1)/solidBatch, s.batch)
	kept := r.list.Solid[:s.filled]
	for i := s.filled; i < len(r.list.Solid); i++ {
		if p := &r.list.Solid[i]; p.Count > 0 {
			kept = append(kept, *p)
		}
	}
	r.list.Solid, s.faces, s.filled = kept, s.faces[:0], len(kept)
	for i := range s.workers {
		r.stats.Faces, s.workers[i].shown = r.stats.Faces+s.workers[i].shown, 0
	}
}

func (s *solids) fillFace(worker int, at solidFace) {
	r, l, w := s.r, s.r.level, &s.workers[worker]
	if s.hides(&l.faces[at.index].bounds) {
		clear(r.list.Solid[at.polygon:][:l.faces[at.index].pieces])
		return
	}
	f, room := &l.Faces[at.index], l.faces[at.index].corners+cutCorners
	how, shown := r.faceFinish(&s.world, at.index, worker), false
	w.mesh = r.faceCorners(w.mesh[:0], &s.world, f, how.Shading)
	for piece := range l.faces[at.index].pieces {
		p := &r.list.Solid[at.polygon+piece]
		p.First, p.Count = at.vertex, 0
		w.clipper.corners = l.appendPiece(w.clipper.corners[:0], f, w.mesh, piece)
		if bounds, covers := w.clipper.show(&r.view, how.nearness, how.twoSided); covers {
			p.Count, p.Bounds, p.Paint = int32(copy(r.list.Vertices[at.vertex:][:room], w.clipper.corners)), bounds, how.Paint
			at.vertex, shown = at.vertex+p.Count, true
		}
	}
	w.shown += int(bit(shown))
}
