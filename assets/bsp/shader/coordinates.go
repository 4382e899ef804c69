package shader

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// texGen is where a stage's texture coordinates start from.
type texGen struct {
	source texSource
	// axes are what fromAxes measures a position along.
	axes [2]mgl32.Vec3
}

type texSource uint8

const (
	fromTexture texSource = iota
	fromPage
	fromReflection
	fromAxes
)

func parseTexGen(line words) texGen {
	source := map[string]texSource{"lightmap": fromPage, "environment": fromReflection, "vector": fromAxes}[line.at(1)]
	return texGen{source, [2]mgl32.Vec3{line.vector(2), line.vector(5)}}
}

func (g *texGen) at(v *Vertex, view *View) mgl32.Vec2 {
	switch g.source {
	case fromPage:
		return v.PageUV
	case fromReflection: // the image is a mirrored ball, seen along X
		ray := reflection(v, view)
		return mgl32.Vec2{(1 + ray[1]) / 2, (1 - ray[2]) / 2}
	case fromAxes:
		return mgl32.Vec2{v.Position.Dot(g.axes[0]), v.Position.Dot(g.axes[1])}
	}
	return v.UV
}

// reflection returns the way that a look from the eye goes on from a vertex.
func reflection(v *Vertex, view *View) mgl32.Vec3 {
	look := direction(v.Position.Sub(view.Eye))
	return look.Sub(v.Normal.Mul(2 * look.Dot(v.Normal)))
}

// direction returns a vector at length 1, or zero if it has none.
func direction(v mgl32.Vec3) mgl32.Vec3 { return v.Mul(1 / max(v.Len(), 1e-12)) }

// texMod is one change to texture coordinates.
type texMod struct {
	kind texModKind
	// fixed is the whole of a transform.
	fixed affine
	// speed is in repeats a second for a scroll, and in degrees for a rotation.
	speed mgl32.Vec2
	wave  wave
}

type texModKind uint8

const (
	transform texModKind = iota
	scroll
	rotate
	stretch
	turbulence
)

// affine holds where the two unit vectors go, and then where zero does.
type affine [3]mgl32.Vec2

// aboutCentre returns the change that leaves an image's centre where it is.
func aboutCentre(u, v mgl32.Vec2) affine {
	return affine{u, v, {(1 - u[0] - v[0]) / 2, (1 - u[1] - v[1]) / 2}}
}

func parseTexMod(line words) (texMod, bool) {
	pair := func(i int) mgl32.Vec2 { return mgl32.Vec2{line.number(i), line.number(i + 1)} }
	switch line.at(1) {
	case "scale":
		return texMod{fixed: affine{{line.number(2), 0}, {0, line.number(3)}}}, len(line) > 3
	case "transform":
		return texMod{fixed: affine{pair(2), pair(4), pair(6)}}, len(line) > 7
	case "scroll":
		return texMod{kind: scroll, speed: pair(2)}, true
	case "rotate":
		return texMod{kind: rotate, speed: pair(2)}, true
	case "stretch":
		return texMod{kind: stretch, wave: parseWave(line, 2)}, true
	case "turb": // it has no word for a shape, and its base is not used
		return texMod{kind: turbulence, wave: wave{sine, 0, line.number(3), line.number(4), line.number(5)}}, true
	}
	return texMod{}, false
}

// at returns what any change but turbulence does at a time.
func (m *texMod) at(seconds float64) affine {
	turns := func(speed float32) float64 { return fraction(float64(speed) * seconds) }
	switch m.kind {
	case scroll:
		return affine{{1, 0}, {0, 1}, {float32(turns(m.speed[0])), float32(turns(m.speed[1]))}}
	case rotate:
		sin, cos := math.Sincos(2 * math.Pi * turns(m.speed[0]/360))
		return aboutCentre(mgl32.Vec2{float32(cos), float32(-sin)}, mgl32.Vec2{float32(sin), float32(cos)})
	case stretch:
		const leastSize = 1e-3
		size := m.wave.at(seconds, 0)
		if abs(size) < leastSize {
			size = leastSize
		}
		return aboutCentre(mgl32.Vec2{1 / size, 0}, mgl32.Vec2{0, 1 / size})
	}
	return m.fixed
}

// turbulenceLength is the distance in which turbulence repeats, in units.
const turbulenceLength = 1024

// Coordinates sets the stage's texture coordinates, one for each vertex.
func (s *Stage) Coordinates(out []mgl32.Vec2, vertices []Vertex, view *View) {
	for i := range out {
		out[i] = s.texGen.at(&vertices[i], view)
	}
	for j := range s.texMods {
		m := &s.texMods[j]
		if m.kind == turbulence {
			for i := range out {
				p := vertices[i].Position.Mul(1.0 / turbulenceLength)
				out[i] = out[i].Add(mgl32.Vec2{m.wave.at(view.Seconds, p[0]+p[2]), m.wave.at(view.Seconds, p[1])})
			}
			continue
		}
		a := m.at(view.Seconds)
		for i, uv := range out {
			out[i] = mgl32.Vec2{a[0][0]*uv[0] + a[1][0]*uv[1] + a[2][0], a[0][1]*uv[0] + a[1][1]*uv[1] + a[2][1]}
		}
	}
}

// The clouds are a shell round a small planet that the eye stands on. Both lengths
// are in units, and with this radius the clouds lie as in the game's pictures.
const defaultCloudHeight, planetRadius = 128, 4096

// CloudUV returns the texture coordinates that a sky has in some direction: the
// angles in radians that its clouds there make with X and Y, at the planet's centre.
func (sh *Shader) CloudUV(towards mgl32.Vec3) mgl32.Vec2 {
	d, shell := direction(towards), planetRadius+float64(sh.CloudHeight)
	rise := planetRadius * float64(d[2])
	distance := math.Sqrt(rise*rise+shell*shell-planetRadius*planetRadius) - rise
	angle := func(along float32) float32 { return float32(math.Acos(max(-1, min(float64(along)*distance/shell, 1)))) }
	return mgl32.Vec2{angle(d[0]), angle(d[1])}
}
