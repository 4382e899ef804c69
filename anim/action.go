package anim

import (
	"cmp"

	"footfall/anim/internal/geom"
)

// The seconds for which an action fades in, and out.
const actionIn, actionOut = 0.075, 0.175

func (r Role) isAction() bool {
	return r == RoleFire || r == RolePain || r == RoleJump || r == RoleDeath || r.isAttack()
}

// Play starts an action: RoleFire, RoleBlow, RoleLeap, RolePain or RoleJump. It fades
// in over the one before, and out again when it ends. After WindUp, RoleFire stands
// for the attack that was wound up. The dead do nothing.
func (a *Animator) Play(action Role) {
	present := a.action()
	switch {
	case !action.isAction() || action == RoleDeath || a.State.Action == RoleDeath:
	case action == RoleFire && present.isWindUp():
		a.begin(present.attack())
	case (action == RoleFire || action == RoleJump) && (present == RoleBlow || present == RoleLeap):
		// It is part of that attack.
	default:
		a.begin(action)
	}
}

// action returns the one that is playing, or is about to.
func (a *Animator) action() Role { return cmp.Or(a.waiting, a.State.Action) }

// begin makes an action wait a step if a crossfade is part way, since a State
// holds only two and dropping either would show.
func (a *Animator) begin(action Role) {
	s := &a.State
	a.waiting = RoleNone
	if s.ActionFade > 0 && s.ActionFade < 1 {
		a.waiting = action
		return
	}
	if s.ActionFade == 0 {
		s.PreviousAction, s.PreviousPhase = s.Action, s.ActionPhase
	}
	s.Action, s.ActionPhase, s.ActionFade = action, 0, 1
}

func (a *Animator) runAction(r *Rig, dead bool, dt float32) {
	s := &a.State
	switch {
	case dead && s.Action != RoleDeath:
		a.begin(RoleDeath)
	case dead:
		a.waiting = RoleNone
	case s.Action == RoleDeath || a.waiting == RoleDeath: // alive again, without a Reset
		s.Action, s.ActionPhase, s.ActionFade, a.waiting = RoleNone, 0, 0, RoleNone
		s.Death, s.Bank = RoleNone, 0
	case a.waiting != RoleNone || s.Action != RoleNone && s.ActionPhase == 1 && !a.holdsAction(r):
		a.begin(a.waiting)
	}
	if s.Action != RoleNone {
		s.ActionPhase = approach(s.ActionPhase, 1, dt/a.actionTime(r))
	}
	a.windUpLeft = max(a.windUpLeft-dt, 0)
	step := dt / actionIn
	if s.Action == RoleNone || s.Action == RoleDeath {
		step = dt / actionOut
	}
	s.ActionFade = approach(s.ActionFade, 0, step)
	if s.ActionFade == 0 || a.waiting != RoleNone {
		s.PreviousAction, s.PreviousPhase, s.ActionFade = RoleNone, 0, 0
	}
}

// actionTime returns how many seconds the present action lasts. A long clip is
// hurried, since the game does not wait for it.
func (a *Animator) actionTime(r *Rig) float32 {
	switch action := a.State.Action; {
	case action.isWindUp():
		return max(a.windUpTime, actionIn)
	case !action.isAction() || r.clips[action] == nil:
		return 0.3
	case action == RoleDeath:
		return geom.Clamp(r.clips[a.State.death()].seconds, 0.3, 2*r.slowness())
	case action.isAttack():
		return geom.Clamp(r.clips[action].seconds, 0.15, 1.2)
	default:
		return geom.Clamp(r.clips[action].seconds, 0.15, 0.6)
	}
}
