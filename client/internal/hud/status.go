package hud

import (
	"strconv"

	"footfall/client/internal/ui"
	"footfall/net/sim/shared"
)

const (
	plateHeight = 52
	lowHealth   = 25
)

// number draws a whole number without allocating.
func number(c *ui.Canvas, r ui.Rect, style ui.Style, align ui.Align, colour ui.Colour, n int) {
	var digits [20]byte
	c.Text(r, style, align, colour, string(strconv.AppendInt(digits[:0], int64(n), 10)))
}

func plate(c *ui.Canvas, r ui.Rect, edge ui.Colour) {
	c.Round(r, ui.Radius, ui.Plate)
	c.Outline(r, ui.Radius, 2, edge)
}

// drawHealth fills the lower left corner: health and armour, with keys and
// power-ups beside them.
func drawHealth(c *ui.Canvas, s *shared.Status, edge ui.Colour) {
	const meterWidth = 106
	screen := c.Screen().Inset(margin, margin)
	row := screen.CutBottom(plateHeight)
	meter := func(icon ui.Icon, value int16, colour ui.Colour) {
		box := row.CutLeft(meterWidth)
		row.CutLeft(4)
		plate(c, box, edge)
		box = box.Inset(10, 0)
		c.Icon(icon, box.CutLeft(20).Middle(), 20, colour.Fade(0.8))
		number(c, box, ui.Numeral, ui.End, colour, min(int(value), 999))
	}
	if s.Health <= lowHealth {
		meter(ui.IconHealth, s.Health, ui.Red)
	} else {
		meter(ui.IconHealth, s.Health, ui.Sand)
	}
	if s.Armour > 0 {
		meter(ui.IconArmour, s.Armour, ui.Sand)
	}
	for i, colour := range [...]ui.Colour{0xc9d4e0ff, ui.Amber} { // silver, then gold
		if s.DoorKeys&(shared.SilverKey<<i) != 0 {
			box := row.CutLeft(44)
			row.CutLeft(4)
			plate(c, box, edge)
			c.Icon(ui.IconKey, box.Middle(), 26, colour)
		}
	}
}

// drawWeapon fills the lower right corner: the weapon, its ammunition, which
// others are carried and, above them, the power-ups.
func drawWeapon(c *ui.Canvas, s *shared.Status, edge ui.Colour) {
	screen := c.Screen().Inset(margin, margin)
	column := screen.CutRight(232)
	box := column.CutBottom(plateHeight)
	drawPowerUps(c, column, s)
	if s.Weapon == shared.NoWeapon || s.Weapon > shared.RocketLauncher {
		return
	}
	plate(c, box, edge)
	box = box.Inset(12, 0)
	ammo, colour := s.Ammo[s.Weapon.Ammo()], ui.Sand
	if ammo == 0 {
		colour = ui.Red
	}
	number(c, box.CutRight(60), ui.Numeral, ui.End, colour, min(int(ammo), 999))
	box = box.Inset(0, 8)
	names := [...]string{shared.Rifle: "Rifle", shared.Shotgun: "Shotgun", shared.GrenadeLauncher: "Grenade launcher", shared.RocketLauncher: "Rocket launcher"}
	c.Text(box.CutTop(16), ui.Label, ui.Start, ui.Sand, names[s.Weapon])
	box.CutTop(3)
	for w := shared.Rifle; w <= shared.RocketLauncher; w++ {
		slot, ground, ink := box.CutLeft(22), ui.Rule.Fade(0.35), ui.Mist.Fade(0.35)
		if w == s.Weapon {
			ground, ink = ui.Amber, ui.Night
		} else if s.Weapons&(1<<w) != 0 {
			ground, ink = ui.Rule, ui.Sand
		}
		c.Round(slot, 2, ground)
		number(c, slot, ui.Label, ui.Centre, ink, int(w))
		box.CutLeft(3)
	}
}

func drawPowerUps(c *ui.Canvas, column ui.Rect, s *shared.Status) {
	names := [...]string{shared.QuadDamage: "Quad damage", shared.Invulnerability: "Invulnerable", shared.Invisibility: "Invisible", shared.HazardSuit: "Hazard suit"}
	for kind, seconds := range s.PowerUps {
		if seconds == 0 {
			continue
		}
		column.CutBottom(4)
		box := column.CutBottom(28)
		c.Round(box, ui.Radius, ui.Plate)
		box = box.Inset(12, 0)
		c.Text(box, ui.Label, ui.Start, ui.Amber, names[kind])
		number(c, box, ui.Strong, ui.End, ui.Sand, int(seconds))
	}
}
