//go:build !linux && !windows

package opengl

import "errors"

// Available reports whether to ask for a window with OpenGL. macOS has given it up.
func Available() bool { return false }

func lookUp(string) (uintptr, error) {
	return 0, errors.New("OpenGL is used on Linux and Windows only")
}
