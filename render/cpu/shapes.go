package cpu

import (
	"iter"
	"math/bits"

	"footfall/render/cpu/internal/kernel"
	"footfall/render/internal/frame"
)

// shapeBatch is how many polygons a core makes ready at a time: one for each bit of a bin.
const shapeBatch = 64

// shape is a polygon made ready.
type shape struct {
	bounds frame.Rect
	paint  *frame.Paint
	edges  []frame.Edge
	frame.Shape
	planes frame.Planes
	// coarsest is the most texels that a pixel may span in the short cut, or 0 if it cannot take that.
	coarsest float32
}

// shapes holds some polygons made ready, and which of them reach each band.
type shapes struct {
	all []shape
	// bins has a word for each band of each batch.
	bins  []uint64
	bands int
}

func (s *shapes) resize(count, bands int) {
	s.all, s.bins, s.bands = frame.Resize(s.all, count), frame.Resize(s.bins, (count+shapeBatch-1)/shapeBatch*bands), bands
}

// prepare makes a batch of the polygons ready. Calls for different batches may overlap in time.
func (s *shapes) prepare(l *frame.List, polygons []frame.Polygon, edges []frame.Edge, batch int) {
	first := batch * shapeBatch
	if first >= len(polygons) {
		return
	}
	bins := s.bins[batch*s.bands:][:s.bands]
	clear(bins)
	for i := first; i < min(first+shapeBatch, len(polygons)); i++ {
		out, p := &s.all[i], &polygons[i]
		if !out.Set(l, p) {
			continue
		}
		out.bounds, out.paint, out.edges = p.Bounds, &p.Paint, out.AppendEdges(edges[p.First:p.First])
		out.planes, out.coarsest = out.Planes(), out.shortCutLimit(l)
		for band := int(p.Bounds.Top) / kernel.BandHeight; band*kernel.BandHeight < int(p.Bounds.Bottom); band++ {
			bins[band] |= 1 << (i - first)
		}
	}
}

// in yields, in order, those that reach a band.
func (s *shapes) in(band int) iter.Seq[*shape] {
	return func(yield func(*shape) bool) {
		for at, first := band, 0; at < len(s.bins); at, first = at+s.bands, first+shapeBatch {
			for bin := s.bins[at]; bin != 0; bin &= bin - 1 {
				if !yield(&s.all[first+bits.TrailingZeros64(bin)]) {
					return
				}
			}
		}
	}
}

// count returns how many those are.
func (s *shapes) count(band int) (count int) {
	for at := band; at < len(s.bins); at += s.bands {
		count += bits.OnesCount64(s.bins[at])
	}
	return count
}
