package sprites

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/render/internal/frame"
)

// billows returns the surface of a cloud: how high it stands, which is 0 in the deepest
// creases and 1 on the tops, and how much light from above it takes, from 0 to 1.
func billows(x, y float32, seed int) (height, light float32) {
	x, y = x+0.16*noise(3*x, 3*y, seed), y+0.16*noise(3*x, 3*y, seed+1)
	var slope float32
	for _, layer := range [...]struct{ perUnit, share float32 }{{2.1, 0.62}, {4.9, 0.38}} {
		dx, dy, second := cells(x*layer.perUnit, y*layer.perUnit, 64, seed)
		// The slope eases off towards a crease, or that would be a hard line.
		near := dx*dx + dy*dy
		height, slope = height+layer.share*saturate(1-1.7*near), slope+layer.share*(dy-0.3*dx)*ease(0, 0.35, second-near)
	}
	return height, saturate(0.5 + 1.1*slope + 0.3*y)
}

// cloud paints a picture that is fine enough to need no filtering, since clouds cover
// many pixels many times over. Every other texel is only the mean of its neighbours.
func cloud(at func(x, y float32) mgl32.Vec4) frame.Picture {
	const size = 128
	coarse := paint(size, at).Texels
	fine := frame.Picture{Width: 2 * size, Height: 2 * size, Texels: make([]uint32, 4*size*size)}
	for i := range fine.Texels {
		x, y := i%fine.Width, i/fine.Width
		left, right, upper, lower := x/2, min((x+1)/2, size-1), y/2*size, min((y+1)/2, size-1)*size
		fine.Texels[i] = frame.Mix(frame.Mix(coarse[upper+left], coarse[upper+right], 128), frame.Mix(coarse[lower+left], coarse[lower+right], 128), 128)
	}
	return fine
}

// Smoke is a pale puff that is lit from above. Each seed gives another.
func Smoke(seed int) frame.Picture {
	return cloud(func(x, y float32) mgl32.Vec4 {
		r := length(x, y)
		if r >= 1 {
			return mgl32.Vec4{}
		}
		height, light := billows(x, y, 10*seed)
		thick := ease(0, 0.8, 0.66+0.22*height+0.42*rough(3*x, 3*y, seed)-1.1*r)
		return grey(0.5+0.14*height+0.42*light, thick*ease(1, 0.85, r))
	})
}

// FireballFrames is how many pictures a fireball takes to go from white heat to soot.
const FireballFrames = 16

// Fireball is a rolling cloud of fire. It cools from the outside, and its creases glow the longest.
func Fireball(step int) frame.Picture {
	age := float32(step) / (FireballFrames - 1)
	return cloud(func(x, y float32) mgl32.Vec4 {
		r := length(x, y)
		if r >= 1 {
			return mgl32.Vec4{}
		}
		// The billows roll outwards as it ages.
		zoom := 1.15 - 0.25*age
		height, light := billows(x*zoom, y*zoom-0.12*age, 7)
		grain := rough(5*x*zoom, 5*y*zoom, 3)
		heat := 1.12 - 1.24*age - 0.65*r*r + (height-0.6)*(0.62-1.1*age*age) + 0.3*(grain-0.5) - 0.06*y
		soot := 0.1 + 0.06*height + 0.16*light
		thick := ease(0, 0.2+0.45*age, 0.6+0.3*height+0.22*grain-1.05*r)
		return incandescent(heat, mgl32.Vec3{soot * 1.06, soot, soot * 0.95}).Vec4(thick * ease(1, 0.9, r))
	})
}

// incandescent returns the colour of something that is cold at a heat of 0, and white at 1.
func incandescent(heat float32, cold mgl32.Vec3) mgl32.Vec3 {
	ramp := [...]mgl32.Vec3{cold, {0.55, 0.11, 0.03}, {0.95, 0.33, 0.04}, {1, 0.6, 0.1}, {1, 0.86, 0.36}, {1, 0.99, 0.88}}
	i, share := split(min(saturate(heat), 0.999) * float32(len(ramp)-1))
	return ramp[i].Mul(1 - share).Add(ramp[i+1].Mul(share))
}

// flame is a texel of open fire, which is gone at a heat of 0.
func flame(heat float32) mgl32.Vec4 {
	return incandescent(0.36+0.7*heat, mgl32.Vec3{}).Vec4(ease(0, 0.3, heat))
}

// TongueFrames is how many pictures a tongue of flame takes to come round again.
const TongueFrames = 16

// Tongue is a flame that is round at the bottom, and flickers to a point at the top.
func Tongue(step int) frame.Picture {
	phase := float32(step) / TongueFrames
	// rising is noise that travels up, and is the same at either end of the phase.
	rising := func(x, y float32, seed int) float32 {
		const travel = 4
		return mix(rough(x, y-travel*phase, seed), rough(x, y-travel*(phase-1), seed), phase) - 0.5
	}
	return paint(64, func(x, y float32) mgl32.Vec4 {
		up := (y + 1) / 2
		bent := x + 0.9*up*rising(1.5*x, 1.8*y, 1)
		width := 0.8 * length(ease(-0.12, 0.3, up), 0) * (1.08 - 0.85*up)
		heat := 1.1*(1-length(bent/width, 1.5*(up-0.3))) + 1.3*up*rising(3.5*x, 2.6*y, 5)
		c := flame(heat)
		c[3] *= ease(1, 0.85, length(x, y))
		return c
	})
}

// Star is a muzzle's flash as seen along the barrel: uneven petals of flame round a
// white core. Each seed gives another.
func Star(seed int) frame.Picture {
	return paint(128, func(x, y float32) mgl32.Vec4 {
		r, turn := length(x, y), bearing(x, y)
		// Each ray is a thin flame of its own, which is fattest part of the way out.
		ray := func(count int32, width, longest float32, seed int) float32 {
			apart, share := spokes(turn, count, seed)
			out := r / (longest * mix(0.55, 1, share))
			return saturate(1-out*out) * ease(width*(1.05-out), 0, apart*r*6.3/float32(count)) * ease(1.05, 1, out)
		}
		grain := 0.55 + 0.9*rough(8*x, 8*y, seed)
		heat := 1.1*ease(0.55, 0.05, r) + grain*(0.62*ray(6+int32(seed%2), 0.27, 1, seed)+0.34*ray(19, 0.1, 0.85, seed+9))
		return incandescent(0.42+0.5*heat, mgl32.Vec3{}).Vec4(ease(0, 0.6, heat) * ease(1, 0.9, r))
	})
}

// Streak is a bright line that thickens towards a head at the top. Its core is
// white and its edges amber.
func Streak(int) frame.Picture {
	return paint(64, func(x, y float32) mgl32.Vec4 {
		along := ease(-1, 0.6, y) * ease(1, 0.82, y)
		core := ease(0.25+0.75*along, 0, length(x, 0))
		return incandescent(0.4+0.58*core*core*along, mgl32.Vec3{}).Vec4(saturate(2.4*core) * min(1.5*along, 1))
	})
}
