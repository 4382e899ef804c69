package light

import (
	"math"

	"footfall/assets/mapc/internal/geom"
	"footfall/assets/mapc/internal/scene"
	"footfall/assets/mapc/internal/source"
	"footfall/assets/profile"
)

// rgb is an amount of light, on the scale of a stored sample: 128 leaves a
// texture as it is.
type rgb = geom.Vec

// maxBounces bounds a key that multiplies the time taken.
const maxBounces = 8

// settings are what the worldspawn asks for.
type settings struct {
	// scale turns the numbers in keys into light.
	scale float64
	// slant is the share of a light that depends on the angle at which it falls.
	slant float64
	// sky and ground come through sky faces from above and below the horizon.
	sky, ground rgb
	least       rgb
	// gamma above 1 lifts the shade.
	gamma float64

	bounces                   int
	bounceScale, bounceColour float64
	// dirt is the strength of ambient occlusion, by what is within dirtDepth.
	dirt, dirtDepth float64
	// gridStep is the least distance between the points that light characters.
	gridStep float64
}

func readSettings(s *scene.Scene) settings {
	world := s.World()
	c := settings{scale: 0.5, slant: 0.5}
	dirt := 0.0
	switch s.Profile {
	case profile.Quake2:
		c.scale, c.slant = 1, 1
	case profile.Footfall:
		dirt = 1
	}
	c.slant = clamp(world.Number(c.slant, "_anglescale", "_anglesense"), 0, 1)
	c.sky = c.tinted(world, world.Number(0, "_sunlight2"), "_sunlight2_color", "_sunlight_color2")
	c.ground = c.tinted(world, world.Number(0, "_sunlight3"), "_sunlight3_color", "_sunlight_color3")
	c.least = c.tinted(world, world.Number(0, "_minlight", "light"), "_minlight_color", "_mincolor")
	c.gamma = clamp(world.Number(1, "_gamma"), 0.25, 4)
	c.bounces = int(clamp(world.Number(1, "_bounce"), 0, maxBounces))
	c.bounceScale = clamp(world.Number(1, "_bouncescale"), 0, 4)
	c.bounceColour = clamp(world.Number(1, "_bouncecolorscale"), 0, 1)
	if world.Number(dirt, "_dirt", "_dirty") > 0 {
		c.dirt = clamp(world.Number(1, "_dirtscale"), 0, 4)
	}
	c.dirtDepth = clamp(world.Number(64, "_dirtdepth"), 1, 1024)
	c.gridStep = clamp(world.Number(0, "_lightgrid_dist"), 0, 512)
	return c
}

// tinted returns a brightness from a key as light, in the colour that other keys give.
func (c *settings) tinted(e *source.Entity, brightness float64, keys ...string) rgb {
	return colour(e, keys...).Scale(brightness * c.scale)
}

// colour reads three numbers up to 1, or up to 255. The default is white.
func colour(e *source.Entity, keys ...string) geom.Vec {
	v, ok := e.Vector(keys...)
	switch {
	case !ok || v.Max() <= 0:
		return geom.Splat(1)
	case v.Max() > 1:
		return v.Abs().Scale(1.0 / 255)
	}
	return v.Abs()
}

// quality is how much work a sample gets.
type quality struct {
	// shadowRays go to one light from a sample at the edge of a shadow.
	shadowRays int
	dirtRays   int
	// probeRays gather the light from all around, at points probeSpacing apart.
	probeRays    int
	probeSpacing float64
	gridStep     float64
	maskBlur     float64
}

func chooseQuality(fast bool) quality {
	if fast {
		return quality{shadowRays: 1, dirtRays: 8, probeRays: 12, probeSpacing: 32, gridStep: 64, maskBlur: 8}
	}
	return quality{shadowRays: 32, dirtRays: 32, probeRays: 96, probeSpacing: 16, gridStep: 32, maskBlur: 2}
}

func clamp(x, lo, hi float64) float64 { return min(max(x, lo), hi) }

func radians(degrees float64) float64 { return degrees * math.Pi / 180 }

// heading returns the direction of a yaw and a pitch, which counts upwards.
func heading(yaw, pitch float64) geom.Vec {
	sinYaw, cosYaw := math.Sincos(radians(yaw))
	sinPitch, cosPitch := math.Sincos(radians(pitch))
	return geom.Vec{X: cosYaw * cosPitch, Y: sinYaw * cosPitch, Z: sinPitch}
}

// spiral returns n points spread evenly over the unit disc, and lifted onto the
// hemisphere above it. As directions they are as dense as the cosine.
func spiral(n int) []geom.Vec {
	points := make([]geom.Vec, n)
	for i := range points {
		square := (float64(i) + 0.5) / float64(n)
		sin, cos := math.Sincos(float64(i) * 2 * math.Pi / (math.Phi * math.Phi))
		points[i] = geom.Vec{X: cos * math.Sqrt(square), Y: sin * math.Sqrt(square), Z: math.Sqrt(1 - square)}
	}
	return points
}

// frame turns directions about +Z into directions about a normal.
type frame struct{ u, v, normal geom.Vec }

func newFrame(normal geom.Vec) frame {
	u, v := normal.Frame()
	return frame{u, v, normal}
}

func (f frame) turn(d geom.Vec) geom.Vec { return f.u.Scale(d.X).Along(f.v, d.Y).Along(f.normal, d.Z) }
