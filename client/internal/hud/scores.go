package hud

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"footfall/client/internal/ui"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// Board is what the scoreboard shows.
type Board struct {
	wire.Scores
	Level string
	// Self is the user's slot, and Time the world's clock.
	Self uint16
	Time time.Duration
}

// standing returns the result, or else what will end the match, or else "".
func (b *Board) standing() string {
	if b.Result != "" || !b.Deathmatch {
		return b.Result
	}
	var limits []string
	if b.FragLimit > 0 {
		limits = append(limits, fmt.Sprintf("First to %d", b.FragLimit))
	}
	if b.TimeLimit > 0 {
		limits = append(limits, ui.Clock(max(b.TimeLimit-b.Time, 0))+" left")
	}
	return strings.Join(limits, ", ")
}

// Draw draws as many of the best players as fit, and always the user. It leaves
// room below for the banner of a death, and returns the box that it took.
func (b *Board) Draw(c *ui.Canvas) (taken ui.Rect) {
	const rowHeight, titleHeight, standingHeight, headsHeight, edge = 28, 44, 26, 30, 14
	room, standing := c.Screen().Inset(margin, margin), b.standing()
	room.CutBottom(bannerHeight + 8)
	frame := float32(titleHeight + headsHeight + 2*edge)
	if standing != "" {
		frame += standingHeight
	}
	rows := min(len(b.Players), int((room.H-frame)/rowHeight))
	box := room.Centred(520, frame+float32(rows)*rowHeight)
	box.Y = min(box.Y, c.Screen().H*0.2)
	c.Round(box, ui.Radius, ui.Night.Fade(0.9))
	taken, box = box, box.Inset(12, edge)

	title, mode := box.CutTop(titleHeight).Inset(12, 0), "Co-op"
	if b.Deathmatch {
		mode = "Deathmatch"
	}
	c.Text(title.CutRight(120), ui.Label, ui.End, ui.Amber, mode)
	c.Text(title, ui.Large, ui.Start, ui.Sand, b.Level)
	if b.Result != "" {
		c.Text(box.CutTop(standingHeight).Inset(12, 0), ui.Strong, ui.Start, ui.Amber, standing)
	} else if standing != "" {
		c.Text(box.CutTop(standingHeight).Inset(12, 0), ui.Body, ui.Start, ui.Mist, standing)
	}
	heads := box.CutTop(headsHeight).Inset(12, 0)
	for _, name := range [...]string{"Ping", "Deaths", "Frags"} {
		c.Text(heads.CutRight(scoreColumn), ui.Label, ui.End, ui.Mist, name)
	}
	c.Text(heads, ui.Label, ui.Start, ui.Mist, "Player")

	own := slices.IndexFunc(b.Players, func(s shared.Score) bool { return s.Slot == b.Self })
	for i := range rows {
		if i == rows-1 {
			i = max(i, own)
		}
		drawScore(c, box.CutTop(rowHeight), i+1, &b.Players[i], i == own)
	}
	return taken
}

const scoreColumn = 72

func drawScore(c *ui.Canvas, row ui.Rect, rank int, s *shared.Score, own bool) {
	style := ui.Body
	if own {
		style = ui.Strong
		c.Round(row, ui.Radius, ui.Raised)
	}
	row = row.Inset(12, 0)
	if ping := row.CutRight(scoreColumn); s.Bot {
		c.Text(ping, ui.Body, ui.End, ui.Mist, "bot")
	} else {
		number(c, ping, ui.Body, ui.End, ui.Mist, s.Ping)
	}
	number(c, row.CutRight(scoreColumn), ui.Body, ui.End, ui.Mist, s.Deaths)
	number(c, row.CutRight(scoreColumn), ui.Strong, ui.End, ui.Sand, s.Frags)
	number(c, row.CutLeft(26), ui.Body, ui.Start, ui.Mist, rank)
	c.Round(row.CutLeft(10).Centred(10, 10), 5, ui.RGB(s.Colour[0], s.Colour[1], s.Colour[2]))
	c.Text(row.Inset(10, 0), style, ui.Start, ui.Sand, s.Name)
}
