package kit

import (
	. "footfall/assets/builtin/internal/mason"
	"footfall/assets/builtin/internal/paint"
)

// Archway cuts a round-headed opening through the wall. Its jambs leave three quarters of the width clear.
func (s *Site) Archway(p Place, width, height float64, texture string) {
	const proud = 4
	half, spring := width/2, height-width/2
	s.Room(p.Box(Span(-half, half, 0, WallDepth, 0, height)), Passage())
	s.Detail(p.Put(
		Arch(width, WallDepth+2*proud, texture).Move(0, -proud, spring),
		Stone(Span(-half, -half+width/8, -proud, WallDepth+proud, 0, spring)).Row(2, width*7/8),
	))
}

// Parapet is a low wall on the edge of the hill. It runs right from a place, and nobody passes over it below a height.
func (s *Site) Parapet(p Place, length, height float64) {
	Shady(s.Detail(p.Put(
		Masonry(Span(0, length, 0, 16, 0, 28)), Stone(Span(0, length, -3, 16, 28, 34)), Clip(Span(0, length, 0, 16, 34, height)),
	)))
}

// Viaduct is so many deep arches that run right from the origin, under a walk at a height of 160.
func Viaduct(bays int, depth float64) Solids {
	const pier = Bay / 8
	length := float64(bays) * Bay
	return Join(
		Arch(Bay, depth, paint.StoneArch).Move(Bay/2, 0, Spring).Row(bays, Bay),
		Masonry(Span(0, pier, 0, depth, 0, Spring)).Row(2, length-pier),
		Masonry(Span(Bay-pier, Bay+pier, 0, depth, 0, Spring)).Row(bays-1, Bay),
		Block(Span(0, length, -4, depth+4, Spring+Bay/2, 160), Band(paint.Cornice).Capped(Plain(paint.Paving))),
	)
}

// Banister is the sloping wall beside Stairs of a height, from one X to another, with a post at its foot.
func Banister(x0, x1, height float64) Solids {
	const above = 28
	return Join(
		Slope(Span(x0, x1, 0, height/Rise*Tread, 0, height+above), above, Plain(paint.Ashlar).Topped(Plain(paint.Limestone))),
		Pier(10, 44).Move((x0+x1)/2, -10, 0),
	)
}

// Jar is a storage jar of a height.
func Jar(height float64, texture string) Solids {
	ring := func(z, reach float64) Ring { return Ring{Z: z * height, Reach: reach * height} }
	return Lathe(8, Plain(texture), ring(0, 0.18), ring(0.4, 0.36), ring(0.68, 0.34), ring(0.88, 0.16), ring(1, 0.22))
}

// Rack is a set of shelves with a picture on its front and back. It runs right from the origin.
func Rack(picture string) Solids {
	return Block(Span(0, 96, 0, 20, 0, 80), Plain(paint.Timber).Faced(Fitted(picture)))
}
