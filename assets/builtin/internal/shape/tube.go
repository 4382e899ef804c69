package shape

import (
	"math"

	"github.com/go-gl/mathgl/mgl64"
)

// Ring is a level cross-section of a tube.
type Ring struct {
	// X, Y and Z place its centre.
	X, Y, Z float64
	// Side, Front and Back are its reach along X, +Z and -Z. Front defaults to
	// Side, and Back to Front. A ring with no reach closes the tube.
	Side, Front, Back float64
	// Square runs from 0, an ellipse, towards 1, a rectangle.
	Square float64
	// Paint covers the tube from here to the next ring. Zero keeps the last.
	Paint Paint
}

// At returns the ring's point at a bearing: 0 is the front and 90 is +X.
func (r Ring) At(bearing float64) Vec {
	if r.Front == 0 {
		r.Front = r.Side
	}
	sin, cos := math.Sincos(mgl64.DegToRad(bearing))
	depth := r.Front
	if cos < 0 && r.Back != 0 {
		depth = r.Back
	}
	power := 2 / (1 - r.Square)
	swell := math.Pow(math.Pow(math.Abs(sin), power)+math.Pow(math.Abs(cos), power), -1/power)
	return Vec{r.X + r.Side*sin*swell, r.Y, r.Z + depth*cos*swell}
}

// Points returns n points round the ring, starting at a bearing.
func (r Ring) Points(n int, start float64) []Vec {
	points := make([]Vec, n)
	for i := range points {
		points[i] = r.At(start + 360*float64(i)/float64(n))
	}
	return points
}

// Profile is a tube's rings, from the bottom up.
type Profile []Ring

// Tube returns the profile's surface, with a corner at the front.
func (p Profile) Tube(sides int) Part { return p.tube(sides, 0) }

// Prism returns the profile's surface, with a flat side at the front.
func (p Profile) Prism(sides int) Part { return p.tube(sides, 180/float64(sides)) }

func (p Profile) tube(sides int, start float64) Part {
	var out Part
	var paint Paint
	for i, ring := range p[:len(p)-1] {
		if ring.Paint != 0 {
			paint = ring.Paint
		}
		out = append(out, Band(ring.Points(sides, start), p[i+1].Points(sides, start), paint)...)
	}
	return out
}

// Over returns the point that stands off the profile's surface by lift, at a
// bearing and a height. It is for laying plates on a body.
func (p Profile) Over(bearing, y, lift float64) Vec {
	surface := func(bearing, y float64) Vec {
		i := 0
		for i < len(p)-2 && p[i+1].Y < y {
			i++
		}
		a, b := p[i].At(bearing), p[i+1].At(bearing)
		return a.Add(b.Sub(a).Mul((y - a.Y()) / (b.Y() - a.Y())))
	}
	const turn, rise = 5, 0.008 // Wide enough to round off the rings' corners.
	across := surface(bearing+turn, y).Sub(surface(bearing-turn, y))
	up := surface(bearing, y+rise).Sub(surface(bearing, y-rise))
	return surface(bearing, y).Add(across.Cross(up).Normalize().Mul(lift))
}

// Band joins two closed loops with equally many points, which run anticlockwise
// seen from above.
func Band(lower, upper []Vec, paint Paint) Part {
	var out Part
	for i := range lower {
		j := (i + 1) % len(lower)
		out.quad(lower[i], lower[j], upper[j], upper[i], paint)
	}
	return out
}

// Grid is a sheet of points. Seen from outside, its rows run left to right and
// are listed from the bottom up.
type Grid [][]Vec

// Row is a strip of a patch on a profile.
type Row struct {
	// From and To are the bearings of its ends.
	From, To float64
	// Y is the height of its middle, and Rise how much higher its ends are.
	Y, Rise float64
	// Lift is how far it stands off the surface, and Ridge how much further its
	// middle does.
	Lift, Ridge float64
}

// Patch lays a grid, so many quads wide, over the profile.
func (p Profile) Patch(columns int, rows ...Row) Grid {
	grid := make(Grid, len(rows))
	for i, row := range rows {
		for j := range columns + 1 {
			t := float64(j) / float64(columns)
			out := math.Abs(2*t - 1)
			grid[i] = append(grid[i], p.Over(row.From+(row.To-row.From)*t, row.Y+row.Rise*out*out, row.Lift+row.Ridge*(1-out)))
		}
	}
	return grid
}

// Sheet returns the grid's surface. The paints go to its strips from the bottom
// up, the last covering all that remain.
func (g Grid) Sheet(paints ...Paint) Part {
	var out Part
	for i := range len(g) - 1 {
		for j := range len(g[i]) - 1 {
			out.quad(g[i][j], g[i][j+1], g[i+1][j+1], g[i+1][j], paints[min(i, len(paints)-1)])
		}
	}
	return out
}

// Plate returns the grid as a smooth sheet with a bevelled rim, which reaches
// depth below it.
func (g Grid) Plate(depth float64, rim Paint, paints ...Paint) Part {
	top, right := len(g)-1, len(g[0])-1
	var edge, foot []Vec
	i, j := 0, 0
	for _, leg := range [][3]int{{0, 1, right}, {1, 0, top}, {0, -1, right}, {-1, 0, top}} {
		for range leg[2] {
			across := g[i][min(j+1, right)].Sub(g[i][max(j-1, 0)]).Normalize()
			up := g[min(i+1, top)][j].Sub(g[max(i-1, 0)][j]).Normalize()
			outward := across.Mul(border(j, right)).Add(up.Mul(border(i, top)))
			edge = append(edge, g[i][j])
			foot = append(foot, g[i][j].Add(outward.Mul(depth*0.4)).Sub(across.Cross(up).Normalize().Mul(depth)))
			i, j = i+leg[0], j+leg[1]
		}
	}
	return Join(g.Sheet(paints...).Smooth(70), Band(foot, edge, rim).Smooth(70))
}

// border is -1 at the first index, 1 at the last and 0 between.
func border(i, last int) float64 {
	switch i {
	case 0:
		return -1
	case last:
		return 1
	}
	return 0
}
