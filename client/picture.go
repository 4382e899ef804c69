package client

import (
	"errors"
	"image"

	"footfall/client/internal/window"
	"footfall/render"
)

// PictureOptions say how Picture draws.
type PictureOptions struct {
	// Width and Height are in pixels.
	Width, Height int
	// Renderer is "gl" or "gpu".
	Renderer string
	Quality  render.Quality
	// Report is told why the OpenGL back end was given up for another, if it is.
	Report func(error)
}

// Picture draws one frame on the graphics card, which needs a display though no
// window appears. Like Run, it may be called once in a process, from the main
// goroutine.
func Picture(scene *render.Scene, o PictureOptions) (*image.RGBA, error) {
	if scene == nil || o.Width < 1 || o.Height < 1 {
		return nil, errors.New("a picture needs a scene and at least one pixel")
	}
	backEnd, err := window.ParseBackEnd(o.Renderer)
	if err != nil {
		return nil, err
	}
	settings := window.Settings{BackEnd: backEnd, Scale: 1, UIScale: 1, Options: render.Options{Quality: o.Quality}}
	return window.Picture(scene, image.Pt(o.Width, o.Height), settings, o.Report)
}
