package anim

import (
	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

const (
	// mostTwist is the degrees by which the spine can turn from the hips.
	mostTwist = 110
	// mostStep is how far, in metres, a foot goes above or below the origin, and
	// mostRise how far the hips follow it upwards.
	mostStep, mostRise = 0.6, 0.15
	// skim is how far, in metres, a fall holds a moving body up.
	skim = 0.05
	// turnStride is the degrees that a cycle of stepping round covers.
	turnStride = 90
	// mostCurve is the tightest bend that the feet follow, in degrees a metre.
	mostCurve = 32
	// mostBank is the degrees by which a body rolls at most.
	mostBank = 45
)

// Pose puts the body that s describes in p. It depends on nothing else, takes
// any State however wild, and allocates only while p grows.
func (r *Rig) Pose(s State, p *Pose) {
	s.tame()
	curl := s.giveWay()
	p.begin(r)
	air := geom.Ease(s.Air)
	for _, sh := range r.shares(&s) {
		if sh.weight > 0 {
			p.addGait(sh.space, &s, sh.weight*(1-air))
		}
	}
	p.add(r.clips[RoleFall], s.IdlePhase, air)
	e := r.act(&s, p)
	e.lean += curl
	e.hips = p.hips * (1 - e.death)

	pose := p.compose()
	alive := 1 - e.death
	r.aim(pose, &s, &e, alive)
	r.flinch(pose, &s, &e)
	var rise float32
	switch r.plan {
	case Flyer:
		r.hover(pose, &s, &e)
	case Quadruped:
		r.plantPaws(pose, &s, &e, (1-air)*alive)
	default:
		rise = r.plant(pose, &s, &e, (1-air)*alive)
	}
	r.lay(pose, &s, e.death)
	r.shed(pose, s.Shed)
	// A runner's feet keep off the floor until the gait has them again.
	rise += skim * unit(8*air) * unit(s.Speed/WalkSpeed) * alive
	r.makeMoves(pose, &s)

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
	s.Moves.tame()
	s.Yaw, s.LegYaw, s.Pitch = wrapYaw(s.Yaw), wrapYaw(s.LegYaw), geom.Clamp(s.Pitch, -90, 90)
	s.Speed, s.Phase, s.IdlePhase = geom.Clamp(s.Speed, 0, 100), wrap(s.Phase), wrap(s.IdlePhase)
	s.Crouch, s.Air, s.Land, s.Turn = unit(s.Crouch), unit(s.Air), unit(s.Land), unit(s.Turn)
	s.Back, s.Fade, s.Stance, s.ActionFade = unit(s.Back), unit(s.Fade), unit(s.Stance), unit(s.ActionFade)
	s.ActionPhase, s.PreviousPhase = unit(s.ActionPhase), unit(s.PreviousPhase)
	s.Feet = [2]float32{geom.Clamp(s.Feet[0], -mostStep, mostStep), geom.Clamp(s.Feet[1], -mostStep, mostStep)}
	s.Slope, s.Curve = geom.Clamp(s.Slope, -1, 1), geom.Clamp(s.Curve, -mostCurve, mostCurve)
	s.Flinch, s.Push, s.Bank = unit(s.Flinch), geom.Clamp(s.Push, 0, 360), geom.Clamp(s.Bank, -mostBank, mostBank)
	for i := range s.Held {
		s.Held[i], s.Fore.Held[i] = tameHeld(s.Held[i]), tameHeld(s.Fore.Held[i])
		s.Pivot[i], s.Lift[i] = geom.Clamp(s.Pivot[i], -mostPivot, mostPivot), geom.Clamp(s.Lift[i], 0, shuffleLift)
		s.Fore.Feet[i], s.Fore.Pivot[i] = geom.Clamp(s.Fore.Feet[i], -mostStep, mostStep), geom.Clamp(s.Fore.Pivot[i], -mostPivot, mostPivot)
	}
}

func tameHeld(held [2]float32) [2]float32 {
	return [2]float32{geom.Clamp(held[0], -mostHeld, mostHeld), geom.Clamp(held[1], -mostHeld, mostHeld)}
}

// dip is how deep in a landing the body is, from 0 to 1.
func (s *State) dip() float32 { return geom.Ease(s.Land) * (1 - s.Air) }

// effects are what actions do beyond playing a clip.
type effects struct {
	// lean bends the spine forward, and kick lifts the weapon, in degrees.
	lean, kick float32
	// buckle is how far the knees give, from 0 to 1.
	buckle float32
	// death is the weight of the death clip.
	death float32
	// braced is the weight of attacks that move the hips, under which the feet keep their stance.
	braced float32
	// hips is the degrees by which strafing clips have turned them from LegYaw.
	hips float32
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
	legsNow, legsBefore := now*s.reach(s.Action), before*s.reach(s.PreviousAction)
	r.play(p, s, s.PreviousAction, s.PreviousPhase, min(before/max(1-now, 1e-6), 1), min(legsBefore/max(1-legsNow, 1e-6), 1))
	r.play(p, s, s.Action, s.ActionPhase, now, legsNow)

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
	case action == RoleDeath, action.isAttack(), action == RoleFire && r.shoots:
		return 1
	}
	return 1 - armed
}

