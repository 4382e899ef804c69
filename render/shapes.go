package render

import (
	"sync"

	"footfall/render/internal/frame"
	"footfall/render/internal/sprites"
)

// Shape is one of the renderer's own pictures for effects. Most have several frames.
type Shape uint8

// The shapes of sprites. The frames of Fireball and Tongue are a film, and the others' are
// variations. Fireball, Tongue, Star and Streak have the colours of fire; the rest are white.
const (
	// Disc fades from its centre to its rim.
	Disc Shape = iota
	// Glow falls away from a bright middle, as the glare round a flame does.
	Glow
	Smoke
	// Fireball cools from white heat to soot.
	Fireball
	// Tongue is a flame that points up, and whose last frame leads to its first.
	Tongue
	// Star is a muzzle's flash, seen along the barrel.
	Star
	// Streak has its head at the top.
	Streak
	Chip
	Spray
	// Plume is liquid that is thrown up from the bottom.
	Plume
	Ring
	Bubble
	// Sphere is a large, clear ball with a bright rim.
	Sphere

	// The rest are the shapes of marks. The first four are what a bullet leaves in
	// stone, metal, wood and glass.
	Hole
	Dent
	Splinter
	Crack
	Scorch
	Splat
	// Caustics repeats, and ripples.
	Caustics

	shapes
)

// source returns what paints a shape's frames, and how many it has.
func (s Shape) source() (paint func(step int) frame.Picture, frames int) {
	source := [shapes]struct {
		paint  func(int) frame.Picture
		frames int
	}{
		Disc: {sprites.Disc, 1}, Glow: {sprites.Glow, 1}, Smoke: {sprites.Smoke, 4}, Fireball: {sprites.Fireball, sprites.FireballFrames},
		Tongue: {sprites.Tongue, sprites.TongueFrames}, Star: {sprites.Star, 4}, Streak: {sprites.Streak, 1},
		Chip: {sprites.Chip, 6}, Spray: {sprites.Spray, 3}, Plume: {sprites.Plume, 3}, Ring: {sprites.Ring, 1}, Bubble: {sprites.Bubble, 1},
		Sphere: {sprites.Sphere, 1},
		Hole:   {sprites.Hole, 4}, Dent: {sprites.Dent, 2}, Splinter: {sprites.Splinter, 3}, Crack: {sprites.Crack, 2},
		Scorch: {sprites.Scorch, 2}, Splat: {sprites.Splat, 3}, Caustics: {sprites.Caustics, 1},
	}[s]
	return source.paint, source.frames
}

// shapeTextures holds the frames of each shape. Each is painted when first asked for.
type shapeTextures [shapes][]func() *frame.Texture

func newShapeTextures() (all shapeTextures) {
	for s := range shapes {
		paint, frames := s.source()
		for step := range frames {
			all[s] = append(all[s], sync.OnceValue(func() *frame.Texture { return shapeTexture(paint(step)) }))
		}
	}
	return all
}

// texture returns the frame that is some share, from 0 to 1, of the way through a shape's.
func (all *shapeTextures) texture(s Shape, share float32) *frame.Texture {
	if s >= shapes {
		s = Disc
	}
	frames := all[s]
	return frames[min(int(clamp(share, 0, 1)*float32(len(frames))), len(frames)-1)]()
}

// PaintShapes paints every Shape now, which takes about a fifth of a second. Otherwise each
// is painted by the frame that first shows it. Another goroutine may call it during Build.
func (r *Renderer) PaintShapes() {
	for _, frames := range r.shapes {
		for _, paint := range frames {
			paint()
		}
	}
}

// shapeTexture makes mip levels, but none so coarse that it would show its corners.
func shapeTexture(p frame.Picture) *frame.Texture {
	const fewestTexels = 8
	t := frame.NewTexture(p)
	for i := 1; i < frame.Levels; i++ {
		if t.Width[i] < fewestTexels {
			t.Width[i], t.Height[i], t.Offset[i] = t.Width[i-1], t.Height[i-1], t.Offset[i-1]
		}
	}
	return t
}
