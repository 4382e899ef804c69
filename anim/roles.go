package anim

import (
	"strings"

	"footfall/anim/internal/words"
)

// Roles yields every role but RoleNone, in order.
func Roles(yield func(Role) bool) {
	for role := RoleIdle; role < roleCount && yield(role); {
		role++
	}
}

// Optional reports whether a role is used only by a model that has a clip for it.
func (r Role) Optional() bool { return r < roleCount && r.way() != ahead }

// String returns the role's name, such as "crouch_idle".
func (r Role) String() string {
	if r >= roleCount {
		r = RoleNone
	}
	return [roleCount]string{
		"none", "idle", "walk", "run", "sprint", "fall", "jump", "land",
		"crouch_idle", "crouch_walk", "aim", "fire", "pain", "death",
		"wind_up_fire", "wind_up_blow", "wind_up_leap", "blow", "leap",
		"death_forward", "death_left", "death_right", "death_head",
		"walk_back", "run_back", "walk_left", "run_left", "walk_right", "run_right",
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
	fillerWords = "loop cycle fwd forward forwards anim animation action in place inplace base layer take mixamo com armature neutral nla track clip scene untitled rm root motion"
	// unfitWords mark a clip that is of no use in any role.
	unfitWords = "turn swim swimming sit sitting wheelchair roll climb crawl lie lying drive driving dodge to"
	// emoteWords mark one that only says something, or that is a bare pose.
	emoteWords = "emote wave waving dance dancing yes no nod cheer clap talk talking taunt salute thumbs victory interact pose tpose apose bind rest reset static"
	backWords  = "back backward backwards bwd"
	airWords   = "jump jumping fall falling land landing air"
	windWords  = "wind windup"
	leapWords  = "leap pounce"
	deathWords = "death die dying dead"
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
	const notMoving = crouchWords + " " + airWords + " " + fightWords + " start stop enter exit pose"
	const notGait, walks, runs = notMoving + " strafe " + backWords, "walk walking", "run running jog jogging trot trotting"
	return [roleCount]naming{
		RoleIdle:       {[]string{"idle idling", "stand standing breathe breathing wait survey"}, notGait + " aim up " + emoteWords},
		RoleWalk:       {[]string{walks}, notGait},
		RoleRun:        {[]string{runs}, notGait + " fast"},
		RoleSprint:     {[]string{"sprint sprinting gallop galloping", "run running+fast"}, notGait},
		RoleFall:       {[]string{"fall falling airborne", "jump air+loop idle"}, fightWords + " land landing start"},
		RoleJump:       {[]string{"jump+start up", "jump jumping"}, fightWords + " land landing loop idle walk run running"},
		RoleLand:       {[]string{"land landing"}, fightWords},
		RoleCrouchIdle: {[]string{crouchWords + "+idle", "crouch crouched crouching duck"}, fightWords + " walk walking fwd forward run"},
		RoleCrouchWalk: {[]string{crouchWords + "+walk walking fwd forward move", "sneak sneaking"}, fightWords + " idle strafe " + backWords},
		RoleAim:        {[]string{"aim aiming pointing", "rifle pistol gun+idle", "holding"}, notGait + " up down left walk run"},
		RoleFire:       {[]string{shootWords, "attack", "punch slash cast"}, crouchWords + " " + airWords + " run walk left enter exit " + windWords},
		RolePain:       {[]string{"pain hurt flinch", "hit damage"}, "death die"},
		RoleDeath:      {[]string{deathWords}, "pose"},

		RoleWindUpFire:   {[]string{windWords + "+" + shootWords}, ""},
		RoleWindUpBlow:   {[]string{windWords}, shootWords + " " + leapWords},
		RoleWindUpLeap:   {[]string{windWords + "+" + leapWords}, ""},
		RoleBlow:         {[]string{"blow melee bite", "attack punch slash"}, crouchWords + " " + airWords + " run walk enter exit " + windWords},
		RoleLeap:         {[]string{leapWords}, windWords},
		RoleDeathForward: {[]string{deathWords + "+forward forwards fwd"}, "pose"},
		RoleDeathLeft:    {[]string{deathWords + "+left"}, "pose"},
		RoleDeathRight:   {[]string{deathWords + "+right"}, "pose"},
		RoleDeathHead:    {[]string{deathWords + "+head headshot"}, "pose"},

		RoleWalkBack:  {[]string{walks + "+" + backWords}, notMoving},
		RoleRunBack:   {[]string{runs + "+" + backWords}, notMoving},
		RoleWalkLeft:  {[]string{walks + "+left"}, notMoving + " forward fwd " + backWords},
		RoleRunLeft:   {[]string{runs + "+left"}, notMoving + " forward fwd " + backWords},
		RoleWalkRight: {[]string{walks + "+right"}, notMoving + " forward fwd " + backWords},
		RoleRunRight:  {[]string{runs + "+right"}, notMoving + " forward fwd " + backWords},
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
		return 100*rank + telling(name), true
	}
	return 0, false
}

// telling counts the words of a name that say anything.
func telling(name []string) (count int) {
	for i, word := range name {
		// Of Walking_A and Walking_B, the first is the plain one.
		if word != "a" && !words.Any(name[i:i+1], fillerWords) {
			count++
		}
	}
	return count
}

// IsTelling reports whether a clip's name says anything of what it shows, as
// "mixamo.com" and "Take 001" do not.
func IsTelling(name string) bool { return telling(words.Split(name)) > 0 }

func suggestsRole(name []string) bool {
	for role := range Roles {
		if _, ok := namingOf(role).misfit(name); ok {
			return true
		}
	}
	return false
}
