package hud

import (
	"fmt"
	"image/color"
	"strconv"
	"time"

	"footfall/client/internal/ui"
	"footfall/client/session"
	"footfall/net/sim/shared"
	"footfall/render"
)

// The size of the scores, the flags and the clock, at the top of the screen.
const (
	barHeight                      = 36
	scoreWidth, clockWidth, barGap = 56, 88, 3
	barWidth                       = clockWidth + 2*(scoreWidth+barHeight+2*barGap)
)

func (b *Board) teamColour(team uint8) ui.Colour { return opaque(b.Palette.Team(team)) }

func opaque(c color.RGBA) ui.Colour { return ui.RGB(c.R, c.G, c.B) }

// left returns the time until a moment on the world's clock, rounded up to a second.
func (b *Board) left(until time.Duration) time.Duration {
	return max(until-b.Time+time.Second-1, 0).Truncate(time.Second)
}

// clock returns what stands between the scores.
func (b *Board) clock() string {
	switch {
	case b.Phase == shared.WarmUp || b.Phase == shared.Countdown:
		return "Warm-up"
	case b.Phase == shared.Overtime:
		return "Overtime"
	case b.TimeLimit > 0:
		return ui.Clock(b.left(b.Began + b.TimeLimit))
	}
	return ui.Clock(max(b.Time-b.Began, 0))
}

// DrawBar draws a deathmatch's clock between the teams' scores and flags, or between
// the user's score and the best other.
func (h *HUD) DrawBar(c *ui.Canvas, b *Board) {
	if !b.Deathmatch {
		return
	}
	h.Top = barHeight + barGap
	own := b.Line(b.Self)
	bar := ui.Rect{Y: margin, W: c.Screen().W, H: barHeight}.Centred(barWidth, barHeight)
	flags := [2]ui.Rect{bar.CutLeft(barHeight), bar.CutRight(barHeight)}
	bar = bar.Inset(barGap, 0)
	scores := [2]ui.Rect{bar.CutLeft(scoreWidth), bar.CutRight(scoreWidth)}
	c.Round(bar.Inset(barGap, 0), ui.Radius, ui.Plate)
	c.Text(bar, ui.Strong, ui.Centre, ui.Sand, b.clock())
	values := b.TeamScores
	if !b.Teams {
		values = [2]int{own.Frags, b.bestOther()}
	}
	for i, box := range scores {
		team, ground := shared.Red+uint8(i), ui.Plate
		if b.Teams {
			ground = b.teamColour(team).Fade(0.85)
		}
		c.Round(box, ui.Radius, ground)
		if team == own.Team || !b.Teams && i == 0 {
			c.Outline(box, ui.Radius, 2, ui.White)
		}
		number(c, box, ui.Large, ui.Centre, ui.White, values[i])
		if b.Flags {
			drawFlag(c, flags[i], b.teamColour(team), b.FlagStatus[i])
		}
	}
}

func (b *Board) bestOther() int {
	for _, p := range b.Players {
		if p.Slot != b.Self && !p.Spectator {
			return p.Frags
		}
	}
	return 0
}

// drawFlag shows a flag that is away as faint, under ! while it is carried and ? while it lies.
func drawFlag(c *ui.Canvas, box ui.Rect, colour ui.Colour, status shared.FlagStatus) {
	c.Round(box, ui.Radius, ui.Plate)
	if status == (shared.FlagStatus{}) {
		c.Icon(ui.IconFlag, box.Middle(), 24, colour)
		return
	}
	c.Icon(ui.IconFlag, box.Middle(), 24, colour.Fade(0.45))
	c.Outline(box, ui.Radius, 2, ui.Amber)
	mark := "!"
	if status.Dropped {
		mark = "?"
	}
	c.Text(box, ui.Heading, ui.Centre, ui.White, mark)
}

