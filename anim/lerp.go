package anim

import (
	"math"

	"footfall/anim/internal/geom"
)

// Lerp returns the State a fraction f of the way from a to b. Angles and
// phases take the short way round. Past 1, motion carries on while weights
// stay between 0 and 1.
func Lerp(a, b State, f float32) State {
	switch {
	case f <= 0:
		return a
	case f == 1:
		return b
	}
	s := b
	s.Yaw = wrapYaw(a.Yaw + float32(arc(a.Yaw, b.Yaw)*f))
	s.LegYaw = wrapYaw(a.LegYaw + float32(arc(a.LegYaw, b.LegYaw)*f))
	s.Pitch = geom.Clamp(mix(a.Pitch, b.Pitch, f), -90, 90)
	s.Speed = max(0, mix(a.Speed, b.Speed, f))
	s.Phase = mixPhase(a.Phase, b.Phase, f)
	s.IdlePhase = mixPhase(a.IdlePhase, b.IdlePhase, f)
	s.Crouch = unit(mix(a.Crouch, b.Crouch, f))
	s.Air = unit(mix(a.Air, b.Air, f))
	s.Land = unit(mix(a.Land, b.Land, f))
	s.Back = unit(mix(a.Back, b.Back, f))
	s.Turn = unit(mix(a.Turn, b.Turn, f))
	s.Stance = unit(mix(a.Stance, b.Stance, f))
	for i := range s.Feet {
		s.Feet[i] = mix(a.Feet[i], b.Feet[i], min(f, 1))
		s.Pivot[i] = mix(a.Pivot[i], b.Pivot[i], min(f, 1))
		s.Lift[i] = mix(a.Lift[i], b.Lift[i], min(f, 1))
		s.Held[i] = [2]float32{mix(a.Held[i][0], b.Held[i][0], min(f, 1)), mix(a.Held[i][1], b.Held[i][1], min(f, 1))}
	}
	s.Slope = mix(a.Slope, b.Slope, min(f, 1))
	s.Curve = mix(a.Curve, b.Curve, min(f, 1))
	s.lerpCreature(&a, f)
	s.lerp(&a.Moves, f)
	s.lerpClip(&a, f)
	s.lerpAction(&a, f)
	return s
}

// lerpCreature moves the flinch, the bank and the forefeet of s back towards a's.
func (s *State) lerpCreature(a *State, f float32) {
	from := a.Flinch
	if s.Flinch > from { // one began in between
		from = 1
	}
	s.Flinch = unit(mix(from, s.Flinch, f))
	f = min(f, 1)
	s.Bank = mix(a.Bank, s.Bank, f)
	for i, held := range s.Fore.Held {
		s.Fore.Feet[i], s.Fore.Pivot[i] = mix(a.Fore.Feet[i], s.Fore.Feet[i], f), mix(a.Fore.Pivot[i], s.Fore.Pivot[i], f)
		s.Fore.Held[i] = [2]float32{mix(a.Fore.Held[i][0], held[0], f), mix(a.Fore.Held[i][1], held[1], f)}
	}
}

// lerpClip moves the single-clip fade of s back towards a's.
func (s *State) lerpClip(a *State, f float32) {
	switch {
	case !s.Single || !a.Single:
	case s.Clip == a.Clip:
		if a.Fade > 0 {
			s.PreviousClip = a.PreviousClip
		}
		s.Fade = unit(mix(a.Fade, s.Fade, f))
	case s.Fade == 0 || s.PreviousClip == a.Clip:
		s.PreviousClip = a.Clip
		s.Fade = unit(mix(1-a.Fade, s.Fade, f))
	}
}

// lerpAction moves the action of s back towards a's.
func (s *State) lerpAction(a *State, f float32) {
	switch {
	case s.Action == a.Action && s.ActionPhase >= a.ActionPhase && s.ActionFade <= a.ActionFade:
		s.ActionPhase = unit(mix(a.ActionPhase, s.ActionPhase, f))
		s.PreviousAction, s.PreviousPhase = a.PreviousAction, a.PreviousPhase
		s.ActionFade = unit(mix(a.ActionFade, s.ActionFade, f))
	default: // one began or ended in between
		s.ActionPhase = unit(s.ActionPhase * f)
		s.PreviousAction, s.PreviousPhase = a.Action, a.ActionPhase
		s.ActionFade = unit(mix(1, s.ActionFade, f))
	}
}

// mix rounds its product, so that it gives the same bits where the compiler
// would fuse a multiply and an add.
func mix(a, b, f float32) float32 { return a + float32((b-a)*f) }

func mixPhase(a, b, f float32) float32 { return wrap(a + float32(turn(b-a)*f)) }

func unit(x float32) float32 { return geom.Clamp(x, 0, 1) }

// wrap returns the fraction of x, from 0 up to 1, and 0 where there is none.
func wrap(x float32) float32 {
	x -= float32(math.Floor(float64(x)))
	if x < 1 {
		return x
	}
	return 0
}

// turn returns a difference of phases the short way round.
func turn(x float32) float32 { return x - float32(math.RoundToEven(float64(x))) }

// arc returns the degrees from a to b the short way round.
func arc(a, b float32) float32 {
	d := float64(b - a)
	return float32(d - 360*math.RoundToEven(d/360))
}

// wrapYaw returns the same direction from 0 up to 360 degrees.
func wrapYaw(yaw float32) float32 {
	yaw -= 360 * float32(math.Floor(float64(yaw)/360))
	if yaw >= 0 && yaw < 360 {
		return yaw
	}
	return 0
}
