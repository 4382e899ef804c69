package anim

import (
	"math"

	"footfall/anim/internal/geom"
	"footfall/anim/internal/survey"
	"footfall/anim/internal/words"
)

// This file says what a clip must do to have each role. The bounds lie between the
// figures of the corpus's clips that are of a kind and those that are not.

// way is the side of the body to which a gait travels.
type way uint8

const (
	ahead way = iota
	leftwards
	behind
	rightwards
	// aslant is between two of those.
	aslant
)

func wayOf(heading float32) way {
	quarters := float32(math.Round(float64(heading) / 90))
	if !(geom.Abs(heading-90*quarters) < 32) {
		return aslant
	}
	return way((int(quarters) + 4) % 4)
}

// way returns the one in which a role's gait travels.
func (r Role) way() way {
	return [roleCount]way{
		RoleWalkBack: behind, RoleRunBack: behind, RoleWalkLeft: leftwards, RoleRunLeft: leftwards,
		RoleWalkRight: rightwards, RoleRunRight: rightwards,
	}[r]
}

// mayBe reports whether a clip could do for a role that its name claims.
func (r Role) mayBe(t *survey.Traits) bool {
	switch {
	case t == nil:
		return !r.Optional() // "Run_swordLeft" is no strafe
	case r.isGait():
		// Cartoons walk as fast as people run, and shuffle without lifting their feet.
		runs := r.speed() > WalkSpeed
		wrongPace := t.Treads && t.Ankles && (runs && !t.Runs() && t.Speed < 1.75 || !runs && t.Speed > 3)
		goes := t.Treads && wayOf(t.Heading) == r.way() || !t.Treads && t.Shuffle > 0.05 && !r.Optional()
		return goes && t.Seconds > 0.15 && !wrongPace && t.Lean < 75 && !t.Collapses && (t.Loops || t.Shuffle > 0.5)
	case r == RoleIdle:
		return !t.Treads && !t.Outstretched && t.Loops && t.Height > 0.7 && t.Lean < 45 && t.Stir < 0.45 && t.Nods < 45 && t.Raised < 85
	case r == RoleCrouchIdle:
		return !t.Treads && t.Loops && t.Stir < 0.25 && t.Lean < 80
	case r == RoleAim:
		return !t.Treads && max(t.Hands[0], t.Hands[1]) > 0.15
	case r == RoleFall:
		return !t.Collapses && (t.Loops || t.Seconds < 0.1)
	case r.isDeath():
		return t.Seconds > 0.15 && !t.Treads || t.Collapses
	}
	return !t.Collapses
}

// mustBe reports whether a clip shows a role beyond doubt.
func (r Role) mustBe(c *candidate) bool {
	t := c.traits
	if r.isGait() {
		low := t.Height < 0.75 && !t.Runs()
		// A name that says what else it is outweighs a resemblance to a strafe.
		other := r.Optional() && words.Any(c.words, airWords+" "+fightWords+" "+unfitWords)
		return t.Treads && wayOf(t.Heading) == r.way() && t.Lean < 60 && t.Raised < 85 && min(t.Hands[0], t.Hands[1]) < 0.9 && !other &&
			low == (r == RoleCrouchWalk) && t.Runs() == (r.speed() > WalkSpeed)
	}
	if words.Any(c.words, emoteWords) || words.Any(c.words, unfitWords) || t.Outstretched && t.Stir < 0.02 {
		return false
	}
	switch r {
	case RoleIdle:
		return standsAtEase(t)
	case RoleCrouchIdle:
		return holdsStill(t) && t.Height < 0.7 && t.Height > 0.25 && t.Lean < 70
	case RoleAim:
		// A boxer's hands are as close as those on a rifle, but higher.
		pistol, rifle := t.Apart < 0.2 && t.Hands[1] > 0.8, t.Apart < 0.45 && t.Hands[0] > t.Hands[1] && t.Hands[1] > 0.25 && t.Guard < -0.04 && t.Folded > 90
		return holdsStill(t) && t.Height > 0.8 && (pistol || rifle) && telling(c.words) == 0
	case RoleFall:
		return t.Loops && !t.Treads && !t.Seated && breathes(t) && t.Stir < 0.5 && t.Nods < 45 && t.Aloft > 0.1 && t.Lean < 45 && t.Raised > 30
	case RoleDeath:
		return t.Collapses
	default:
		return false
	}
}

// oddness returns how far a clip is from the plainest of its kind. It is mostly
// under 1, which is what a needless word in a name costs.
func (r Role) oddness(t *survey.Traits) float32 {
	switch {
	case t == nil:
		return 0
	case r.isGait():
		pace := float32(math.Log(float64(max(t.Speed, 0.1) / r.speed())))
		if r == RoleRun { // of two, the faster is the sprint
			pace = 2 * max(pace, -pace/4)
		}
		return 0.6*geom.Abs(pace) + 0.5*max(0, 1-t.ArmSwing/0.6) + max(t.Hands[0], t.Hands[1], 0)/2 + geom.Abs(t.Hands[0]-t.Hands[1])/2
	case r == RoleIdle:
		return t.Stir*2 + t.Nods/100 + t.Folded/180 + geom.Abs(t.Hands[0]-t.Hands[1])/2 + 3*unit(1-t.Stir/0.002)
	case r == RoleAim:
		return geom.Abs(t.Folded-90)/180 + t.Stir
	case r == RoleFall, r == RoleCrouchIdle:
		return t.Stir
	}
	return 0
}

// holdsStill reports whether a clip loops with its feet on one spot, and does little.
func holdsStill(t *survey.Traits) bool {
	return t.Loops && !t.Swings && !t.Seated && t.Shuffle < 0.08 && t.Aloft < 0.1 && t.Stir < 0.22
}

// breathes tells a living clip from a bare pose.
func breathes(t *survey.Traits) bool { return t.Seconds > 0.5 && t.Stir > 0.002 }

// standsAtEase reports whether a clip is upright and calm, with its arms down.
func standsAtEase(t *survey.Traits) bool {
	return holdsStill(t) && breathes(t) && t.Height > 0.8 && t.Lean < 25 && t.Raised < 70 && t.Folded < 70 && t.Nods < 30
}

// unlike returns how differently two clips hold the hands. A pack has a shot for each of its aims.
func unlike(a, b *survey.Traits) float32 {
	if a == nil || b == nil {
		return 0
	}
	return geom.Abs(a.Hands[0]-b.Hands[0]) + geom.Abs(a.Hands[1]-b.Hands[1]) + geom.Abs(a.Apart-b.Apart)
}
