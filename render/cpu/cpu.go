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
	"footfall/render/internal/pool"
)

// Rasteriser is the CPU back end. One goroutine at a time may use it.
type Rasteriser struct {
	workers  *pool.Pool
	painters []painter
	drawBand func(worker, turn int)
	rota     rota
	list     *frame.List
	picture  *image.RGBA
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

// New returns a rasteriser that uses all cores. Close it when done.
func New() *Rasteriser { return newRasteriser(false) }

func newRasteriser(portable bool) *Rasteriser {
	r := &Rasteriser{workers: pool.New(), picture: &image.RGBA{}}
	r.painters = make([]painter, r.workers.Workers())
	for i := range r.painters {
		r.painters[i] = painter{Rasteriser: r, batch: kernel.NewBatch(portable)}
	}
	r.drawBand = func(worker, _ int) {
		p := &r.painters[worker]
		p.last = r.rota.next(p.last)
		p.draw(p.last * kernel.BandHeight)
	}
	return r
}

// Close ends the rasteriser's goroutines.
func (r *Rasteriser) Close() { r.workers.Close() }

// Draw returns the picture of a list, which is good until the next Draw. It is
// opaque, and its rows have no padding. Steady frames allocate nothing.
func (r *Rasteriser) Draw(l *render.List) *image.RGBA {
	start := time.Now()
	if size := image.Rect(0, 0, l.Width, l.Height); r.picture.Rect != size {
		r.picture = image.NewRGBA(size)
	}
	r.list = l
	r.solid, r.blended = r.prepare(r.solid, l.Solid), r.prepare(r.blended, l.Blended)
	for i := range r.painters {
		r.painters[i].reserve()
	}
	bands := (l.Height + kernel.BandHeight - 1) / kernel.BandHeight
	r.rota.reset(bands)
	r.workers.Run(bands, r.drawBand)
	r.elapsed = time.Since(start)
	return r.picture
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

func (r *Rasteriser) prepare(shapes []shape, polygons []frame.Polygon) []shape {
	if cap(shapes) < len(polygons) {
		shapes = make([]shape, len(polygons)*2)
	}
	shapes = shapes[:len(polygons)]
	for i := range polygons {
		s, p := &shapes[i], &polygons[i]
		if s.bounds, s.paint = p.Bounds, &p.Paint; !s.Set(r.list, p) {
			s.bounds = frame.Rect{}
		}
	}
	return shapes
}
