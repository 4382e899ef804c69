package hud

import (
	"math/bits"
	"strconv"

	"footfall/client/internal/ui"
	"footfall/client/session/palette"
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
func drawHealth(c *ui.Canvas, s *shared.Status, edge ui.Colour, colours palette.Palette) {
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
	for i, key := range [...]palette.Meaning{palette.SilverKey, palette.GoldKey} {
		if s.DoorKeys&(shared.SilverKey<<i) != 0 {
			box := row.CutLeft(44)
			row.CutLeft(4)
			plate(c, box, edge)
			c.Icon(ui.IconKey, box.Middle(), 26, opaque(colours.Of(key)))
		}
	}
}

// drawWeapon fills the lower right corner: the weapon, its ammunition, which
// others are carried and, above them, the power-ups.
func drawWeapon(c *ui.Canvas, p *Player, edge ui.Colour) {
	const slotWidth, slotGap, leastSlots = 22, 3, 5
	if p.Catalogue == nil {
		return
	}
	// carried and keys have a bit for each number key: with a weapon that is carried, and with any.
	var carried, keys uint
	for id, w := range p.Catalogue.Weapons.All() {
		keys |= 1 << w.Key
		if p.Has(id) {
			carried |= 1 << w.Key
		}
	}
	screen := c.Screen().Inset(margin, margin)
	column := screen.CutRight(232 + float32(max(bits.OnesCount(keys)-leastSlots, 0)*(slotWidth+slotGap)))
	box, held := column.CutBottom(plateHeight), p.Catalogue.Weapons.At(p.Weapon)
	drawPowerUps(c, column, p)
	if held.Key == 0 {
		return
	}
	plate(c, box, edge)
	box = box.Inset(12, 0)
	if ammo := p.Ammo[held.Ammo]; held.Ammo != 0 && ammo > 0 {
		number(c, box.CutRight(60), ui.Numeral, ui.End, ui.Sand, min(int(ammo), 999))
	} else if held.Ammo != 0 {
		number(c, box.CutRight(60), ui.Numeral, ui.End, ui.Red, 0)
	}
	box = box.Inset(0, 8)
	c.Text(box.CutTop(16), ui.Label, ui.Start, ui.Sand, held.Label)
	box.CutTop(3)
	for ; keys != 0; keys &= keys - 1 {
		key := bits.TrailingZeros(keys)
		slot, ground, ink := box.CutLeft(slotWidth), ui.Rule.Fade(0.35), ui.Mist.Fade(0.35)
		if key == held.Key {
			ground, ink = ui.Amber, ui.Night
		} else if carried&(1<<key) != 0 {
			ground, ink = ui.Rule, ui.Sand
		}
		c.Round(slot, 2, ground)
		number(c, slot, ui.Label, ui.Centre, ink, key)
		box.CutLeft(slotGap)
	}
}

func drawPowerUps(c *ui.Canvas, column ui.Rect, p *Player) {
	for id, powerUp := range p.Catalogue.PowerUps.All() {
		if p.PowerUps[id] == 0 {
			continue
		}
		column.CutBottom(4)
		box := column.CutBottom(28)
		c.Round(box, ui.Radius, ui.Plate)
		box = box.Inset(12, 0)
		seconds := box.CutRight(32)
		c.Text(box, ui.Label, ui.Start, ui.Amber, powerUp.Label)
		number(c, seconds, ui.Strong, ui.End, ui.Sand, int(p.PowerUps[id]))
	}
}
