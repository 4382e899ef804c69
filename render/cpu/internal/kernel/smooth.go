package kernel

// fine is how many bits of a place in a texture lie below a whole texel.
const fine = 7

// taps is where the vector loops find the four texels round each pixel of a block.
//
//nolint:unused // Only assembly uses it.
type taps struct {
	// upper and lower are the two on the left. The low word of right is how much further on
	// the others are: 1, unless the texture wraps between them.
	upper, lower, right words
	// shares holds the negated weights of left and right in two bytes, and then the
	// lower texels' in a word.
	shares words
}

// filter mixes the four texels round a place in one level of a repeating texture. The
// place is in fixed point, from the level's corner up to its size.
func filter(texels []uint32, width, height, x, y uint32) uint32 {
	left, right, across := neighbours(x, width)
	upper, lower, down := neighbours(y, height)
	a, b, c, d := texels[upper*width+left], texels[upper*width+right], texels[lower*width+left], texels[lower*width+right]
	// Two channels go in each sum, which is rounded as the vector loops' two steps round it.
	const whole, round = 1 << fine, (1<<(2*fine-1) + 1<<(fine-1) - 1) * (1<<32 + 1)
	mix := func(a, b, c, d uint32) uint32 {
		const even = 0x00ff00ff
		above, below := uint64(a&even*(whole-across)+b&even*across), uint64(c&even*(whole-across)+d&even*across)
		sum := (above&0xffff|above>>16<<32)*uint64(whole-down) + (below&0xffff|below>>16<<32)*uint64(down) + round
		return uint32(sum>>(2*fine)&0xff | sum>>(16+2*fine)&0xff0000)
	}
	return mix(a, b, c, d) | mix(a>>8, b>>8, c>>8, d>>8)<<8
}

// neighbours returns the texels on either side of a place, and the second one's share.
func neighbours(place, size uint32) (first, second, share uint32) {
	place += 1 << (fine - 1)
	second = uint32(uint16(place >> fine))
	return min(second-1, size-1), min(second, second-size), place % (1 << fine)
}
