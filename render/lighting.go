package render

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
	"footfall/render/internal/skin"
)

// chooseLamps makes the list's lamps of the lights that matter most: those whose
// reach is largest for their distance.
func (r *Renderer) chooseLamps() {
	r.lights = r.lights[:0]
	for _, light := range r.scene.Lights {
		if light.Radius > 0 && r.view.seesBall(light.Origin, light.Radius) {
			r.lights = append(r.lights, light)
		}
	}
	if len(r.lights) > frame.MaxLamps {
		remoteness := func(l Light) float32 { return l.Origin.Sub(r.view.eye).Len() / l.Radius }
		slices.SortStableFunc(r.lights, func(a, b Light) int { return cmp.Compare(remoteness(a), remoteness(b)) })
		r.lights = r.lights[:frame.MaxLamps]
	}
	for _, l := range r.lights {
		colour := mgl32.Vec3{clamp(l.Colour[0], 0, 64), clamp(l.Colour[1], 0, 64), clamp(l.Colour[2], 0, 64)}
		r.list.Lamps = append(r.list.Lamps, frame.Lamp{Position: r.view.place(l.Origin), Radius: l.Radius, Colour: colour})
	}
}

// lampsOn returns a bit for each lamp that reaches the front of a face.
func (r *Renderer) lampsOn(m *mover, index int32) (lamps uint16) {
	// A flash on a wall is often a little inside it.
	const embedded = 4
	for i := range r.lights {
		radius := r.lights[i].Radius
		above := height(&r.level.Faces[index].Plane, &m.lamps[i])
		if above > -embedded && above < radius && gap(m.lamps[i], &r.level.faces[index].bounds) < radius*radius {
			lamps |= 1 << i
		}
	}
	return lamps
}

// dimmestFigure is the least light on a figure, so that none is ever a black hole.
const dimmestFigure = 0.25

// glow is the light on a figure, where 1 leaves a colour as it is.
type glow struct {
	ambient mgl32.Vec3
	lights  [4]skin.Light
}

// glowAt returns the light on a figure around a point. Part of the map's ambient
// light is made to come from above and from the eye: evenly lit, a body looks flat.
func (r *Renderer) glowAt(centre mgl32.Vec3) glow {
	ambient, directed, towards := mgl32.Vec3{0.55, 0.55, 0.55}, mgl32.Vec3{0.5, 0.5, 0.5}, mgl32.Vec3{0.48, 0.36, 0.8}
	if r.level != nil {
		ambient, directed, towards = r.level.LightAt(centre, r.scene.Styles)
	}
	level := luminance(ambient) + luminance(directed)/2
	gain := r.curve.gain(level)
	// Maps' textures are dark for their light, and models' colours are not: so
	// strong light is held back, or it would wash a figure out.
	gain /= 0.8 + 0.5*level*gain
	lift := clamp(dimmestFigure-level*gain*0.6, 0, dimmestFigure)
	ambient, directed = ambient.Mul(gain).Add(mgl32.Vec3{lift, lift, lift}), directed.Mul(gain)
	// Light that has bounced reaches the side away from the lamp.
	ambient = ambient.Add(directed.Mul(0.15))
	g := glow{ambient: ambient.Mul(0.55), lights: [4]skin.Light{
		{Towards: r.view.measure(towards), Colour: directed.Mul(0.85)},
		{Towards: r.view.measure(mgl32.Vec3{0, 0, 1}), Colour: ambient.Mul(0.35)},
		{Towards: unit(unit(r.view.place(centre)).Mul(-1).Add(mgl32.Vec3{-0.35, -0.25, -0.1})), Colour: ambient.Mul(0.6)},
	}}
	r.addLights(&g, centre)
	return g
}

// addLights adds the scene's lights as one, from their mean direction.
func (r *Renderer) addLights(g *glow, centre mgl32.Vec3) {
	var colour, towards mgl32.Vec3
	for i := range r.scene.Lights {
		l := &r.scene.Lights[i]
		apart := l.Origin.Sub(centre)
		if share := 1 - apart.Dot(apart)/(l.Radius*l.Radius); share > 0 && l.Radius > 0 {
			added := l.Colour.Mul(share * share)
			colour, towards = colour.Add(added), towards.Add(unit(apart).Mul(luminance(added)))
		}
	}
	g.ambient = g.ambient.Add(colour.Mul(0.3))
	g.lights[3] = skin.Light{Towards: r.view.measure(unit(towards)), Colour: colour.Mul(0.7)}
}

// shine sets the light of a stage, multiplied by a colour.
func (g *glow) shine(stage *skin.Stage, by mgl32.Vec3) {
	scale := func(c mgl32.Vec3) mgl32.Vec3 {
		return mgl32.Vec3{clamp(c[0]*by[0], 0, 256), clamp(c[1]*by[1], 0, 256), clamp(c[2]*by[2], 0, 256)}
	}
	stage.Ambient = scale(g.ambient)
	for i, l := range g.lights {
		stage.Lights[i] = skin.Light{Towards: l.Towards, Colour: scale(l.Colour)}
	}
}

func tintOf(c color.RGBA) mgl32.Vec3 {
	if c == (color.RGBA{}) {
		return mgl32.Vec3{1, 1, 1}
	}
	return mgl32.Vec3{float32(c.R), float32(c.G), float32(c.B)}.Mul(1.0 / 255)
}

func luminance(c mgl32.Vec3) float32 { return 0.3*c[0] + 0.55*c[1] + 0.15*c[2] }

// unit returns a vector at length 1, or zero if it has no direction.
func unit(v mgl32.Vec3) mgl32.Vec3 {
	if length := v.Len(); length > 1e-12 {
		return v.Mul(1 / length)
	}
	return mgl32.Vec3{}
}