// reach returns the share of an action that the hips and legs take part in. They join
// in an attack, unless a gait or a crouch needs them.
func (s *State) reach(action Role) float32 {
	switch {
	case action == RoleDeath:
		return 1
	case action.isAttack():
		return max((1-unit(s.Speed/WalkSpeed))*(1-s.Crouch), s.Air)
	}
	return 0
}

// play lays an action over the upper body by weight, and over the rest by legs, which is no more.
func (r *Rig) play(p *Pose, s *State, action Role, phase, weight, legs float32) {
	if action == RoleDeath {
		action = s.death()
	}
	if weight > 0 {
		p.cover(r.clips[action], phase, legs, r.whole)
		p.cover(r.clips[action], phase, (weight-legs)/max(1-legs, 1e-6), r.upper)
	}
}

// add stands in for as much of an action's weight as its clip did not show.
func (e *effects) add(action Role, phase, weight, shown float32) {
	jolt := (weight - shown) * geom.Ease(5*phase) * geom.Ease(1.25*(1-phase))
	switch action {
	case RoleFire:
		e.lean, e.kick = e.lean-4*jolt, e.kick+5*jolt
	case RolePain:
		e.lean, e.buckle = e.lean-28*jolt, e.buckle+jolt
	case RoleWindUpFire:
		// The weapon goes up, and comes down on the aim as the knees brace.
		raised := (weight - shown) * geom.Ease(4*phase) * geom.Ease(4*(1-phase))
		e.lean, e.kick, e.buckle = e.lean-10*raised, e.kick+55*raised, e.buckle+(weight-shown)*geom.Ease(phase)
	case RoleDeath:
		e.death += weight
	}
	if action.isAttack() {
		e.braced += shown
	}
}

// aim twists the spine to the aim, and shares the pitch between the spine and
// the arms and head, so that it all reaches the weapon.
func (r *Rig) aim(p body.Pose, s *State, e *effects, alive float32) {
	armed := geom.Ease(s.Stance)
	twist := geom.Clamp(arc(s.LegYaw, s.Yaw), -mostTwist, mostTwist) * alive
	// The aim clip stands upright, so it takes from here the lean that it hides.
	lean := armed*(r.crouchLean*geom.Ease(s.Crouch)+1.6*min(s.Speed, SprintSpeed)*(1-s.Air)*(1-s.Crouch)) + 15*s.dip() + e.lean
	bend := (s.Pitch*mix(0.3, 0.45, armed) + lean) * alive
	if p.Arms[body.Right].Root == 0 {
		bend = mix(bend, s.Pitch*alive, armed)
	}
	p.Attach(e.hips, twist, bend)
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
