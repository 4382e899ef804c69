package hud

import (
	"time"

	"footfall/client/internal/ui"
)

// hintTime is how long a newcomer is shown how to play.
const hintTime = 14 * time.Second

// EndHint takes the hint away for good.
func (h *HUD) EndHint() { h.hinted = true }

// DrawHint draws how to move and what to try, for a while from its first call.
func (h *HUD) DrawHint(c *ui.Canvas, now time.Time) {
	if h.hint.IsZero() {
		h.hint = now
	}
	shown := opacity(now, h.hint, hintTime)
	if shown == 0 || h.hinted {
		return
	}
	screen := c.Screen().Inset(margin, margin)
	screen.CutBottom(plateHeight + 16)
	box := screen.CutBottom(88).Centred(540, 88)
	c.Round(box, ui.Radius, ui.Night.Fade(0.85*shown))
	box = box.Inset(18, 10)
	row := box.CutTop(34)
	keys := func(use string, scripts ...string) {
		for _, script := range scripts {
			if key := h.Key(script); key != "" {
				c.Key(&row, key, shown)
			}
		}
		row.CutLeft(3)
		c.Run(&row, ui.Body, ui.Sand.Fade(shown), use, 20)
	}
	keys("Move", "+forward", "+moveleft", "+back", "+moveright")
	keys("Jump", "+jump")
	keys("Sprint", "+sprint")
	c.Key(&row, "Esc", shown)
	keys("Menu")

	row = box
	keys("", "toggleconsole")
	row.CutLeft(-20)
	c.Run(&row, ui.Body, ui.Sand.Fade(shown), "Open the console, and try", 7)
	c.Run(&row, ui.Mono, ui.Amber.Fade(shown), "/spawnnpc 8", 7)
	c.Run(&row, ui.Body, ui.Sand.Fade(shown), "and then", 7)
	c.Run(&row, ui.Mono, ui.Amber.Fade(shown), "/walknpcs", 0)
}

// DrawProgress draws a task with a bar, which is full at 1. Below 0, the share
// done is unknown and the bar sweeps to and fro.
func DrawProgress(c *ui.Canvas, now time.Time, task string, done float32) {
	box := c.Screen().Centred(420, 76)
	c.Round(box, ui.Radius, ui.Slate.Fade(0.95))
	box = box.Inset(22, 18)
	bar := box.CutBottom(4)
	c.Text(box.CutTop(22), ui.Strong, ui.Start, ui.Sand, task)
	c.Round(bar, 2, ui.Rule)
	if done < 0 {
		const period = 1600
		sweep := float32(now.UnixMilli()%period) / period * 2
		bar.X, done = bar.X+bar.W*0.75*min(sweep, 2-sweep), 0.25
	}
	bar.W *= min(done, 1)
	c.Round(bar, 2, ui.Amber)
}

// DrawRecording marks the top of the screen while a demo is being made.
func DrawRecording(c *ui.Canvas) {
	box := ui.Rect{Y: 2, W: c.Screen().W, H: margin - 4}.Centred(104, margin-4)
	c.Round(box, ui.Radius, ui.Plate)
	c.Round(box.CutLeft(22).Centred(8, 8), 4, ui.Red)
	c.Text(box, ui.Label, ui.Start, ui.Sand, "Recording")
}

// DrawPlayback shows how far a demo has been played, above the foot of the screen.
func DrawPlayback(c *ui.Canvas, position, length time.Duration, paused bool) {
	screen := c.Screen().Inset(margin, margin)
	screen.CutBottom(plateHeight + 8)
	box := screen.CutBottom(44).Centred(280, 44)
	c.Round(box, ui.Radius, ui.Plate)
	box = box.Inset(12, 7)
	bar := box.CutBottom(3)
	box.CutBottom(5)
	c.Text(box.CutRight(90), ui.Small, ui.End, ui.Sand, ui.Clock(position)+" / "+ui.Clock(length))
	c.Key(&box, "Esc", 1)
	c.Run(&box, ui.Small, ui.Mist, " Controls", 14)
	if paused {
		c.Text(box, ui.Label, ui.Start, ui.Amber, "Paused")
	}
	c.Fill(bar, ui.Rule)
	bar.W *= min(float32(position)/float32(max(length, 1)), 1)
	c.Fill(bar, ui.Amber)
}
