package hud

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/internal/ui"
)

const (
	captionTime           = 2500 * time.Millisecond
	maxCaptions, maxAlike = 5, 2
	// sameSource is how near two sounds with one caption must be, as a share of their distance
	// from the player, to take one line.
	sameSource = 0.7
)

// caption is a sound that was heard.
type caption struct {
	text string
	from mgl32.Vec3
	at   time.Time
}

// Caption tells of a sound at a place, which was heard at another. One that comes again from about
// the same way keeps its line.
func (h *HUD) Caption(now time.Time, text string, from, ear mgl32.Vec3) {
	h.captions = slices.DeleteFunc(h.captions, func(old caption) bool { return now.Sub(old.at) >= captionTime })
	line := slices.IndexFunc(h.captions, func(old caption) bool {
		return old.text == text && old.from.Sub(from).Len() <= sameSource*from.Sub(ear).Len()
	})
	if line < 0 {
		line = h.freeCaption(text)
	}
	h.captions[line] = caption{text, from, now}
}

// freeCaption returns a new line, or else that which has been silent for longest. No text gets
// more than maxAlike, so that a crowd's footsteps leave room for a warning.
func (h *HUD) freeCaption(text string) int {
	rivals := slices.DeleteFunc(slices.Clone(h.captions), func(old caption) bool { return old.text != text })
	if len(rivals) < maxAlike {
		if len(h.captions) < maxCaptions {
			h.captions = append(h.captions, caption{})
			return len(h.captions) - 1
		}
		rivals = h.captions
	}
	return slices.Index(h.captions, slices.MinFunc(rivals, func(a, b caption) int { return a.at.Compare(b.at) }))
}

// DrawCaptions lists the sounds at the right of the screen, each with an arrow that turns as the
// player does: up is ahead. A sound that is well above or below them says so.
func (h *HUD) DrawCaptions(c *ui.Canvas, now time.Time, p *Player) {
	const height, arrow, steep = 26, 20, 0.7
	column := c.Screen().Inset(margin, 0)
	column.CutTop(column.H * 0.42)
	for _, line := range h.captions {
		shown, text := opacity(now, line.at, captionTime), line.text
		if shown == 0 {
			continue
		}
		to := line.from.Sub(p.Eye)
		if rise := to[2] / max(to.Len(), 128); rise > steep {
			text += ", above"
		} else if rise < -steep {
			text += ", below"
		}
		row := column.CutTop(height)
		column.CutTop(2)
		box := row.CutRight(min(c.Width(ui.Body, text)+arrow+24, row.W/2))
		if box.Overlaps(h.Reserved) {
			continue
		}
		c.Round(box, ui.Radius, ui.Night.Fade(0.85*shown))
		box = box.Inset(8, 0)
		if angle, sided := bearing(p, line.from); sided {
			c.Icon(ui.Arrow(angle), box.CutRight(arrow).Middle(), arrow, ui.Amber.Fade(shown))
		}
		c.Text(box, ui.Body, ui.Start, ui.Sand.Fade(shown), text)
	}
}
