package geom

import (
	"cmp"
	"math/bits"
	"slices"
)

// Select returns the value that sorting would put at an index, in linear time. It moves that
// value there, with none greater before it and none less after.
func Select[T cmp.Ordered](values []T, index int) T {
	const few = 8
	// An order that defeats the pivots is sorted instead.
	for rounds := 2 * bits.Len(uint(len(values))); len(values) > few && rounds > 0; rounds-- {
		if cut := partition(values); index < cut {
			values = values[:cut]
		} else {
			values, index = values[cut:], index-cut
		}
	}
	slices.Sort(values)
	return values[index]
}

// partition moves the values that are less than a middling one to the front, and counts them.
func partition[T cmp.Ordered](values []T) (less int) {
	a, b, c := values[0], values[len(values)/2], values[len(values)-1]
	pivot := max(min(a, b), min(max(a, b), c))
	for i, v := range values {
		// Swapping whether it is needed or not saves a branch that cannot be predicted.
		values[i], values[less] = values[less], v
		if v < pivot {
			less++
		}
	}
	return less
}
