package frame

import "image"

// Shelves shares out the room of a texture, in rows of rectangles.
type Shelves struct {
	Size image.Point
	// next is the corner of the next rectangle, and bottom that of its row so far.
	next   image.Point
	bottom int
}

// Add returns a free area of some size, and reports whether there was one.
func (s *Shelves) Add(size image.Point) (image.Rectangle, bool) {
	corner := s.next
	if corner.X+size.X > s.Size.X {
		corner = image.Pt(0, s.bottom)
	}
	area := image.Rectangle{corner, corner.Add(size)}
	if area.Max.X > s.Size.X || area.Max.Y > s.Size.Y {
		return image.Rectangle{}, false
	}
	s.next, s.bottom = image.Pt(area.Max.X, corner.Y), max(s.bottom, area.Max.Y)
	return area, true
}

// Used returns how many rows of the texture have been given out.
func (s *Shelves) Used() int { return s.bottom }
