package defs

import (
	"slices"
	"strings"
)

// Zone is what a hit met on a body.
type Zone uint8

// The zones.
const (
	ZoneBare Zone = iota
	ZoneWeak
	ZonePlate
	// ZoneShield stops a bullet outright.
	ZoneShield
)

// Armoured reports whether the zone takes something off a hit.
func (z Zone) Armoured() bool { return z >= ZonePlate }

// Traits is how a body takes harm.
type Traits struct {
	// A material is of a zone if its name holds one of the zone's words, in any case.
	Weak, Plates, Shields []string
	// WeakDamage and PlateDamage multiply that of a hit there.
	WeakDamage, PlateDamage float32
	// Weight is how many times harder than a player it is to push, and to blow apart.
	Weight float32
	// Metal throws sparks in place of blood.
	Metal bool
	// Gib is what it is blown apart into.
	Gib         PropID
	Pain, Death SoundID
}

func (t *Traits) read(r *reader) {
	c := r.catalogue
	t.Plates, t.Shields = r.words("plates"), r.words("shields")
	t.WeakDamage = r.number("weak_damage", 2.5, 1, 100)
	t.PlateDamage = r.number("plate_damage", 0.25, 0, 1)
	t.Weight = r.number("weight", 1, 0.1, 1000)
	t.Metal = r.flag("metal", false)
	t.Gib = refer(r, "gib", "prop", &c.Props, c.Props.Find("gib"))
	t.Pain = refer(r, "pain_sound", "sound", &c.Sounds, c.Sounds.Find("pain"))
	t.Death = refer(r, "death_sound", "sound", &c.Sounds, c.Sounds.Find("death"))
}

// ZoneOf returns that of a material, by its name in lower case.
func (t *Traits) ZoneOf(material string) Zone {
	held := func(word string) bool { return strings.Contains(material, word) }
	switch {
	case slices.ContainsFunc(t.Weak, held):
		return ZoneWeak
	case slices.ContainsFunc(t.Shields, held):
		return ZoneShield
	case slices.ContainsFunc(t.Plates, held):
		return ZonePlate
	}
	return ZoneBare
}

// Factor returns what multiplies the damage of a hit on a zone.
func (t *Traits) Factor(z Zone) float32 {
	return [...]float32{ZoneBare: 1, ZoneWeak: t.WeakDamage, ZonePlate: t.PlateDamage, ZoneShield: 0}[z]
}
