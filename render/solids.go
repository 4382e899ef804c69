package render

import (
	"slices"

	"footfall/render/internal/frame"
)

const (
	// solidBatch is how many faces a core takes at a time.
	solidBatch = 32
	// cutCorners is the most that a convex polygon gains by being cut to the view.
	cutCorners = 5
)

// solids makes polygons of the world's plain solid faces, which are most of a frame's. The walk
// of the tree only gives each its room in the list, and then all cores fill that.
type solids struct {
	r       *Renderer
	world   mover
	faces   []solidFace
	workers []solidWorker
	batch   func(worker, item int)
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
	if !f.faces(&s.world.view) {
		return
	}
	s.faces = append(s.faces, solidFace{index, int32(len(list.Solid)), int32(len(list.Vertices))})
	list.Solid, list.Vertices = extend(list.Solid, f.pieces), extend(list.Vertices, f.pieces*(f.corners+cutCorners))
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
	kept := r.list.Solid[:0]
	for i := range r.list.Solid {
		if p := &r.list.Solid[i]; p.Count > 0 {
			kept = append(kept, *p)
		}
	}
	r.list.Solid, s.faces = kept, s.faces[:0]
	for i := range s.workers {
		r.stats.Faces, s.workers[i].shown = r.stats.Faces+s.workers[i].shown, 0
	}
}

func (s *solids) fillFace(worker int, at solidFace) {
	r, l, w := s.r, s.r.level, &s.workers[worker]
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
