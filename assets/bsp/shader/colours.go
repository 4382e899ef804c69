package shader

import "github.com/go-gl/mathgl/mgl32"

// identityLight is the level at which the game shows an image as it is. It doubles
// the finished picture, so that light can make a texture brighter than itself.
const identityLight = 0.5

// generator gives a stage its colour or its alpha: a source, times a scale. An alpha
// uses the first channel.
type generator struct {
	source source
	scale  mgl32.Vec3
	wave   wave
	// distance is where fromDistance reaches 1, in units.
	distance float32
}

type source uint8

// The sources. From fromVertex on, they differ between vertices.
const (
	unset source = iota
	fromScale
	fromWave
	fromVertex
	fromInverseVertex
	fromHighlight
	fromDistance
)

func grey(level float32) mgl32.Vec3 { return mgl32.Vec3{level, level, level} }

func constant(level float32) generator { return generator{source: fromScale, scale: grey(level)} }

// parseColour reads an rgbGen. A map's entities are white.
func parseColour(line words) generator {
	g := constant(identityLight)
	switch line.at(1) {
	case "identity", "entity":
		g = constant(1)
	case "oneminusentity":
		g = constant(0)
	case "const":
		g.scale = mgl32.Vec3{unit(line.number(2)), unit(line.number(3)), unit(line.number(4))}
	case "wave":
		g.source, g.scale, g.wave = fromWave, grey(1), parseWave(line, 2)
		g.wave.base *= identityLight
		g.wave.amplitude *= identityLight
	case "vertex":
		g.source = fromVertex
	case "oneminusvertex":
		g.source = fromInverseVertex
	case "exactvertex", "lightingdiffuse":
		g.source, g.scale = fromVertex, grey(1)
	case "identitylighting":
	default:
		g.source = unset
	}
	return g
}

func parseAlpha(line words) generator {
	const usualRange = 256
	g := constant(1)
	switch line.at(1) {
	case "oneminusentity":
		g = constant(0)
	case "const":
		g = constant(unit(line.number(2)))
	case "wave":
		g.source, g.wave = fromWave, parseWave(line, 2)
	case "vertex":
		g.source = fromVertex
	case "oneminusvertex":
		g.source = fromInverseVertex
	case "lightingspecular":
		g.source = fromHighlight
	case "portal":
		g.source, g.distance = fromDistance, usualRange
		if line.number(2) > 0 {
			g.distance = line.number(2)
		}
	}
	return g
}

// even returns the part of a generator's value that all vertices share.
func (g *generator) even(view *View) mgl32.Vec3 {
	switch {
	case g.source != fromWave:
		return g.scale
	case !view.Steady || g.wave.frequency == 0:
		return g.scale.Mul(unit(g.wave.at(view.Seconds, 0)))
	}
	const samples = 8
	var sum float32
	for i := range samples {
		sum += unit(g.wave.at(0, (float32(i)+0.5)/samples))
	}
	return g.scale.Mul(sum / samples)
}

// at returns the rest of its value at a vertex, given one of that vertex's channels.
func (g *generator) at(v *Vertex, own float32, view *View) float32 {
	switch g.source {
	case fromVertex:
		return own
	case fromInverseVertex:
		return 1 - own
	case fromHighlight:
		facing := max(reflection(v, view).Dot(mgl32.Vec3{-0.48, 0.8, 0.36}), 0) // a lamp far off, as no map says where
		return facing * facing * facing * facing
	case fromDistance:
		return min(v.Position.Sub(view.Eye).Len()/g.distance, 1)
	}
	return 1
}

// Even reports whether the stage's colour, and its alpha, are the same at every vertex.
func (s *Stage) Even() (colour, alpha bool) {
	return s.colour.source < fromVertex, s.alpha.source < fromVertex
}

// Colours sets what the stage's image is multiplied by at each vertex: red, green
// and blue from 0 to 2, and alpha from 0 to 1.
func (s *Stage) Colours(out []mgl32.Vec4, vertices []Vertex, view *View) {
	shared := s.colour.even(view).Vec4(s.alpha.even(view)[0])
	evenColour, evenAlpha := s.Even()
	for i := range out {
		v, c := &vertices[i], &out[i]
		*c = shared
		for channel := 0; channel < 3 && !evenColour; channel++ {
			c[channel] *= s.colour.at(v, v.Colour[channel], view)
		}
		if !evenAlpha {
			c[3] *= s.alpha.at(v, v.Colour[3], view)
		}
	}
}
