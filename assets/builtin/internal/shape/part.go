// Package shape is a small modelling kit: tubes, slabs and plates that are
// painted, bound to joints and shaded. It uses glTF's axes, in metres: Y is up,
// +Z forward and +X the model's left. Angles are in degrees.
//
// Thresholds and grids here are odd numbers on purpose. Models are full of round
// ones, and a tie would fall either way with the processor's rounding.
package shape

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec is a point or a direction.
type Vec = mgl64.Vec3

// Paint is an sRGB colour, 0xRRGGBB, with flags that choose the material.
type Paint uint32

// The flags of a Paint.
const (
	// Tint takes on the player's or the item's colour.
	Tint Paint = 1 << (24 + iota)
	// Glow ignores light.
	Glow
)

// The zones, one of which a Paint may have. Each is a material of its own, by whose
// name the game knows what a shot has met.
const (
	Weak Paint = (1 + iota) << 26
	Armour
	Shield
	WeakKnee
	WeakBack
	WeakCore
)

// flags returns the Paint without its colour.
func (p Paint) flags() Paint { return p &^ 0xffffff }

// Zone returns the name of the Paint's zone, or "".
func (p Paint) Zone() string {
	return [...]string{"", "weak", "plate", "shield", "weak_knee", "weak_back", "weak_core"}[p/Weak]
}

// Corner is a triangle's corner.
type Corner struct {
	At, Normal Vec
	Skin       Skin
}

// Face is a triangle, anticlockwise seen from outside.
type Face struct {
	Corners [3]Corner
	Paint   Paint
}

// Part is a list of triangles. Its methods return changed copies.
type Part []Face

// Join puts parts together.
func Join(parts ...Part) Part { return slices.Concat(parts...) }

// Turn returns the rotation that rolls about Z, then pitches about X, then yaws
// about Y. Positive pitch tips +Z down, yaw turns it towards +X, and roll lifts +X.
func Turn(pitch, yaw, roll float64) mgl64.Quat {
	about := func(degrees float64, axis Vec) mgl64.Quat { return mgl64.QuatRotate(mgl64.DegToRad(degrees), axis) }
	return about(yaw, Vec{0, 1, 0}).Mul(about(pitch, Vec{1, 0, 0})).Mul(about(roll, Vec{0, 0, 1}))
}

func (p Part) each(change func(*Corner)) Part {
	out := slices.Clone(p)
	for i := range out {
		for j := range out[i].Corners {
			change(&out[i].Corners[j])
		}
	}
	return out
}

// Move shifts the part.
func (p Part) Move(x, y, z float64) Part {
	return p.each(func(c *Corner) { c.At = c.At.Add(Vec{x, y, z}) })
}

// Turn rotates the part about the origin, as the function Turn describes.
func (p Part) Turn(pitch, yaw, roll float64) Part {
	q := Turn(pitch, yaw, roll)
	return p.each(func(c *Corner) { c.At, c.Normal = q.Rotate(c.At), q.Rotate(c.Normal) })
}

// Lay turns the part's +Y along the way from one point to another, and takes its
// origin to the first.
func (p Part) Lay(from, to Vec) Part {
	way := to.Sub(from)
	pitch, yaw := math.Atan2(math.Hypot(way[0], way[2]), way[1]), math.Atan2(way[0], way[2])
	return p.Turn(mgl64.RadToDeg(pitch), mgl64.RadToDeg(yaw), 0).Move(from[0], from[1], from[2])
}

// Scale grows the part about the origin.
func (p Part) Scale(by float64) Part {
	return p.each(func(c *Corner) { c.At = c.At.Mul(by) })
}

// Warp moves every corner. Normals stay as they were, so Smooth comes after.
func (p Part) Warp(to func(Vec) Vec) Part {
	return p.each(func(c *Corner) { c.At = to(c.At) })
}

// Mirror swaps left and right.
func (p Part) Mirror() Part {
	out := p.each(func(c *Corner) { c.At[0], c.Normal[0] = -c.At[0], -c.Normal[0] })
	for i := range out {
		slices.Reverse(out[i].Corners[:])
	}
	return out
}

// Pair returns the part and its mirror image.
func (p Part) Pair() Part { return Join(p, p.Mirror()) }

// Around returns n copies of the part, spread evenly about the Y axis.
func (p Part) Around(n int) Part {
	var out Part
	for i := range n {
		out = append(out, p.Turn(0, 360*float64(i)/float64(n), 0)...)
	}
	return out
}

// Repaint gives each face the paint chosen for its centre and its present paint.
func (p Part) Repaint(choose func(centre Vec, paint Paint) Paint) Part {
	out := slices.Clone(p)
	for i, f := range out {
		out[i].Paint = choose(f.centre(), f.Paint)
	}
	return out
}

// In puts the whole part in a zone.
func (p Part) In(zone Paint) Part {
	return p.Repaint(func(_ Vec, paint Paint) Paint { return paint%Weak | zone })
}

// Smooth shares normals between faces that meet at less than the crease angle.
func (p Part) Smooth(crease float64) Part {
	type share struct {
		normal Vec
		angle  float64
	}
	meeting := map[cell][]share{}
	for _, f := range p {
		for j, c := range f.Corners {
			a, b := f.Corners[(j+1)%3].At.Sub(c.At), f.Corners[(j+2)%3].At.Sub(c.At)
			key := cellOf(c.At)
			meeting[key] = append(meeting[key], share{f.normal(), math.Atan2(a.Cross(b).Len(), a.Dot(b))})
		}
	}
	limit := math.Cos(mgl64.DegToRad(crease + 0.137))
	out := slices.Clone(p)
	for i, f := range p {
		own := f.normal()
		for j, c := range f.Corners {
			var sum Vec
			for _, s := range meeting[cellOf(c.At)] {
				if s.normal.Dot(own) > limit {
					sum = sum.Add(s.normal.Mul(s.angle))
				}
			}
			out[i].Corners[j].Normal = sum.Normalize()
		}
	}
	return out
}

// cell is a vector on a grid of about 0.1 mm, for finding equal ones.
type cell [3]int32

func cellOf(v Vec) (c cell) {
	for i := range c {
		c[i] = int32(math.Round(v[i] * 3001 * math.Pi))
	}
	return c
}

func (f *Face) centre() Vec {
	return f.Corners[0].At.Add(f.Corners[1].At).Add(f.Corners[2].At).Mul(1.0 / 3)
}

func (f *Face) normal() Vec {
	a, b, c := f.Corners[0].At, f.Corners[1].At, f.Corners[2].At
	return b.Sub(a).Cross(c.Sub(a)).Normalize()
}

// triangle adds a flat face, unless it has no area.
func (p *Part) triangle(a, b, c Vec, paint Paint) {
	normal := b.Sub(a).Cross(c.Sub(a))
	if normal.Len() < 1e-9 {
		return
	}
	normal = normal.Normalize()
	*p = append(*p, Face{[3]Corner{{At: a, Normal: normal}, {At: b, Normal: normal}, {At: c, Normal: normal}}, paint})
}

// quad splits along the shorter diagonal, which keeps a symmetrical shape so.
func (p *Part) quad(a, b, c, d Vec, paint Paint) {
	if a.Sub(c).Len() > b.Sub(d).Len()+1e-9 {
		a, b, c, d = b, c, d, a
	}
	p.triangle(a, b, c, paint)
	p.triangle(a, c, d, paint)
}
