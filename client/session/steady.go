package session

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/shared"
	"footfall/render"
)

// brightness returns the value of a light pattern now. Without flashes, a light
// that flickers or strobes shines steadily at its mean.
func (l *level) brightness(pattern string) float32 {
	if l.session.Options.Flashes || pattern == "" {
		return shared.Brightness(pattern, l.scene.Time)
	}
	var sum float32
	for i := range len(pattern) {
		sum += shared.Brightness(pattern[i:i+1], 0)
	}
	return sum / float32(len(pattern))
}

// fadeLargeSprites keeps whatever bursts near the eye from changing much of the
// picture at once, whichever effect made it. What lies on a wall stays.
func fadeLargeSprites(scene *render.Scene) {
	// A sprite's radius over its distance: it is whole up to the first, and gone at the second.
	const whole, gone = 0.04, 0.16
	for i := range scene.Sprites {
		if sprite := &scene.Sprites[i]; sprite.Normal == (mgl32.Vec3{}) {
			size := sprite.Radius / max(sprite.Origin.Sub(scene.Camera.Origin).Len(), 1e-3)
			sprite.Colour.A = uint8(float32(sprite.Colour.A) * mgl32.Clamp((gone-size)/(gone-whole), 0, 1))
		}
	}
}
