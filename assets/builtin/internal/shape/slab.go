package shape

import (
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Outline is a side view: points of Z and Y, anticlockwise when +Z is drawn to
// the right. It may be concave, but must not cross itself.
type Outline []mgl64.Vec2

// Slab extrudes the outline to a width along X, and chamfers both faces.
func (o Outline) Slab(width, bevel float64, paint Paint) Part {
	inner := o.inset(bevel)
	var side Part
	for _, t := range inner.triangles() {
		side.triangle(lift(t[0], -width/2), lift(t[1], -width/2), lift(t[2], -width/2), paint)
	}
	side = append(side, Band(o.loop(bevel-width/2), inner.loop(-width/2), paint)...)
	return Join(side.Pair(), Band(o.loop(width/2-bevel), o.loop(bevel-width/2), paint)).Smooth(20)
}

// Box returns a box about the origin. A bevel chamfers all its edges.
func Box(width, height, depth, bevel float64, paint Paint) Part {
	z, y, b := depth/2, height/2, bevel*1.2
	if bevel == 0 {
		return Outline{{-z, -y}, {z, -y}, {z, y}, {-z, y}}.Slab(width, 0, paint)
	}
	return Outline{
		{b - z, -y}, {z - b, -y}, {z, b - y}, {z, y - b}, {z - b, y}, {b - z, y}, {-z, y - b}, {-z, b - y},
	}.Slab(width, bevel, paint)
}

// Panel returns a rectangle about the origin that faces +Z.
func Panel(width, height float64, paint Paint) Part {
	x, y := width/2, height/2
	return Grid{{{-x, -y, 0}, {x, -y, 0}}, {{-x, y, 0}, {x, y, 0}}}.Sheet(paint)
}

func lift(p mgl64.Vec2, x float64) Vec { return Vec{x, p[1], p[0]} }

func (o Outline) loop(x float64) []Vec {
	points := make([]Vec, len(o))
	for i, p := range o {
		points[i] = lift(p, x)
	}
	return points
}

func (o Outline) corner(i int) [3]mgl64.Vec2 {
	return [3]mgl64.Vec2{o[(i+len(o)-1)%len(o)], o[i], o[(i+1)%len(o)]}
}

// inset moves every edge inwards.
func (o Outline) inset(by float64) Outline {
	out := make(Outline, len(o))
	for i := range o {
		c := o.corner(i)
		a, b := c[1].Sub(c[0]).Normalize(), c[2].Sub(c[1]).Normalize()
		out[i] = c[1].Add(mgl64.Vec2{-a[1] - b[1], a[0] + b[0]}.Mul(by / (1 + a.Dot(b))))
	}
	return out
}

// triangles cuts off one ear after another.
func (o Outline) triangles() (out [][3]mgl64.Vec2) {
	rest := slices.Clone(o)
	for i := 0; len(rest) > 2 && i < len(rest); i++ {
		if rest.isEar(i) {
			out = append(out, rest.corner(i))
			rest = slices.Delete(rest, i, i+1)
			i = -1
		}
	}
	return out
}

func (o Outline) isEar(i int) bool {
	const tiny = 1e-12
	left := func(a, b, p mgl64.Vec2) float64 { return (b[0]-a[0])*(p[1]-a[1]) - (b[1]-a[1])*(p[0]-a[0]) }
	c := o.corner(i)
	return left(c[0], c[1], c[2]) > tiny && !slices.ContainsFunc(o, func(p mgl64.Vec2) bool {
		return !slices.Contains(c[:], p) && min(left(c[0], c[1], p), left(c[1], c[2], p), left(c[2], c[0], p)) > -tiny
	})
}
