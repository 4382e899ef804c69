package cpu

import (
	"image"
	"slices"

	"footfall/render/cpu/internal/kernel"
	"footfall/render/internal/frame"
)

// deepestPile is how many times over a band may be covered before its polygons
// are shaded, which bounds the memory of a map with much overdraw.
const deepestPile = 4

// worthSurvey is the fewest polygons still to come in a band for which it pays to find what is hidden.
const worthSurvey = 24

// painter draws bands, on one goroutine.
type painter struct {
	*Rasteriser
	batch *kernel.Batch
	band  frame.Rect
	// last is the number of that band, or -1 before the frame's first.
	last int
	// cells holds where the waiting polygons passed the depth test.
	cells   []kernel.Cell
	waiting []waiting
	masked  []*shape
	surface kernel.Surface
	raised  frame.Shape
	// unstretched holds the band's pixels if the caller wants another size, and else is empty.
	unstretched []byte
	// figured says that a mesh has reached the band.
	figured bool

	characterPixels int
	before, after   []float32
	_               [64]byte // keeps painters off one another's cache lines
}

// waiting is a polygon that has written its depth, and is yet to be shaded.
type waiting struct {
	*shape
	first, end int // in cells
}

// reserve makes room for the worst band of the list. Any painter may get that one,
// so growing on demand would go on allocating for many frames.
func (p *painter) reserve() {
	p.last = -1
	p.batch.SetWidth(p.list.Width)
	p.unstretched = p.unstretched[:0]
	if p.size != image.Pt(p.list.Width, p.list.Height) {
		p.unstretched = frame.Resize(p.unstretched, 4*p.list.Width*kernel.BandHeight)
	}
	p.cells = slices.Grow(p.cells, (deepestPile+2)*p.batch.Blocks()+1)
	p.waiting, p.masked = slices.Grow(p.waiting, len(p.solid.all)), slices.Grow(p.masked[:0], len(p.solid.all))
}

func (p *painter) draw(top int) {
	l := p.list
	rows := min(kernel.BandHeight, l.Height-top)
	p.band = frame.Rect{Top: int16(top), Right: int16(l.Width), Bottom: int16(top + rows)}
	pixels := p.unstretched
	if len(pixels) == 0 {
		pixels = p.pixels[4*top*l.Width:]
	}
	p.batch.Begin(int32(top), l.Background, pixels[:4*rows*l.Width])
	p.figured = false
	p.coverSolid()
	for _, s := range p.masked {
		p.drawAtOnce(s)
	}
	if p.counting {
		p.countCharacters()
	} else {
		for i := range l.Meshes {
			p.drawMesh(&l.Meshes[i])
		}
		p.drawPlain()
	}
	p.shadeWaiting()
	for s := range p.blended.in(p.last) {
		p.drawAtOnce(s)
	}
	p.batch.Finish(p.order)
	if len(p.unstretched) > 0 {
		p.stretch(top, rows)
	}
}

func (p *painter) holds(r frame.Rect) bool { return r.Top < p.band.Bottom && r.Bottom > p.band.Top }

// coverSolid writes the depth of opaque polygons, and sets masked ones aside.
func (p *painter) coverSolid() {
	p.masked = p.masked[:0]
	left, unsurveyed := p.solid.count(p.last), 0
	for s := range p.solid.in(p.last) {
		left--
		if s.paint.Blend == frame.Masked {
			p.masked = append(p.masked, s)
			continue
		}
		first := len(p.cells)
		p.cells = p.batch.Cover(p.cells, &s.Shape, s.edges, s.bounds, true)
		if len(p.cells) > first {
			p.waiting = append(p.waiting, waiting{s, first, len(p.cells)})
		}
		unsurveyed += len(p.cells) - first
		if unsurveyed > p.batch.Blocks()/4 && left >= worthSurvey {
			p.batch.Survey()
			unsurveyed = 0
		}
		if len(p.cells) > deepestPile*p.batch.Blocks() {
			p.shadeWaiting()
		}
	}
}

func (p *painter) shadeWaiting() {
	// Later polygons paint over earlier ones, which is cheapest while few overlap.
	if p.figured || len(p.masked) > 0 || len(p.cells) > p.batch.Blocks()*5/4 {
		for i := len(p.waiting) - 1; i >= 0; i-- {
			w := &p.waiting[i]
			w.end = w.first + len(p.batch.Claim(p.cells[w.first:w.end]))
		}
		p.batch.Release()
	}
	for _, w := range p.waiting {
		if w.first < w.end {
			p.shade(w.shape, p.cells[w.first:w.end])
		}
	}
	p.cells, p.waiting = p.cells[:0], p.waiting[:0]
}

// drawAtOnce draws a polygon whose depth depends on its colour, or is not kept.
func (p *painter) drawAtOnce(s *shape) {
	first, covering := len(p.cells), &s.Shape
	if s.paint.Layer == frame.Coat {
		// Cover finds what is nearer than the band's depth, and shade then what equals it.
		const nearer = 1 + 1.0/2048
		p.raised = s.Shape
		p.raised.Z = frame.Plane{At: s.Z.At * nearer, PerX: s.Z.PerX * nearer, PerY: s.Z.PerY * nearer}
		covering = &p.raised
	}
	p.cells = p.batch.Cover(p.cells, covering, s.edges, s.bounds, false)
	if len(p.cells) > first {
		p.shade(s, p.cells[first:])
	}
	p.cells = p.cells[:first]
}

// countCharacters draws the props and then the characters, and counts the pixels
// whose depth the characters change.
func (p *painter) countCharacters() {
	for _, characters := range [2]bool{false, true} {
		p.before = p.batch.Depths(p.before[:0])
		for i := range p.list.Meshes {
			if m := &p.list.Meshes[i]; m.Character == characters {
				p.drawMesh(m)
			}
		}
		p.drawPlain()
	}
	p.after = p.batch.Depths(p.after[:0])
	for i, z := range p.after {
		if z != p.before[i] {
			p.characterPixels++
		}
	}
}
