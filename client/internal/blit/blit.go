// Package blit hands finished pictures straight to the window system.
//
// Where OpenGL runs in software, showing a picture through it costs several times
// as much as drawing that picture did. X11 can instead copy it from shared memory.
package blit

import "errors"

// ErrUnavailable says that pictures must go through OpenGL here.
var ErrUnavailable = errors.New("the window system takes no shared pictures")
