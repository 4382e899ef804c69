package anim

import (
	"math"

	"footfall/anim/internal/geom"
)

// How long each change takes, in seconds.
const (
	crouchTime  = 0.2
	takeOffTime = 0.2
	touchTime   = 0.1 // for the fall to give way to the ground
	landTime    = 0.4
	stanceTime  = 0.2
	clipTime    = 0.2
)

const (
	// steadyMemory is the time constant of the speed, in seconds, when steps come
	// evenly. Uneven steps lengthen it towards unevenMemory.
	steadyMemory, unevenMemory = 0.075, 0.4
	// fastest caps the speed, in metres a second, against a wild step.
	fastest = 30
	// resting is the speed under which a character that is not moving has stopped.
	resting = 0.1
)

// Animator turns movement into a State. It is plain data: copy it to save it.
// State may be overwritten between steps. The zero Animator stands idle.
type Animator struct {
	State State
	// speed is State.Speed before rounding. It is an EWMA of distance over smoothedTime,
	// the EWMA of time. The distance is not kept: it is their product.
	speed, smoothedTime float32
	// clear says which feet were off the floor after the last step.
	clear [4]bool
	// lastStep is the last step's length, and jitter the EWMA of its changes.
	lastStep, jitter float32
	// unused is the movement of steps that took no time.
	unused geom.Vec
	// curve is the EWMA that State.Curve follows in steps, to save sending it.
	curve float32
	// waiting is an action that came while two others were still crossfading.
	waiting Role
	// windUpTime is the seconds that a wind-up takes, and windUpLeft those until it is given up.
	windUpTime, windUpLeft float32
}

// Reset forgets all movement, for a spawn or a teleport.
func (a *Animator) Reset(yaw, pitch float32) {
	*a = Animator{State: State{Yaw: wrapYaw(yaw), LegYaw: wrapYaw(yaw), Pitch: geom.Clamp(pitch, -90, 90), Shed: a.State.Shed}}
}

// Step advances the State of a character that has the given Rig.
func (a *Animator) Step(r *Rig, m Motion) {
	s := &a.State
	s.tame()
	moved := geom.V(m.Moved[0], m.Moved[1], m.Rose).Add(a.unused)
	if !(moved.Len() < farthest) {
		moved = geom.Vec{}
	}
	a.unused = moved
	if m.Elapsed <= 0 {
		return
	}
	a.unused = geom.Vec{}
	dt, rose := float32(m.Elapsed.Seconds()), moved.Z
	atRest := moved == geom.Vec{}
	moved = s.stepMoves(&m, moved, dt)
	moved.Z = 0
	if m.Dead {
		moved = geom.Vec{}
	}

	was := *s
	a.estimateSpeed(moved.Len(), dt)
	s.fadeWeights(&m, dt)
	s.chooseClip(m.Mode == ModeSingle || m.Mode == ModeAuto && !r.blendable, dt)
	a.runAction(r, m.Dead, dt)
	if m.Dead {
		s.lieDown(r, &was, m.Ground, atRest, dt)
		return
	}
	s.Yaw, s.Pitch = wrapYaw(m.Yaw), geom.Clamp(m.Pitch, -90, 90)
	switch r.plan {
	case Flyer:
		s.fly(&was, moved, dt)
	case Quadruped:
		a.movePaws(r, moved, dt)
		s.findPawsGround(r, &m, a.holdPaws(r, was, moved, dt), rose, dt)
	default:
		a.moveLegs(r, moved, dt)
		s.findGround(&m, a.holdFeet(r, was, moved, dt), rose, dt)
	}
	s.runIdle(r, dt)
}

