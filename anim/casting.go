package anim

import "slices"

// cast gives each role the index of its clip, or -1.
type cast [roleCount]int

// evidence is the grounds on which a clip is given a role, the best first.
type evidence uint8

const (
	// byBoth is a clip that is named for a role and does it.
	byBoth evidence = iota
	// byDeed is one that does it beyond doubt, whatever it is called. A borrowed clip
	// is better than a wrong one.
	byDeed
	// byName is one that is named for it, and might do.
	byName
)

// castClips gives each role a clip that does what the role needs.
func castClips(candidates []candidate) (c cast) {
	for role := range c {
		c[role] = -1
	}
	for grounds := byBoth; grounds <= byName; grounds++ {
		for role := range Roles {
			if c[role] < 0 {
				c[role] = c.choose(role, candidates, grounds)
			}
		}
	}
	// A file that the user chose goes ahead of the figure's own, whatever they are called.
	for role := range Roles {
		if i := c.choose(role, candidates, byDeed); i >= 0 && c[role] >= 0 && candidates[i].rank < min(candidates[c[role]].rank, 0) {
			c[role] = i
		}
	}
	if run, sprint := c[RoleRun], c[RoleSprint]; run >= 0 && sprint >= 0 && speedOf(&candidates[run]) > faster*speedOf(&candidates[sprint]) {
		c[RoleRun], c[RoleSprint] = sprint, run
	}
	return c
}

// faster is the ratio of speeds at which two gaits are different ones.
const faster = 1.15

func speedOf(c *candidate) float32 {
	if c.traits == nil {
		return 0
	}
	return c.traits.Speed
}

// choose returns the best clip for a role among those that have none, or -1.
func (c *cast) choose(role Role, candidates []candidate, grounds evidence) (best int) {
	var least float32
	best, naming := -1, namingOf(role)
	for i := range candidates {
		clip := &candidates[i]
		misfit, suits := naming.misfit(clip.words)
		switch t := clip.traits; grounds {
		case byBoth:
			suits = suits && t != nil && role.mayBe(t) && (t.Treads || !role.isGait()) && (role != RoleIdle || standsAtEase(t))
		case byDeed:
			misfit, suits = telling(clip.words), t != nil && role.mustBe(clip) && (role.isGait() || !c.isAwaited(clip)) && c.isSpare(role, clip, candidates)
		case byName:
			suits = suits && role.mayBe(t)
		}
		if !suits || clip.clip == nil || slices.Contains(c[:], i) {
			continue
		}
		cost := 1000*float32(clip.rank) + float32(misfit) + role.oddness(clip.traits)
		if role == RoleFire && c[RoleAim] >= 0 {
			cost += 4 * unlike(clip.traits, candidates[c[RoleAim]].traits)
		}
		if best < 0 || cost < least {
			best, least = i, cost
		}
	}
	return best
}

// isAwaited reports whether a clip is named for a gait that has none yet, and might do there.
func (c *cast) isAwaited(clip *candidate) bool {
	for role := range Roles {
		if _, named := namingOf(role).misfit(clip.words); named && role.isGait() && c[role] < 0 && role.mayBe(clip.traits) {
			return true
		}
	}
	return false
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
		return speed > faster*speedOf(run) || !named && faster*speed < speedOf(run)
	case role == RoleRun && c[RoleSprint] >= 0:
		return faster*speed < speedOf(&candidates[c[RoleSprint]])
	}
	return true
}

// chooseClips casts the roles. A figure that is no humanoid cannot be measured, so
// where no name says how it stands or moves, its first unused clip is a walk if
// it treads the floor, or else the idle.
func (b *builder) chooseClips() {
	b.cast = castClips(b.candidates)
	b.castFlight()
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
