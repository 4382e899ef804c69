package client

import (
	"errors"
	"image"

	"footfall/client/internal/window"
	"footfall/render"
)

// Picture draws one frame with the GPU back end, which needs a display though no
// window appears. Like Run, it may be called once in a process, from the main
// goroutine.
func Picture(scene *render.Scene, width, height int) (*image.RGBA, error) {
	if scene == nil || width < 1 || height < 1 {
		return nil, errors.New("a picture needs a scene and at least one pixel")
	}
	return window.Picture(scene, image.Pt(width, height))
}
