// Package mason builds a .map source from convex solids, rooms and entities.
// It knows nothing of any one map. Lengths are map units, with Z up.
package mason

import (
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
)

// Vec is a point or a direction.
type Vec = mgl64.Vec3

// grid is what every corner snaps to. Being a power of two, it makes the hull's
// arithmetic exact, and so the same on every processor.
const grid = 0.25

// Box is a volume square to the axes.
type Box struct{ Min, Max Vec }

// Span returns the box between two values of X, two of Y and two of Z.
func Span(x0, x1, y0, y1, z0, z1 float64) Box {
	return Box{Vec{min(x0, x1), min(y0, y1), min(z0, z1)}, Vec{max(x0, x1), max(y0, y1), max(z0, z1)}}
}

// Around returns a box that reaches a distance each way from a point of the plan.
func Around(x, y, reach, z0, z1 float64) Box {
	return Span(x-reach, x+reach, y-reach, y+reach, z0, z1)
}

// Grown returns the box with its four sides moved outwards.
func (b Box) Grown(by float64) Box {
	return Box{b.Min.Sub(Vec{by, by, 0}), b.Max.Add(Vec{by, by, 0})}
}

// Between returns the box with a new bottom and top.
func (b Box) Between(z0, z1 float64) Box {
	b.Min[2], b.Max[2] = z0, z1
	return b
}

// Centre returns the middle of the box.
func (b Box) Centre() Vec { return b.Min.Add(b.Max).Mul(0.5) }

// Corners returns the four corners of the box's plan at a height, the southern two first.
func (b Box) Corners(z float64) []Vec {
	return []Vec{{b.Min[0], b.Min[1], z}, {b.Max[0], b.Min[1], z}, {b.Max[0], b.Max[1], z}, {b.Min[0], b.Max[1], z}}
}

// face is one side of a solid. Its points run clockwise, seen from outside.
type face struct {
	points [3]Vec
	paint  Paint
}

func (f face) normal() Vec {
	return f.points[0].Sub(f.points[1]).Cross(f.points[2].Sub(f.points[1]))
}

type solid []face

// Solids is a piece of building: any number of convex solids, which move as one.
type Solids []solid

// Join makes one piece of several.
func Join(pieces ...Solids) Solids { return slices.Concat(pieces...) }

// Hull returns the smallest convex solid around some points.
func Hull(finish Finish, corners ...[]Vec) Solids {
	points := slices.Concat(corners...)
	for i, p := range points {
		points[i] = Vec{snap(p[0]), snap(p[1]), snap(p[2])}
	}
	var s solid
	for i, a := range points {
		for j, b := range points[:i] {
			for _, c := range points[:j] {
				f, on := support(points, a, b, c)
				if on != nil && !slices.ContainsFunc(s, f.parallel) {
					f.paint = finish(Side{f.normal().Normalize(), on})
					s = append(s, f)
				}
			}
		}
	}
	return Solids{s}
}

// snap rounds a little off centre, so that no round number is a tie.
func snap(x float64) float64 { return math.Floor(x/grid+0.501) * grid }

// support returns the face through a, b and c and the points that lie on it, or
// no points if there are some on each side.
func support(points []Vec, a, b, c Vec) (f face, on []Vec) {
	f.points = [3]Vec{a, b, c}
	normal := f.normal()
	var before, behind bool
	for _, p := range points {
		d := normal.Dot(p.Sub(a))
		before, behind = before || d > 0, behind || d < 0
		if d == 0 {
			on = append(on, p)
		}
	}
	if before == behind {
		return f, nil
	}
	if before {
		f.points = [3]Vec{c, b, a}
	}
	return f, on
}

func (f face) parallel(g face) bool {
	return f.normal().Cross(g.normal()) == Vec{} && f.normal().Dot(g.normal()) > 0
}

// Block fills a box.
func Block(b Box, finish Finish) Solids {
	return Hull(finish, b.Corners(b.Min[2]), b.Corners(b.Max[2]))
}

// Ring is a regular polygon about the Z axis: its height, and the distance from
// the axis to the middle of each side.
type Ring struct{ Z, Reach float64 }

// Lathe joins each ring to the next with a solid of so many sides. Their number
// is a multiple of four, so that four of them are square to the axes.
func Lathe(sides int, finish Finish, rings ...Ring) (turned Solids) {
	for i := range rings[1:] {
		turned = append(turned, Hull(finish, rings[i].corners(sides), rings[i+1].corners(sides))...)
	}
	return turned
}

func (r Ring) corners(sides int) (points []Vec) {
	half := math.Pi / float64(sides)
	for i := range sides {
		sin, cos := math.Sincos(float64(2*i+1) * half)
		points = append(points, Vec{r.Reach * cos / math.Cos(half), r.Reach * sin / math.Cos(half), r.Z})
	}
	return points
}

// Move returns the piece shifted.
func (s Solids) Move(x, y, z float64) Solids { return s.placed(mgl64.Ident3(), Vec{x, y, z}) }

// Row returns n copies of the piece, each a step further along X.
func (s Solids) Row(n int, step float64) (row Solids) {
	for i := range n {
		row = append(row, s.Move(float64(i)*step, 0, 0)...)
	}
	return row
}

func (s Solids) placed(turn mgl64.Mat3, shift Vec) Solids {
	out := make(Solids, len(s))
	for i, from := range s {
		for _, f := range from {
			for k, p := range f.points {
				f.points[k] = turn.Mul3x1(p).Add(shift)
			}
			p := &f.paint
			p.Corner, p.Across, p.Down = turn.Mul3x1(p.Corner).Add(shift), turn.Mul3x1(p.Across), turn.Mul3x1(p.Down)
			out[i] = append(out[i], f)
		}
	}
	return out
}
