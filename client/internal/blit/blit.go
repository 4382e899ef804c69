// Package blit hands finished pictures straight to the window system.
//
// Where OpenGL runs in software, showing a picture through it costs several times
// as much as drawing that picture did. X11 can instead copy it from shared memory.
package blit

import (
	"encoding/binary"
	"errors"
)

// ErrUnavailable says that pictures must go through OpenGL here.
var ErrUnavailable = errors.New("the window system takes no shared pictures")

// swapRedAndBlue copies RGBA pixels as BGRA.
func swapRedAndBlue(to, from []byte) {
	const low, kept = 0x000000ff000000ff, 0xff00ff00ff00ff00
	done := swapMost(to, from)
	to, from = to[done:], from[done:]
	for len(from) >= 8 && len(to) >= 8 {
		pair := binary.LittleEndian.Uint64(from)
		binary.LittleEndian.PutUint64(to, pair&kept|pair&low<<16|pair>>16&low)
		to, from = to[8:], from[8:]
	}
	if len(from) >= 4 {
		to[0], to[1], to[2], to[3] = from[2], from[1], from[0], from[3]
	}
}
