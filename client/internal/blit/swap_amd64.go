package blit

import "golang.org/x/sys/cpu"

// swapMost does the start of swapRedAndBlue with AVX2, and returns how many bytes it did.
func swapMost(to, from []byte) int {
	const vector = 32
	size := min(len(to), len(from)) / vector * vector
	if size == 0 || !cpu.X86.HasAVX2 {
		return 0
	}
	swapVector(&to[0], &from[0], size)
	return size
}

//go:noescape
func swapVector(to, from *byte, size int)
