package opengl

import (
	"bytes"
	"fmt"
	"runtime"
)

const (
	glFragmentShader = 0x8b30
	glVertexShader   = 0x8b31
	glCompileStatus  = 0x8b81
	glLinkStatus     = 0x8b82
	glInvalidIndex   = 1<<32 - 1
)

// Source describes a program.
type Source struct {
	// Vertex and Fragment are GLSL, without a version.
	Vertex, Fragment string
	Layout           []Attribute
	// Blocks names the uniform blocks by their bindings, and Samplers the textures by
	// their units. The program need not have them all.
	Blocks, Samplers []string
}

// Program is a vertex and a fragment shader, linked.
type Program uintptr

// NewProgram compiles and links a program.
func (c *Context) NewProgram(s Source) (Program, error) {
	program := uintptr(uint32(c.call(c.fn.CreateProgram)))
	if err := c.link(program, s); err != nil {
		c.DeleteProgram(Program(program))
		return 0, err
	}
	c.UseProgram(Program(program))
	for binding, name := range s.Blocks {
		if index := uint32(c.call(c.fn.GetUniformBlockIndex, program, c.text(name))); index != glInvalidIndex {
			c.call(c.fn.UniformBlockBinding, program, uintptr(index), uintptr(binding))
		}
	}
	for unit, name := range s.Samplers {
		c.call(c.fn.Uniform1i, c.call(c.fn.GetUniformLocation, program, c.text(name)), uintptr(firstUnit+unit))
	}
	return Program(program), nil
}

func (c *Context) link(program uintptr, s Source) error {
	if err := c.attach(program, glVertexShader, s.Vertex); err != nil {
		return err
	}
	if err := c.attach(program, glFragmentShader, s.Fragment); err != nil {
		return err
	}
	for i, a := range s.Layout {
		c.call(c.fn.BindAttribLocation, program, uintptr(i), c.text(a.Name))
	}
	c.call(c.fn.LinkProgram, program)
	return c.status(program, c.fn.GetProgramiv, glLinkStatus, c.fn.GetProgramInfoLog)
}

// attach compiles a shader, which lasts as long as the program.
func (c *Context) attach(program, kind uintptr, source string) error {
	version := "#version 150\n"
	if c.es {
		version = "#version 300 es\nprecision highp float;\nprecision highp int;\nprecision highp sampler2D;\n"
	}
	shader := uintptr(uint32(c.call(c.fn.CreateShader, kind)))
	defer c.call(c.fn.DeleteShader, shader)
	text := append([]byte(version+source), 0)
	c.call(c.fn.ShaderSource, shader, 1, address(c, []uintptr{address(c, text)}), 0)
	runtime.KeepAlive(text)
	c.call(c.fn.CompileShader, shader)
	c.call(c.fn.AttachShader, program, shader)
	return c.status(shader, c.fn.GetShaderiv, glCompileStatus, c.fn.GetShaderInfoLog)
}

// status returns the first line of an object's log, unless a step went well.
func (c *Context) status(object, get, step, getLog uintptr) error {
	c.call(get, object, step, c.result())
	if c.results[0] != 0 {
		return nil
	}
	log := make([]byte, 512)
	c.call(getLog, object, uintptr(len(log)), 0, address(c, log))
	return fmt.Errorf("the driver refused a shader: %s", log[:bytes.IndexAny(log, "\x00\n")])
}

// DeleteProgram frees a program.
func (c *Context) DeleteProgram(p Program) {
	c.bound.program = 0
	c.call(c.fn.DeleteProgram, uintptr(p))
}

// UseProgram sets the program of the draws that follow.
func (c *Context) UseProgram(p Program) {
	if c.bound.program != uintptr(p) {
		c.bound.program = uintptr(p)
		c.call(c.fn.UseProgram, uintptr(p))
	}
}
