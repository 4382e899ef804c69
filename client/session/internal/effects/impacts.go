package effects

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render"
)

// chips are bits of a surface, which tumble, bounce and lie for a moment.
func chips(colour color.NRGBA, count int, radius, speed float32, drift mgl32.Vec3) burst {
	return burst{look: look{shape: render.Chip, colour: colour, radius: radius, hold: 0.85}, motion: motion{gravity: 12, bounce: 0.35, spin: 700},
		count: count, span: 0.9 + 14*radius, speed: speed, drift: drift}
}

// dust is a surface ground fine. It is greyer than the surface, and so shows against it.
func dust(colour color.NRGBA, count int, radius float32, drift mgl32.Vec3) burst {
	const pale = 150
	grey := color.NRGBA{205, 198, 188, 255}
	if colour.G > pale {
		grey = color.NRGBA{112, 104, 98, 255}
	}
	return burst{look: look{shape: render.Smoke, colour: blend(colour, grey, 0.65, 190), radius: radius, swell: 0.75}, motion: motion{drag: 4.5, gravity: 0.2, spin: 40},
		count: count, span: 0.7 + radius, speed: 0.15 + 0.4*drift.Len(), drift: drift}
}

func sparks(count int, speed float32, drift mgl32.Vec3) burst {
	return burst{look: look{shape: render.Streak, colour: white(255), radius: 0.011}, motion: motion{gravity: 10, drag: 1.2, bounce: 0.4},
		count: count, span: 0.2 + 0.05*speed, speed: speed, drift: drift}
}

// impact shows a bullet striking whatever is at a point, by what that is made of. A blow leaves no hole.
func (s *System) impact(at, normal mgl32.Vec3, blow bool) {
	const rounding = 2 // units
	on, found := s.world.nearestSurface(at, rounding)
	if !found {
		// A prop, such as a barrel.
		on = surface{substance: metal, colour: white(255), normal: normal, at: at}
	}
	out := on.at.Add(on.normal.Mul(0.03 * s.world.metre))
	shape, radius, turn := render.Hole, float32(0.085), s.between(-30, 30)
	switch on.substance {
	case metal:
		shape, radius = render.Dent, 0.075
	case wood:
		shape, radius, turn = render.Splinter, 0.08, turn/5
	case glass:
		shape, radius, turn = render.Crack, 0.2, 6*turn
	case soft:
		shape = render.Scorch
	}
	if !blow {
		s.leaveMark(shape, on.at, radius*s.between(0.85, 1.15), turn)
	}
	if s.world.liquid(out) != 0 {
		s.throw(out, bubbles(4, 0.5))
		s.throw(out, dust(on.colour, 1, 0.25, on.normal.Mul(0.4)))
	} else {
		s.throwOff(out, &on)
	}
}

// throwOff throws out what a bullet knocks off a surface.
func (s *System) throwOff(at mgl32.Vec3, on *surface) {
	n, scale := on.normal, s.magnified(at)
	throw := func(b burst) {
		b.radius *= scale
		s.throw(at, b)
	}
	glint := burst{look: look{shape: render.Star, colour: white(255), bright: true, radius: 0.22, hold: 0.5}, count: 1, span: 0.09}
	switch on.substance {
	case stone:
		glint.radius *= 0.6
		throw(glint)
		throw(dust(on.colour, 2, 0.32, n.Mul(2)))
		throw(chips(blend(on.colour, color.NRGBA{}, 0.25, 255), 5, 0.022, 2, n.Mul(2.2).Add(up(0.8))))
		throw(sparks(2, 3.5, n.Mul(3)))
	case metal:
		throw(glint)
		throw(sparks(12, 4.5, n.Mul(3.2)))
		throw(dust(color.NRGBA{90, 90, 96, 255}, 1, 0.14, n.Mul(0.6)))
	case wood:
		pale := blend(on.colour, color.NRGBA{240, 205, 150, 255}, 0.7, 255)
		throw(chips(pale, 8, 0.026, 1.8, n.Mul(2).Add(up(0.8))))
		throw(dust(on.colour, 1, 0.24, n.Mul(1.2)))
	case glass:
		throw(chips(color.NRGBA{220, 245, 255, 210}, 10, 0.025, 2, n))
	case soft:
		throw(burst{look: look{shape: render.Spray, colour: blend(on.colour, color.NRGBA{}, 0.3, 255), radius: 0.3, swell: 0.7, hold: 0.4},
			motion: motion{gravity: 6}, count: 2, span: 0.45, speed: 0.5, drift: n.Mul(1.6)})
		throw(dust(on.colour, 2, 0.3, n.Mul(1.2)))
	}
}
