package figure

import "footfall/assets/builtin/internal/shape"

// The automata's palette. Armour is green with age, and what glows yellow is the fire
// that drives them.
const (
	bronze     = 0xbd7a3a
	bronzeDark = 0x6b4228
	brass      = 0xf0c068
	patina     = 0x52ab98
	patinaDark = 0x2c6a63
	iron       = 0x2b2930
	crimson    = 0xb4232c
	whiteHot   = 0xfff6c0 | shape.Glow
	yellowHot  = 0xffc233 | shape.Glow
	redHot     = 0xff7014 | shape.Glow
	eyeLight   = 0xff4526 | shape.Glow
)

// cut is a cross-section of a casting, as a shape.Ring is: at y, reaching side along X and front
// along Z from a centre at z. A front of 0 is round, and a paint of 0 keeps the last.
type cut struct {
	y, side, front, z float64
	paint             shape.Paint
}

// casting is a solid about the Y axis, from the bottom up.
type casting []cut

func (c casting) profile(square float64) (p shape.Profile) {
	for _, r := range c {
		p = append(p, shape.Ring{Y: r.y, Z: r.z, Side: r.side, Front: r.front, Square: square, Paint: r.paint})
	}
	return p
}

// round returns the casting with a smooth surface.
func (c casting) round(sides int) shape.Part { return c.profile(0).Tube(sides).Smooth(50) }

// faceted returns it as an eight-sided block.
func (c casting) faceted() shape.Part { return c.profile(0.3).Prism(8).Smooth(25) }

// thicker returns it with its cross-sections scaled.
func (c casting) thicker(by float64) (out casting) {
	for _, r := range c {
		out = append(out, cut{r.y, r.side * by, r.front * by, r.z * by, r.paint})
	}
	return out
}

// along returns it between two points, taking each y for a share of the way.
func (c casting) along(from, to vec, sides int) shape.Part {
	length := to.Sub(from).Len()
	stretch := func(at vec) vec { return vec{at[0], at[1] * length, at[2]} }
	return c.profile(0).Tube(sides).Warp(stretch).Smooth(65).Lay(from, to)
}

func put(part shape.Part, at vec) shape.Part { return part.Move(at[0], at[1], at[2]) }

func ball(radius float64, paint shape.Paint) shape.Part {
	return casting{{-1, 0, 0, 0, paint}, {-0.71, 0.71, 0, 0, 0}, {0, 1, 0, 0, 0}, {0.71, 0.71, 0, 0, 0}, {1, 0, 0, 0, 0}}.round(8).Scale(radius)
}

func rod(from, to vec, radius float64, paint shape.Paint) shape.Part {
	return casting{{0, radius, 0, 0, paint}, {1, radius, 0, 0, 0}}.along(from, to, 6)
}

func spike(from, to vec, radius float64, paint shape.Paint) shape.Part {
	return casting{{0, radius, 0, 0, paint}, {1, 0, 0, 0, 0}}.along(from, to, 4)
}

// hinge is a drum about the X axis, with a brass boss at each end.
func hinge(radius, width float64) shape.Part {
	half := width / 2
	return casting{
		{-half - radius/4, 0, 0, 0, brass}, {-half, radius * 0.6, 0, 0, iron}, {-half, radius, 0, 0, 0},
		{half, radius, 0, 0, 0}, {half, radius * 0.6, 0, 0, brass}, {half + radius/4, 0, 0, 0, 0},
	}.round(7).Turn(0, 0, 90)
}

// furnace is a round window on the fire, which faces +Z and bulges so that it shows from the side.
func furnace(radius float64) shape.Part {
	return casting{
		{-0.5, 1.2, 0, 0, bronzeDark}, {0.12, 1.2, 0, 0, brass}, {0.2, 1, 0, 0, redHot},
		{0.42, 0.78, 0, 0, yellowHot}, {0.58, 0.42, 0, 0, whiteHot}, {0.63, 0, 0, 0, 0},
	}.round(10).Scale(radius).Turn(90, 0, 0)
}

// grate is three bars over a furnace.
func grate(radius float64) shape.Part {
	bar := shape.Outline{{0.1, -1.05}, {0.25, -1.05}, {0.72, -0.42}, {0.72, 0.42}, {0.25, 1.05}, {0.1, 1.05}}.Slab(0.12, 0, iron)
	return shape.Join(bar, bar.Scale(0.87).Move(0.5, 0, 0).Pair()).Scale(radius)
}

// chimney stands on the origin, and shows the fire at its mouth.
func chimney(radius, height float64) shape.Part {
	return casting{
		{0, radius, 0, 0, iron}, {height - radius*1.4, radius, 0, 0, brass}, {height - radius*1.3, radius * 1.25, 0, 0, bronze},
		{height, radius * 1.5, 0, 0, iron}, {height - radius/4, radius, 0, 0, redHot}, {height - radius/2, 0, 0, 0, 0},
	}.round(8)
}

// dome is a cap on the origin, with a rim.
func dome(side, front, height float64, rim, paint shape.Paint) shape.Part {
	return casting{
		{0.1 * height, 0, 0, 0, iron}, {0, side, front, 0, rim}, {0.18 * height, side, front, 0, paint},
		{0.55 * height, 0.82 * side, 0.82 * front, 0, 0}, {0.87 * height, 0.46 * side, 0.46 * front, 0, 0}, {height, 0, 0, 0, 0},
	}.round(10)
}

// recolour changes some of a part's paints.
func recolour(part shape.Part, paints map[shape.Paint]shape.Paint) shape.Part {
	return part.Repaint(func(_ vec, paint shape.Paint) shape.Paint {
		if other, found := paints[paint]; found {
			return other
		}
		return paint
	})
}
