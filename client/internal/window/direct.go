package window

import (
	"image"

	"footfall/client/internal/blit"
)

// class is the window's name to the window system.
const class = "Footfall"

// direct shows the CPU back end's frames without OpenGL, where the system allows.
// Ebitengine still owns the window and the input. It finds nothing to draw, and
// so shows nothing, and holds its loop to 60 turns a second, which stands in
// for vsync.
type direct struct {
	screen *blit.Screen
	// failed is set once it is known that there is no such way here.
	failed bool
	// shown is the last frame if it went this way, or else nil. stretched is room
	// for a scene that is smaller than the window.
	shown, stretched *image.RGBA
}

func (d *direct) available() bool {
	if d.screen == nil && !d.failed {
		var err error
		d.screen, err = blit.Open(class)
		d.failed = err != nil
	}
	return !d.failed
}

func (d *direct) close() {
	if d.screen != nil {
		d.screen.Close()
	}
	*d = direct{failed: true}
}

// showDirectly puts the canvas over the CPU's picture, and that in the window.
func (w *Window) showDirectly() {
	d, frame := &w.direct, w.view.ready
	if frame.Rect.Size() != w.size {
		if d.stretched == nil || d.stretched.Rect.Size() != w.size {
			d.stretched = image.NewRGBA(image.Rectangle{Max: w.size})
		}
		stretch(d.stretched, frame)
		frame = d.stretched
	}
	w.Canvas.Paint(frame)
	for _, take := range w.shots {
		take(&image.RGBA{Pix: append([]byte(nil), frame.Pix...), Stride: frame.Stride, Rect: frame.Rect})
	}
	w.shots, d.shown = nil, frame
	if d.screen.Show(frame) != nil {
		d.close()
	}
}

// stretch fills a picture with the nearest pixels of another.
func stretch(to, from *image.RGBA) {
	width, height := to.Rect.Dx(), to.Rect.Dy()
	step, last := from.Rect.Dx()<<16/width, -1
	for y := range height {
		row, source := to.Pix[y*to.Stride:][:4*width], (2*y+1)*from.Rect.Dy()/(2*height)
		if source == last {
			copy(row, to.Pix[(y-1)*to.Stride:])
			continue
		}
		last = source
		for x, at := 0, step/2; x < len(row); x, at = x+4, at+step {
			*(*[4]byte)(row[x:]) = [4]byte(from.Pix[source*from.Stride+at>>16*4:])
		}
	}
}
