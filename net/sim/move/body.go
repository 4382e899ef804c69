package move

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/profile"
)

// Box returns a character's movement box about its origin.
func Box(p *profile.Profile, crouched bool) bsp.Box {
	height := p.Height
	if crouched {
		height = p.CrouchHeight
	}
	return bsp.Box{
		Min: mgl32.Vec3{-p.HalfWidth, -p.HalfWidth, 0},
		Max: mgl32.Vec3{p.HalfWidth, p.HalfWidth, height},
	}
}

// EyeHeight returns how far a character's eye is above its origin.
func EyeHeight(p *profile.Profile, crouched bool) float32 {
	if crouched {
		return p.CrouchEyeHeight
	}
	return p.EyeHeight
}

// Direction returns the unit vector of a view given in degrees.
func Direction(yaw, pitch float32) mgl32.Vec3 {
	sy, cy := sincos(yaw)
	sp, cp := sincos(pitch)
	return mgl32.Vec3{cy * cp, sy * cp, -sp}
}

// Pace returns the speed that buttons choose, in units a second.
func Pace(p *profile.Profile, buttons Buttons) float32 {
	switch {
	case buttons&Walk != 0:
		return p.WalkSpeed
	case buttons&Sprint != 0:
		return p.SprintSpeed
	}
	return p.RunSpeed
}

// changePosture crouches or, where there is room, stands up.
func (b *body) changePosture() {
	want := b.cmd.Buttons&Crouch != 0 && b.Mode == Walking && (b.OnGround || b.Depth < waistDeep)
	want = want || b.Rolling() > 0 || b.rides()
	if want == b.Crouched {
		return
	}
	to, box := b.Origin, Box(b.profile, want)
	if lift := b.profile.CrouchLift; lift > 0 && !b.OnGround {
		if !want {
			lift = -lift
		}
		to = b.trace(to, raised(to, lift)).End
	}
	if !want && box != b.box && b.Mode != Noclip && !b.fits(box, to) {
		return
	}
	b.result.Stepped += to[2] - b.Origin[2]
	b.Origin, b.Crouched, b.box = to, want, box
}

// free moves a character that is inside something to the nearest room that it
// finds. It looks no further than the body is wide, so never through a wall.
func (b *body) free() bool {
	if b.fits(b.box, b.Origin) {
		return true
	}
	ways := [...]mgl32.Vec3{
		{0, 0, 1}, {1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, -1},
		{1, 1, 0}, {-1, 1, 0}, {1, -1, 0}, {-1, -1, 0},
		{1, 1, 1}, {-1, 1, 1}, {1, -1, 1}, {-1, -1, 1},
	}
	for _, share := range [...]float32{1.0 / 256, 1.0 / 32, 1.0 / 8, 1.0 / 4, 1.0 / 2, 1.001} {
		for _, way := range ways {
			if to := b.Origin.Add(way.Mul(share * 2 * b.profile.HalfWidth)); b.fits(b.box, to) {
				b.Origin = to
				return true
			}
		}
	}
	return false
}

func sincos(degrees float32) (sin, cos float32) {
	s, c := math.Sincos(float64(degrees) * (math.Pi / 180))
	return float32(s), float32(c)
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func length(v mgl32.Vec3) float32 { return sqrt(v.Dot(v)) }

func level(v mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{v[0], v[1], 0} }

func raised(v mgl32.Vec3, by float32) mgl32.Vec3 { return mgl32.Vec3{v[0], v[1], v[2] + by} }

// approach moves from towards to, by no more than limit.
func approach(from, to mgl32.Vec3, limit float32) mgl32.Vec3 {
	gap := to.Sub(from)
	if size := length(gap); size > limit {
		return from.Add(gap.Mul(limit / size))
	}
	return to
}
