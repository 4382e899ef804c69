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
	// pixels is where the frame goes, and order how.
	pixels []byte
	order  kernel.Order
	// solid and blended go with the list's polygons.
	solid, blended []shape
	// counting asks the painters to count the pixels of characters.
	counting bool
	elapsed  time.Duration
}

// shape is a polygon made ready. Its bounds are empty if it has no area.
type shape struct {
	bounds frame.Rect
	paint  *frame.Paint
	frame.Shape
}

// New returns a rasteriser. It works on all cores, by the goroutines of the
// renderer that built the list.
func New() *Rasteriser { return newRasteriser(false) }

func newRasteriser(portable bool) *Rasteriser {
	r := &Rasteriser{portable: portable, picture: &image.RGBA{}}
	r.setShapes = func(_, batch int) {
		r.prepare(r.solid, r.list.Solid, batch)
		r.prepare(r.blended, r.list.Blended, batch)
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
	r.fill(l, r.picture.Pix, kernel.RGBA)
	return r.picture
}

// DrawBGRA is Draw into the caller's own memory, with blue first as window systems take it. There
// must be four bytes for each of the list's pixels.
func (r *Rasteriser) DrawBGRA(l *render.List, pixels []byte) { r.fill(l, pixels, kernel.BGRA) }

func (r *Rasteriser) fill(l *render.List, pixels []byte, order kernel.Order) {
	start := time.Now()
	r.list, r.pixels, r.order = l, pixels[:4*l.Width*l.Height], order
	defer l.Workers.Rest()
	r.solid, r.blended = frame.Resize(r.solid, len(l.Solid)), frame.Resize(r.blended, len(l.Blended))
	l.Workers.Run((max(len(l.Solid), len(l.Blended))+shapeBatch-1)/shapeBatch, r.setShapes)
	for len(r.painters) < l.Workers.Workers() {
		r.painters = append(r.painters, painter{Rasteriser: r, batch: kernel.NewBatch(r.portable)})
	}
	for i := range r.painters {
		r.painters[i].reserve()
	}
	bands := (l.Height + kernel.BandHeight - 1) / kernel.BandHeight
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

// shapeBatch is how many polygons a core makes ready at a time.
const shapeBatch = 64

func (r *Rasteriser) prepare(shapes []shape, polygons []frame.Polygon, batch int) {
	for i := batch * shapeBatch; i < min((batch+1)*shapeBatch, len(polygons)); i++ {
		s, p := &shapes[i], &polygons[i]
		s.bounds, s.paint = p.Bounds, &p.Paint
		if !s.Set(r.list, p) {
			s.bounds = frame.Rect{}
		}
	}
}
