package rendertest

import (
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/render"
)

// Effects returns a scene under water, with every shape of sprite and of mark before a wall.
func Effects() *render.Scene {
	b := NewBuilder()
	b.Wall(b.Plain(color.NRGBA{150, 120, 90, 255}), 100, -150, 150, 100, -100)
	s := &render.Scene{Map: b.Map, Time: 700 * time.Millisecond, Fog: bsp.Fog{Density: 0.004, Colour: mgl32.Vec3{0.1, 0.4, 0.6}}}
	s.Camera = render.Camera{Angles: mgl32.Vec3{2, 3, 1}, FOV: 100}
	for shape := render.Disc; shape < render.Hole; shape++ {
		sprite := render.Sprite{
			Origin: mgl32.Vec3{103, 90 - 36*float32(shape%6), 40 - 32*float32(shape/6)}, Radius: 15, Depth: 10,
			Colour: color.NRGBA{255, 255, 255, 230}, Shape: shape, Frame: 0.4, Turn: 20, Additive: shape == render.Glow,
		}
		if shape == render.Tongue {
			sprite.Stretch = mgl32.Vec3{-9, 6, 6}
		}
		s.Sprites = append(s.Sprites, sprite)
	}
	for shape := render.Hole; shape <= render.Caustics; shape++ {
		s.Marks = append(s.Marks, WallMark(shape, mgl32.Vec3{100, 90 - 30*float32(shape-render.Hole), -35}, 14))
	}
	s.Lines = []render.Line{{From: mgl32.Vec3{20, -12, -10}, To: mgl32.Vec3{90, 30, -12}, Width: 2, Colour: color.NRGBA{255, 255, 255, 255}, Streak: true}}
	return s
}

// WallMark returns a square mark that faces -X.
func WallMark(shape render.Shape, centre mgl32.Vec3, radius float32) render.Mark {
	m := render.Mark{Shape: shape}
	for _, uv := range []mgl32.Vec2{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		m.Corners = append(m.Corners, render.MarkCorner{Position: centre.Add(mgl32.Vec3{0, 1 - 2*uv[0], 1 - 2*uv[1]}.Mul(radius)), UV: uv})
	}
	return m
}
