package effects

import (
	"iter"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/shared"
)

// facet is a flat, convex piece of what is drawn, in the coordinates of its own model.
type facet struct {
	// corners run clockwise seen from the front, and are good until the next facet.
	corners  []mgl32.Vec3
	normal   mgl32.Vec3
	material *bsp.Material
	// mover is the brush entity that it is part of, or nil in the world.
	mover *shared.State
	// centre is the point that it was sought near, and height how far in front that is.
	centre mgl32.Vec3
	height float32
}

// facetsNear gives the facets that may be within so many units of a point.
func (w *world) facetsNear(at mgl32.Vec3, reach float32) iter.Seq[*facet] {
	return func(yield func(*facet) bool) {
		f := facet{centre: at}
		w.faces = w.AppendFacesNear(w.faces[:0], around(at, reach))
		for _, face := range w.faces {
			if !w.facetsOf(&w.Faces[face], &f, reach, yield) {
				return
			}
		}
		for i := range w.brushes {
			e := &w.brushes[i]
			if e.Effects&shared.EffectInvisible != 0 ||
				!collide.Touching(placement(e).Bounds(w.Models[e.Model].Bounds), around(at, reach)) {
				continue
			}
			f.mover, f.centre = e, placement(e).ToLocal(at)
			for face := w.Models[e.Model].Faces.First; face < w.Models[e.Model].Faces.End(); face++ {
				if !w.facetsOf(&w.Faces[face], &f, reach, yield) {
					return
				}
			}
		}
	}
}

// facetsOf yields a face's facets in f, and reports whether to go on.
func (w *world) facetsOf(face *bsp.Face, f *facet, reach float32, yield func(*facet) bool) bool {
	if face.Material < 0 || face.Vertices.Count < 3 || w.Materials[face.Material].Flags&(bsp.SurfaceNoDraw|bsp.SurfaceSky|bsp.SurfaceWarp) != 0 {
		return true
	}
	f.material = &w.Materials[face.Material]
	vertices, indices := w.Vertices[face.Vertices.First:face.Vertices.End()], w.Indices[face.Indices.First:face.Indices.End()]
	if len(indices) == 0 {
		w.corners = w.corners[:0]
		for i := range vertices {
			w.corners = append(w.corners, vertices[i].Position)
		}
		return !f.set(w.corners, face.Plane.Normal, reach) || yield(f)
	}
	for ; len(indices) >= 3; indices = indices[3:] {
		a, b, c := vertices[indices[0]].Position, vertices[indices[1]].Position, vertices[indices[2]].Position
		w.corners = append(w.corners[:0], a, b, c)
		if f.set(w.corners, unit(c.Sub(a).Cross(b.Sub(a))), reach) && !yield(f) {
			return false
		}
	}
	return true
}

// set gives the facet its shape, and reports whether that may be within reach.
func (f *facet) set(corners []mgl32.Vec3, normal mgl32.Vec3, reach float32) bool {
	f.corners, f.normal, f.height = corners, normal, f.centre.Sub(corners[0]).Dot(normal)
	return normal != mgl32.Vec3{} && mgl32.Abs(f.height) < reach && f.outside() < reach
}

// outside returns how far the centre is beyond the facet's furthest edge, measured in its
// plane. It is 0 over the facet itself.
func (f *facet) outside() (furthest float32) {
	from := f.corners[len(f.corners)-1]
	for _, to := range f.corners {
		furthest, from = max(furthest, unit(f.normal.Cross(to.Sub(from))).Dot(f.centre.Sub(from))), to
	}
	return furthest
}

// clear reports whether the facet can be seen through, as glass can.
func (f *facet) clear() bool {
	return f.material.Blend == bsp.BlendAlpha || f.material.Blend == bsp.BlendAdd || f.mover != nil && f.mover.Fade > 0
}

// worldNormal returns the normal as its mover has turned it.
func (f *facet) worldNormal() mgl32.Vec3 {
	if f.mover == nil {
		return f.normal
	}
	return collide.Placement{Angles: f.mover.Angles}.ToWorld(f.normal)
}

func around(centre mgl32.Vec3, reach float32) bsp.Box {
	d := mgl32.Vec3{reach, reach, reach}
	return bsp.Box{Min: centre.Sub(d), Max: centre.Add(d)}
}
