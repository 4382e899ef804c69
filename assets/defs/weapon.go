package defs

import "time"

// Attack is one shot or blow. Weapons and monsters have one each, and a trap may
// make up its own. Lengths are in map units.
type Attack struct {
	// Weapon, if any, flashes its muzzle.
	Weapon WeaponID
	// Cause names the attack in the kill feed.
	Cause string
	Sound SoundID
	// Damage is for each pellet, or at the centre of a blast. Kick is the speed,
	// in units a second, that each pellet gives its victim.
	Damage int
	Kick   float32
	// Head multiplies the damage of a pellet that strikes one. Zero is UsualHead.
	Head float32
	// Pellets is the number of rays, which stray by up to Spread degrees and
	// reach so many units. Zero Reach is ShotReach.
	Pellets       int
	Spread, Reach float32
	// Projectile, if any, flies at Speed units a second in place of rays. A
	// Lobbed one falls and bounces. With a Radius it explodes.
	Projectile PropID
	Speed      float32
	Lobbed     bool
	Radius     float32
}

const (
	// MaxPellets bounds Attack.Pellets.
	MaxPellets = 32
	// ShotReach is how far a bullet flies, in units.
	ShotReach = 8192
	// UsualHead is an Attack's Head, unless it has its own.
	UsualHead = 2.5
)

// IsBlow reports whether the attack reaches no further than an arm with something in it.
func (a *Attack) IsBlow() bool {
	const armsLength = 128
	return a.Projectile == 0 && a.Reach > 0 && a.Reach < armsLength
}

// read changes those of a's fields that have keys.
func (a *Attack) read(r *reader) {
	a.Cause = r.title("cause", a.Cause)
	a.Sound = refer(r, "sound", "sound", &r.catalogue.Sounds, a.Sound)
	a.Damage = r.integer("damage", a.Damage, 0, 100_000)
	a.Kick = r.number("kick", a.Kick, 0, 4000)
	a.Head = r.number("head", a.Head, 0.1, 100)
	a.Pellets = r.integer("pellets", max(a.Pellets, 1), 1, MaxPellets)
	a.Spread = r.number("spread", a.Spread, 0, 45)
	a.Reach = r.number("reach", a.Reach, 1, ShotReach)
	a.Projectile = refer(r, "projectile", "prop", &r.catalogue.Props, a.Projectile)
	a.Speed = r.number("speed", a.Speed, 1, 4000)
	a.Lobbed = r.flag("lobbed", a.Lobbed)
	a.Radius = r.number("radius", a.Radius, 0, 4096)
	switch {
	case a.Damage == 0 && !r.has("damage"):
		r.lacks("damage")
	case a.Projectile != 0 && a.Speed == 0:
		r.lacks("speed, for its projectile")
	case a.Projectile != 0 && (r.has("pellets") || r.has("reach")):
		r.lacks("either a projectile, or pellets and reach, but not both")
	case a.Projectile == 0 && (a.Speed != 0 || a.Lobbed || a.Radius != 0):
		r.lacks("a projectile, for speed, lobbed and radius to act on")
	}
}

// Weapon is something to shoot with.
type Weapon struct {
	// Title is its name within a sentence, and Label that on the HUD.
	Title, Label string
	// Key is the number key that chooses it. Those that share one take turns.
	Key  int
	Prop PropID
	// Ammo is what each shot uses one of. With none it never runs out.
	Ammo AmmoID
	// Reload is the time between shots, and Draw that from choosing it to the first.
	Reload, Draw time.Duration
	// Starting weapons are a new player's. A Kept one is too, and cannot be taken away.
	Starting, Kept bool
	Attack         Attack
	// Recoil is the degrees by which a shot lifts the view, for a moment.
	Recoil float32
	// Zoom is what its scope magnifies by. It is 1 without one.
	Zoom float32
	// Muzzle is how far the end of the barrel is ahead of the grip and above it,
	// and Hold how far it is held ahead, to the right and down from the usual
	// place in view. Both are in metres.
	Muzzle [2]float32
	Hold   [3]float32
	// Of the weapons that would do, the one of highest Rank is chosen. A bot uses
	// it within Range of its enemy, and tries to Keep so far off, in map units.
	Rank  int
	Range [2]float32
	Keep  float32
}

// longestReload is what a player's status can count, in whole ticks.
const longestReload = 6 * time.Second

func (w *Weapon) read(r *reader) {
	const blastMargin = 100
	id := r.catalogue.Weapons.Find(r.name)
	w.Title = r.title("title", r.spokenName())
	w.Label = capitalised(w.Title)
	w.Key = r.integer("key", min(int(id), 9), 1, 9)
	w.Prop = refer(r, "prop", "prop", &r.catalogue.Props, r.catalogue.Props.Find(r.name))
	w.Ammo = refer(r, "ammo", "ammo", &r.catalogue.Ammo, 0)
	w.Reload = r.seconds("reload", time.Second/2, time.Millisecond, longestReload)
	w.Draw = r.seconds("draw", time.Second/4, 0, longestReload)
	w.Starting = r.flag("starting", false)
	w.Kept = r.flag("kept", false)
	w.Recoil = r.number("recoil", 1, 0, 20)
	w.Zoom = r.number("zoom", 1, 1, 16)
	w.Attack = Attack{Weapon: id, Cause: w.Title}
	w.Attack.read(r)
	w.Muzzle = [2]float32{0.56, 0.09}
	r.numbers("muzzle", w.Muzzle[:], -3, 3)
	r.numbers("hold", w.Hold[:], -1, 1)
	w.Rank = r.integer("rank", 2, 0, 100)
	w.Range = [2]float32{0, ShotReach}
	if w.Attack.Reach > 0 {
		w.Range[1] = w.Attack.Reach
	}
	if w.Attack.Radius > 0 {
		w.Range[0] = w.Attack.Radius + blastMargin
	}
	r.numbers("range", w.Range[:], 0, ShotReach)
	w.Keep = r.number("keep", min(320, w.Range[1]*0.75), 0, ShotReach)
	if w.Prop == 0 {
		r.lacks("a prop to be drawn as")
	}
}

// Ammo is a kind of ammunition.
type Ammo struct {
	// Title is its name for players, in lower case.
	Title string
	// Limit is how much can be carried, and Start what a new player has.
	Limit, Start int
	// Under Spare, one comes back each second, so that nobody is left unable to
	// shoot a switch.
	Spare int
}

func (a *Ammo) read(r *reader) {
	const most = 999 // what the HUD has room for
	a.Title = r.title("title", r.spokenName())
	a.Limit = r.integer("limit", 100, 1, most)
	a.Start = r.integer("start", 0, 0, a.Limit)
	a.Spare = r.integer("spare", 0, 0, a.Limit)
}
