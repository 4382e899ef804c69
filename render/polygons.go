package render

import (
	"cmp"
	"slices"

	"footfall/render/internal/frame"
)

// boundary keeps the corners for which x*X + y*Y + z*Z + offset is not negative.
type boundary struct{ x, y, z, offset float32 }

func (b boundary) distance(v *frame.Vertex) float32 { return b.x*v.X + b.y*v.Y + b.z*v.Z + b.offset }

// clipper holds a convex polygon while it is cut down.
type clipper struct{ corners, spare []frame.Vertex }

// cut removes what is outside a boundary.
func (c *clipper) cut(by boundary) {
	if len(c.corners) == 0 {
		return
	}
	kept := c.spare[:0]
	a := &c.corners[len(c.corners)-1]
	from := by.distance(a)
	for i := range c.corners {
		b := &c.corners[i]
		to := by.distance(b)
		// Measuring from the inside gives both polygons along an edge the same corner.
		if from > 0 && to < 0 {
			kept = append(kept, between(a, b, from/(from-to)))
		} else if from < 0 && to > 0 {
			kept = append(kept, between(b, a, to/(to-from)))
		}
		if to >= 0 {
			kept = append(kept, *b)
		}
		a, from = b, to
	}
	c.corners, c.spare = kept, c.corners
}

func between(a, b *frame.Vertex, share float32) frame.Vertex {
	mix := func(a, b float32) float32 { return a + (b-a)*share }
	return frame.Vertex{
		X: mix(a.X, b.X), Y: mix(a.Y, b.Y), Z: mix(a.Z, b.Z), U: mix(a.U, b.U), V: mix(a.V, b.V),
		Light: [3]float32{mix(a.Light[0], b.Light[0]), mix(a.Light[1], b.Light[1]), mix(a.Light[2], b.Light[2])}, Fade: mix(a.Fade, b.Fade),
	}
}

// cutToView removes what is off the screen, and reports whether anything is left.
func (c *clipper) cutToView(v *view) bool {
	// A pixel's margin keeps the rounding of new corners out of the picture.
	x, y := (v.width/2+1)/v.focal, (v.height/2+1)/v.focal
	some, all := uint8(0), ^uint8(0)
	for i := range c.corners {
		p := &c.corners[i]
		outside := bit(p.Z < nearPlane) | bit(p.X < -x*p.Z)<<1 | bit(p.X > x*p.Z)<<2 | bit(p.Y < -y*p.Z)<<3 | bit(p.Y > y*p.Z)<<4
		some, all = some|outside, all&outside
	}
	if all != 0 || some == 0 {
		return all == 0
	}
	for i, by := range [...]boundary{{0, 0, 1, -nearPlane}, {1, 0, x, 0}, {-1, 0, x, 0}, {0, 1, y, 0}, {0, -1, y, 0}} {
		if some>>i&1 != 0 {
			c.cut(by)
		}
	}
	return len(c.corners) >= 3
}

func bit(set bool) uint8 {
	if set {
		return 1
	}
	return 0
}

// finish says how a polygon goes into the list.
type finish struct {
	frame.Paint
	// nearness multiplies depth, to settle which of two things in one plane shows.
	nearness float32
	twoSided bool
	// order sorts blended polygons: the greatest is drawn first.
	order float32
}

// Values of nearness. Each is a fraction of a pixel's width, yet more than either
// back end's error.
const (
	// behindWorld lets the world hide a door that has slid flush into it.
	behindWorld = 1 - 1.0/2048
	// onSurface shows a decal that lies in the plane of a wall.
	onSurface = 1 + 1.0/2048
	// onTop is nearer than anything, however far.
	onTop = frame.MaxZ / frame.MinZ
)

// blended is a polygon waiting to be sorted.
type blended struct {
	frame.Polygon
	order float32
}

// emit clips and projects the clipper's polygon, whose corners are placed in the
// view, and adds it to the list if it may cover a pixel.
func (r *Renderer) emit(how *finish) bool {
	colour := how.Colour
	if how.Blend > frame.Masked && how.nearness != onTop && r.hasFogVolumes() {
		colour = r.thinned(colour, r.clipper.corners)
	}
	bounds, shown := r.clipper.show(&r.view, how.nearness, how.twoSided)
	if !shown {
		return false
	}
	corners := r.clipper.corners
	p := frame.Polygon{First: int32(len(r.list.Vertices)), Count: int32(len(corners)), Bounds: bounds, Paint: how.Paint}
	p.Colour = colour
	r.list.Vertices = append(r.list.Vertices, corners...)
	if p.Blend <= frame.Masked {
		r.list.Solid = append(r.list.Solid, p)
	} else {
		r.blended = append(r.blended, blended{p, how.order})
	}
	return true
}

// show clips and projects the polygon. It returns its bounds, and reports whether it
// faces the eye and may cover a pixel.
func (c *clipper) show(v *view, nearness float32, twoSided bool) (frame.Rect, bool) {
	if !c.cutToView(v) {
		return frame.Rect{}, false
	}
	bounds, area := v.project(c.corners, nearness)
	if area < 0 && twoSided {
		slices.Reverse(c.corners)
		area = -area
	}
	return bounds, area > 0 && !bounds.Empty()
}

// project puts clipped corners on the screen. It returns their bounds and twice
// their area, which is positive if they run clockwise and NaN if any is not finite.
func (v *view) project(corners []frame.Vertex, nearness float32) (frame.Rect, float32) {
	left, top, right, bottom := v.width, v.height, float32(0), float32(0)
	var area, faults float32
	for i := range corners {
		p := &corners[i]
		z := 1 / p.Z
		p.X, p.Y = p.X*(v.focal*z)+v.width/2, p.Y*(v.focal*z)+v.height/2
		faults += (p.X + p.Y + z) * 0
		p.X, p.Y, p.Z = clamp(p.X, -2, v.width+2), clamp(p.Y, -2, v.height+2), clamp(z*nearness, 1e-9, frame.MaxZ)
		left, right = clamp(p.X, 0, left), clamp(p.X, right, v.width)
		top, bottom = clamp(p.Y, 0, top), clamp(p.Y, bottom, v.height)
		if i >= 2 {
			a, b := &corners[0], &corners[i-1]
			area += (b.X-a.X)*(p.Y-a.Y) - (b.Y-a.Y)*(p.X-a.X)
		}
	}
	return frame.Rect{
		Left: int16(frame.FirstCentre(left - frame.Seam)), Top: int16(frame.FirstCentre(top - frame.Seam)),
		Right: int16(frame.FirstCentre(right + frame.Seam)), Bottom: int16(frame.FirstCentre(bottom + frame.Seam)),
	}, area + faults
}

// flushBlended moves the waiting blended polygons to the list, in order.
func (r *Renderer) flushBlended() {
	slices.SortFunc(r.blended, func(a, b blended) int {
		return cmp.Or(cmp.Compare(b.order, a.order), cmp.Compare(a.First, b.First))
	})
	for i := range r.blended {
		r.list.Blended = append(r.list.Blended, r.blended[i].Polygon)
	}
	r.blended = r.blended[:0]
}
