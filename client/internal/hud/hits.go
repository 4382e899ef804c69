package hud

import (
	"time"

	"footfall/anim"
	"footfall/client/internal/ui"
	"footfall/client/session/palette"
	"footfall/net/sim/shared"
)

const hitTime, killTime = 450 * time.Millisecond, 800 * time.Millisecond

// hitMarker tells the player of their last hit. A hit, a head shot and a kill differ
// in shape as well as in colour.
type hitMarker struct {
	at          time.Time
	head, fatal bool
}

// note lets a kill be seen out, whatever else the same blast struck.
func (m *hitMarker) note(now time.Time, e shared.Event) {
	if e.Fatal || !m.fatal || now.Sub(m.at) > hitTime/2 {
		*m = hitMarker{now, e.Part == anim.PartHead, e.Fatal}
	}
}

// draw edges each stroke, so that it shows against sunlit stone.
func (m *hitMarker) draw(c *ui.Canvas, now time.Time, colours palette.Palette) {
	shown, colour, size := opacity(now, m.at, hitTime), opaque(colours.Of(palette.Hit)), float32(44)
	cross, edge := ui.IconHit, ui.IconHitEdge
	if m.fatal {
		shown, colour, size = opacity(now, m.at, killTime), opaque(colours.Of(palette.Kill)), 68
		cross, edge = ui.IconKill, ui.IconKillEdge
	} else if m.head {
		colour = opaque(colours.Of(palette.HeadShot))
	}
	if shown == 0 {
		return
	}
	middle := c.Screen().Middle()
	c.Icon(edge, middle, size, ui.Night.Fade(0.7*shown))
	c.Icon(cross, middle, size, colour.Fade(shown))
	if m.head {
		ring := c.Screen().Centred(size+18, size+18)
		c.Outline(ring.Inset(-1, -1), ring.W, 4.5, ui.Night.Fade(0.7*shown))
		c.Outline(ring, ring.W, 2.5, opaque(colours.Of(palette.HeadShot)).Fade(shown))
	}
}
