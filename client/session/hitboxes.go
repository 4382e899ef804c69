package session

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/wire"
	"footfall/render"
)

// showHitboxes outlines the capsules of those nearby in white. For the last shot
// it adds the client's in blue and the server's in red, which add up to magenta
// where they agree.
func (l *level) showHitboxes() {
	const reach = 20 // metres
	l.capsules = l.capsules[:0]
	for i := range l.drawn {
		s := &l.drawn[i]
		hidden := s.Handle.Slot == l.player.own.Slot && !l.session.Options.ThirdPerson
		if s.Kind == sim.KindCharacter && s.Flags&sim.Dead == 0 && !hidden && s.Origin.Sub(l.camera.eye).Len() < reach*l.bsp.Profile.UnitsPerMetre {
			l.capsules = wire.AppendCapsules(l.capsules, &l.stage, s, &l.pose)
		}
	}
	l.outline(l.capsules, render.Line{Colour: color.NRGBA{255, 255, 255, 200}})
	l.outline(l.aimedAt, render.Line{Colour: color.NRGBA{0, 70, 255, 255}, Additive: true})
	l.outline(l.rewound, render.Line{Colour: color.NRGBA{255, 20, 0, 255}, Additive: true})
}

// outline draws each capsule's silhouette: two half circles, joined.
func (l *level) outline(capsules []wire.Capsule, line render.Line) {
	const steps = 6
	line.OnTop = true
	for _, c := range capsules {
		toEye := l.camera.origin.Sub(c.From)
		across := toEye.Cross(c.To.Sub(c.From).Add(mgl32.Vec3{1e-3, 2e-3, 3e-3}))
		if across.Len() == 0 {
			continue
		}
		across = across.Normalize().Mul(c.Radius)
		along := across.Cross(toEye.Normalize())
		line.To = c.From.Add(across)
		for half, centre := range [...]mgl32.Vec3{c.To, c.From} {
			for step := range steps + 1 {
				sin, cos := math.Sincos(math.Pi * (float64(half) + float64(step)/steps))
				line.From, line.To = line.To, centre.Add(across.Mul(float32(cos))).Add(along.Mul(float32(sin)))
				l.scene.Lines = append(l.scene.Lines, line)
			}
		}
	}
}
