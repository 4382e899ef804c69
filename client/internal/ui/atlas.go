package ui

import (
	"image"
	"math"
)

// Atlas holds the coverage of every glyph and shape drawn at the present scale.
// When it is full it starts again with the next frame.
type Atlas struct {
	Coverage *image.Alpha
	// Dirty bounds what has changed. Whoever copies the atlas empties it.
	Dirty image.Rectangle

	solid  image.Rectangle
	shapes map[shape]image.Rectangle
	next   image.Point
	shelf  int // the height of the row being filled
	full   bool
}

type shape struct {
	icon       Icon
	size, ring int
}

func (a *Atlas) reset(scale float32) {
	side := 1024
	if scale > 1.6 {
		side = 2048
	}
	if a.Coverage == nil || a.Coverage.Rect.Dx() != side {
		a.Coverage = image.NewAlpha(image.Rect(0, 0, side, side))
	}
	clear(a.Coverage.Pix)
	*a = Atlas{Coverage: a.Coverage, shapes: map[shape]image.Rectangle{}}
	a.solid = a.paint(3, 3, func(int, int) float32 { return 1 }).Inset(1)
}

// paint finds room for a mask and fills it in. Where there is none, it returns
// an empty rectangle, which draws nothing.
func (a *Atlas) paint(width, height int, coverage func(x, y int) float32) image.Rectangle {
	if a.next.X+width >= a.Coverage.Rect.Dx() {
		a.next, a.shelf = image.Pt(0, a.next.Y+a.shelf+1), 0
	}
	place := image.Rect(0, 0, width, height).Add(a.next)
	if !place.In(a.Coverage.Rect) {
		a.full = true
		return image.Rectangle{}
	}
	a.next.X, a.shelf = place.Max.X+1, max(a.shelf, height)
	a.Dirty = a.Dirty.Union(place.Inset(-1).Intersect(a.Coverage.Rect))
	for y := range height {
		row := a.Coverage.Pix[a.Coverage.PixOffset(place.Min.X, place.Min.Y+y):]
		for x := range width {
			row[x] = uint8(min(max(coverage(x, y), 0), 1)*255 + 0.5)
		}
	}
	return place
}

// disc returns a disc of some radius, with a middle row and column added. A
// ring above 0 keeps only that many pixels of its rim.
func (a *Atlas) disc(radius, ring int) image.Rectangle {
	key := shape{size: radius, ring: ring}
	place, ok := a.shapes[key]
	if !ok {
		outward := func(i int) float64 { return max(math.Abs(float64(i-radius))-0.5, 0) }
		place = a.paint(2*radius+1, 2*radius+1, func(x, y int) float32 {
			depth := float32(float64(radius) - math.Hypot(outward(x), outward(y)))
			if ring > 0 {
				return min(depth, float32(ring)-depth) + 0.5
			}
			return depth + 0.5
		})
		a.shapes[key] = place
	}
	return place
}

func (a *Atlas) icon(icon Icon, size int) image.Rectangle {
	key := shape{icon: icon, size: size}
	place, ok := a.shapes[key]
	if !ok {
		strokes, pixel := icon.strokes(), iconGrid/float32(size)
		place = a.paint(size, size, func(x, y int) float32 {
			return depth(strokes, (float32(x)+0.5)*pixel, (float32(y)+0.5)*pixel)/pixel + 0.5
		})
		a.shapes[key] = place
	}
	return place
}
