package frame

// Layer is a polygon's part in a surface that is drawn in several passes.
type Layer uint8

// The layers.
const (
	// Alone is the only pass of its surface.
	Alone Layer = iota
	// Base is solid, and is not grown by Seam: where two overlapped, both their
	// coats would be drawn.
	Base
	// Coat is blended, and has the very corners of a Base. It is drawn only where
	// the stored depth equals its own.
	Coat
)

// AlphaTest leaves out the pixels of a masked or blended polygon whose alpha fails it.
type AlphaTest uint8

// The tests.
const (
	// NoTest is AtLeastHalf for a masked polygon.
	NoTest AlphaTest = iota
	AboveZero
	BelowHalf
	AtLeastHalf
)

// Range returns the least and most alpha, out of 255, with which a pixel is drawn.
func (t AlphaTest) Range(blend Blend) (least, most uint8) {
	switch {
	case t == AboveZero:
		return 1, 255
	case t == BelowHalf:
		return 0, 127
	case t == AtLeastHalf || blend == Masked:
		return 128, 255
	}
	return 0, 255
}

// Factor is what one side of a blend is multiplied by.
type Factor uint8

// The factors. Each odd one is one minus the one before.
const (
	Zero Factor = iota
	One
	SourceColour
	InverseSourceColour
	SourceAlpha
	InverseSourceAlpha
	DestColour
	InverseDestColour
)

// byFactors marks a Blend whose low bits are two factors.
const byFactors = 1 << 6

// BlendBy returns the blend that adds a polygon's colour times source to what is
// there times dest. The colour is not multiplied by its alpha first.
func BlendBy(source, dest Factor) Blend { return byFactors | Blend(source&7)<<3 | Blend(dest&7) }

// Factors undoes BlendBy, and reports false for any other blend.
func (b Blend) Factors() (source, dest Factor, ok bool) {
	return Factor(b >> 3 & 7), Factor(b & 7), b&byFactors != 0
}

// Neutral returns the colour that leaves the picture as it is under a blend, and
// reports whether there is one.
func (b Blend) Neutral() (colour uint32, ok bool) {
	source, dest, byFactors := b.Factors()
	switch {
	case b == Multiply || b == BlendBy(DestColour, Zero) || b == BlendBy(Zero, SourceColour):
		return 0xffffff, true
	case byFactors && source == DestColour && dest == SourceColour:
		return 0x808080, true
	}
	return 0, b == Add || byFactors && (dest == One || dest == InverseSourceColour)
}
