package render

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
)

// sun is the light that a map has from one direction through its sky.
type sun struct {
	towards mgl32.Vec3
	// shaded holds samples of open ground that the sun does not reach.
	shaded []groundLight
}

// groundLight is the light at a point of the ground, and the area that it stands for.
type groundLight struct {
	at, light mgl32.Vec3
	area      float32
}

// findSun returns nil unless the map names a sun that reaches some of its ground. A
// lightmap does not say how much of its light is the sun's, so the shade is measured.
func findSun(l *level) *sun {
	// lowest is the sine of the lowest sun whose shadows still have a shape.
	const lowest, mostFaces = 0.1, 1 << 14
	towards, named := l.Sun()
	if !named || towards[2] < lowest {
		return nil
	}
	var lit, shaded []groundLight
	for i := 0; i < len(l.Faces); i += len(l.Faces)/mostFaces + 1 {
		f := &l.Faces[i]
		if !l.faces[i].ground || f.Plane.Normal[2] < 0.9 || f.Indices.Count > 0 || sampleCount(&f.Lightmap) == 0 {
			continue
		}
		corners := l.corners(f)
		for j := 2; j < len(corners); j++ {
			sample := lightInTriangle(&f.Lightmap, &corners[0], &corners[j-1], &corners[j])
			switch at := sample.at.Add(mgl32.Vec3{0, 0, 1}); {
			case l.seesSky(at, towards):
				lit = append(lit, sample)
			case l.seesSky(at, mgl32.Vec3{0, 0, 1}):
				shaded = append(shaded, sample)
			}
		}
	}
	if len(lit) == 0 {
		return nil
	}
	return newSun(towards, lit, shaded)
}

func newSun(towards mgl32.Vec3, lit, shaded []groundLight) *sun {
	const mostSamples, brightestShade, usualShade = 384, 0.7, 0.5
	sunlit := meanLight(lit, func(*groundLight) float32 { return 1 })
	// What is brighter is by a lamp, or on the edge of the sunlight.
	shaded = slices.DeleteFunc(shaded, func(g groundLight) bool { return !(luminance(g.light) < brightestShade*luminance(sunlit)) })
	if len(shaded) == 0 {
		shaded = append(shaded, groundLight{light: sunlit.Mul(usualShade), area: 1})
	}
	slices.SortFunc(shaded, func(a, b groundLight) int { return cmp.Compare(b.area, a.area) })
	return &sun{towards: towards, shaded: slices.Clone(shaded[:min(len(shaded), mostSamples)])}
}

// shadeAt returns the light, out of 255, on ground around a point that the sun does not reach.
func (s *sun) shadeAt(at mgl32.Vec3, unitsPerMetre float32) mgl32.Vec3 {
	// Within a few metres all samples count alike.
	const near = 3
	scale := 1 / (near * near * unitsPerMetre * unitsPerMetre)
	return meanLight(s.shaded, func(g *groundLight) float32 {
		x, y, z := g.at[0]-at[0], g.at[1]-at[1], g.at[2]-at[2]
		far := 1 + (x*x+y*y+z*z)*scale
		return 1 / (far * far)
	})
}

// meanLight weighs samples by their area, and by a function.
func meanLight(samples []groundLight, weigh func(*groundLight) float32) mgl32.Vec3 {
	var red, green, blue, total float32
	for i := range samples {
		g := &samples[i]
		weight := g.area * weigh(g)
		red, green, blue, total = red+weight*g.light[0], green+weight*g.light[1], blue+weight*g.light[2], total+weight
	}
	return mgl32.Vec3{red / total, green / total, blue / total}
}

// lightInTriangle returns the steady light at a triangle's centre.
func lightInTriangle(m *bsp.Lightmap, a, b, c *bsp.Vertex) groundLight {
	uv := a.LightUV.Add(b.LightUV).Add(c.LightUV).Mul(1.0 / 3)
	x, y := int32(clamp(uv[0]+0.5, 0, float32(m.Width-1))), int32(clamp(uv[1]+0.5, 0, float32(m.Height-1)))
	rgb := m.Layers[0].RGB[3*(y*m.Width+x):]
	return groundLight{
		at:    a.Position.Add(b.Position).Add(c.Position).Mul(1.0 / 3),
		light: mgl32.Vec3{float32(rgb[0]), float32(rgb[1]), float32(rgb[2])},
		area:  b.Position.Sub(a.Position).Cross(c.Position.Sub(a.Position)).Len(),
	}
}
