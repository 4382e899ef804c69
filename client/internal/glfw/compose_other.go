//go:build !windows

package glfw

// allowInputMethod has nothing to do where a window always has its input method.
func allowInputMethod(bool) {}
