package render

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
)

// shadowLight is the light that a shadow takes away.
type shadowLight struct {
	// towards is a unit vector, and points above the horizon.
	towards mgl32.Vec3
	// most is the largest share of the ground's light that goes.
	most float32
	// sun is nil for any other light.
	sun *sun
	// The shadow is whole for some metres along the light from the feet, and then fades.
	whole, fading float32
}

// The most that each kind of light darkens the ground.
const (
	sunDepth, lampDepth = 0.8, 0.6
	// skyDepth is for the light that is left in the shade of the sun.
	skyDepth = 0.4
)

// shadowLength returns about how far along a light, in metres, the shadow of a standing
// figure's head is from its feet.
func shadowLength(towards mgl32.Vec3, height float32) float32 {
	return height * min(1/towards[2], 10/anim.Height)
}

// addLights starts a shadow for each light that falls on a caster.
func (s *shadows) addLights(c *caster) {
	l, units, height := s.r.level, s.r.unitsPerMetre(), max(c.size(), anim.Height)
	raised := func(share float32) mgl32.Vec3 { return c.Origin.Add(mgl32.Vec3{0, 0, share * c.size() * units}) }
	if l.sun == nil {
		s.add(c, s.r.lampLight(raised(0.5), height))
		return
	}
	// These only say whether to look. Where the sunlight ends is the lightmap's to say.
	heights, shaded := [...]float32{0.1, 0.55, 1}, 0
	for _, share := range heights {
		shaded += int(bit(!l.seesSky(raised(share), l.sun.towards)))
	}
	if shaded < len(heights) {
		s.add(c, shadowLight{towards: l.sun.towards, most: sunDepth, sun: l.sun, whole: shadowLength(l.sun.towards, height) + 2, fading: 3})
	}
	if shaded > 0 {
		// The slant, from the sun's side, shows more of a body than its shoulders.
		above := unit(mgl32.Vec3{l.sun.towards[0], l.sun.towards[1], 3})
		s.add(c, shadowLight{towards: above, most: skyDepth * float32(shaded) / float32(len(heights)), whole: 0.75, fading: 2})
	}
}

// lampLight returns the light that a figure of some height, around a point, is lit by, in a map without a sun.
func (r *Renderer) lampLight(centre mgl32.Vec3, height float32) shadowLight {
	// A light grid's direction is the mean of many lamps', and may even be from below.
	const lowest = 0.55
	ambient, directed, towards := r.level.LightAt(centre, r.scene.Styles)
	if !(towards[2] >= lowest) {
		across := unit(mgl32.Vec3{towards[0], towards[1], 0}).Mul(float32(math.Sqrt(1 - lowest*lowest)))
		towards = unit(mgl32.Vec3{across[0], across[1], lowest})
	}
	direct := luminance(directed) * towards[2]
	// Even where next to no light has a direction, feet must be seen to touch the ground.
	most := clamp(direct/(direct+luminance(ambient)), skyDepth/2, lampDepth)
	return shadowLight{towards: towards, most: most, whole: shadowLength(towards, height) - height*towards[2] + 0.5, fading: 2}
}
