package sound

import (
	"cmp"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/library"
)

// Source is a sound and where it comes from.
type Source struct {
	Sound *library.Sound
	// At is in map units. A Local sound is heard as if at the listener.
	At    mgl32.Vec3
	Local bool
	// Softness takes a share off its volume, from 0 to 1.
	Softness float32
	// Radius, if not 0, replaces the sound's Reach.
	Radius float32
	// Muffling takes away its treble and some of its volume, from 0 to 1.
	Muffling float32
	// ID tells one loop from another of the same sound.
	ID int
}

// Listener is where sounds are heard from.
type Listener struct {
	At mgl32.Vec3
	// Yaw is in degrees.
	Yaw           float32
	UnitsPerMetre float32
}

const (
	// near is the distance in metres within which a sound gets no louder.
	near = 3
	// spread is how far a sound at one side is panned. The far ear hears a little.
	spread = 0.85
	// behind is the share of its volume that a sound loses by being at one's back.
	behind = 0.25
	// walled is the share that it loses by being wholly muffled.
	walled = 0.5
)

// gains returns a source's volume in the left and the right ear.
func (l Listener) gains(s Source) [2]float32 {
	level, pan := (1-s.Softness)*(1-walled*s.Muffling), float32(0)
	if !s.Local {
		to := s.At.Sub(l.At).Mul(1 / l.UnitsPerMetre)
		distance, reach := to.Len(), cmp.Or(s.Radius, s.Sound.Reach)
		if inReach := distance < reach; !inReach { // nor is NaN
			return [2]float32{}
		}
		sin, cos := math.Sincos(float64(mgl32.DegToRad(l.Yaw)))
		// What is almost at the listener, such as their own feet, has no side.
		to = to.Mul(1 / max(distance, 1))
		right, ahead := to[0]*float32(sin)-to[1]*float32(cos), to[0]*float32(cos)+to[1]*float32(sin)
		level *= (1 - distance/reach) * 2 * near / (near + max(distance, near)) * (1 + behind*min(ahead, 0))
		pan = right * spread
	}
	// The two always add up to the same power.
	sin, cos := math.Sincos(float64(pan+1) * math.Pi / 4)
	return [2]float32{level * float32(cos), level * float32(sin)}
}

func loudness(gains [2]float32) float32 { return gains[0] + gains[1] }

// Hears reports whether a source is loud enough to be noticed: within 30 dB of one at the listener.
func (l Listener) Hears(s Source) bool { return loudness(l.gains(s)) > 0.03*math.Sqrt2 }
