package defs

import (
	"cmp"
	"time"
)

// MaxAttacks is the most that a monster chooses among.
const MaxAttacks = 9

// Pose is one of the clips with which a character attacks.
type Pose string

// The poses.
const (
	PoseFire Pose = "fire"
	PoseBlow Pose = "blow"
	PoseLeap Pose = "leap"
)

// MonsterAttack is an Attack, with when and how a monster makes it. Lengths are in
// map units, and times are those of normal skill.
type MonsterAttack struct {
	Attack
	// It is made Burst times, Gap apart, in a Fan of so many degrees.
	Burst int
	Gap   time.Duration
	Fan   float32
	// It is begun with the enemy from Nearest to Range away.
	Nearest, Range float32
	// The monster makes the sound Warning, and stands for WindUp. Afterwards it stands
	// for Recover, makes no attack for Rest, and not this one for Every.
	Warning                      SoundID
	WindUp, Recover, Rest, Every time.Duration
	// Pose is the clip that shows it.
	Pose Pose

	// Each of these, if set, takes the place of rays or a projectile. Leap is the speed
	// at which the monster throws itself. Shock is how far along the floor it hurts.
	// Summons are the monsters that it calls, in turn, of which Most live at once.
	Leap, Shock float32
	Summons     []uint16
	Most        int
}

func (a *MonsterAttack) read(r *reader) {
	c := r.catalogue
	a.Summons = referAll(r, "summons", "monster", &c.Monsters, MaxAttacks)
	if len(a.Summons) > 0 {
		a.Most = r.integer("most", 4, 1, 32)
		a.Sound = refer(r, "sound", "sound", &c.Sounds, 0)
	} else {
		a.readHarm(r)
	}
	a.Burst = r.integer("burst", 1, 1, 100)
	a.Gap = r.seconds("gap", 150*time.Millisecond, 0, time.Minute)
	a.Fan = r.number("fan", 0, 0, 360)
	a.Range = r.number("range", a.usualRange(), 1, ShotReach)
	a.Nearest = r.number("nearest", 0, 0, a.Range)
	a.Warning = refer(r, "warning", "sound", &c.Sounds, 0)
	a.Pose = cmp.Or(Pose(r.choice("pose", []string{string(PoseFire), string(PoseBlow), string(PoseLeap)})), a.usualPose())
	a.WindUp = r.seconds("wind_up", 500*time.Millisecond, 0, time.Minute)
	a.Recover = r.seconds("recover", 0, 0, time.Minute)
	a.Rest = r.seconds("rest", 1500*time.Millisecond, 0, time.Minute)
	a.Every = r.seconds("every", 0, 0, time.Hour)
}

func (a *MonsterAttack) readHarm(r *reader) {
	a.Attack.read(r)
	a.Leap = r.number("leap", 0, 50, 2000)
	a.Shock = r.number("shock", 0, 1, 4096)
	if a.Leap != 0 && a.Shock != 0 || a.Leap+a.Shock != 0 && (a.Projectile != 0 || a.Reach != 0) {
		r.lacks("only one of leap, shock, reach and projectile")
	}
}

func (a *MonsterAttack) usualRange() float32 {
	if reach := a.Reach + a.Shock + a.Leap; reach > 0 {
		return 0.75 * reach
	}
	return 1200
}

func (a *MonsterAttack) usualPose() Pose {
	switch {
	case a.Leap > 0:
		return PoseLeap
	case a.Reach > 0 || a.Shock > 0 || len(a.Summons) > 0:
		return PoseBlow
	}
	return PoseFire
}
