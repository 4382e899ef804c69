package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render/internal/frame"
)

// The shape of a disc, which stands in for a shaped shadow. Lengths are in metres.
const (
	shadowRadius = 0.55
	shadowDepth  = 0.65 // its opacity at the centre
	// Ground within shadowStep of the feet takes the full shadow, which fades to
	// nothing on ground that is shadowReach below them.
	shadowStep, shadowReach = 0.6, 2.5
)

// ground gathers the pieces of floor under one figure.
type ground struct {
	// box is where the shadow may fall, and feet what casts it.
	box  bsp.Box
	feet mgl32.Vec3
	// corners holds those of all pieces, in the map's coordinates.
	corners []frame.Vertex
	pieces  []floorPiece
	// floor is the height of the highest piece that is right under the feet.
	floor float32
}

type floorPiece struct {
	first, end int
	// height is that of the piece's plane under the feet.
	height float32
}

// addDisc lays a share of a soft disc on the surfaces under a figure, cut to each.
func (r *Renderer) addDisc(f *Figure, share float32) {
	units, g := r.unitsPerMetre(), &r.ground
	radius := shadowRadius * units
	if f.Model.Rig == nil {
		radius = min(radius, f.radius()*units)
	}
	g.feet, g.floor, g.corners, g.pieces = f.Origin, -math.MaxFloat32, g.corners[:0], g.pieces[:0]
	g.box = around(f.Origin, radius)
	g.box.Min[2], g.box.Max[2] = f.Origin[2]-shadowReach*units, f.Origin[2]+shadowStep*units
	if !(radius > 0) || !r.mayShow(g.box) {
		return
	}
	r.findGround()
	for _, piece := range g.pieces {
		drop := (g.feet[2] - piece.height) / units
		if piece.height < g.floor-shadowStep*units {
			continue // under the floor that is stood on
		}
		strength := share * shadowDepth * clamp((shadowReach-drop)/(shadowReach-shadowStep), 0, 1)
		r.clipper.corners = r.clipper.corners[:0]
		for _, c := range g.corners[piece.first:piece.end] {
			corner := r.view.corner(&mgl32.Vec3{c.X, c.Y, c.Z})
			corner.U, corner.V = (c.X-g.box.Min[0])/(2*radius), (c.Y-g.box.Min[1])/(2*radius)
			r.clipper.corners = append(r.clipper.corners, corner)
		}
		r.emit(&finish{Paint: r.discPaint(frame.Pack(0, 0, 0, toByte(strength)), frame.Multiply), nearness: onSurface, order: math.MaxFloat32})
	}
}

// findGround gathers the pieces of the world and its movers that are in the box.
func (r *Renderer) findGround() {
	r.level.walk++
	r.groundInTree(r.level.Models[0].Root)
	for i := range r.movers {
		m := &r.movers[i]
		r.level.groundOf(m, &r.ground.box, func(index int32) { r.groundInFace(&r.level.Faces[index], m) })
	}
}

// groundOf visits each face of a mover that may take a shadow within a box.
func (l *level) groundOf(m *mover, box *bsp.Box, visit func(index int32)) {
	if m.Fade > 0 || m.Additive || !overlap(&m.bounds, box) {
		return
	}
	faces := l.Models[m.Model].Faces
	for index := faces.First; index < faces.End(); index++ {
		if f := &l.faces[index]; f.ground {
			if placed := placeBox(f.bounds, m.Origin, &m.turned); overlap(&placed, box) {
				visit(index)
			}
		}
	}
}

func (r *Renderer) groundInTree(child int32) {
	l := r.level
	if !l.sight.sees(child) {
		return
	}
	if child >= 0 {
		node := &l.Nodes[child]
		front, back := sidesOf(&l.Planes[node.Plane], &r.ground.box)
		if front && back && !l.enter(child) {
			return
		}
		if front {
			r.groundInTree(node.Children[0])
		}
		if back {
			r.groundInTree(node.Children[1])
		}
		return
	}
	leaf := &l.Leaves[-1-child]
	for _, index := range l.LeafFaces[leaf.Faces.First:leaf.Faces.End()] {
		if f := &l.faces[index]; f.ground && overlap(&f.bounds, &r.ground.box) && l.meet(index) {
			r.groundInFace(&l.Faces[index], nil)
		}
	}
}

// groundInFace gathers a face of the world or, if m is not nil, of a mover.
func (r *Renderer) groundInFace(f *bsp.Face, m *mover) {
	vertices, normal := r.level.corners(f), f.Plane.Normal
	if m != nil {
		normal = m.turned.compose(normal)
	}
	flat := normal != mgl32.Vec3{}
	if flat && normal[2] < steepestGround {
		return
	}
	r.level.mesh = r.level.mesh[:0]
	for i := range vertices {
		p := vertices[i].Position
		if m != nil {
			p = m.turned.compose(p).Add(m.Origin)
		}
		r.level.mesh = append(r.level.mesh, frame.Vertex{X: p[0], Y: p[1], Z: p[2]})
	}
	mesh := r.level.mesh
	if f.Indices.Count == 0 {
		r.clipper.corners = append(r.clipper.corners[:0], mesh...)
		r.ground.add(&r.clipper, normal)
	}
	for indices := r.level.Indices[f.Indices.First:f.Indices.End()]; len(indices) >= 3; indices = indices[3:] {
		a, b, c := mesh[indices[0]], mesh[indices[1]], mesh[indices[2]]
		if !flat {
			normal = unit(mgl32.Vec3{c.X - a.X, c.Y - a.Y, c.Z - a.Z}.Cross(mgl32.Vec3{b.X - a.X, b.Y - a.Y, b.Z - a.Z}))
		}
		r.clipper.corners = append(r.clipper.corners[:0], a, b, c)
		r.ground.add(&r.clipper, normal)
	}
}

// add gathers what is in the box of the clipper's polygon, if it faces up.
func (g *ground) add(c *clipper, normal mgl32.Vec3) {
	if normal[2] < steepestGround {
		return
	}
	low, high := g.box.Min, g.box.Max
	for _, by := range [...]boundary{
		{1, 0, 0, -low[0]}, {-1, 0, 0, high[0]}, {0, 1, 0, -low[1]}, {0, -1, 0, high[1]}, {0, 0, -1, high[2]},
	} {
		c.cut(by)
		if len(c.corners) < 3 {
			return
		}
	}
	a := &c.corners[len(c.corners)-1]
	height := a.Z - (normal[0]*(g.feet[0]-a.X)+normal[1]*(g.feet[1]-a.Y))/normal[2]
	under := true
	for i := range c.corners {
		b := &c.corners[i]
		under = under && (b.X-a.X)*(g.feet[1]-a.Y) <= (b.Y-a.Y)*(g.feet[0]-a.X)
		a = b
	}
	if under {
		g.floor = max(g.floor, height)
	}
	g.pieces = append(g.pieces, floorPiece{len(g.corners), len(g.corners) + len(c.corners), height})
	g.corners = append(g.corners, c.corners...)
}