func (a *Animator) estimateSpeed(distance, dt float32) {
	s := &a.State
	if a.lastStep > 0 {
		a.jitter = mix(a.jitter, geom.Abs(dt-a.lastStep), 0.15)
	}
	memory := min(steadyMemory+25*a.jitter, unevenMemory)
	keep := float32(math.Exp(float64(-dt / memory)))
	if a.lastStep == 0 {
		a.smoothedTime = dt / max(1-keep, 1e-4) // as if it had always been so
	}
	a.lastStep = dt
	past := a.smoothedTime * keep
	a.smoothedTime = past + dt
	if roundSpeed(a.speed) != s.Speed { // the State has been overwritten
		a.speed = s.Speed
	}
	a.speed = min((a.speed*past+distance)/a.smoothedTime, fastest)
	if s.Speed == 0 {
		// The feet go from standing to stepping by setOff. Were that to take only part
		// of a step, they would slide in the frames between.
		a.speed = min(a.speed, setOff)
	}
	if a.speed < resting && distance < resting*dt/4 {
		a.speed = 0
	}
	s.Speed = roundSpeed(a.speed)
}

// SpeedSteps is how many values State.Speed has in a metre a second. The feet are
// placed for the rounded speed, so one that travels in these steps does not move them.
const SpeedSteps = 32

func roundSpeed(speed float32) float32 {
	return float32(math.Round(float64(speed*SpeedSteps))) / SpeedSteps
}

// approach moves x by at most step towards target, and lands on it exactly.
func approach(x, target, step float32) float32 {
	if geom.Abs(target-x) <= step*1.001 {
		return target
	}
	return x + geom.Clamp(target-x, -step, step)
}

// fade moves a weight towards 1 if on, or else 0.
func fade(weight float32, on bool, step float32) float32 {
	if on {
		return approach(weight, 1, step)
	}
	return approach(weight, 0, step)
}

func (s *State) fadeWeights(m *Motion, dt float32) {
	s.Crouch = fade(s.Crouch, m.Crouched && !m.Dead, dt/crouchTime)
	s.Stance = fade(s.Stance, m.Armed && !m.Dead, dt/stanceTime)
	s.Land = approach(s.Land, 0, dt/landTime)
	s.Flinch = approach(s.Flinch, 0, dt/flinchTime)
	if m.InAir && !m.Dead {
		s.Air = approach(s.Air, 1, dt/takeOffTime)
		return
	}
	s.Land = max(s.Land, s.Air) // a short hop lands lightly
	s.Air = approach(s.Air, 0, dt/touchTime)
}

// chooseClip changes the single clip once the speed is well past the midpoint
// between two gaits, and never during a crossfade.
func (s *State) chooseClip(single bool, dt float32) {
	const hysteresis = 0.12 // a share of the speed
	if !single {
		s.Single, s.Clip, s.PreviousClip, s.Fade = false, RoleNone, RoleNone, 0
		return
	}
	choose := func(speed float32) Role {
		role := RoleIdle
		for _, edge := range [...]float32{setOff, (WalkSpeed + RunSpeed) / 2, (RunSpeed + SprintSpeed) / 2} {
			if speed > edge {
				role++
			}
		}
		return role
	}
	if !s.Single {
		s.Single, s.Clip, s.Back = true, choose(s.Speed), 0
	}
	s.Fade = approach(s.Fade, 0, dt/clipTime)
	if s.Fade > 0 {
		return
	}
	s.PreviousClip = RoleNone
	slack := max(0.1, s.Speed*hysteresis)
	if s.Clip < choose(s.Speed-slack) || s.Clip > choose(s.Speed+slack) {
		s.Clip, s.PreviousClip, s.Fade = choose(s.Speed), s.Clip, 1
	}
}

// runIdle advances whichever of the fall and the idles shows, if any does.
func (s *State) runIdle(r *Rig, dt float32) {
	var loop *clip
	var most float32
	for _, sh := range r.shares(s) {
		if sh.weight == 0 {
			continue
		}
		if slower, _, f := sh.space.at(s.Speed); slower.stride == 0 && sh.weight*(1-f) > max(most, 0.02) {
			loop, most = slower, sh.weight*(1-f)
		}
	}
	if s.Air > most {
		loop = r.clips[RoleFall]
	}
	if loop != nil && loop.seconds > 0.05 {
		s.IdlePhase = wrap(s.IdlePhase + dt/loop.seconds)
	}
}
