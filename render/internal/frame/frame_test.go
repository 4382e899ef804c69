package frame

import (
	"image"
	"image/color"
	"testing"
	"unsafe"

	"pgregory.net/rapid"
)

// The assembly of other packages has these numbers in it.
func TestLayoutsThatAssemblyKnows(t *testing.T) {
	var (
		plane   Plane
		texture Texture
		point   Point
		patch   Patch
	)
	for name, c := range map[string][2]uintptr{
		"Plane.PerX": {unsafe.Offsetof(plane.PerX), 4}, "Plane.PerY": {unsafe.Offsetof(plane.PerY), 8},
		"Texture.Height": {unsafe.Offsetof(texture.Height), 32}, "Texture.Offset": {unsafe.Offsetof(texture.Offset), 64},
		"Texture.Texels": {unsafe.Offsetof(texture.Texels), 96}, "Span": {unsafe.Sizeof(Span{}), 8},
		"Point.Y": {unsafe.Offsetof(point.Y), 4}, "Point.Z": {unsafe.Offsetof(point.Z), 8},
		"Point.Colour": {unsafe.Offsetof(point.Colour), 12}, "Point": {unsafe.Sizeof(point), 16},
		"Patch.Z": {unsafe.Offsetof(patch.Z), 8}, "Patch.First": {unsafe.Offsetof(patch.First), 12},
		"Patch.Kept": {unsafe.Offsetof(patch.Kept), 16}, "Patch": {unsafe.Sizeof(patch), 20},
		"Rect.Top": {unsafe.Offsetof(patch.Bounds.Top), 2}, "Rect.Right": {unsafe.Offsetof(patch.Bounds.Right), 4},
		"Boxes.Top": {unsafe.Offsetof(Boxes{}.Top), 64}, "Boxes.Right": {unsafe.Offsetof(Boxes{}.Right), 128}, "Boxes": {unsafe.Sizeof(Boxes{}), 320},
		"Boxes.Z": {unsafe.Offsetof(Boxes{}.Z), 256}, "CoarseShift": {CoarseShift, 12}, "CoarseBias": {CoarseBias, 0x3d800},
	} {
		if c[0] != c[1] {
			t.Errorf("%s is %d, want %d", name, c[0], c[1])
		}
	}
}

func TestEveryLevelOfAMaskKeepsItsColour(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		side := rapid.OneOf(rapid.IntRange(1, 70), rapid.Just(MaxTextureSize+3))
		width := side.Draw(t, "width")
		img := image.NewNRGBA(image.Rect(3, 4, 3+width, 4+rapid.IntRange(1, 70).Draw(t, "height")))
		for i := 0; i < len(img.Pix); i += 8 {
			img.SetNRGBA(3+i/4%width, 4+i/4/width, color.NRGBA{10, 200, 30, 255})
		}
		texture := NewTexture(NewPicture(img, true))
		for _, c := range texture.Texels {
			if c&0xffffff != Pack(10, 200, 30, 0) {
				t.Fatalf("a texel is %08x", c)
			}
		}
		if texture.Width[0] != int32(min(width, MaxTextureSize)) {
			t.Fatalf("the width is %d", texture.Width[0])
		}
	})
}

// Blended polygons are not grown, so two that share an edge must share out its pixels.
func TestHalvesOfAQuadCoverEachPixelOnce(t *testing.T) {
	const size = 32
	rapid.Check(t, func(t *rapid.T) {
		along := func() float32 { return float32(rapid.IntRange(0, 4*size).Draw(t, "")) / 4 }
		a, b := Vertex{X: along(), Z: 1}, Vertex{X: along(), Y: size, Z: 1}
		l := &List{Vertices: []Vertex{{Z: 1}, a, b, {Y: size, Z: 1}, a, {X: size, Z: 1}, {X: size, Y: size, Z: 1}, b}}
		var covered [size][size]int
		for _, first := range []int32{0, 4} {
			var s Shape
			var spans [size]Span
			if s.Set(l, &Polygon{First: first, Count: 4, Bounds: Rect{Right: size, Bottom: size}, Paint: Paint{Blend: Over}}) {
				Outline(s.AppendEdges(nil), 0, spans[:])
			}
			for y, span := range spans {
				for x := span.Left; x < span.Right; x++ {
					covered[y][x]++
				}
			}
		}
		for i := range size * size {
			if n := covered[i/size][i%size]; n != 1 {
				t.Fatalf("pixel %d, %d is covered %d times", i%size, i/size, n)
			}
		}
	})
}
