package anim

import (
	"strings"

	"footfall/anim/internal/words"
	"footfall/anim/skeleton"
)

// roleCount is one more than the last Role.
const roleCount = RoleDeath + 1

// String returns the role's name, such as "crouch_idle".
func (r Role) String() string {
	if r >= roleCount {
		r = RoleNone
	}
	return [roleCount]string{
		"none", "idle", "walk", "run", "sprint", "fall", "jump", "land",
		"crouch_idle", "crouch_walk", "aim", "fire", "pain", "death",
	}[r]
}

// String returns the part's name, such as "left arm".
func (p Part) String() string {
	if p > PartRightLeg {
		p = PartNone
	}
	return [...]string{"none", "head", "chest", "belly", "left arm", "right arm", "left leg", "right leg"}[p]
}

// Words in the names of clips.
const (
	crouchWords = "crouch crouched crouching duck sneak sneaking"
	shootWords  = "shoot shooting fire firing shot"
	// fillerWords say nothing about what a clip shows.
	fillerWords = "loop cycle fwd forward forwards anim animation action in place inplace base layer take mixamo com armature neutral"
	// unfitWords mark a clip that is of no use in any role.
	unfitWords = "back backward backwards bwd strafe turn swim swimming sit sitting wheelchair roll climb crawl to"
	airWords   = "jump jumping fall falling land landing air"
	fightWords = "attack punch kick hit death die " + shootWords
)

// naming says how a role's clip is recognised.
type naming struct {
	// wanted lists groups of words, best first. A name must have a word from
	// each part of one group, the parts being joined by plus signs.
	wanted []string
	// barred rules a name out.
	barred string
}

func namingOf(role Role) naming {
	const notGait = crouchWords + " " + airWords + " " + fightWords + " start stop enter exit"
	return [roleCount]naming{
		RoleIdle:       {[]string{"idle idling", "stand standing breathe breathing wait survey"}, notGait + " aim up"},
		RoleWalk:       {[]string{"walk walking"}, notGait},
		RoleRun:        {[]string{"run running jog jogging"}, notGait + " fast"},
		RoleSprint:     {[]string{"sprint sprinting", "run running+fast"}, notGait},
		RoleFall:       {[]string{"fall falling airborne", "jump air+loop idle"}, fightWords + " land landing start"},
		RoleJump:       {[]string{"jump+start up", "jump jumping"}, fightWords + " land landing loop idle walk run"},
		RoleLand:       {[]string{"land landing"}, fightWords},
		RoleCrouchIdle: {[]string{crouchWords + "+idle", "crouch crouched crouching duck"}, fightWords + " walk walking fwd forward run"},
		RoleCrouchWalk: {[]string{crouchWords + "+walk walking fwd forward move", "sneak sneaking"}, fightWords + " idle"},
		RoleAim:        {[]string{"aim aiming", "rifle pistol gun+idle", "holding"}, notGait + " up down left walk run"},
		RoleFire:       {[]string{shootWords, "attack", "punch slash cast"}, crouchWords + " " + airWords + " run walk left enter exit"},
		RolePain:       {[]string{"pain hurt flinch", "hit damage"}, "death die"},
		RoleDeath:      {[]string{"death die dying dead"}, ""},
	}[role]
}

// misfit returns how badly a name suits a role, or false if it does not at all.
func (n naming) misfit(name []string) (int, bool) {
	if words.Any(name, n.barred) || words.Any(name, unfitWords) {
		return 0, false
	}
	for rank, group := range n.wanted {
		fits := true
		for part := range strings.SplitSeq(group, "+") {
			fits = fits && words.Any(name, part)
		}
		if !fits {
			continue
		}
		misfit := 100 * rank
		for i := range name {
			if !words.Any(name[i:i+1], fillerWords) {
				misfit++
			}
		}
		return misfit, true
	}
	return 0, false
}

// cast gives each role the index of its clip, or -1.
type cast [roleCount]int

// castClips chooses for each role the clip whose name says that and least else.
func castClips(clips []skeleton.Clip) (c cast) {
	names := make([][]string, len(clips))
	for i := range clips {
		names[i] = words.Split(clips[i].Name)
	}
	for role := range roleCount {
		c[role] = -1
		naming, least := namingOf(role), 0
		for i, name := range names {
			if misfit, ok := naming.misfit(name); ok && (c[role] < 0 || misfit < least) {
				c[role], least = i, misfit
			}
		}
	}
	return c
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
