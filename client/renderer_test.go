//go:build linux

package client_test

import (
	"image"
	"strings"
)

// showsTheCourtyard reports whether a screenshot has blue sky above and warm paving below.
func showsTheCourtyard(picture image.Image) bool {
	size := picture.Bounds().Size()
	skyRed, _, skyBlue, _ := picture.At(size.X/8, 2).RGBA()
	groundRed, _, groundBlue, _ := picture.At(size.X*2/5, size.Y*11/20).RGBA()
	return skyBlue > skyRed*5/4 && groundRed > groundBlue
}

func playWithOpenGL(d *desktop) {
	p := d.start("--renderer", "gl", "--size", "320x200", "+cl_hint", "0", "+r_scale", "0.5", "+bind", "f7", "map courtyard; echo changed")
	for _, step := range []struct {
		what string
		do   func()
		size image.Point
	}{
		{"it starts", func() {}, image.Pt(320, 200)},
		{"it is resized", func() { p.do("windowsize", "--sync", p.window, "352", "220") }, image.Pt(352, 220)},
		{"it has been hidden", func() {
			d.run("xdotool", "windowunmap", "--sync", p.window, "windowmap", "--sync", p.window, "windowfocus", "--sync", p.window)
		}, image.Pt(352, 220)},
		{"the map changes", func() { p.answer("F7", "changed") }, image.Pt(352, 220)},
	} {
		step.do()
		d.eventually("the courtyard shows after "+step.what, func() bool {
			picture := p.screenshot()
			return picture.Bounds().Size() == step.size && showsTheCourtyard(picture)
		})
	}
}

// Mesa can be told to take a card's name, and to lack what only our own drawing needs.
func chooseARenderer(d *desktop) {
	const trouble = "the gl renderer cannot be used"
	card, broken := "force_gl_renderer=Card", []string{"MESA_GLES_VERSION_OVERRIDE=3.0", "MESA_EXTENSION_OVERRIDE=-GL_ARB_uniform_buffer_object"}
	for _, c := range []struct {
		environment []string
		want        string
		troubles    int
	}{{nil, "cpu", 0}, {[]string{card}, "gl", 0}, {append(broken, card), "pu", 1}} {
		// From outside the map there is next to nothing to draw.
		bench := []string{"LIBGL_ALWAYS_SOFTWARE=1", d.program, "bench", "draw", "courtyard", "--at", "0,0,9000", "--window", "--quality", "low", "--frames", "1", "--size", "320x200", "--json"}
		out := d.run("env", append(c.environment, bench...)...)
		if !strings.Contains(out, c.want+`"`) || strings.Count(out, trouble) != c.troubles {
			d.Errorf("with %q, want the %s renderer and %d complaints, not %s", c.environment, c.want, c.troubles, out)
		}
	}
}
