package window

import (
	"image"
	"slices"

	"footfall/client/internal/blit"
	"footfall/client/internal/ui"
	"footfall/render"
	"footfall/render/cpu"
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
	// frame is the screen's own memory, with blue first, if the present frame goes this way. Else it is nil.
	frame *image.RGBA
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

// draw makes a list the frame of a window, and reports whether it could.
func (d *direct) draw(back *cpu.Rasteriser, list *render.List, window image.Point) bool {
	if !d.available() {
		return false
	}
	frame, err := d.screen.Next(window)
	if err != nil {
		d.close()
		return false
	}
	d.frame = frame
	back.DrawBGRA(list, frame.Pix, window)
	return true
}

// picture returns a copy of the frame, with red first.
func (d *direct) picture() *image.RGBA {
	picture := &image.RGBA{Pix: slices.Clone(d.frame.Pix), Stride: d.frame.Stride, Rect: d.frame.Rect}
	ui.SwapRedAndBlue(picture, picture.Rect)
	return picture
}

// showDirectly puts the canvas over the frame, and that in the window.
func (w *Window) showDirectly() {
	d := &w.view.direct
	w.Canvas.Paint(d.frame)
	for _, take := range w.shots {
		take(d.picture())
	}
	w.shots = nil
	if d.screen.Show() != nil {
		d.close()
	}
}
