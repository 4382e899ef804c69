package window

import (
	"fmt"
	"image"
	"runtime"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"

	"footfall/render"
	"footfall/render/gl"
)

// BackEnd is what fills in the scene's pixels.
type BackEnd uint8

// The back ends. Auto is GL on a graphics card that has OpenGL. It is CPU on software
// OpenGL. Elsewhere it times GPU and CPU, and keeps the faster.
const (
	Auto BackEnd = iota
	GL
	GPU
	CPU
)

// BackEnds lists the back ends' names, in order.
func BackEnds() []string { return []string{"auto", "gl", "gpu", "cpu"} }

func (b BackEnd) String() string { return BackEnds()[b] }

// ParseBackEnd returns the back end with a name, or Auto for none.
func ParseBackEnd(name string) (BackEnd, error) {
	if i := slices.Index(BackEnds(), name); i >= 0 || name == "" {
		return BackEnd(max(i, 0)), nil
	}
	return 0, fmt.Errorf("there is no renderer %q: choose auto, gl, gpu or cpu", name)
}

// runOptions returns how Ebitengine must run for a back end. It cannot change its
// graphics library later.
func runOptions(b BackEnd) *ebiten.RunGameOptions {
	options := &ebiten.RunGameOptions{X11ClassName: class, X11InstanceName: "footfall"}
	// Windows has DirectX for the other back ends. Linux has OpenGL for them all.
	if (b == Auto || b == GL || runtime.GOOS == "linux") && gl.Available() {
		options.SingleThread, options.GraphicsLibrary = true, ebiten.GraphicsLibraryOpenGL
	}
	return options
}

// card is the OpenGL back end, and what is known of the graphics card.
type card struct {
	// present is false where Ebitengine's OpenGL is software, and hasGL true where it is not.
	present, hasGL bool
	surveyed       bool
	gl             *gl.Rasteriser // nil until it is needed
	failed         bool
	// trouble is why it failed, until the user has been told.
	trouble error
}

// choose returns GL if that is asked for or is the best here, and works. If it does not
// work, the choice falls to Auto.
func (c *card) choose(asked BackEnd) BackEnd {
	if !c.surveyed {
		var info ebiten.DebugInfo
		ebiten.ReadDebugInfo(&info)
		c.surveyed, c.hasGL = true, gl.OnCard()
		c.present = c.hasGL || info.GraphicsLibrary != ebiten.GraphicsLibraryOpenGL
	}
	if asked != GL && (asked != Auto || !c.hasGL) {
		return asked
	}
	if c.gl == nil && !c.failed {
		var err error
		if c.gl, err = gl.New(); err != nil {
			c.fail(err)
		}
	}
	if c.failed {
		return Auto
	}
	return GL
}

func (c *card) fail(err error) {
	if c.gl != nil {
		c.gl.Close()
	}
	c.gl, c.failed, c.trouble = nil, true, fmt.Errorf("the gl renderer cannot be used, so another draws: %w", err)
}

// Trouble returns why the OpenGL back end was given up, once.
func (w *Window) Trouble() error {
	err := w.view.card.trouble
	w.view.card.trouble = nil
	return err
}

// quality returns what the OpenGL back end does at a quality.
func (c *card) quality(q render.Quality) gl.Quality {
	switch {
	case q == render.HighQuality:
		return gl.Quality{Samples: 8, Anisotropy: 16}
	case q == render.MediumQuality || q == render.AutoQuality && c.present:
		return gl.Quality{Samples: 4, Anisotropy: 8}
	}
	return gl.Quality{}
}

// supersamples reports whether the GPU back end draws a picture at twice its size. It
// has no other way to smooth edges and slanted textures, and fills four times the pixels.
func (c *card) supersamples(q render.Quality, size image.Point) bool {
	most := 1920 * 1200
	if q == render.HighQuality {
		most = 3840 * 2160
	}
	// Every card has textures of 8,192 texels.
	return c.quality(q).Samples > 1 && size.X*size.Y <= most && max(size.X, size.Y) <= 8192/2
}
