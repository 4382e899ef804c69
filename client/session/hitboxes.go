package session

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/shared"
	"footfall/net/wire"
	"footfall/render"
)

// showHitboxes outlines the poses of those nearby in white. For the last shot it
// adds the client's sketch in blue and the server's in red, which add up to magenta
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
	l.sketch(wire.Sketch{Capsules: l.capsules}, render.Line{Colour: color.NRGBA{255, 255, 255, 70}})
	// On a bright picture, added colours show only over something dark.
	dark := render.Line{Colour: color.NRGBA{8, 8, 8, 255}}
	l.sketch(l.aimedAt, dark)
	l.sketch(l.rewound, dark)
	l.sketch(l.aimedAt, render.Line{Colour: color.NRGBA{0, 70, 255, 255}, Additive: true})
	l.sketch(l.rewound, render.Line{Colour: color.NRGBA{255, 20, 0, 255}, Additive: true})
}

// sketch draws capsules, and for each mark a cross and its triangle.
func (l *level) sketch(sketch wire.Sketch, line render.Line) {
	const arm, thickness = 0.05, 0.016 // metres
	line.OnTop = true
	for _, c := range sketch.Capsules {
		l.scene.Lines = render.AppendCapsule(l.scene.Lines, line, c.From, c.To, c.Radius, l.camera.origin)
	}
	stroke := func(from, to mgl32.Vec3) {
		line.From, line.To, line.Width = from, to, thickness*l.bsp.Profile.UnitsPerMetre
		l.scene.Lines = append(l.scene.Lines, line)
	}
	for _, mark := range sketch.Marks {
		for i, corner := range mark.Triangle {
			var half mgl32.Vec3
			half[i] = arm * l.bsp.Profile.UnitsPerMetre
			stroke(mark.Point.Sub(half), mark.Point.Add(half))
			if next := mark.Triangle[(i+1)%3]; next != corner {
				stroke(corner, next)
			}
		}
	}
}
