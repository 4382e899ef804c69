// Package opengl calls what OpenGL 3.2 core and OpenGL ES 3.0 share, without cgo,
// in a context that Ebitengine has made.
//
// Everything here must run on the thread where that context is current, and between
// Context.Enter and Context.Leave.
package opengl

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"strings"
	"time"
	"unsafe"

	"github.com/ebitengine/purego"
)

// functions holds the address of each function, by its name without "gl". None of
// them takes a float by value, which purego.SyscallN cannot pass.
type functions struct {
	GetError, GetString, GetIntegerv, Enable, Disable, Viewport, ColorMask, DepthMask, DepthFunc uintptr

	BlendFuncSeparate, BlendEquationSeparate, DrawElementsInstanced uintptr

	GenBuffers, DeleteBuffers, BindBuffer, BindBufferRange, BufferData uintptr

	GenVertexArrays, DeleteVertexArrays, BindVertexArray, EnableVertexAttribArray, VertexAttribPointer uintptr

	GenTextures, DeleteTextures, ActiveTexture, BindTexture, TexImage2D, TexSubImage2D, TexParameteri uintptr

	CreateShader, DeleteShader, ShaderSource, CompileShader, GetShaderiv, GetShaderInfoLog uintptr

	CreateProgram, DeleteProgram, AttachShader, BindAttribLocation, LinkProgram, GetProgramiv, GetProgramInfoLog uintptr

	UseProgram, GetUniformLocation, Uniform1i, GetUniformBlockIndex, UniformBlockBinding uintptr

	GenFramebuffers, DeleteFramebuffers, BindFramebuffer, FramebufferRenderbuffer, CheckFramebufferStatus uintptr

	GenRenderbuffers, DeleteRenderbuffers, BindRenderbuffer, RenderbufferStorageMultisample uintptr

	ClearBufferfv, BlitFramebuffer uintptr
}

// Context is the thread's current OpenGL context.
type Context struct {
	// Renderer is the driver's name for the card, and Software says that it is no card.
	Renderer string
	Software bool
	// MaxSamples and MaxAnisotropy are at least 1.
	MaxSamples, MaxAnisotropy int
	// MaxSize is the most texels that a texture has either way.
	MaxSize int
	// UniformAlignment is what the offset of a uniform block must be a multiple of.
	UniformAlignment int
	// Drawing adds up the time spent in the calls that fill pixels.
	Drawing time.Duration

	fn    functions
	es    bool
	saved [savedCount][4]int32
	bound bindings

	// What a call is given lives here, so that it neither allocates nor moves with the stack.
	arguments [10]uintptr
	held      unsafe.Pointer
	results   [4]int32
	values    [4]float32
}

const (
	glRenderer = 0x1f01
	glVersion  = 0x1f02

	glMaxTextureSize               = 0x0d33
	glMaxSamples                   = 0x8d57
	glMaxTextureMaxAnisotropy      = 0x84ff
	glUniformBufferOffsetAlignment = 0x8a34
)

// Current returns the context of the calling thread, or says why it cannot be used.
func Current() (*Context, error) {
	c := &Context{}
	table := reflect.ValueOf(&c.fn).Elem()
	for i := range table.NumField() {
		address, err := lookUp("gl" + table.Type().Field(i).Name)
		if err != nil {
			return nil, err
		}
		table.Field(i).SetUint(uint64(address))
	}
	var getString func(name uint32) string
	purego.RegisterFunc(&getString, c.fn.GetString)
	version := getString(glVersion)
	if version == "" {
		return nil, errors.New("this thread has no OpenGL context")
	}
	c.es, c.Renderer = strings.HasPrefix(version, "OpenGL ES"), getString(glRenderer)
	c.Software = isSoftware(c.Renderer)
	c.MaxSize, c.UniformAlignment = c.integer(glMaxTextureSize), max(c.integer(glUniformBufferOffsetAlignment), 1)
	c.MaxSamples, c.MaxAnisotropy = max(c.integer(glMaxSamples), 1), max(c.integer(glMaxTextureMaxAnisotropy), 1)
	_ = c.Err() // Anisotropy is an extension, and to ask after it is an error where it is missing.
	return c, nil
}

// isSoftware reports whether a renderer's name is that of one without a card.
func isSoftware(renderer string) bool {
	return regexp.MustCompile(`(?i)llvmpipe|softpipe|swrast|swiftshader|software|basic render|gdi generic`).MatchString(renderer)
}

// Err returns the first error since it was last called.
func (c *Context) Err() error {
	// A driver keeps one error of each kind. A lost context has no end of them.
	const kinds, outOfMemory = 8, 0x505
	first := uint32(c.call(c.fn.GetError))
	if first == 0 {
		return nil
	}
	for range kinds {
		c.call(c.fn.GetError)
	}
	if first == outOfMemory {
		return errors.New("the graphics card is out of memory")
	}
	return fmt.Errorf("OpenGL error %#x", first)
}

func (c *Context) call(function uintptr, arguments ...uintptr) uintptr {
	result, _, _ := purego.SyscallN(function, c.arguments[:copy(c.arguments[:], arguments)]...)
	return result
}

// draw is call for a function that fills pixels.
func (c *Context) draw(function uintptr, arguments ...uintptr) {
	start := time.Now()
	c.call(function, arguments...)
	c.Drawing += time.Since(start)
}

// address returns where a slice's elements are. They stay there until its next use.
func address[T any](c *Context, s []T) uintptr {
	c.held = unsafe.Pointer(unsafe.SliceData(s))
	return uintptr(c.held)
}

func (c *Context) text(s string) uintptr { return address(c, append([]byte(s), 0)) }

// result clears the room that a call may write integers to, and returns its address.
func (c *Context) result() uintptr {
	c.results = [4]int32{}
	return address(c, c.results[:])
}

func (c *Context) integer(name uintptr) int {
	c.call(c.fn.GetIntegerv, name, c.result())
	return int(c.results[0])
}

// generate returns a new object's name, by one of the Gen functions.
func (c *Context) generate(function uintptr) uintptr {
	c.call(function, 1, c.result())
	return uintptr(uint32(c.results[0]))
}

// discard deletes an object, by one of the Delete functions that take a list.
func (c *Context) discard(function, name uintptr) {
	c.results[0] = int32(name)
	c.call(function, 1, address(c, c.results[:]))
}

func truth(set bool) uintptr {
	if set {
		return 1
	}
	return 0
}
