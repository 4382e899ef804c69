package opengl

import "image"

// Units is how many textures a draw may read. They start at firstUnit, past any that
// Ebitengine uses.
const Units, firstUnit = 4, 8

const (
	glTexture2D            = 0x0de1
	glTexture0             = 0x84c0
	glRGBA                 = 0x1908
	glRGBA8                = 0x8058
	glRGBA32F              = 0x8814
	glUnsignedByte         = 0x1401
	glTextureMagFilter     = 0x2800
	glTextureMinFilter     = 0x2801
	glTextureWrapS         = 0x2802
	glTextureWrapT         = 0x2803
	glTextureMaxLevel      = 0x813d
	glTextureMaxAnisotropy = 0x84fe
	glNearest              = 0x2600
	glLinear               = 0x2601
	glNearestMipmapNearest = 0x2700
	glLinearMipmapNearest  = 0x2701
	glLinearMipmapLinear   = 0x2703
)

// Wrap is how a texture goes on past its edge.
type Wrap uint16

// The ways to wrap.
const (
	Repeat Wrap = 0x2901
	Clamp  Wrap = 0x812f
	Mirror Wrap = 0x8370
)

// Sampling says how a texture is read.
type Sampling struct {
	Wrap   [2]Wrap
	Smooth bool
	// Anisotropy above 1 also mixes texels and mip levels, whatever Smooth says.
	Anisotropy uint8
}

// Texture is a two-dimensional image on the card.
type Texture struct {
	c        *Context
	name     uintptr
	sampling Sampling
}

// NewTexture returns a texture that will have some mip levels, and has no texels yet.
func (c *Context) NewTexture(levels int) *Texture {
	t := &Texture{c: c, name: c.generate(c.fn.GenTextures)}
	t.bind(0)
	t.set(glTextureMaxLevel, uintptr(levels-1))
	return t
}

// Delete frees the texture.
func (t *Texture) Delete() {
	t.c.bound.textures = [Units]uintptr{}
	t.c.discard(t.c.fn.DeleteTextures, t.name)
}

// SetLevel gives a level its size and its texels, red in the low byte. They may be nil.
func (t *Texture) SetLevel(level, width, height int, texels []uint32) {
	c := t.c
	t.bind(0)
	c.call(c.fn.TexImage2D, glTexture2D, uintptr(level), glRGBA8, uintptr(width), uintptr(height), 0, glRGBA, glUnsignedByte, address(c, texels))
}

// SetArea replaces a part of the first level.
func (t *Texture) SetArea(area image.Rectangle, texels []uint32) {
	c := t.c
	t.bind(0)
	c.call(c.fn.TexSubImage2D, glTexture2D, 0, uintptr(area.Min.X), uintptr(area.Min.Y), uintptr(area.Dx()), uintptr(area.Dy()),
		glRGBA, glUnsignedByte, address(c, texels[:area.Dx()*area.Dy()]))
}

// SetVectors makes the texture a table of whole rows of vectors, for texelFetch.
func (t *Texture) SetVectors(width int, vectors [][4]float32) {
	c := t.c
	t.bind(0)
	c.call(c.fn.TexImage2D, glTexture2D, 0, glRGBA32F, uintptr(width), uintptr(len(vectors)/width), 0, glRGBA, uintptr(Float), address(c, vectors))
}

// Use has the draws that follow read the texture from a unit.
func (t *Texture) Use(unit int, s Sampling) {
	if t.c.bound.textures[unit] == t.name && t.sampling == s {
		return
	}
	t.bind(unit)
	if t.sampling == s {
		return
	}
	t.sampling = s
	magnified, minified := uintptr(glNearest), uintptr(glNearestMipmapNearest)
	switch {
	case s.Anisotropy > 1:
		magnified, minified = glLinear, glLinearMipmapLinear
	case s.Smooth:
		magnified, minified = glLinear, glLinearMipmapNearest
	}
	t.set(glTextureMagFilter, magnified)
	t.set(glTextureMinFilter, minified)
	t.set(glTextureWrapS, uintptr(s.Wrap[0]))
	t.set(glTextureWrapT, uintptr(s.Wrap[1]))
	if t.c.MaxAnisotropy > 1 {
		t.set(glTextureMaxAnisotropy, uintptr(max(s.Anisotropy, 1)))
	}
}

func (t *Texture) set(parameter, value uintptr) {
	t.c.call(t.c.fn.TexParameteri, glTexture2D, parameter, value)
}

// bind makes a unit the active one, with the texture in it.
func (t *Texture) bind(unit int) {
	c := t.c
	if name := uintptr(glTexture0 + firstUnit + unit); c.bound.unit != name {
		c.bound.unit = name
		c.call(c.fn.ActiveTexture, name)
	}
	if c.bound.textures[unit] != t.name {
		c.bound.textures[unit] = t.name
		c.call(c.fn.BindTexture, glTexture2D, t.name)
	}
}
