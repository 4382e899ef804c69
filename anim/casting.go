package anim

import (
	"math"
	"slices"

	"footfall/anim/internal/geom"
	"footfall/anim/internal/survey"
	"footfall/anim/internal/words"
)

// cast gives each role the index of its clip, or -1.
type cast [roleCount]int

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

// castClips gives each role a clip that does what the role needs. A name that
// agrees is taken first, and is given the benefit of some doubt. Of the rest, only
// a clip that leaves no doubt is taken, since a borrowed one is better than a wrong one.
func castClips(candidates []candidate) (c cast) {
	for role := range c {
		c[role] = -1
	}
	for _, named := range []bool{true, false} {
		for role := RoleIdle; role < roleCount; role++ {
			if c[role] < 0 {
				c[role] = c.choose(role, candidates, named)
			}
		}
	}
	// A file that the user chose goes ahead of the figure's own, whatever they are called.
	for role := RoleIdle; role < roleCount; role++ {
		if i := c.choose(role, candidates, false); i >= 0 && c[role] >= 0 && candidates[i].rank < min(candidates[c[role]].rank, 0) {
			c[role] = i
		}
	}
	if run, sprint := c[RoleRun], c[RoleSprint]; run >= 0 && sprint >= 0 && speedOf(&candidates[run]) > 1.15*speedOf(&candidates[sprint]) {
		c[RoleRun], c[RoleSprint] = sprint, run
	}
	return c
}

func speedOf(c *candidate) float32 {
	if c.traits == nil {
		return 0
	}
	return c.traits.Speed
}

// choose returns the best clip for a role among those that have none, or -1.
func (c *cast) choose(role Role, candidates []candidate, named bool) (best int) {
	var least float32
	best, naming := -1, namingOf(role)
	for i := range candidates {
		clip := &candidates[i]
		misfit, agrees := naming.misfit(clip.words)
		switch {
		case clip.clip == nil || slices.Contains(c[:], i):
			continue
		case named && (!agrees || !role.mayBe(clip.traits)):
			continue
		case !named && (clip.traits == nil || !role.mustBe(clip) || !c.isSpare(role, clip, candidates)):
			continue
		case !named:
			misfit = telling(clip.words)
		}
		cost := 1000*float32(clip.rank) + float32(misfit) + role.oddness(clip.traits)
		if best < 0 || cost < least {
			best, least = i, cost
		}
	}
	return best
}

// isSpare reports whether a clip that is not named for a role adds anything in it.
// Packs have the same run with a sword, and that is no sprint.
func (c *cast) isSpare(role Role, clip *candidate, candidates []candidate) bool {
	speed := clip.traits.Speed
	switch {
	case role == RoleSprint:
		// A slower one will change places with a run that nothing names.
		if c[RoleRun] < 0 {
			return false
		}
		run := &candidates[c[RoleRun]]
		_, named := namingOf(RoleRun).misfit(run.words)
		return speed > 1.15*speedOf(run) || !named && 1.15*speed < speedOf(run)
	case role == RoleRun && c[RoleSprint] >= 0:
		return 1.15*speed < speedOf(&candidates[c[RoleSprint]])
	}
	return true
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
		return goes && !wrongPace && t.Lean < 75 && !t.Collapses && (t.Loops || t.Shuffle > 0.5)
	case r == RoleIdle:
		return !t.Treads && !t.Outstretched && t.Loops && t.Height > 0.7 && t.Lean < 45 && t.Stir < 0.3 && t.Raised < 85
	case r == RoleCrouchIdle:
		return !t.Treads && t.Loops && t.Stir < 0.25 && t.Lean < 80
	case r == RoleAim:
		return !t.Treads && max(t.Hands[0], t.Hands[1]) > 0.15
	case r == RoleFall:
		return !t.Collapses && (t.Loops || t.Seconds < 0.1)
	case r == RoleDeath:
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
	still := t.Loops && !t.Swings && !t.Seated && t.Shuffle < 0.08 && t.Aloft < 0.1 && t.Stir < 0.22
	breathes := t.Seconds > 0.5 && t.Stir > 0.002
	switch r {
	case RoleIdle:
		return still && breathes && t.Height > 0.8 && t.Lean < 25 && t.Raised < 70 && t.Folded < 70 && t.Nods < 30
	case RoleCrouchIdle:
		return still && t.Height < 0.7 && t.Height > 0.25 && t.Lean < 70
	case RoleAim:
		// A boxer's hands are as close as those on a rifle, but higher.
		pistol, rifle := t.Apart < 0.2 && t.Hands[1] > 0.8, t.Apart < 0.45 && t.Hands[0] > t.Hands[1] && t.Hands[1] > 0.25 && t.Guard < -0.04 && t.Folded > 90
		return still && t.Height > 0.8 && (pistol || rifle) && telling(c.words) == 0
	case RoleFall:
		return t.Loops && !t.Treads && !t.Seated && breathes && t.Stir < 0.5 && t.Nods < 45 && t.Aloft > 0.1 && t.Lean < 45 && t.Raised > 30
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

// chooseClips casts the roles. A figure that is no humanoid cannot be measured, so
// where no name says how it stands or moves, its first unused clip is a walk if
// it treads the floor, or else the idle.
func (b *builder) chooseClips() {
	b.cast = castClips(b.candidates)
	_, moves := b.cast.slowestGait()
	for i, c := range b.candidates {
		if moves || b.cast[RoleIdle] >= 0 || b.humanoid.Upright {
			break
		}
		if c.clip != nil && c.clip.End > c.clip.Start && !slices.Contains(b.cast[:], i) {
			role := RoleIdle
			_, moves = b.heading(b.perform(&c, role))
			if moves {
				role = RoleWalk
			}
			b.cast[role] = i
		}
	}
	for role, i := range b.settings.Clips {
		if role > RoleNone && role < roleCount && i < len(b.candidates) && (i < 0 || b.candidates[i].clip != nil) {
			b.cast[role] = max(i, -1)
		}
	}
}

// slowestGait returns the first of walk, run and sprint that has a clip.
func (c *cast) slowestGait() (Role, bool) {
	for role := RoleWalk; role <= RoleSprint; role++ {
		if c[role] >= 0 {
			return role, true
		}
	}
	return RoleNone, false
}
