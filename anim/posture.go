package anim

import (
	"footfall/anim/internal/body"
	"footfall/anim/internal/gait"
	"footfall/anim/internal/geom"
)

const (
	// mostTwist is the degrees by which the spine can turn from the hips.
	mostTwist = 110
	// mostStep is how far, in metres, a foot goes above or below the origin, and
	// mostRise how far the hips follow it upwards.
	mostStep, mostRise = 0.6, 0.15
	// turnStride is the degrees that a cycle of stepping round covers.
	turnStride = 90
)

// Pose puts the body that s describes in p. It depends on nothing else, takes
// any State however wild, and allocates only while p grows.
func (r *Rig) Pose(s State, p *Pose) {
	s.tame()
	p.begin(r)
	air := geom.Ease(s.Air)
	for _, sh := range r.shares(&s) {
		if sh.weight > 0 {
			p.addGait(sh.space, &s, sh.weight*(1-air))
		}
	}
	p.add(r.clips[RoleFall], s.IdlePhase, air)
	e := r.act(&s, p)

	pose := p.compose()
	alive := 1 - e.death
	r.aim(pose, &s, &e, alive)
	rise := r.plant(pose, &s, (1-air)*alive)

	yaw := s.LegYaw
	if len(r.body.Spine) == 0 && !r.body.HasLegs() {
		yaw = s.Yaw // it has nothing to twist
	}
	pose.Move(0, geom.Yaw(yaw), geom.Vec{}, geom.V(0, 0, rise))
	if r.hand == 0 {
		p.aim = geom.Yaw(s.Yaw).Mul(geom.Pitch(s.Pitch))
	}
}

// tame brings every number into its range.
func (s *State) tame() {
	s.Yaw, s.LegYaw, s.Pitch = wrapYaw(s.Yaw), wrapYaw(s.LegYaw), geom.Clamp(s.Pitch, -90, 90)
	s.Speed, s.Phase, s.IdlePhase = geom.Clamp(s.Speed, 0, 100), wrap(s.Phase), wrap(s.IdlePhase)
	s.Crouch, s.Air, s.Land, s.Turn = unit(s.Crouch), unit(s.Air), unit(s.Land), unit(s.Turn)
	s.Fade, s.Stance, s.ActionFade = unit(s.Fade), unit(s.Stance), unit(s.ActionFade)
	s.ActionPhase, s.PreviousPhase = unit(s.ActionPhase), unit(s.PreviousPhase)
	s.Feet = [2]float32{geom.Clamp(s.Feet[0], -mostStep, mostStep), geom.Clamp(s.Feet[1], -mostStep, mostStep)}
	s.Slope = geom.Clamp(s.Slope, -1, 1)
}

// dip is how deep in a landing the body is, from 0 to 1.
func (s *State) dip() float32 { return geom.Ease(s.Land) * (1 - s.Air) }

// effects are what actions do beyond playing a clip.
type effects struct {
	// lean bends the spine forward, and kick lifts the weapon, in degrees.
	lean, kick float32
	// death is the weight of the death clip.
	death float32
}

// act lays the landing, the stance and the actions over the gait.
func (r *Rig) act(s *State, p *Pose) (e effects) {
	armed := geom.Ease(s.Stance)
	p.cover(r.clips[RoleLand], (1-s.Land)/2, 0.6*s.dip()*(1-armed), r.upper)
	p.cover(r.clips[RoleAim], 0, armed, r.upper)

	// The two actions are to end up with these weights, so the first is laid on
	// thickly enough to show through the second.
	now := r.strength(s.Action, armed) * (1 - s.ActionFade)
	before := r.strength(s.PreviousAction, armed) * s.ActionFade
	r.play(p, s.PreviousAction, s.PreviousPhase, min(before/max(1-now, 1e-6), 1))
	r.play(p, s.Action, s.ActionPhase, now)

	e.add(s.PreviousAction, s.PreviousPhase, s.ActionFade, before)
	e.add(s.Action, s.ActionPhase, 1-s.ActionFade, now)
	return e
}

// strength returns how much of an action's clip shows. None shows that would
// swing a weapon off its aim.
func (r *Rig) strength(action Role, armed float32) float32 {
	switch {
	case !action.isAction() || r.clips[action] == nil:
		return 0
	case action == RoleDeath, action == RoleFire && r.shoots:
		return 1
	}
	return 1 - armed
}

func (r *Rig) play(p *Pose, action Role, phase, weight float32) {
	switch {
	case action == RoleDeath:
		p.cover(r.clips[action], phase, weight, r.whole)
	case action.isAction():
		p.cover(r.clips[action], phase, weight, r.upper)
	}
}

