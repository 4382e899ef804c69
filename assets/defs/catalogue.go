// Package defs is the catalogue: the weapons, ammunition, power-ups, spells, mounts,
// items, monsters, props and sounds that game folders declare in defs/*.toml.
// docs/catalogue.md is the manual of those files.
package defs

import "iter"

// An ID is an entry's place in its Table, from 1. Zero is none. It means nothing
// without its Catalogue, so what is stored names entries instead.
type (
	// WeaponID is a place in Catalogue.Weapons.
	WeaponID uint8
	// AmmoID is a place in Catalogue.Ammo.
	AmmoID uint8
	// PowerUpID is a place in Catalogue.PowerUps.
	PowerUpID uint8
	// SpellID is a place in Catalogue.Spells.
	SpellID uint8
	// MountID is a place in Catalogue.Mounts.
	MountID uint8
	// PropID is a place in Catalogue.Props.
	PropID uint16
	// SoundID is a place in Catalogue.Sounds.
	SoundID uint16
)

// The most entries of the kinds of which a player's status has room for each.
const (
	MaxWeapons  = 63
	MaxAmmo     = 16
	MaxPowerUps = 8
	MaxSpells   = 6
	MaxMounts   = 255
)

// maxOthers is the most entries of each other kind.
const maxOthers = 512

// Catalogue is a game's content. Nothing changes it once it is made, so
// goroutines may share it.
type Catalogue struct {
	Weapons  Table[WeaponID, Weapon]
	Ammo     Table[AmmoID, Ammo]
	PowerUps Table[PowerUpID, PowerUp]
	Spells   Table[SpellID, Spell]
	Mounts   Table[MountID, Mount]
	Items    Table[uint16, Item]
	Monsters Table[uint16, Monster]
	Props    Table[PropID, Prop]
	Sounds   Table[SoundID, Sound]
	Music    Table[uint16, Music]

	// These are reached through the monsters that name them.
	attacks Table[uint16, MonsterAttack]
	phases  Table[uint16, Phase]
}

// Table holds the entries of one kind, in the order in which they were first declared.
type Table[ID ~uint8 | ~uint16, T any] struct {
	// names and entries begin with those of ID 0, which are zero.
	names   []string
	entries []T
	ids     map[string]ID
}

// At returns an entry, which is the zero one for an ID that names none. So an ID
// from a stranger is safe to look up.
func (t *Table[ID, T]) At(id ID) *T {
	if int(id) >= len(t.entries) {
		id = 0
	}
	return &t.entries[id]
}

// Name returns an entry's name, or "" for an ID that names none.
func (t *Table[ID, T]) Name(id ID) string {
	if int(id) >= len(t.names) {
		return ""
	}
	return t.names[id]
}

// Find returns the ID of a name, or 0.
func (t *Table[ID, T]) Find(name string) ID { return t.ids[name] }

// Names lists the entries. The caller must not change the slice.
func (t *Table[ID, T]) Names() []string { return t.names[1:] }

// All yields the entries in order.
func (t *Table[ID, T]) All() iter.Seq2[ID, *T] {
	return func(yield func(ID, *T) bool) {
		for i := 1; i < len(t.entries) && yield(ID(i), &t.entries[i]); {
			i++
		}
	}
}
