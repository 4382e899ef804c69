package light

import (
	"math"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/surface"
	"footfall/assets/mapc/internal/tree"
)

// A child of a fork is another fork's number, or one of these.
const (
	open   = -1
	opaque = -2
)

// far is longer than any ray within a map.
const far = 4 * geom.Extent

// fork is a node of a tree that knows only what stops light.
type fork struct {
	plane    geom.Plane
	children [2]int32
}

// skin is the faces on a fork's plane.
type skin struct {
	faces []*face
	index *geom.Index
	sky   bool
}

// body is a model that casts shadows.
type body struct {
	forks  []fork
	skins  []skin
	root   int32
	origin geom.Vec
	bounds geom.Box
}

func newBody(m *surface.Model, faces []*face) *body {
	b := &body{origin: m.Origin, bounds: geom.Box{Min: m.Bounds.Min.Add(m.Origin), Max: m.Bounds.Max.Add(m.Origin)}.Grow(1)}
	b.root = b.add(m.Root, faces)
	return b
}

// add copies a subtree, leaving out the nodes that make no difference to light.
func (b *body) add(n *tree.Node, faces []*face) int32 {
	if n.Leaf() {
		if n.Opaque {
			return opaque
		}
		return open
	}
	number := len(b.forks)
	b.forks, b.skins = append(b.forks, fork{}), append(b.skins, skin{})
	front, back := b.add(n.Children[0], faces), b.add(n.Children[1], faces)
	if front == back {
		b.forks, b.skins = b.forks[:number], b.skins[:number]
		return front
	}
	var s skin
	for _, i := range n.Faces {
		s.faces, s.sky = append(s.faces, faces[i]), s.sky || faces[i].Material.Flags&scene.Sky != 0
	}
	s.index = geom.NewIndex(s.faces, func(f *face) geom.Box { return f.polygon.Bounds() })
	plane := geom.Plane{Normal: n.Plane.Normal, Dist: n.Plane.Dist + n.Plane.Normal.Dot(b.origin)}
	b.forks[number], b.skins[number] = fork{plane, [2]int32{front, back}}, s
	return int32(number)
}

// hit is where a ray stopped. Its body is nil if nothing stopped it, and its
// fork is negative if it began within a wall.
type hit struct {
	body     *body
	fork     int32
	distance float64
}

// pending is the far part of a ray that a fork has cut.
type pending struct {
	fork, child int32
	end         float64
}

// tracer follows rays through the bodies, of which the first is the world.
// Each core has its own.
type tracer struct {
	bodies []*body
	// masks may be nil.
	masks *masks
	stack []pending
	near  []int
}

// cast follows a ray from a point along a unit direction.
func (t *tracer) cast(from, dir geom.Vec, length float64) hit {
	return t.castWithin(t.bodies[0].root, from, dir, length)
}

// castWithin is cast for a ray known to stay within one subtree of the world.
func (t *tracer) castWithin(root int32, from, dir geom.Vec, length float64) hit {
	best := t.descend(t.bodies[0], root, from, dir, length)
	for _, b := range t.bodies[1:] {
		if crosses(b.bounds, from, dir, best.distance) {
			if h := t.descend(b, b.root, from, dir, best.distance); h.body != nil {
				best = h
			}
		}
	}
	return best
}

// descend visits the leaves along a ray in order, until one is opaque.
func (t *tracer) descend(b *body, node int32, from, dir geom.Vec, length float64) hit {
	forks, stack := b.forks, t.stack[:0]
	start, end, entered := 0.0, length, int32(-1)
	for {
		for node >= 0 {
			f := &forks[node]
			height, rate := f.plane.To(from), f.plane.Normal.Dot(dir)
			side := 0
			if height+rate*start < 0 {
				side = 1
			}
			if (height+rate*end < 0) != (side == 1) {
				stack = append(stack, pending{node, f.children[1-side], end})
				end = -height / rate
			}
			node = f.children[side]
		}
		if node == opaque || len(stack) == 0 {
			break
		}
		next := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		node, entered, start, end = next.child, next.fork, end, next.end
	}
	t.stack = stack
	if node == opaque {
		return hit{b, entered, start}
	}
	return hit{distance: length}
}

// crosses reports whether a ray may meet a box.
func crosses(box geom.Box, from, dir geom.Vec, length float64) bool {
	offset, radius := box.Centre().Sub(from), box.Size().Len()/2
	along := offset.Dot(dir)
	return along > -radius && along < length+radius && offset.Dot(offset)-along*along < radius*radius
}

// buried reports whether p is within something that stops light.
func (t *tracer) buried(p geom.Vec) bool { return t.cast(p, geom.Vec{Z: 1}, 0).body != nil }

// around returns the smallest subtree of the world that holds a hemisphere.
func (t *tracer) around(centre, normal geom.Vec, radius float64) int32 {
	world := t.bodies[0]
	node := world.root
	for node >= 0 {
		f := &world.forks[node]
		height, lean, side := f.plane.To(centre), f.plane.Normal.Dot(normal), 0
		if height < 0 {
			height, lean, side = -height, -lean, 1
		}
		if height <= radius && (lean <= 0 || height <= radius*math.Sqrt(max(0, 1-lean*lean))) {
			break
		}
		node = f.children[side]
	}
	return node
}

// faceAt returns the face that a ray along dir met at p, or nil if the wall there has none.
func (t *tracer) faceAt(h hit, p, dir geom.Vec) (found *face) {
	if h.fork < 0 {
		return nil
	}
	s := &h.body.skins[h.fork]
	t.near = s.index.Touching(t.near[:0], geom.Box{Min: p, Max: p}.Grow(0.1))
	for _, i := range t.near {
		if f := s.faces[i]; f.plane.Normal.Dot(dir) < 0 {
			found = f
			if len(t.near) == 1 || f.polygon.Nearest(f.plane.Normal, p) == p {
				break
			}
		}
	}
	return found
}

// isSky reports whether a ray ended on the sky, or left a map that leaks.
func (t *tracer) isSky(h hit, from, dir geom.Vec) bool {
	if h.body == nil || h.fork < 0 || !h.body.skins[h.fork].sky {
		return h.body == nil
	}
	f := t.faceAt(h, from.Along(dir, h.distance), dir)
	return f != nil && f.Material.Flags&scene.Sky != 0
}

// slide moves from a point in the open towards another, along any walls in the
// way. Starting anywhere nearby gives the same end, so faces that share a
// sample agree on where it is, and no sample is taken on the far side of a wall.
func (t *tracer) slide(from, to geom.Vec) geom.Vec {
	const clearance = 0.25
	for range 3 {
		length := to.Sub(from).Len()
		if length < 1e-3 {
			break
		}
		dir := to.Sub(from).Scale(1 / length)
		h := t.cast(from, dir, length)
		if h.body == nil {
			return to
		}
		if h.fork < 0 {
			break
		}
		wall := h.body.forks[h.fork].plane
		if wall.Normal.Dot(dir) > 0 {
			wall = wall.Flip()
		}
		from = from.Along(dir, max(0, h.distance+clearance/wall.Normal.Dot(dir)))
		to = to.Along(wall.Normal, clearance-wall.To(to))
	}
	return from
}