// add stands in for as much of an action's weight as its clip did not show.
func (e *effects) add(action Role, phase, weight, shown float32) {
	jolt := (weight - shown) * geom.Ease(5*phase) * geom.Ease(1.25*(1-phase))
	switch action {
	case RoleFire:
		e.lean, e.kick = e.lean-4*jolt, e.kick+5*jolt
	case RolePain:
		e.lean -= 16 * jolt
	case RoleDeath:
		e.death += weight
	}
}

// aim twists the spine to the aim, and shares the pitch between the spine and
// the arms and head, so that it all reaches the weapon.
func (r *Rig) aim(p body.Pose, s *State, e *effects, alive float32) {
	armed := geom.Ease(s.Stance)
	twist := geom.Clamp(arc(s.LegYaw, s.Yaw), -mostTwist, mostTwist) * alive
	// The aim clip stands upright, so it takes from here the lean that it hides.
	lean := armed*(38*geom.Ease(s.Crouch)+1.6*min(s.Speed, SprintSpeed)*(1-s.Air)*(1-s.Crouch)) + 10*s.dip() + e.lean
	bend := (s.Pitch*mix(0.3, 0.45, armed) + lean) * alive
	if p.Arms[body.Right].Root == 0 {
		bend = mix(bend, s.Pitch*alive, armed)
	}
	p.Attach(twist, bend)
	if len(p.Spine) == 0 || s.Pitch == 0 && bend == 0 && e.kick == 0 {
		return
	}
	sin, cos := geom.Sincos(twist)
	across := geom.V(-sin, cos, 0)
	p.Rotate(p.Head, geom.About(across, geom.Clamp(0.85*s.Pitch*alive-bend+e.lean*alive, -60, 60)))
	if armed == 0 || p.Arms[body.Right].Root == 0 {
		return
	}
	// Both arms turn about one line, which keeps both hands on the weapon.
	q := geom.About(across, ((s.Pitch-e.kick)*alive-bend)*armed)
	pivot := p.At(p.Arms[body.Right].Root)
	if left := p.Arms[body.Left].Root; left != 0 {
		pivot = pivot.Mix(p.At(left), 0.5)
		p.Move(left, q, pivot, pivot)
	}
	p.Move(p.Arms[body.Right].Root, q, pivot, pivot)
}

// plant puts the feet where the gait, the turn and the ground want them, by
// weight, and returns the height to add to the whole body afterwards.
func (r *Rig) plant(p body.Pose, s *State, weight float32) (rise float32) {
	// Standing legs are straight, so the hips go by the lower foot. Running legs
	// are bent, and one is far from the ground.
	rise = mix(min(s.Feet[0], s.Feet[1]), (s.Feet[0]+s.Feet[1])/2, 0.6*running(s.Speed))
	rise = min(rise, mostRise) * weight
	if weight == 0 || !p.HasLegs() {
		return rise
	}
	tilt := geom.Still()
	if s.Slope != 0 {
		tilt = geom.Pitch(-geom.Heading(1, s.Slope) * weight)
		rise += min(0, r.instep[body.Left].Z-tilt.Rotate(r.instep[body.Left]).Z) // the ankle sinks with the heel
	}
	step, stepping := r.step(s)
	rise += weight * (step.Rise - r.legLength*(0.2*s.dip()*(1-s.Crouch/2)+0.02*s.Turn))
	for side, leg := range p.Legs {
		ankle := p.At(leg.Tip)
		target, q := ankle.Mul(1-stepping).Add(step.Ankles[side]), geom.Still()
		if turning := s.Turn * (1 - stepping); turning > 0 {
			yaw, lift := stepRound(s.Phase, side)
			q = geom.Yaw(yaw * turning * weight)
			target = q.Rotate(target).Add(geom.V(0, 0, lift*turning*r.legLength))
		}
		// A slope tilts the foot about the spot whose height is known.
		spot := geom.V((ankle.X+r.instep[side].X)*(1-stepping)+step.Spots[side], 0, 0)
		target = spot.Add(tilt.Rotate(target.Sub(spot))).Add(geom.V(0, 0, s.Feet[side]))
		if target = ankle.Mix(target, weight).Sub(geom.V(0, 0, rise)); target.Sub(ankle).Len() > 1e-5 || s.Turn > 0 {
			p.Place(leg, target, tilt.Mul(q))
		}
	}
	return rise
}

// stepRound returns a foot's yaw from the hips while they turn on the spot,
// and its height in leg lengths. For half the cycle it undoes their turning.
func stepRound(phase float32, side int) (yaw, lift float32) {
	since := turn(phase - gait.Middle(side))
	if geom.Abs(since) <= 0.25 {
		return -turnStride * since, 0
	}
	f := 2 * wrap(since-0.25)
	return turnStride * (geom.Ease(f) - 0.5) / 2, 0.09 * geom.Sqrt(4*f*(1-f))
}
