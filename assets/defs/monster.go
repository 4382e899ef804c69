package defs

import (
	"cmp"
	"image/color"
	"slices"
	"time"
)

// Body is a character's movement box and the height of its eye, standing, in whole
// map units. The zero Body is that of the map's players.
type Body struct{ HalfWidth, Height, Eye uint8 }

// MaxPhases is the most that a monster has, with the one that it starts in.
const MaxPhases = 8

// Monster is a kind of enemy. Lengths are in map units.
type Monster struct {
	// Title is its name within a sentence, and Label that on the HUD.
	Title, Label string
	// Class, if any, is an entity class of its own, and Help a sentence or two about
	// that for mappers. Every monster is also a variant of monster_soldier.
	Class, Help string
	// Character names a model in models/.
	Character string
	Colour    color.RGBA
	Body      Body
	// Those who share a Team other than 0 do not hurt each other.
	Team   uint8
	Health int
	// PerPlayer is the share of Health that it gains for each player after the first.
	PerPlayer float32
	// Bar shows its health to the players who are near while it fights.
	Bar bool
	// Weapon is carried in the hand.
	Weapon WeaponID
	// Phases has at least one, and their Below falls.
	Phases []Phase

	// Keep is the nearest that it comes by choice. One that Circles goes round its
	// enemy at that distance between attacks.
	Keep           float32
	Circles, Flies bool
	// Cover is how far it goes to hide between attacks.
	Cover float32
	// Grit is the damage that it takes at once without losing an attack.
	Grit int
	// Limp is how long a hit on a leg slows it.
	Limp time.Duration

	// Alert is heard when it finds an enemy, and Loop for as long as it lives.
	Alert, Loop SoundID
	Remains
	// Place is the file and line that declare it, for messages.
	Place string
}

// Remains is what a monster's death leaves.
type Remains struct {
	// By DropChance it leaves one of the items Drops, with DropShare of its amount.
	Drops                 []uint16
	DropChance, DropShare float32
	// Blast is the damage and BlastRadius the reach of the explosion in which a hit on a
	// weak spot ends it.
	Blast       int
	BlastRadius float32
	// Throes is how long harmless explosions go off in its body.
	Throes time.Duration
}

// Phase is how a monster fights for a stretch of its health.
type Phase struct {
	// Below is the share of its health at which the phase begins.
	Below   float32
	Attacks []*MonsterAttack
	Traits  Traits
	// Pace is its share of a sprint, and Turn its degrees a second.
	Pace, Turn float32
	// Shed is how many of its model's covers it has lost.
	Shed uint8
	// Hint stands beside its bar.
	Hint string
	// It makes Sound as the phase begins, and stands for Pause.
	Sound SoundID
	Pause time.Duration
}

func (m *Monster) read(r *reader) {
	c := r.catalogue
	m.Place = r.place
	m.Title = r.title("title", r.spokenName())
	m.Label = capitalised(m.Title)
	m.Class = r.word("class")
	m.Help = r.help("An enemy.")
	m.Character = r.word("character")
	if !r.has("character") {
		m.Character = c.Monsters.At(1).Character
	}
	m.Colour = r.colour("colour")
	m.readBody(r)
	m.Team = uint8(r.integer("team", 0, 0, 255))
	m.Health = r.integer("health", 100, 1, 1_000_000)
	m.PerPlayer = r.number("health_per_player", 0, 0, 10)
	m.Bar = r.flag("bar", false)
	m.Weapon = refer(r, "weapon", "weapon", &c.Weapons, 0)
	m.readPhases(r)
	m.Circles = r.flag("circles", false)
	m.Flies = r.flag("flies", false)
	m.Cover = r.number("cover", 0, 0, 512)
	m.Grit = r.integer("grit", 0, 0, 1_000_000)
	m.Limp = r.seconds("limp", 3*time.Second, 0, time.Minute)
	m.Alert = refer(r, "alert_sound", "sound", &c.Sounds, c.Sounds.Find("alert"))
	m.Loop = refer(r, "loop_sound", "sound", &c.Sounds, 0)
	m.Remains.read(r)
}

func (m *Monster) readBody(r *reader) {
	var size [2]float32
	r.numbers("size", size[:], 4, 255)
	m.Body = Body{HalfWidth: uint8(size[0]), Height: uint8(size[1])}
	if !r.has("size") && r.has("eye") {
		r.lacks("a size, to go with its eye")
	}
	m.Body.Eye = uint8(r.number("eye", size[1]*0.9, 1, size[1]))
}

func (m *Monster) readPhases(r *reader) {
	c := r.catalogue
	first := Phase{Below: 1, Pace: 0.5, Turn: 480}
	first.Traits.read(r)
	first.readChanges(r)
	if len(first.Attacks) == 0 || r.has("damage") {
		own := &MonsterAttack{Attack: c.Weapons.At(m.Weapon).Attack}
		own.read(r)
		first.Attacks = slices.Insert(first.Attacks, 0, own)
	}
	m.Keep = r.number("keep", min(250, 0.75*first.Attacks[0].Range), 0, ShotReach)
	m.Phases = []Phase{first}
	for _, id := range referAll(r, "phases", "phase", &c.phases, MaxPhases-1) {
		last := &m.Phases[len(m.Phases)-1]
		next := last.changedBy(c.phases.At(id))
		if next.Below >= last.Below {
			r.lacks("phases whose below falls from each to the next")
		}
		m.Phases = append(m.Phases, next)
	}
}

// read leaves zero whatever the phase does not change.
func (p *Phase) read(r *reader) {
	if !r.has("below") {
		r.lacks("below, the share of health at which it begins")
	}
	p.Below = r.number("below", 0.5, 0.01, 0.99)
	p.Shed = uint8(r.integer("shed", 0, 0, MaxPhases-1))
	p.Sound = refer(r, "sound", "sound", &r.catalogue.Sounds, 0)
	p.Pause = r.seconds("pause", time.Second, 0, time.Minute)
	p.readChanges(r)
}

// readChanges reads the keys that a monster starts with and a phase may change.
func (p *Phase) readChanges(r *reader) {
	attacks := &r.catalogue.attacks
	for _, id := range referAll(r, "attacks", "attack", attacks, MaxAttacks-1) {
		p.Attacks = append(p.Attacks, attacks.At(id))
	}
	p.Traits.Weak = r.words("weak")
	p.Pace = r.number("pace", p.Pace, 0, 1)
	p.Turn = r.number("turn", p.Turn, 1, 3600)
	p.Hint = r.title("hint", "")
}

func (p Phase) changedBy(next *Phase) Phase {
	p.Below, p.Hint, p.Sound, p.Pause, p.Shed = next.Below, next.Hint, next.Sound, next.Pause, max(p.Shed, next.Shed)
	if next.Attacks != nil {
		p.Attacks = next.Attacks
	}
	if next.Traits.Weak != nil {
		p.Traits.Weak = next.Traits.Weak
	}
	p.Pace, p.Turn = cmp.Or(next.Pace, p.Pace), cmp.Or(next.Turn, p.Turn)
	return p
}

func (d *Remains) read(r *reader) {
	const mostDrops = 16
	d.Drops = referAll(r, "drops", "item", &r.catalogue.Items, mostDrops)
	d.DropChance = r.number("drop_chance", 0.5, 0, 1)
	d.DropShare = r.number("drop_share", 0.5, 0.01, 100)
	var blast [2]float32
	r.numbers("blast", blast[:], 0, 4096)
	d.Blast, d.BlastRadius = int(blast[0]), blast[1]
	d.Throes = r.seconds("throes", 0, 0, 20*time.Second)
}
