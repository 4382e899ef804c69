package hud

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"footfall/client/internal/ui"
	"footfall/client/session/palette"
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
	// Palette colours the teams.
	Palette palette.Palette
}

// standing returns the result, or else the phase or what will end the match, or else "".
func (b *Board) standing() string {
	if b.Result != "" || !b.Deathmatch {
		return b.Result
	}
	var limits []string
	switch b.Phase { // Whoever is dead sees nothing else of these.
	case shared.WarmUp:
		return "Warm-up: " + b.readiness()
	case shared.Countdown:
		return "Starting in " + ui.Clock(b.left(b.Until))
	case shared.Overtime:
		return "Overtime: the next to lead wins"
	}
	if b.FragLimit > 0 {
		limits = append(limits, fmt.Sprintf("First to %d", b.FragLimit))
	}
	if b.TimeLimit > 0 {
		limits = append(limits, ui.Clock(max(b.Began+b.TimeLimit-b.Time, 0))+" left")
	}
	return strings.Join(limits, ", ")
}

// ranked returns the players by team, the leading one first, and then the spectators.
func (b *Board) ranked() []shared.Score {
	ahead := shared.Red
	if b.TeamScores[1] > b.TeamScores[0] {
		ahead = shared.Blue
	}
	group := func(s shared.Score) int {
		switch {
		case s.Spectator:
			return 2
		case s.Team == ahead:
			return 0
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(b.Players), func(x, y shared.Score) int { return group(x) - group(y) })
}

// drawTitle draws the map, the mode and the teams' scores.
func (b *Board) drawTitle(c *ui.Canvas, title ui.Rect) {
	for i := len(b.TeamScores) - 1; i >= 0 && b.Teams; i-- {
		box := title.CutRight(50).Centred(46, 30)
		c.Round(box, ui.Radius, b.teamColour(shared.Red+uint8(i)).Fade(0.85))
		number(c, box, ui.Large, ui.Centre, ui.White, b.TeamScores[i])
	}
	if b.Teams {
		title.CutRight(8)
	}
	c.Text(title.CutRight(150), ui.Label, ui.End, ui.Amber, shared.ModeTitle(b.ModeName()))
	c.Text(title, ui.Large, ui.Start, ui.Sand, b.Level)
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
	box := room.Centred(boardWidth, frame+float32(rows)*rowHeight)
	box.Y = min(box.Y, c.Screen().H*0.2)
	c.Round(box, ui.Radius, ui.Night.Fade(0.9))
	taken, box = box, box.Inset(12, edge)

	b.drawTitle(c, box.CutTop(titleHeight).Inset(12, 0))
	if b.Result != "" {
		c.Text(box.CutTop(standingHeight).Inset(12, 0), ui.Strong, ui.Start, ui.Amber, standing)
	} else if standing != "" {
		c.Text(box.CutTop(standingHeight).Inset(12, 0), ui.Body, ui.Start, ui.Mist, standing)
	}
	heads := box.CutTop(headsHeight).Inset(12, 0)
	points := "Frags"
	if b.Flags || b.OwnMode != "" {
		points = "Score"
	}
	for _, name := range [...]string{"Ping", "Deaths", points} {
		c.Text(heads.CutRight(scoreColumn), ui.Label, ui.End, ui.Mist, name)
	}
	c.Text(heads, ui.Label, ui.Start, ui.Mist, "Player")

	players := b.ranked()
	own := slices.IndexFunc(players, func(s shared.Score) bool { return s.Slot == b.Self })
	for i := range rows {
		if i == rows-1 {
			i = max(i, own)
		}
		b.drawScore(c, box.CutTop(rowHeight), i+1, &players[i], i == own)
	}
	return taken
}

const boardWidth, scoreColumn = 520, 72

// colourOf returns a player's team's colour, or else their own.
func (b *Board) colourOf(s *shared.Score) ui.Colour {
	if s.Team != 0 {
		return b.teamColour(s.Team)
	}
	return ui.RGB(s.Colour[0], s.Colour[1], s.Colour[2])
}

func (b *Board) drawScore(c *ui.Canvas, row ui.Rect, rank int, s *shared.Score, own bool) {
	style := ui.Body
	if own {
		style = ui.Strong
		c.Round(row, ui.Radius, ui.Raised)
	}
	if s.Team != 0 {
		c.Round(row.Inset(0, 1), ui.Radius, b.teamColour(s.Team).Fade(0.2))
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
	c.Round(row.CutLeft(10).Centred(10, 10), 5, b.colourOf(s))
	if s.Spectator {
		c.Text(row.CutRight(scoreColumn+8), ui.Label, ui.End, ui.Mist, "Watching")
	} else if s.Ready {
		c.Text(row.CutRight(scoreColumn), ui.Label, ui.End, ui.Amber, "Ready")
	}
	c.Text(row.Inset(10, 0), style, ui.Start, ui.Sand, s.Name)
}
