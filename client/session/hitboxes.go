package session

import (
	"image/color"

	"footfall/net/sim/shared"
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
		if s.Kind == shared.KindCharacter && s.Flags&shared.Dead == 0 && !hidden && s.Origin.Sub(l.camera.eye).Len() < reach*l.bsp.Profile.UnitsPerMetre {
			l.capsules = wire.AppendCapsules(l.capsules, &l.stage, s, &l.pose)
		}
	}
	l.outline(l.capsules, render.Line{Colour: color.NRGBA{255, 255, 255, 200}})
	l.outline(l.aimedAt, render.Line{Colour: color.NRGBA{0, 70, 255, 255}, Additive: true})
	l.outline(l.rewound, render.Line{Colour: color.NRGBA{255, 20, 0, 255}, Additive: true})
}

func (l *level) outline(capsules []wire.Capsule, line render.Line) {
	line.OnTop = true
	for _, c := range capsules {
		l.scene.Lines = render.AppendCapsule(l.scene.Lines, line, c.From, c.To, c.Radius, l.camera.origin)
	}
}
