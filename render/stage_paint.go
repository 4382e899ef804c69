package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp/shader"
	"footfall/render/internal/frame"
)

// greyRamp returns a texture whose level is its U. It colours a stage that has no
// image, where the lightmap has taken the vertices' light.
func greyRamp() *frame.Texture {
	p := frame.Picture{Width: 256, Height: 1, Texels: make([]uint32, 256)}
	for i := range p.Texels {
		p.Texels[i] = frame.Pack(uint8(i), uint8(i), uint8(i), 255)
	}
	return frame.NewPlainTexture(p)
}

// paintStage sets the vertices' values for one of the face's stages, and returns its
// paint. With thinned, the face's fog makes the stage fainter.
func (r *Renderer) paintStage(number int, thinned bool) frame.Paint {
	s := &r.staged
	stage := &s.Stages[number]
	paint := frame.Paint{
		Blend: frame.BlendBy(frame.Factor(stage.Source), frame.Factor(stage.Dest)), Test: frame.AlphaTest(stage.Test),
		Clamp: stage.Clamp, Smooth: r.smooth || s.magnified, Shading: frame.ShadeVertex,
	}
	stage.Colours(s.colours, s.Vertices, &s.view)
	evenColour, evenAlpha := stage.Even()
	if thinned {
		s.thinColours(stage)
		evenColour, evenAlpha = false, false
	}
	if textures := s.textures[number]; len(textures) > 0 {
		paint.Texture = textures[stage.Image(s.view.Seconds)]
		s.mapImage(stage)
	} else {
		paint.Texture, paint.Clamp, paint.Smooth = r.level.materials.ramp, true, false
		s.mapRamp(stage.Lit)
	}
	s.light(&paint, stage.Lit, evenColour)
	if stage.Lit || !evenColour && number == 0 && s.Solid() {
		paint.Lamps = s.lamps
	}
	opacity := s.colours[0][3]
	if !evenAlpha {
		opacity = 1
		for i := range s.values {
			s.values[i].Fade = 1 - s.colours[i][3]
		}
	}
	paint.Colour |= uint32(toByte(opacity)) << 24
	return paint
}

// mapImage starts the values with a stage's texture coordinates, less the whole
// repeats that would cost them their precision.
func (s *staged) mapImage(stage *shader.Stage) {
	stage.Coordinates(s.uvs, s.Vertices, &s.view)
	var repeats mgl32.Vec2
	if !stage.Clamp {
		repeats = mgl32.Vec2{float32(math.Floor(float64(s.uvs[0][0]))), float32(math.Floor(float64(s.uvs[0][1])))}
	}
	for i, uv := range s.uvs {
		s.values[i] = frame.Vertex{U: uv[0] - repeats[0], V: uv[1] - repeats[1]}
	}
}

// mapRamp starts the values with places in the grey ramp: white, or for a lit stage its colour.
func (s *staged) mapRamp(lit bool) {
	for i := range s.values {
		s.values[i] = frame.Vertex{U: 1}
		if lit {
			s.values[i].U = luminance(s.colours[i].Vec3())
		}
	}
}

// light multiplies a pass by the face's light, or else by the stage's colours.
func (s *staged) light(paint *frame.Paint, lit, even bool) {
	switch colour := s.colours[0].Vec3(); {
	case lit && s.lightmap != nil:
		paint.Shading, paint.Lightmap = frame.ShadeLightmap, s.lightmap
		for i := range s.values {
			s.values[i].Light = s.lightUVs[i].LightUV.Vec3(0)
		}
	case lit:
		for i := range s.values {
			s.values[i].Light = s.Vertices[i].Colour.Vec3().Mul(255)
		}
	case even && max(colour[0], colour[1], colour[2]) <= 1:
		paint.Shading, paint.Colour = frame.ShadeFlat, packColour(colour)
	default:
		for i := range s.values {
			s.values[i].Light = s.colours[i].Vec3().Mul(frame.NeutralLight)
		}
	}
}
