package anim

import "footfall/anim/internal/geom"

// The seconds for which an action fades in, and out.
const actionIn, actionOut = 0.075, 0.175

func (r Role) isAction() bool {
	return r == RoleFire || r == RolePain || r == RoleJump || r == RoleDeath
}

// Play starts an action: RoleFire, RolePain or RoleJump. It fades in over the
// one before, and out again when it ends. The dead do nothing.
func (a *Animator) Play(action Role) {
	if action.isAction() && action != RoleDeath && a.State.Action != RoleDeath {
		a.begin(action)
	}
}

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
	case a.waiting != RoleNone || s.Action != RoleNone && s.ActionPhase == 1:
		a.begin(a.waiting)
	}
	if s.Action != RoleNone {
		s.ActionPhase = approach(s.ActionPhase, 1, dt/r.actionTime(s.Action))
	}
	step := dt / actionIn
	if s.Action == RoleNone || s.Action == RoleDeath {
		step = dt / actionOut
	}
	s.ActionFade = approach(s.ActionFade, 0, step)
	if s.ActionFade == 0 || a.waiting != RoleNone {
		s.PreviousAction, s.PreviousPhase, s.ActionFade = RoleNone, 0, 0
	}
}

// actionTime returns how many seconds an action lasts. A long clip is hurried,
// since the game does not wait for it.
func (r *Rig) actionTime(action Role) float32 {
	if !action.isAction() || r.clips[action] == nil {
		return 0.3
	}
	if action == RoleDeath {
		return geom.Clamp(r.clips[action].seconds, 0.3, 2)
	}
	return geom.Clamp(r.clips[action].seconds, 0.15, 0.6)
}
