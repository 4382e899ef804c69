package sprites

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// mark paints a picture that multiplies a surface, and so takes its light. The function
// gives the factors for red, green and blue, up to 2, which are stored halved.
func mark(size int, at func(x, y, r float32) mgl32.Vec3) frame.Picture {
	return paint(size, func(x, y float32) mgl32.Vec4 {
		r := length(x, y)
		return lay(gain(1), at(x, y, r), ease(1, 0.9, r)).Mul(0.5).Vec4(1)
	})
}

func gain(by float32) mgl32.Vec3 { return mgl32.Vec3{by, by, by} }

func lay(under, over mgl32.Vec3, share float32) mgl32.Vec3 {
	return under.Mul(1 - share).Add(over.Mul(share))
}

// cracks returns 1 on thin, crooked lines that run out from the centre to up to reach.
func cracks(x, y float32, count int32, reach float32, seed int) float32 {
	r := length(x, y)
	apart, share := spokes(bearing(x+0.16*r*(noise(5*x, 5*y, seed)-0.5), y+0.16*r*(noise(5*x, 5*y, seed+1)-0.5)), count, seed)
	return ease(0.03, 0.005, apart*r*6.3/float32(count)) * ease(reach*mix(0.6, 1, share), 0.3*reach, r)
}

// Hole is a bullet's in stone: a pit in a crater of fresh chips, with cracks.
func Hole(seed int) frame.Picture {
	return mark(64, func(x, y, r float32) mgl32.Vec3 {
		ragged := r + 0.34*(rough(4*x, 4*y, seed)-0.5)
		c := lay(gain(1), gain(0.62), ease(0.95, 0.35, ragged))
		// The crater's lower side catches the light.
		c = lay(c, gain(0.85-1.1*y+0.7*(noise(9*x, 9*y, seed)-0.5)), ease(0.5, 0.43, ragged))
		c = lay(c, gain(0.4), cracks(x, y, 4, 0.95, seed))
		return lay(c, gain(0.07), ease(0.3, 0.2, mix(r, ragged, 0.5)))
	})
}

// Dent is a bullet's in metal: a neat pit, a bare rim, and soot.
func Dent(seed int) frame.Picture {
	return mark(64, func(x, y, r float32) mgl32.Vec3 {
		apart, share := spokes(bearing(x, y), 14, seed)
		c := lay(gain(1), gain(0.4), ease(0.65+0.35*share*saturate(1-2*apart), 0.3, r))
		c = lay(c, mgl32.Vec3{1.7, 1.85, 2}.Mul(0.85-0.8*y), ease(0.44, 0.38, r+0.1*(noise(6*x, 6*y, seed)-0.5)))
		return lay(c, gain(0.08), ease(0.29, 0.22, r))
	})
}

// Splinter is a bullet's in wood, torn pale along the grain.
func Splinter(seed int) frame.Picture {
	return mark(64, func(x, y, r float32) mgl32.Vec3 {
		grain := noise(13*x, 1.3*y, seed)
		torn := length(x/0.4, y/(0.3+0.75*grain))
		c := lay(gain(1), gain(0.55), ease(1.45, 0.95, torn))
		c = lay(c, mgl32.Vec3{1.9, 1.85, 1.7}.Mul(0.6+0.5*grain), ease(1, 0.85, torn))
		return lay(c, gain(0.08), ease(0.27, 0.18, r+0.14*(grain-0.5)))
	})
}

// Crack is a bullet's in glass: bright rays, and rings between them.
func Crack(seed int) frame.Picture {
	return mark(128, func(x, y, r float32) mgl32.Vec3 {
		_, share := spokes(bearing(x, y), 11, seed)
		ring := ease(0.03, 0.005, length(r-mix(0.25, 0.55, share), 0))
		c := lay(gain(1), gain(2), max(cracks(x, y, 11, 1.2, seed), 0.7*ring, ease(0.26, 0.1, r)))
		return lay(c, gain(0.2), ease(0.09, 0.06, r))
	})
}

// Scorch is the soot of a blast, thrown out in rays.
func Scorch(seed int) frame.Picture {
	return mark(128, func(x, y, r float32) mgl32.Vec3 {
		apart, share := spokes(bearing(x, y), 27, seed)
		reach := 0.6 + 0.28*share*saturate(1-1.6*apart) + 0.45*(rough(4*x, 4*y, seed)-0.4)
		soot := max(ease(reach, 0.12, r)*(0.75+0.35*rough(11*x, 11*y, seed)), 0.6*drops(x, y, 10, 0.4*ease(1, 0.5, r), seed))
		return lay(gain(1), mgl32.Vec3{0.13, 0.115, 0.11}, saturate(soot))
	})
}

// Splat is blood.
func Splat(seed int) frame.Picture {
	return mark(128, func(x, y, r float32) mgl32.Vec3 {
		apart, share := spokes(bearing(x, y), 11, seed)
		body := ease(0, 0.05, 0.55*rough(4*x, 4*y, seed)+0.3*share*saturate(1-3.5*apart)-r)
		wet := max(body, drops(x, y, 6, 0.45*ease(1, 0.3, r), seed))
		return lay(gain(1), mgl32.Vec3{0.62, 0.1, 0.1}.Mul(0.7+0.5*noise(7*x, 7*y, seed)), 0.92*wet)
	})
}

// Caustics is the net of light that ripples cast under water. It repeats.
func Caustics(int) frame.Picture {
	const size, period = 128, 4
	// A repeating picture has no second copy of its edge.
	const perUnit = period / 2 * float32(size-1) / size
	return paint(size, func(x, y float32) mgl32.Vec4 {
		x, y = (x+1)*perUnit, (y+1)*perUnit
		bend := func(along float32) float32 { return 0.09 * float32(math.Sin(float64(along)*5*2*math.Pi/period)) }
		dx, dy, second := cells(x+bend(y), y+bend(x), period, 2)
		near := dx*dx + dy*dy
		net := saturate(0.5*ease(0.3, 0, second-near) + 0.85*near)
		return grey(0.46+0.5*net*net, 1)
	})
}
