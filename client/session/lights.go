package session

import (
	"footfall/assets/bsp"
	"footfall/render"
)

// The least share of its light that a lamp keeps, and a flash. A flash is over before
// the eye can get used to it, and must show on a sunlit wall.
const dimmestLamp, dimmestFlash = 0.1, 0.45

// addFlashes adds the light of shots and blasts to the scene's lamps, and dims both.
func (l *level) addFlashes() {
	lamps := len(l.scene.Lights)
	l.effects.DrawFlashes(&l.scene)
	l.dimLights(l.scene.Lights[:lamps], dimmestLamp)
	l.dimLights(l.scene.Lights[lamps:], dimmestFlash)
}

// dimLights holds each light back by how bright its surroundings look already, as
// an eye that is used to the sun would. A lamp that can light a cellar of dark
// brick would otherwise bleach a marble courtyard.
func (l *level) dimLights(lights []render.Light, least float32) {
	const most = 1.8
	for i := range lights {
		light := &lights[i]
		ambient, directed, _ := l.bsp.LightAt(light.Origin, l.scene.Styles)
		sum := ambient.Add(directed.Mul(0.5))
		room := max(1-l.paleness*(sum[0]+sum[1]+sum[2])/3, 0)
		light.Colour = light.Colour.Mul(max(most*(1-l.paleness)*room, least))
	}
}

// paleness returns how bright a map's textures are on the whole, from 0 to 1. It
// looks at one texel of each of a few hundred faces.
func paleness(m *bsp.Map) float32 {
	const samples = 512
	var sum, count float32
	for i := 0; i < len(m.Faces); i += len(m.Faces)/samples + 1 {
		frames := m.Materials[m.Faces[i].Material].Frames
		if len(frames) == 0 || frames[0] == nil || frames[0].Image == nil || frames[0].Image.Rect.Empty() {
			continue
		}
		picture := frames[0].Image
		c := picture.NRGBAAt(picture.Rect.Min.X+i*37%picture.Rect.Dx(), picture.Rect.Min.Y+i*61%picture.Rect.Dy())
		sum, count = sum+(float32(c.R)+float32(c.G)+float32(c.B))/(3*255), count+1
	}
	return sum / max(count, 1)
}
