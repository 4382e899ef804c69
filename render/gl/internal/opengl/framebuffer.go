package opengl

import (
	"fmt"
	"image"
)

const (
	glFramebuffer         = 0x8d40
	glDrawFramebuffer     = 0x8ca9
	glRenderbuffer        = 0x8d41
	glFramebufferComplete = 0x8cd5
	glColorAttachment0    = 0x8ce0
	glDepthAttachment     = 0x8d00
	glDepthComponent24    = 0x81a6
	glColor               = 0x1800
	glDepth               = 0x1801
	glColorBufferBit      = 0x4000
)

// Framebuffer is colour and depth to draw into. Its first row is at Y = -1.
type Framebuffer struct {
	c                   *Context
	name, colour, depth uintptr
	width, height       uintptr
}

// NewFramebuffer returns a framebuffer with some samples to a pixel.
func (c *Context) NewFramebuffer(size image.Point, samples int) (*Framebuffer, error) {
	if samples == 1 {
		samples = 0 // Even one would be a multisampled buffer.
	}
	f := &Framebuffer{c: c, name: c.generate(c.fn.GenFramebuffers), width: uintptr(size.X), height: uintptr(size.Y)}
	c.call(c.fn.BindFramebuffer, glFramebuffer, f.name)
	attach := func(attachment, format uintptr) uintptr {
		name := c.generate(c.fn.GenRenderbuffers)
		c.call(c.fn.BindRenderbuffer, glRenderbuffer, name)
		c.call(c.fn.RenderbufferStorageMultisample, glRenderbuffer, uintptr(samples), format, f.width, f.height)
		c.call(c.fn.FramebufferRenderbuffer, glFramebuffer, attachment, glRenderbuffer, name)
		return name
	}
	f.colour, f.depth = attach(glColorAttachment0, glRGBA8), attach(glDepthAttachment, glDepthComponent24)
	if status := uint32(c.call(c.fn.CheckFramebufferStatus, glFramebuffer)); status != glFramebufferComplete {
		f.Delete()
		return nil, fmt.Errorf("the driver cannot draw a picture of %dx%d (%#x)", size.X, size.Y, status)
	}
	return f, nil
}

// Delete frees the framebuffer.
func (f *Framebuffer) Delete() {
	f.c.discard(f.c.fn.DeleteFramebuffers, f.name)
	f.c.discard(f.c.fn.DeleteRenderbuffers, f.colour)
	f.c.discard(f.c.fn.DeleteRenderbuffers, f.depth)
}

// Begin clears the framebuffer to an opaque colour, and sends it the draws that follow.
// They leave it opaque.
func (f *Framebuffer) Begin(red, green, blue float32) {
	c := f.c
	c.call(c.fn.BindFramebuffer, glFramebuffer, f.name)
	c.call(c.fn.Viewport, 0, 0, f.width, f.height)
	c.SetMode(Mode{Source: One, Test: Less, WriteDepth: true})
	c.values = [4]float32{red, green, blue, 1}
	c.draw(c.fn.ClearBufferfv, glColor, 0, address(c, c.values[:]))
	c.draw(c.fn.ClearBufferfv, glDepth, 0, address(c, c.values[3:]))
	c.call(c.fn.ColorMask, 1, 1, 1, 0)
}

// Foreign is a framebuffer of Ebitengine's.
type Foreign uintptr

// Bound returns the framebuffer that Ebitengine last used. It needs no Enter.
func (c *Context) Bound() Foreign { return Foreign(uint32(c.integer(glFramebufferBinding))) }

// End copies what was drawn, each pixel the mean of its samples.
func (f *Framebuffer) End(to Foreign) {
	c := f.c
	c.call(c.fn.ColorMask, 1, 1, 1, 1)
	c.draw(c.fn.BindFramebuffer, glDrawFramebuffer, uintptr(to))
	c.draw(c.fn.BlitFramebuffer, 0, 0, f.width, f.height, 0, 0, f.width, f.height, glColorBufferBit, glNearest)
}
