package kernel

import "footfall/render/internal/frame"

// KeepAtDepth leaves out the pixels in which the band's depth is not their own.
func (b *Batch) KeepAtDepth() {
	if b.vector {
		keepAtDepthVector(b)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		for lane, z := range k.z {
			k.mask[lane] &= truth(z == b.depth[k.index][lane])
		}
	}
}

// KeepAlpha leaves out the pixels whose alpha is outside a range. If asked, it then
// makes all opaque.
func (b *Batch) KeepAlpha(least, most uint8, opaque bool) {
	low, span, set := uint32(least), uint32(most-least), truth(opaque)<<24
	if b.vector {
		keepAlphaVector(b, low, span, set)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		for lane, c := range k.layers[Colour] {
			k.mask[lane] &= truth(c>>24-low <= span)
			k.layers[Colour][lane] |= set
		}
	}
}

// Fade gives the light, which must have none, an alpha: an opacity, less the share of
// it that is in slot T.
func (b *Batch) Fade(opacity float32) {
	if b.vector {
		fadeVector(b, opacity)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		for lane, fade := range k.slots[T] {
			k.layers[Light][lane] |= pack(float32((1-fade)*opacity), 0, 0) << 24
		}
	}
}

// factor is a frame.Factor as masks, so that choosing it takes no branch.
type factor struct{ source, alpha, dest, inverse uint32 }

func masksOf(f frame.Factor) factor {
	return factor{truth(f&^1 == frame.SourceColour), truth(f&^1 == frame.SourceAlpha), truth(f&^1 == frame.DestColour), truth(f&1 != 0)}
}

// times returns a colour multiplied by the factor.
func (f *factor) times(c, source, dest uint32) (product uint32) {
	by := (source&f.source | source>>24*0x01010101&f.alpha | dest&f.dest) ^ f.inverse
	for shift := 0; shift < 32; shift += 8 {
		share := by >> shift & 255
		product |= (c>>shift&255*(share+share>>7) + 128) >> 8 << shift
	}
	return product
}

// Combine sets the band to the batch's colours times one factor, plus its own times another.
func (b *Batch) Combine(source, dest frame.Factor) {
	factors := [2]factor{masksOf(source), masksOf(dest)}
	if b.vector {
		combineVector(b, &factors)
		return
	}
	for i := range b.live() {
		k := &b.blocks[i]
		out := &b.colour[k.index]
		for lane, c := range k.layers[Colour] {
			if k.mask[lane] != 0 {
				out[lane] = addColours(factors[0].times(c, c, out[lane]), factors[1].times(out[lane], c, out[lane]))
			}
		}
	}
}
