package hud

import (
	"math"
	"math/bits"
	"time"

	"footfall/assets/defs"
	"footfall/client/internal/ui"
	"footfall/net/sim/move"
)

// drawSpells stacks those that are known over the health: each with its key, and a bar
// that fills as it cools down.
func (h *HUD) drawSpells(c *ui.Canvas, p *Player) {
	const width, height, gap = 150, 30, 4
	h.spells = float32(bits.OnesCount8(p.Spells.Known) * (height + gap))
	if p.Spells.Known == 0 || p.Catalogue == nil {
		return
	}
	commands := [defs.MaxSpells]string{"spell 1", "spell 2", "spell 3", "spell 4", "spell 5", "spell 6"}
	screen := c.Screen().Inset(margin, margin)
	column := screen.CutLeft(width)
	column.CutBottom(plateHeight)
	column = column.CutBottom(h.spells)
	for id, spell := range p.Catalogue.Spells.All() {
		if !p.Spells.Knows(id) {
			continue
		}
		box, wait := column.CutTop(height), time.Duration(p.Spells.Wait[id])*move.Tick
		column.CutTop(gap)
		colour, shown := ui.RGB(spell.Colour.R, spell.Colour.G, spell.Colour.B), float32(1)
		c.Round(box, ui.Radius, ui.Plate)
		bar := ui.Rect{X: box.X + 4, Y: box.Bottom() - 3, W: (box.W - 8) * (1 - float32(wait)/float32(spell.Cooldown)), H: 2}
		box = box.Inset(5, 0)
		if wait > 0 {
			shown = 0.6
			number(c, box.CutRight(30).Inset(3, 0), ui.Strong, ui.End, ui.Sand, int((wait+time.Second-1)/time.Second))
		}
		c.Fill(bar, colour)
		if key := h.Key(commands[id-1]); key != "" {
			c.Key(&box, key, shown)
		}
		c.Text(box.Inset(4, 0), ui.Label, ui.Start, ui.Sand.Fade(shown), spell.Label)
	}
}

// drawMount says how to board one that is at hand.
func (h *HUD) drawMount(c *ui.Canvas, p *Player) {
	if p.AtHand == nil || h.Key("+use") == "" {
		return
	}
	use := "Get on or off the " + p.AtHand.Title
	box := c.Screen().Centred(c.KeyWidth(h.Key("+use"))+c.Width(ui.Body, use)+32, 38)
	box.Y += 84
	c.Round(box, ui.Radius, ui.Plate)
	h.prompt(c, box, "+use", use, 1)
}

// DrawScope draws the view through a scope that is raised so far, from 0 to 1. Its
// hairs cross in the very middle.
func DrawScope(c *ui.Canvas, raised float32) {
	shown := min((raised-0.4)/0.4, 1)
	if shown <= 0 {
		return
	}
	screen, pixel := c.Screen(), 1/c.Scale()
	middle, radius, black := screen.Middle(), 0.47*min(screen.W, screen.H), ui.RGB(4, 5, 7).Fade(shown)
	hair := func(from, to, width float32) {
		for _, side := range [...]float32{-1, 1} {
			near := min(side*from, side*to)
			c.Fill(ui.Rect{X: middle[0] + near, Y: middle[1] - width/2, W: to - from, H: width}, black)
			c.Fill(ui.Rect{X: middle[0] - width/2, Y: middle[1] + near, W: width, H: to - from}, black)
		}
	}
	hair(7, radius, 2*pixel)
	hair(0.5*radius, radius, 6)
	for mark := range 3 {
		at := 0.125 * radius * float32(mark+1)
		hair(at, at+2*pixel, 10)
	}
	c.Round(screen.Centred(6, 6), 3, ui.Night.Fade(0.6*shown))
	c.Round(screen.Centred(4, 4), 2, ui.Red.Fade(shown))
	drawEyepiece(c, radius, black)
}

// drawEyepiece darkens all but a circle, row by row, in bands that soften its edge.
func drawEyepiece(c *ui.Canvas, radius float32, black ui.Colour) {
	screen, pixel := c.Screen(), 1/c.Scale()
	middle := screen.Middle()
	bands := [...]struct{ from, shade float32 }{{radius - 14, 0.12}, {radius - 8, 0.3}, {radius - 3, 0.6}, {radius, 1}, {screen.W + screen.H, 0}}
	for row := range int(math.Ceil(float64(screen.H * c.Scale()))) {
		y := float32(row) * pixel
		// chord is half the width of a circle on this row, in whole pixels.
		chord := func(r float32) float32 {
			return float32(math.Round(math.Sqrt(float64(max(r*r-(y-middle[1])*(y-middle[1]), 0)))/float64(pixel))) * pixel
		}
		for i, band := range bands[:len(bands)-1] {
			inner, outer := chord(band.from), chord(bands[i+1].from)
			c.Fill(ui.Rect{X: middle[0] + inner, Y: y, W: outer - inner, H: pixel}, black.Fade(band.shade))
			c.Fill(ui.Rect{X: middle[0] - outer, Y: y, W: outer - inner, H: pixel}, black.Fade(band.shade))
		}
	}
}
