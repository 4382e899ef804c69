package defs

import (
	"image/color"
	"time"
)

// Body is a character's movement box and the height of its eye, standing, in whole
// map units. The zero Body is that of the map's players.
type Body struct{ HalfWidth, Height, Eye uint8 }

// Monster is a kind of enemy. Lengths are in map units.
type Monster struct {
	// Class, if any, is an entity class of its own. Every monster is also a
	// variant of monster_soldier.
	Class string
	// Character names a model in models/. With none it has the game's default.
	Character string
	Colour    color.RGBA
	Body      Body
	// Those who share a Team other than 0 do not hurt each other.
	Team   uint8
	Health int
	// Attack is made Burst times in a row. Its Weapon is carried in the hand.
	Attack Attack
	Burst  int
	// It attacks from within Range, and comes no nearer than Keep by choice.
	Range, Keep float32
	// WindUp is the warning that it gives, standing still, and Rest the least
	// time between attacks at normal skill.
	WindUp, Rest time.Duration
	// Pace is its share of a sprint.
	Pace float32
	// Grit is the damage that it takes at once without flinching.
	Grit  int
	Flies bool
	// Place is the file and line that declare it, for messages.
	Place string
}

func (m *Monster) read(r *reader) {
	c := r.catalogue
	m.Place = r.place
	m.Class = r.word("class")
	m.Character = r.word("character")
	m.Colour = r.colour("colour")
	m.readBody(r)
	m.Team = uint8(r.integer("team", 0, 0, 255))
	m.Health = r.integer("health", 100, 1, 1_000_000)
	m.Attack = c.Weapons.At(refer(r, "weapon", "weapon", &c.Weapons, 0)).Attack
	m.Attack.read(r)
	m.Burst = r.integer("burst", 1, 1, 100)
	m.Range = 1200
	if m.Attack.Reach > 0 {
		m.Range = 0.75 * m.Attack.Reach
	}
	m.Range = r.number("range", m.Range, 1, ShotReach)
	m.Keep = r.number("keep", min(250, 0.75*m.Range), 0, ShotReach)
	m.WindUp = r.seconds("wind_up", 500*time.Millisecond, 0, time.Minute)
	m.Rest = r.seconds("rest", 1500*time.Millisecond, 0, time.Minute)
	m.Pace = r.number("pace", 0.5, 0, 1)
	m.Grit = r.integer("grit", 0, 0, 1_000_000)
	m.Flies = r.flag("flies", false)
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
