// Package hud draws what lies over the game while it is played: the player's
// state, messages, the scoreboard and the debug overlays.
package hud

import (
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/client/internal/ui"
	"footfall/client/session/palette"
	"footfall/net/sim/shared"
)

const (
	// margin is the distance from the screen's edge to whatever is in a corner.
	margin = 20
	// fadeTime is how long anything takes to go, at the end of its time.
	fadeTime = 400 * time.Millisecond

	hurtTime   = 1200 * time.Millisecond
	pickUpTime = 600 * time.Millisecond
	maxHurts   = 6

	bannerHeight = 96
)

// HUD remembers what is shown for a time. Set Key before use.
type HUD struct {
	// Key returns the caption of the key that is bound to some commands, or "".
	Key func(script string) string
	// Crosshair and Palette are the player's choices.
	Crosshair ui.Crosshair
	Palette   palette.Palette
	// Chat is the line being typed to the other players.
	Chat Chat
	// Reserved is a part of the screen that no message may cover, such as the
	// scoreboard's. One that would is left to the console.
	Reserved ui.Rect
	// Top is the height that the score and the clock take from the messages.
	Top float32

	lines, talk, kills feed
	centre, goal       message
	captions           []caption

	// spells is the height that their plates took from the chat, when last drawn.
	spells float32

	hit    hitMarker
	hurts  []hurt
	pickUp time.Time
	died   time.Time // zero while alive
	hint   time.Time
	hinted bool
}

type hurt struct {
	from mgl32.Vec3
	at   time.Time
}

// Player is the user's character as it is in this frame.
type Player struct {
	shared.Status
	// Catalogue names what the Status numbers.
	Catalogue *defs.Catalogue
	Eye       mgl32.Vec3
	Yaw       float32
	// UnderScores says that the scoreboard has the middle of the screen.
	UnderScores bool
	// LastSave names the save to offer at their death, if any.
	LastSave string
	// AtHand is the mount that the use key would board, if any.
	AtHand *defs.Mount
}

// opacity is 1 for something that began at a time and is to last, and falls to 0
// as that time runs out.
func opacity(now, began time.Time, lasts time.Duration) float32 {
	return mgl32.Clamp(float32(lasts-now.Sub(began))/float32(fadeTime), 0, 1)
}

// Event shows an event that was meant for this player.
func (h *HUD) Event(now time.Time, e shared.Event) {
	switch e.Kind {
	case shared.EventHit:
		h.hit.note(now, e)
	case shared.EventHurt:
		if len(h.hurts) == maxHurts {
			h.hurts = slices.Delete(h.hurts, 0, 1)
		}
		h.hurts = append(h.hurts, hurt{e.At, now})
	case shared.EventPickUp:
		h.pickUp = now
	}
}

// DrawPlayer draws the player's state, or how to come back if they are dead.
func (h *HUD) DrawPlayer(c *ui.Canvas, now time.Time, p *Player, crosshair bool) {
	h.drawHurts(c, now, p)
	if p.Health <= 0 {
		h.drawDeath(c, now, p)
		return
	}
	h.died = time.Time{}
	if !p.UnderScores {
		if crosshair {
			h.Crosshair.Draw(c, c.Screen().Middle())
		}
		h.hit.draw(c, now, h.Palette)
		h.drawMount(c, p)
	}
	edge := ui.Amber.Fade(opacity(now, h.pickUp, pickUpTime))
	drawHealth(c, &p.Status, edge, h.Palette)
	drawWeapon(c, p, edge)
	h.drawSpells(c, p)
}

// bearing returns where a point is, in degrees clockwise from straight ahead. It
// reports false for one that is too nearly over or under the eye to have a side.
func bearing(p *Player, point mgl32.Vec3) (float32, bool) {
	to := point.Sub(p.Eye).Vec2()
	return p.Yaw - mgl32.RadToDeg(float32(math.Atan2(float64(to[1]), float64(to[0])))), to.Len() > 8
}

func (h *HUD) drawHurts(c *ui.Canvas, now time.Time, p *Player) {
	for _, hurt := range h.hurts {
		if angle, sided := bearing(p, hurt.from); sided && now.Sub(hurt.at) < hurtTime {
			c.Arc(c.Screen().Middle(), 110, 9, angle, 56, ui.Red.Fade(opacity(now, hurt.at, hurtTime)))
		}
	}
}

func (h *HUD) drawDeath(c *ui.Canvas, now time.Time, p *Player) {
	if h.died.IsZero() {
		h.died = now
	}
	box := bannerBox(c)
	if p.UnderScores {
		box.Y = c.Screen().H - margin - box.H
	}
	shown := 1 - opacity(now, h.died, 2*fadeTime)
	h.banner(c, box, "You died", "+attack", shown)
	if p.LastSave != "" && h.Key("load") != "" {
		box.Y, box.H = box.Y+box.H+4, 44
		c.Round(box, ui.Radius, ui.Plate.Fade(shown))
		h.prompt(c, box.Inset(0, 8), "load", "Load the last save", shown)
	}
}

// DrawPause says that the game is paused, and how to go on.
func (h *HUD) DrawPause(c *ui.Canvas) { h.banner(c, bannerBox(c), "Paused", "pause", 1) }

// bannerBox is under the middle of the screen.
func bannerBox(c *ui.Canvas) ui.Rect {
	box := c.Screen().Centred(250, bannerHeight)
	box.Y = c.Screen().H * 0.66
	return box
}

// banner draws a title over the key that is bound to a script, which plays on.
func (h *HUD) banner(c *ui.Canvas, box ui.Rect, title, script string, shown float32) {
	c.Round(box, ui.Radius, ui.Plate.Fade(shown))
	box = box.Inset(0, 12)
	c.Text(box.CutTop(40), ui.Heading, ui.Centre, ui.Sand.Fade(shown), title)
	h.prompt(c, box, script, "Play on", shown)
}

// prompt shows the key that is bound to a script, and what that is for.
func (h *HUD) prompt(c *ui.Canvas, box ui.Rect, script, use string, shown float32) {
	if key := h.Key(script); key != "" {
		box = box.Centred(c.KeyWidth(key)+8+c.Width(ui.Body, use), box.H)
		c.Key(&box, key, shown)
		c.Text(box, ui.Body, ui.End, ui.Mist.Fade(shown), use)
	}
}
