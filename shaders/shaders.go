// Package shaders holds the Kage sources of render/gpu, and the GLSL ones of render/gl.
package shaders

import _ "embed" // for the sources

var (
	//go:embed common.kage
	common string
	//go:embed depth.kage
	depth string
	//go:embed surface.kage
	surface string
	//go:embed sky.kage
	sky string
)

// Depth returns the shader that writes the depth of opaque triangles.
func Depth() []byte { return []byte(common + depth) }

// Surface returns the shader that textures, lights and fogs triangles.
func Surface() []byte { return []byte(common + surface) }

// Sky returns the shader that draws clouds and sky boxes.
func Sky() []byte { return []byte(common + sky) }
