package shaders

import _ "embed" // for the sources

var (
	//go:embed glsl/common.glsl
	commonGLSL string
	//go:embed glsl/polygon.vert
	polygonVertex string
	//go:embed glsl/figure.vert
	figureVertex string
	//go:embed glsl/texture.frag
	textureFragment string
	//go:embed glsl/surface.frag
	surfaceFragment string
	//go:embed glsl/sky.frag
	skyFragment string
)

func vertex(main string) string { return "#define VARYING out\n" + commonGLSL + main }

func fragment(main string) string {
	return "#define VARYING in\n" + commonGLSL + textureFragment + main
}

// PolygonVertex returns the GLSL vertex shader of the map's faces and of effects. Like
// the others, it lacks a version and the constants that render/gl defines.
func PolygonVertex() string { return vertex(polygonVertex) }

// FigureVertex returns the GLSL vertex shader that skins and lights figures.
func FigureVertex() string { return vertex(figureVertex) }

// SurfaceFragment returns the GLSL fragment shader that textures, lights and fogs.
func SurfaceFragment() string { return fragment(surfaceFragment) }

// SkyFragment returns the GLSL fragment shader of clouds and sky boxes.
func SkyFragment() string { return fragment(skyFragment) }
