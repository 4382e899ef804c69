package opengl

// The state that Ebitengine remembers setting, and does not set again.
const (
	savedFramebuffer = iota
	savedRenderbuffer
	savedViewport
	savedProgram
	savedTextureUnit
	savedVertexArray
	savedArrayBuffer
	savedBlendSource
	savedBlendTarget
	savedBlendSourceAlpha
	savedBlendTargetAlpha
	savedBlendEquation
	savedBlendEquationAlpha
	savedCount
)

const (
	glCullFace              = 0x0b44
	glDepthTest             = 0x0b71
	glBlend                 = 0x0be2
	glScissorTest           = 0x0c11
	glSampleAlphaToCoverage = 0x809e
	glFuncAdd               = 0x8006

	glFramebufferBinding = 0x8ca6
)

// bindings is what this package last set, so that it need not set it again.
type bindings struct {
	program, vertexArray, unit uintptr
	textures                   [Units]uintptr
	mode                       Mode
	// moded says that the mode is known.
	moded bool
}

// Enter notes the state that Ebitengine relies on, for Leave to put back.
func (c *Context) Enter() {
	for i, name := range [savedCount]uintptr{
		savedFramebuffer: glFramebufferBinding, savedRenderbuffer: 0x8ca7, savedViewport: 0x0ba2, savedProgram: 0x8b8d,
		savedTextureUnit: 0x84e0, savedVertexArray: 0x85b5, savedArrayBuffer: 0x8894,
		savedBlendSource: 0x80c9, savedBlendTarget: 0x80c8, savedBlendSourceAlpha: 0x80cb, savedBlendTargetAlpha: 0x80ca,
		savedBlendEquation: 0x8009, savedBlendEquationAlpha: 0x883d,
	} {
		c.call(c.fn.GetIntegerv, name, address(c, c.saved[i][:]))
	}
	_ = c.Err() // Any so far are not ours.
	c.bound = bindings{}
	c.call(c.fn.Disable, glScissorTest)
	c.call(c.fn.Enable, glDepthTest)
	c.call(c.fn.BlendEquationSeparate, glFuncAdd, glFuncAdd)
}

// Leave gives the context back to Ebitengine as Enter found it.
func (c *Context) Leave() {
	saved := func(i int) uintptr { return uintptr(uint32(c.saved[i][0])) }
	for _, capability := range [...]uintptr{glCullFace, glDepthTest, glSampleAlphaToCoverage} {
		c.call(c.fn.Disable, capability)
	}
	c.call(c.fn.Enable, glBlend)
	c.call(c.fn.Enable, glScissorTest)
	c.call(c.fn.ColorMask, 1, 1, 1, 1)
	c.call(c.fn.BindFramebuffer, glFramebuffer, saved(savedFramebuffer))
	c.call(c.fn.BindRenderbuffer, glRenderbuffer, saved(savedRenderbuffer))
	viewport := &c.saved[savedViewport]
	c.call(c.fn.Viewport, uintptr(viewport[0]), uintptr(viewport[1]), uintptr(viewport[2]), uintptr(viewport[3]))
	c.call(c.fn.UseProgram, saved(savedProgram))
	c.call(c.fn.ActiveTexture, saved(savedTextureUnit))
	c.call(c.fn.BindVertexArray, saved(savedVertexArray))
	c.call(c.fn.BindBuffer, glArrayBuffer, saved(savedArrayBuffer))
	c.call(c.fn.BlendFuncSeparate, saved(savedBlendSource), saved(savedBlendTarget), saved(savedBlendSourceAlpha), saved(savedBlendTargetAlpha))
	c.call(c.fn.BlendEquationSeparate, saved(savedBlendEquation), saved(savedBlendEquationAlpha))
	c.held = nil
}

// Factor is what blending multiplies a colour by.
type Factor uint16

// The factors.
const (
	Zero                Factor = 0
	One                 Factor = 1
	SourceColour        Factor = 0x300
	InverseSourceColour Factor = 0x301
	SourceAlpha         Factor = 0x302
	InverseSourceAlpha  Factor = 0x303
	TargetColour        Factor = 0x306
	InverseTargetColour Factor = 0x307
)

// DepthTest says which fragments pass, against the depth that is stored.
type DepthTest uint16

// The tests.
const (
	Less        DepthTest = 0x201
	Equal       DepthTest = 0x202
	LessOrEqual DepthTest = 0x203
)

// Mode says how triangles combine with what is already drawn. Front faces are those
// that run anticlockwise with Y up.
type Mode struct {
	Source, Target       Factor
	Test                 DepthTest
	WriteDepth, TwoSided bool
	// Coverage draws a fragment in the share of its pixel's samples that is its alpha.
	Coverage bool
}

// SetMode sets the mode of the draws that follow.
func (c *Context) SetMode(m Mode) {
	if c.bound.moded && c.bound.mode == m {
		return
	}
	c.bound.mode, c.bound.moded = m, true
	c.enable(glBlend, m.Source != One || m.Target != Zero)
	c.enable(glCullFace, !m.TwoSided)
	c.enable(glSampleAlphaToCoverage, m.Coverage)
	c.call(c.fn.BlendFuncSeparate, uintptr(m.Source), uintptr(m.Target), uintptr(Zero), uintptr(One))
	c.call(c.fn.DepthFunc, uintptr(m.Test))
	c.call(c.fn.DepthMask, truth(m.WriteDepth))
}

func (c *Context) enable(capability uintptr, on bool) {
	if on {
		c.call(c.fn.Enable, capability)
	} else {
		c.call(c.fn.Disable, capability)
	}
}
