package ui

import "github.com/go-gl/mathgl/mgl32"

// Rect is a box in units, from its top left corner.
type Rect struct{ X, Y, W, H float32 }

// Right is the box's right edge.
func (r Rect) Right() float32 { return r.X + r.W }

// Bottom is the box's lower edge.
func (r Rect) Bottom() float32 { return r.Y + r.H }

// Middle is the box's centre.
func (r Rect) Middle() mgl32.Vec2 { return mgl32.Vec2{r.X + r.W/2, r.Y + r.H/2} }

// Holds reports whether a point is in the box.
func (r Rect) Holds(p mgl32.Vec2) bool {
	return p[0] >= r.X && p[0] < r.Right() && p[1] >= r.Y && p[1] < r.Bottom()
}

// Inset moves the sides in by x, and the top and bottom by y.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.X + x, r.Y + y, r.W - 2*x, r.H - 2*y} }

// Centred returns a box of some size with the same centre.
func (r Rect) Centred(w, h float32) Rect { return r.Inset((r.W-w)/2, (r.H-h)/2) }

// CutTop takes a strip off the top of the box, and returns it.
func (r *Rect) CutTop(h float32) Rect {
	r.Y, r.H = r.Y+h, r.H-h
	return Rect{r.X, r.Y - h, r.W, h}
}

// CutBottom takes a strip off the bottom of the box, and returns it.
func (r *Rect) CutBottom(h float32) Rect {
	r.H -= h
	return Rect{r.X, r.Bottom(), r.W, h}
}

// CutLeft takes a strip off the left of the box, and returns it.
func (r *Rect) CutLeft(w float32) Rect {
	r.X, r.W = r.X+w, r.W-w
	return Rect{r.X - w, r.Y, w, r.H}
}

// CutRight takes a strip off the right of the box, and returns it.
func (r *Rect) CutRight(w float32) Rect {
	r.W -= w
	return Rect{r.Right(), r.Y, w, r.H}
}

// Overlaps reports whether two boxes share any area.
func (r Rect) Overlaps(o Rect) bool {
	return max(r.X, o.X) < min(r.Right(), o.Right()) && max(r.Y, o.Y) < min(r.Bottom(), o.Bottom())
}
