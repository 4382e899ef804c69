package main

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"image/gif"
	"slices"
	"time"
)

// unchanged is the palette's transparent entry. The camera stands still, so most
// of each frame is left to show the one before, which keeps the file small.
const unchanged = 255

func animate(pictures []image.Image, interval time.Duration) *gif.GIF {
	palette := medianCut(pictures, unchanged)
	var (
		movie gif.GIF
		shown []uint8
	)
	for _, picture := range pictures {
		frame := image.NewPaletted(picture.Bounds(), palette)
		draw.Draw(frame, frame.Rect, picture, frame.Rect.Min, draw.Src)
		whole := slices.Clone(frame.Pix)
		for i := range shown {
			if frame.Pix[i] == shown[i] {
				frame.Pix[i] = unchanged
			}
		}
		shown, frame.Palette = whole, append(slices.Clone(palette), color.Transparent)
		movie.Image = append(movie.Image, frame)
		movie.Delay = append(movie.Delay, int(interval.Round(10*time.Millisecond)/(10*time.Millisecond)))
	}
	return &movie
}

// medianCut picks colours by splitting the widest group of pixels again and again.
func medianCut(pictures []image.Image, count int) color.Palette {
	const stride = 7
	var all group
	for i := 0; i < len(pictures); i += stride {
		box := pictures[i].Bounds()
		for n := 0; n < box.Dx()*box.Dy(); n += stride {
			c := color.RGBAModel.Convert(pictures[i].At(n%box.Dx(), n/box.Dx())).(color.RGBA)
			all.pixels = append(all.pixels, [3]int{int(c.R), int(c.G), int(c.B)})
		}
	}
	groups := []group{all.measured()}
	for len(groups) < count {
		slices.SortFunc(groups, func(a, b group) int { return cmp.Compare(b.spread, a.spread) })
		g := groups[0]
		slices.SortFunc(g.pixels, func(a, b [3]int) int { return cmp.Compare(a[g.axis], b[g.axis]) })
		half := len(g.pixels) / 2
		groups = append(groups[1:], group{pixels: g.pixels[:half]}.measured(), group{pixels: g.pixels[half:]}.measured())
	}
	var palette color.Palette
	for _, g := range groups {
		palette = append(palette, color.RGBA{uint8(g.mean[0]), uint8(g.mean[1]), uint8(g.mean[2]), 255})
	}
	return palette
}

// group is some pixels. They vary most along axis, where their squared errors sum to spread.
type group struct {
	pixels       [][3]int
	mean         [3]int
	axis, spread int
}

func (g group) measured() group {
	for axis := range g.mean {
		sum, squares := 0, 0
		for _, p := range g.pixels {
			sum, squares = sum+p[axis], squares+p[axis]*p[axis]
		}
		n := max(len(g.pixels), 1)
		g.mean[axis] = sum / n
		if squares-sum*sum/n > g.spread {
			g.axis, g.spread = axis, squares-sum*sum/n
		}
	}
	return g
}
