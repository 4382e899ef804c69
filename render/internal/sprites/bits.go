package sprites

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// Chip is a pale, angular fragment, each facet of which takes its own light. Each seed gives another.
func Chip(seed int) frame.Picture {
	const sides = 6
	var normals [sides]mgl32.Vec2
	for i := range normals {
		sin, cos := math.Sincos(2 * math.Pi * float64(float32(i)+0.6*chance(int32(i), 0, seed)) / sides)
		normals[i] = mgl32.Vec2{float32(cos), float32(sin)}.Mul(1 / mix(0.42, 0.72, chance(int32(i), 1, seed)))
	}
	return paint(32, func(x, y float32) mgl32.Vec4 {
		var out, shade float32
		for _, n := range normals {
			if d := n[0]*x + n[1]*y; d > out {
				out, shade = d, 0.68+0.32*n[1]/n.Len()
			}
		}
		return grey(mix(0.85, shade, ease(0.3, 0.4, out)), ease(1.05, 0.93, out)*ease(1, 0.95, length(x, y)))
	})
}

// Spray is a white burst of liquid: a ragged middle that breaks up into drops. Each seed gives another.
func Spray(seed int) frame.Picture {
	return paint(128, func(x, y float32) mgl32.Vec4 {
		r := length(x, y)
		apart, share := spokes(bearing(x, y), 13, seed)
		body := ease(0, 0.22, 0.05+0.45*rough(6*x, 6*y, seed)+0.4*share*saturate(1-2.6*apart)-r)
		return grey(0.82+0.25*noise(9*x, 9*y, seed), max(0.9*body, drops(x, y, 6, 0.42*ease(1, 0.45, r), seed))*ease(1, 0.92, r))
	})
}

// drops returns 1 inside scattered dots, perUnit of them each way, the largest with
// a radius of size times their spacing.
func drops(x, y, perUnit, size float32, seed int) float32 {
	dx, dy, _ := cells(x*perUnit, y*perUnit, 64, seed)
	// The dot's own centre picks its size.
	column, _ := split(x*perUnit - dx)
	row, _ := split(y*perUnit - dy)
	share := chance(column, row, seed+1)
	return ease(0, 0.09, size*share*share-length(dx, dy))
}

// Plume is liquid thrown up from the bottom, in jets that part into drops. Each seed gives another.
func Plume(seed int) frame.Picture {
	return paint(128, func(x, y float32) mgl32.Vec4 {
		up := (y + 1) / 2
		fan := x / (0.3 + 0.6*up) // from -1 to 1 across the jets
		jets := noise(4.5*fan, 0.8*up, seed)
		top := (0.35 + 0.6*jets) * (1 - 0.8*fan*fan)
		body := ease(0, 0.3, top-up+0.3*(rough(12*fan, 7*up, seed)-0.5))
		dots := drops(x, 0.55*y, 11, 0.5*ease(0.45, 0, up-top), seed)
		return grey(0.74+0.34*jets, max(body*(0.55+0.45*jets), dots)*ease(0, 0.1, up)*ease(1, 0.9, length(x, y)))
	})
}

// Ring is a white ripple with two fainter ones inside it.
func Ring(int) frame.Picture {
	return paint(128, func(x, y float32) mgl32.Vec4 {
		r, grain := length(x, y), rough(5*x, 5*y, 0)
		crest := func(at float32) float32 { return ease(0.075, 0, length(r+0.05*(grain-0.5)-at, 0)) }
		return grey(1, (crest(0.88)+0.55*crest(0.66)+0.25*crest(0.45))*(0.35+grain))
	})
}

// Bubble is clear but for its rim and a highlight.
func Bubble(int) frame.Picture {
	return paint(32, func(x, y float32) mgl32.Vec4 {
		r := length(x, y)
		return grey(1, max((0.12+0.75*ease(0.5, 0.88, r))*ease(1, 0.88, r), ease(0.3, 0.1, length(x+0.32, y-0.36))))
	})
}

// Sphere is clear in the middle, and has a net of cells that crowd together towards its rim.
func Sphere(int) frame.Picture {
	return paint(256, func(x, y float32) mgl32.Vec4 {
		r := length(x, y)
		// Three sets of lines, drawn over the ball's own surface.
		bulge := float32(math.Asin(float64(min(r/0.97, 1)))) / max(r, 1e-3)
		var net float32
		for _, way := range [...]mgl32.Vec2{{1, 0}, {0.5, 0.866}, {-0.5, 0.866}} {
			_, across := split(3.5 * bulge * (x*way[0] + y*way[1]))
			net = max(net, ease(0.07, 0, length(across-0.5, 0)))
		}
		return grey(1, min(0.05+0.8*ease(0.62, 1, r)*ease(0.62, 1, r)+0.45*net*ease(0.3, 0.85, r)+ease(0.93, 0.96, r), 1)*ease(0.99, 0.97, r))
	})
}
