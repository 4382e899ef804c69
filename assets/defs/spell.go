package defs

import (
	"cmp"
	"image/color"
	"slices"
	"time"

	"footfall/anim"
)

// Spell is something that a player casts with their free hand. Lengths are in map units.
type Spell struct {
	// Title is its name within a sentence, and Label that on the HUD.
	Title, Label string
	Gesture      anim.GestureKind
	Sound        SoundID
	Colour       color.RGBA
	// Starting spells are a new player's.
	Starting bool
	// The caster keeps it up for as long as it Lasts. Its Cooldown runs from its start.
	Lasts, Cooldown time.Duration
	// Shield is the share of each blow that it keeps from its caster meanwhile.
	Shield float32
	// It strikes whatever is in sight within Reach, and within Spread degrees of the aim.
	Reach, Spread float32
	// Kick is the speed at which it throws them away, and Lift how long it hangs them in the air.
	Damage int
	Kick   float32
	Lift   time.Duration
	// Tallest is the height of the largest body that it throws or lifts.
	Tallest float32
}

func (s *Spell) read(r *reader) {
	const longestLift = 6 * time.Second // what a character's movement can count
	gestures := []string{"thrust", "guard", "raise"}
	s.Title = r.title("title", r.spokenName())
	s.Label = capitalised(s.Title)
	s.Gesture = anim.GestureThrust + anim.GestureKind(max(slices.Index(gestures, r.choice("gesture", gestures)), 0))
	s.Sound = refer(r, "sound", "sound", &r.catalogue.Sounds, r.catalogue.Sounds.Find(r.name))
	s.Colour = cmp.Or(r.colour("colour"), color.RGBA{255, 255, 255, 255})
	s.Starting = r.flag("starting", false)
	s.Lasts = r.seconds("lasts", time.Second/2, time.Second/10, time.Minute)
	s.Cooldown = r.seconds("cooldown", 5*time.Second, time.Second/2, 10*time.Minute)
	s.Shield = r.number("shield", 0, 0, 1)
	s.Reach = r.number("reach", 0, 0, 2048)
	s.Spread = r.number("spread", 20, 0, 180)
	s.Damage = r.integer("damage", 0, 0, 100_000)
	s.Kick = r.number("kick", 0, 0, 4000)
	s.Lift = r.seconds("lift", 0, 0, longestLift)
	s.Tallest = r.number("tallest", 96, 0, 255)
	if s.Reach == 0 && (s.Damage > 0 || s.Kick > 0 || s.Lift > 0) {
		r.lacks("a reach, for damage, kick and lift to act within")
	}
}
