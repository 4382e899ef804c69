// Package cpu draws a render.List without a graphics card.
//
// The picture is cut into bands that fit a core's cache, and the cores share
// them out. In each band the solid polygons first settle depth alone, then figures
// are drawn, and only then are polygons shaded, in the pixels that they still own.
package cpu

import (
	"image"
	"time"

	"footfall/render"
	"footfall/render/cpu/internal/kernel"
	"footfall/render/internal/frame"
)

// Rasteriser is the CPU back end. One goroutine at a time may use it.
type Rasteriser struct {
	portable bool
	painters []painter
	// The jobs are kept, since making them would allocate.
	drawBand, setShapes func(worker, item int)
	scheduler           bandScheduler
	list                *frame.List
	picture             *image.RGBA
	// pixels is where the frame goes, and size and order how.
	size   image.Point
	pixels []byte
	order  kernel.Order
	// solid and blended go with the list's polygons.
	solid, blended shapes
	// edges holds those of the shapes, at the places of their corners.
	edges []frame.Edge
	// counting asks the painters to count the pixels of characters.
	counting bool
	elapsed  time.Duration
}

// New returns a rasteriser. It works on all cores, by the goroutines of the
// renderer that built the list.
func New() *Rasteriser { return newRasteriser(false) }

func newRasteriser(portable bool) *Rasteriser {
	r := &Rasteriser{portable: portable, picture: &image.RGBA{}}
	r.setShapes = func(_, batch int) {
		r.solid.prepare(r.list, r.list.Solid, r.edges, batch)
		r.blended.prepare(r.list, r.list.Blended, r.edges, batch)
	}
	r.drawBand = func(worker, _ int) {
		p := &r.painters[worker]
		p.last = r.scheduler.next(p.last)
		p.draw(p.last * kernel.BandHeight)
	}
	return r
}

// Draw returns the picture of a list, which is good until the next Draw. It is
// opaque, and its rows have no padding. Steady frames allocate nothing.
func (r *Rasteriser) Draw(l *render.List) *image.RGBA {
	if size := image.Rect(0, 0, l.Width, l.Height); r.picture.Rect != size {
		r.picture = image.NewRGBA(size)
	}
	r.fill(l, r.picture.Pix, r.picture.Rect.Max, kernel.RGBA)
	return r.picture
}

// DrawBGRA is Draw into the caller's own memory, with blue first as window systems take it. That
// has four bytes for each pixel of some size, to which the picture is stretched without filtering.
func (r *Rasteriser) DrawBGRA(l *render.List, pixels []byte, size image.Point) {
	r.fill(l, pixels, size, kernel.BGRA)
}

func (r *Rasteriser) fill(l *render.List, pixels []byte, size image.Point, order kernel.Order) {
	start := time.Now()
	r.list, r.pixels, r.size, r.order = l, pixels[:4*size.X*size.Y], size, order
	defer l.Workers.Rest()
	bands := (l.Height + kernel.BandHeight - 1) / kernel.BandHeight
	r.solid.resize(len(l.Solid), bands)
	r.blended.resize(len(l.Blended), bands)
	r.edges = frame.Resize(r.edges, len(l.Vertices))
	l.Workers.Run((max(len(l.Solid), len(l.Blended))+shapeBatch-1)/shapeBatch, r.setShapes)
	for len(r.painters) < l.Workers.Workers() {
		r.painters = append(r.painters, painter{Rasteriser: r, batch: kernel.NewBatch(r.portable)})
	}
	for i := range r.painters {
		r.painters[i].reserve()
	}
	r.scheduler.reset(bands)
	l.Workers.Run(bands, r.drawBand)
	r.elapsed = time.Since(start)
}

// Time returns how long the last Draw took.
func (r *Rasteriser) Time() time.Duration { return r.elapsed }

// CharacterShare draws a list, and returns the share of its pixels, from 0 to 1,
// in which a character is the nearest solid thing. It is slower than Draw.
func (r *Rasteriser) CharacterShare(l *render.List) float64 {
	r.counting = true
	r.Draw(l)
	r.counting = false
	total := 0
	for i := range r.painters {
		total += r.painters[i].characterPixels
		r.painters[i].characterPixels = 0
	}
	return float64(total) / float64(max(l.Width*l.Height, 1))
}
