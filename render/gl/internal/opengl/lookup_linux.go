package opengl

import "github.com/ebitengine/purego"

// Available reports whether to ask for a window with OpenGL. There is nothing else here.
func Available() bool { return true }

// lookUp finds a function in the library that Ebitengine has opened for all to see.
func lookUp(name string) (uintptr, error) { return purego.Dlsym(purego.RTLD_DEFAULT, name) }
