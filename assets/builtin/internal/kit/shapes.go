package kit

import (
	"math"
	"math/rand/v2"

	. "footfall/assets/builtin/internal/mason"
)

// Crag is a rough rock. Its foot is about the oval in a box's plan, and its top is taper times as wide and
// up to rough below the box's. The same box always gives the same rock.
func Crag(b Box, taper, rough float64, finish Finish) Solids {
	const corners = 7
	middle, half := b.Centre(), b.Max.Sub(b.Min).Mul(0.5)
	chance := rand.New(rand.NewPCG(uint64(int64(middle[0])), uint64(int64(middle[1]+middle[2]))))
	turn := chance.Float64()
	var points []Vec
	for i := range corners {
		sin, cos := math.Sincos(2 * math.Pi * (turn + (float64(i)+0.5*chance.Float64())/corners))
		at := func(reach, z float64) Vec {
			return Vec{math.Round(middle[0] + reach*half[0]*cos), math.Round(middle[1] + reach*half[1]*sin), math.Round(z)}
		}
		points = append(points, at(1-0.2*chance.Float64(), b.Min[2]), at(taper*(1-0.25*chance.Float64()), b.Max[2]-rough*chance.Float64()))
	}
	return Hull(finish, points)
}

// Hoop is a ring of so many sides that stands about the Y axis. Its outside has a radius, and its rim a breadth and a depth.
func Hoop(sides int, radius, breadth, depth float64, finish Finish) (ring Solids) {
	at := func(i int, reach float64) [2]float64 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(sides))
		return [2]float64{reach * cos, reach * sin}
	}
	for i := range sides {
		ring = append(ring, Prism(finish, -depth/2, depth/2, at(i, radius), at(i+1, radius), at(i, radius-breadth), at(i+1, radius-breadth))...)
	}
	return ring
}

// Spokes is so many bars that run out from the Y axis, from one radius to another. Each has a breadth, and a depth along the axis.
func Spokes(n int, from, to, breadth, depth float64, finish Finish) (bars Solids) {
	for i := range n {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(n))
		at := func(along, across float64) [2]float64 {
			return [2]float64{along*cos - across*sin, along*sin + across*cos}
		}
		bars = append(bars, Prism(finish, -depth/2, depth/2, at(from, -breadth/2), at(from, breadth/2), at(to, -breadth/2), at(to, breadth/2))...)
	}
	return bars
}

// Rod is a round bar of so many sides between two points, which are not one above the other.
func Rod(sides int, from, to Vec, radius float64, finish Finish) Solids {
	along := to.Sub(from)
	across := along.Cross(Vec{0, 0, 1}).Normalize()
	up := across.Cross(along).Normalize()
	var points []Vec
	for i := range sides {
		sin, cos := math.Sincos(math.Pi * float64(2*i+1) / float64(sides))
		out := across.Mul(radius * cos).Add(up.Mul(radius * sin))
		points = append(points, from.Add(out), to.Add(out))
	}
	return Hull(finish, points)
}

// Ball is a coarse sphere about the origin.
func Ball(radius float64, finish Finish) Solids {
	return Lathe(8, finish, Ring{Z: -radius, Reach: 0.3 * radius}, Ring{Z: -0.45 * radius, Reach: 0.88 * radius},
		Ring{Z: 0.45 * radius, Reach: 0.88 * radius}, Ring{Z: radius, Reach: 0.3 * radius})
}