// DrawAdvice says what the user can do now: as a spectator, in the warm-up or with a flag.
// follows is the slot of whom they watch. It reports whether there was anything to say.
func (h *HUD) DrawAdvice(c *ui.Canvas, b *Board, follows uint16) bool {
	own, box := b.Line(b.Self), bannerBox(c)
	box.Y, box.H = c.Screen().H-margin-plateHeight-48, 36
	if own.Spectator {
		box.Y = c.Screen().H - margin - box.H
	}
	line := func(script, text string) {
		width := c.Width(ui.Body, text) + 28
		if key := h.Key(script); script != "" && key != "" {
			c.Round(box.Centred(width+c.KeyWidth(key)+8, box.H), ui.Radius, ui.Plate)
			h.prompt(c, box, script, text, 1)
		} else {
			c.Round(box.Centred(width, box.H), ui.Radius, ui.Plate)
			c.Text(box.Centred(width, box.H), ui.Body, ui.Centre, ui.Sand, text)
		}
		box.Y -= box.H + 4
	}
	switch {
	case b.Phase == shared.Countdown:
		count := c.Screen().Centred(72, 64)
		count.Y = c.Screen().H * 0.2
		c.Round(count, ui.Radius, ui.Plate)
		number(c, count, ui.Numeral, ui.Centre, ui.Amber, int(max(b.left(b.Until)/time.Second, 1)))
	case own.Spectator && follows != 0:
		line("+jump", "Fly free")
		line("+attack", "Following "+b.Line(follows).Name+". Next player")
	case own.Spectator:
		line("spectate", "Play")
		line("+attack", "Follow a player")
	case b.Phase == shared.WarmUp && own.Ready:
		line("", b.readiness())
	case b.Phase == shared.WarmUp:
		line("ready", "Ready to start")
		if b.Teams {
			line("team", "Change team")
		}
	case b.Self != 0 && (b.FlagStatus[0].Carrier == b.Self || b.FlagStatus[1].Carrier == b.Self):
		line("", "You have the flag: take it to your own")
	default:
		return false
	}
	return true
}

func (b *Board) readiness() string {
	people, ready := 0, 0
	for _, p := range b.Players {
		if !p.Bot && !p.Spectator {
			people++
		}
		if p.Ready {
			ready++
		}
	}
	text := fmt.Sprintf("%d of %d ready", ready, people)
	if b.Until != 0 {
		text += ", starting in " + ui.Clock(b.left(b.Until))
	}
	return text
}

// DrawVote draws the question that is being put, if any, with the key and the votes of each
// choice. After a match it is under the scoreboard, and otherwise at the left.
func (h *HUD) DrawVote(c *ui.Canvas, b *Board) {
	const rowHeight = 26
	v := &b.Vote
	if v.Question == "" {
		return
	}
	box, columns := ui.Rect{X: margin, Y: c.Screen().H * 0.36, W: 300, H: 3*rowHeight + 16}, 1
	if b.Result != "" {
		box, columns = c.Screen().Centred(boardWidth, bannerHeight), 2
		box.Y = h.Reserved.Bottom() + 8
	}
	c.Round(box, ui.Radius, ui.Night.Fade(0.9))
	box = box.Inset(14, 8)
	title := box.CutTop(rowHeight)
	c.Text(title.CutRight(40), ui.Body, ui.End, ui.Mist, ui.Clock(b.left(v.Until)))
	c.Text(title, ui.Strong, ui.Start, ui.Amber, v.Question)
	var row ui.Rect
	for i, choice := range v.Choices {
		if choice.Text == "" {
			continue
		}
		if i%columns == 0 {
			row = box.CutTop(rowHeight)
		}
		cell, script := row.CutLeft(box.W/float32(columns)), "vote "+strconv.Itoa(i+1)
		key := h.Key(script)
		if key == "" {
			key = script
		}
		if i%columns > 0 {
			cell.CutLeft(12) // apart from the votes of the choice before
		}
		c.Key(&cell, key, 1)
		number(c, cell.CutRight(26), ui.Strong, ui.Start, ui.Amber, choice.Votes)
		c.Text(cell.Inset(2, 0), ui.Small, ui.Start, ui.Sand, choice.Text)
	}
}

// DrawNameTags names players. A tag that would cover an earlier one is left out.
func (b *Board) DrawNameTags(c *ui.Canvas, camera render.Camera, tags []session.NameTag) {
	l := labels{camera: camera}
	for _, tag := range tags {
		if box, ok := l.place(c, tag.Head, c.Width(ui.Small, tag.Name)+24, 18); ok {
			c.Round(box, ui.Radius, ui.Plate)
			c.Round(box.CutLeft(16).Centred(7, 7), 3, b.colourOf(&tag.Score))
			c.Text(box, ui.Small, ui.Start, ui.Sand, tag.Name)
		}
	}
}
