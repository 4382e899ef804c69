package ui

import (
	"image"
	"image/color"
	"image/draw"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

func TestPaintingWithoutAGPU(t *testing.T) {
	grey, red := color.RGBA{100, 100, 100, 255}, color.RGBA{255, 0, 0, 255}
	to, picture := image.NewRGBA(image.Rect(0, 0, 100, 100)), image.NewRGBA(image.Rect(0, 0, 2, 2))
	draw.Draw(to, to.Rect, image.NewUniform(grey), image.Point{}, draw.Src)
	draw.Draw(picture, picture.Rect, image.NewUniform(red), image.Point{}, draw.Src)
	var c Canvas
	c.Begin(100, 100, 1)
	c.Fill(Rect{X: -5, W: 15, H: 10}, 0xc8641480)
	c.Round(Rect{X: 20, W: 30, H: 30}, 10, 0x0000ffff)
	c.Picture(Rect{X: 60, W: 10, H: 10}, &Picture{Pixels: picture})
	c.Arc(mgl32.Vec2{50, 100}, 40, 12, 0, 60, 0x00ff00ff)
	c.Arc(mgl32.Vec2{50, 100}, 60, 12, 180, 60, 0x00ff00ff) // off the picture
	c.Paint(to)
	SwapRedAndBlue(to, to.Rect)
	for at, want := range map[image.Point]color.RGBA{
		{9, 9}: {150, 100, 60, 255}, {10, 9}: grey, {20, 0}: grey, {35, 0}: {0, 0, 255, 255}, {35, 15}: {0, 0, 255, 255},
		{65, 5}: red, {50, 54}: {0, 255, 0, 255}, {50, 65}: grey,
	} {
		if got := to.RGBAAt(at.X, at.Y); got != want {
			t.Errorf("%v is %v, want %v", at, got, want)
		}
	}
}
