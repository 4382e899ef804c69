package mason

import "math"

// Paint lays a texture on a face. Corner is where the picture's top left falls,
// and Across and Down are its edges there. An edge left at zero follows the
// world's grid at the usual scale, so that neighbours line up.
type Paint struct {
	Texture              string
	Corner, Across, Down Vec
}

// Side is a face that is about to be painted.
type Side struct {
	Normal  Vec
	Corners []Vec
}

// Finish chooses the paint for each side of a solid.
type Finish func(Side) Paint

// axes returns the directions of a picture's rows and columns on a face: level,
// and straight down its slope.
func axes(normal Vec) (across, down Vec) {
	across = Vec{1, 0, 0}
	if normal[0] != 0 || normal[1] != 0 {
		across = Vec{-normal[1], normal[0], 0}.Normalize()
	}
	return across, across.Cross(normal).Normalize()
}

// extent returns where the side starts along a direction, and how far it runs.
func (s Side) extent(direction Vec) (start, length float64) {
	start, end := math.Inf(1), math.Inf(-1)
	for _, p := range s.Corners {
		start, end = min(start, p.Dot(direction)), max(end, p.Dot(direction))
	}
	return start, end - start
}

// Plain tiles a texture over every side.
func Plain(texture string) Finish { return func(Side) Paint { return Paint{Texture: texture} } }

// Fitted stretches one copy of a texture over each side.
func Fitted(texture string) Finish {
	return func(s Side) Paint {
		across, down := axes(s.Normal)
		left, width := s.extent(across)
		top, height := s.extent(down)
		return Paint{texture, across.Mul(left).Add(down.Mul(top)), across.Mul(width), down.Mul(height)}
	}
}

// Band stretches a texture from the top to the bottom of each side, and tiles it sideways.
func Band(texture string) Finish {
	return func(s Side) Paint {
		p := Fitted(texture)(s)
		p.Across = Vec{}
		return p
	}
}

// Capped returns the finish with another on the sides that face mostly up or down.
func (f Finish) Capped(caps Finish) Finish {
	return func(s Side) Paint {
		if math.Abs(s.Normal[2]) > 0.75 {
			return caps(s)
		}
		return f(s)
	}
}

// Topped returns the finish with another on the sides that face upwards.
func (f Finish) Topped(top Finish) Finish {
	return func(s Side) Paint {
		if s.Normal[2] > 0.3 {
			return top(s)
		}
		return f(s)
	}
}

// Faced returns the finish with another on the front and the back, which look along Y.
func (f Finish) Faced(front Finish) Finish {
	return func(s Side) Paint {
		if math.Abs(s.Normal[1]) > 0.999 {
			return front(s)
		}
		return f(s)
	}
}
