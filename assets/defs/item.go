package defs

import (
	"cmp"
	"image/color"
	"slices"
	"time"
)

// PowerUp is a strength that wears off.
type PowerUp struct {
	// Title is its name within a sentence, and Label that on the HUD.
	Title, Label string
	// Damage multiplies that of its holder's attacks.
	Damage int
	// Protective gives air under water, and keeps off slime and most of lava's harm.
	Invulnerable, Invisible, Protective, Glows bool
}

func (p *PowerUp) read(r *reader) {
	p.Title = r.title("title", r.spokenName())
	p.Label = capitalised(p.Title)
	p.Damage = r.integer("damage", 1, 1, 100)
	p.Invulnerable = r.flag("invulnerable", false)
	p.Invisible = r.flag("invisible", false)
	p.Protective = r.flag("protective", false)
	p.Glows = r.flag("glows", false)
}

// The gifts that every game has, whatever its catalogue.
const (
	Health    = "health"
	Armour    = "armour"
	SilverKey = "silver_key"
	GoldKey   = "gold_key"
)

// reserved lists the words that the command give has a meaning of its own for.
func reserved() []string {
	return []string{Health, Armour, SilverKey, GoldKey, "armor", "all", "keys", "weapons", "ammo", "spells"}
}

// Gifts lists what an Item can give. No name is there twice.
func (c *Catalogue) Gifts() []string {
	return slices.Concat([]string{Health, Armour, SilverKey, GoldKey}, c.Weapons.Names(), c.Ammo.Names(), c.PowerUps.Names(), c.Spells.Names())
}

// Item is something to pick up. Its name is that of its entity class.
type Item struct {
	// Help is a sentence or two for mappers.
	Help string
	// Gives is one of Gifts, or "" for an item that only fires its targets.
	Gives string
	// Title ends the sentence "You got ...", with # for the amount.
	Title string
	// Amount is of health, armour or ammunition, or the seconds of a power-up.
	// Limit is the most health or armour that it raises a player to. Either is
	// 0 where it means nothing.
	Amount, Limit int
	// Wait is how long it takes to come back. It is negative for never.
	Wait  time.Duration
	Prop  PropID
	Sound SoundID
	// Colour has no alpha where the prop is to keep its own.
	Colour color.RGBA
	Glows  bool
}

func (it *Item) read(r *reader) {
	const most = 9999
	c := r.catalogue
	it.Gives = r.choice("gives", c.Gifts())
	it.usual(c)
	it.Help = r.help(it.Help)
	it.Title = r.title("title", it.Title)
	if it.Amount != 0 {
		it.Amount = r.integer("amount", it.Amount, 1, most)
	}
	if it.Limit != 0 {
		it.Limit = r.integer("limit", it.Limit, 1, most)
	}
	it.Wait = r.seconds("wait", it.Wait, -time.Second, 24*time.Hour)
	it.Prop = refer(r, "prop", "prop", &c.Props, it.Prop)
	it.Sound = refer(r, "sound", "sound", &c.Sounds, it.Sound)
	it.Colour = cmp.Or(r.colour("colour"), it.Colour)
	it.Glows = r.flag("glows", it.Glows)
	if it.Prop == 0 {
		r.lacks("a prop to be drawn as")
	}
}

// usual fills in what follows from Gives.
func (it *Item) usual(c *Catalogue) {
	weapon, ammo, powerUp := c.Weapons.Find(it.Gives), c.Ammo.Find(it.Gives), c.PowerUps.Find(it.Gives)
	it.Prop, it.Sound, it.Wait = c.Props.Find(it.Gives), c.Sounds.Find(it.Gives), 30*time.Second
	switch {
	case it.Gives == Health || it.Gives == Armour:
		it.Title, it.Help, it.Amount, it.Limit = "# "+it.Gives, "Gives "+it.Gives+".", 25, 100
	case weapon != 0:
		w := c.Weapons.At(weapon)
		it.Title, it.Help = "the "+w.Title, "The "+w.Title
		it.Prop, it.Sound, it.Wait = w.Prop, c.Sounds.Find("ammo"), 15*time.Second
		if w.Ammo != 0 {
			it.Help, it.Amount = it.Help+", with "+c.Ammo.At(w.Ammo).Title, 10
		}
		it.Help += ". In co-op it stays until everyone has one."
	case ammo != 0:
		title := c.Ammo.At(ammo).Title
		it.Title, it.Help, it.Amount, it.Sound = "# "+title, "A box of "+title+".", 10, c.Sounds.Find("ammo")
	case powerUp != 0:
		it.Title, it.Help, it.Amount = c.PowerUps.At(powerUp).Title+" for # seconds", "A power-up.", 30
		it.Prop, it.Sound, it.Wait, it.Glows = c.Props.Find("power_up"), c.Sounds.Find("power_up"), time.Minute, true
	case c.Spells.Find(it.Gives) != 0:
		spell := c.Spells.At(c.Spells.Find(it.Gives))
		it.Title, it.Help = "the "+spell.Title+" spell", "The "+spell.Title+" spell. In co-op it stays until everyone has it."
		it.Prop, it.Sound, it.Colour, it.Glows = c.Props.Find("spell"), c.Sounds.Find("power_up"), spell.Colour, true
	case it.Gives != "":
		it.Title, it.Prop, it.Sound = "the "+spoken(it.Gives), c.Props.Find("key"), c.Sounds.Find("key")
		it.Help = "Opens one door that asks for " + it.Title + ". It comes back if its holder leaves the game."
	default:
		it.Title, it.Help, it.Wait = "something", "Does nothing but fire its targets.", -time.Second
	}
}
