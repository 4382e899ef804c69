package session

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
)

// scopeTime is how long a scope takes to come to the eye.
const scopeTime = 140 * time.Millisecond

// jolt lifts the view after a shot, and lets it back before the next. It turns the
// view itself, by which shots are aimed, so the crosshair never lies.
type jolt struct {
	age, span time.Duration
	// degrees is its height, and lifted how much of that is in the view's pitch.
	degrees, lifted float32
}

// kick throws the weapon back, and with view set, the view up.
func (c *camera) kick(w *defs.Weapon, view bool) {
	if !w.Attack.IsBlow() {
		c.recoil = min(0.3+0.22*w.Recoil, 1.2)
	}
	if view {
		span := min(w.Reload*3/4, time.Duration((110+70*w.Recoil)*float32(time.Millisecond)))
		c.jolt = jolt{span: span, degrees: w.Recoil / float32(math.Sqrt(float64(c.zoom()))), lifted: c.jolt.lifted}
	}
}

func (c *camera) followJolt(elapsed time.Duration) {
	const rise = 0.18 // the share of its span in which it goes up
	j := &c.jolt
	if j.span == 0 {
		return
	}
	j.age += elapsed
	spent := float32(j.age) / float32(j.span)
	pitch := mgl32.Clamp(c.pitch+j.lifted-j.degrees*ease(spent/rise)*ease((1-spent)/(1-rise)), -steepestPitch, steepestPitch)
	c.pitch, j.lifted = pitch, j.lifted+c.pitch-pitch
	if spent >= 1 {
		*j = jolt{}
	}
}

// followScope brings the scope of a weapon to the eye, or takes it away.
func (c *camera) followScope(w *defs.Weapon, scoped bool, elapsed time.Duration) {
	step := float32(elapsed) / float32(scopeTime)
	if scoped && c.lowered < 0.2 {
		c.scope, c.power = min(c.scope+step, 1), w.Zoom
	} else {
		c.scope = max(c.scope-step, 0)
	}
}

// zoom returns how many times the picture is magnified.
func (c *camera) zoom() float32 { return float32(math.Pow(float64(c.power), float64(ease(c.scope)))) }

// Scope returns how far a scope has come to the eye, from 0 to 1, and how many times
// the picture is to be magnified. Controls turn the view that many times less.
func (s *Session) Scope() (raised, zoom float32) {
	if !s.playing() {
		return 0, 1
	}
	return s.level.camera.scope, s.level.camera.zoom()
}

// ease rises from 0 to 1 as x does, starting and ending at rest.
func ease(x float32) float32 {
	x = mgl32.Clamp(x, 0, 1)
	return x * x * (3 - 2*x)
}
