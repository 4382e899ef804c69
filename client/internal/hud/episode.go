package hud

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"footfall/client/internal/ui"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// newGoalTime is how long a goal stands out once it has changed.
const newGoalTime = 6 * time.Second

// DrawGoal draws the present goal in the top left corner. A new one is larger for a while.
func (h *HUD) DrawGoal(c *ui.Canvas, now time.Time, goal string) {
	const edge, labelHeight = 12, 18
	if goal != h.goal.text {
		h.goal = message{text: goal, at: now}
	}
	if goal == "" {
		return
	}
	goal = h.withKeys(goal)
	fresh, style, label := opacity(now, h.goal.at, newGoalTime), ui.Small, "Goal"
	if fresh > 0 {
		style, label = ui.Strong, "New goal"
	}
	width := min(max(c.Width(style, goal), c.Width(ui.Label, label))+1, c.Screen().W*0.3)
	box := ui.Rect{X: margin, Y: margin, W: width + 2*edge, H: labelHeight + float32(c.Lines(style, goal, width))*style.Leading() + edge}
	h.Top = max(h.Top, box.H+4)
	plate(c, box, ui.Amber.Fade(fresh))
	box = box.Inset(edge, edge/2)
	c.Text(box.CutTop(labelHeight), ui.Label, ui.Start, ui.Amber, label)
	c.Paragraph(&box, style, ui.Start, ui.Sand, goal)
}

// withKeys replaces each {command} in a map's text by the key that is bound to it, where there is one.
func (h *HUD) withKeys(text string) string {
	before, rest, opened := strings.Cut(text, "{")
	command, after, closed := strings.Cut(rest, "}")
	if !opened || !closed {
		return text
	}
	key := "{" + command + "}"
	if caption := h.Key(command); caption != "" {
		key = caption
	}
	return before + key + h.withKeys(after)
}

const tallyRowHeight = 30

// DrawDebrief draws the tally of a map that is over, beside the episode's, under any ending.
func (h *HUD) DrawDebrief(c *ui.Canvas, d *wire.Debrief) {
	const edge, labelHeight, titleHeight, promptHeight, tableHeight = 24, 20, 44, 44, 5 * tallyRowHeight
	label, title, story := "Complete", d.Title, float32(0)
	if d.Ending != "" {
		label, title = d.Title, "The end"
		story = float32(c.Lines(ui.Body, d.Ending, boardWidth-2*edge))*ui.Body.Leading() + 8
	}
	frame := float32(labelHeight + titleHeight + tableHeight + promptHeight + 3*edge/2)
	story = min(story, max(c.Screen().H-frame, 0))
	c.Fill(c.Screen(), ui.Night.Fade(0.45))
	box := c.Screen().Centred(boardWidth, frame+story)
	h.Reserved, h.centre = box, message{}
	c.Round(box, ui.Radius, ui.Night.Fade(0.92))
	box = box.Inset(edge, 0)
	box.CutTop(edge)
	c.Text(box.CutTop(labelHeight), ui.Label, ui.Start, ui.Amber, label)
	c.Text(box.CutTop(titleHeight), ui.Heading, ui.Start, ui.Sand, title)
	text := box.CutTop(story)
	outer := c.Clip(text)
	c.Paragraph(&text, ui.Body, ui.Start, ui.Sand, d.Ending)
	c.Unclip(outer)

	table := box.CutTop(tableHeight)
	for row := float32(1); row <= 4; row++ {
		c.Fill(ui.Rect{X: table.X, Y: table.Y + row*tallyRowHeight, W: table.W, H: 1}, ui.Rule.Fade(0.6))
	}
	names := table.CutLeft(table.W / 3)
	names.CutTop(tallyRowHeight)
	for _, name := range [...]string{"Time", "Kills", "Secrets", "Deaths"} {
		c.Text(names.CutTop(tallyRowHeight), ui.Body, ui.Start, ui.Mist, name)
	}
	if d.Episode.Maps > 1 {
		drawTally(c, table.CutRight(table.W/2), fmt.Sprintf("All %d maps", d.Episode.Maps), d.Episode)
	}
	drawTally(c, table, "This map", d.Map)
	box.CutTop(8)
	h.prompt(c, box.CutTop(promptHeight-8), "+jump", "Go on", 1)
}

// drawTally draws one column of figures. Those that could not be better are amber.
func drawTally(c *ui.Canvas, column ui.Rect, heading string, t shared.Tally) {
	c.Text(column.CutTop(tallyRowHeight), ui.Label, ui.End, ui.Mist, heading)
	figure := func(text string, perfect bool) {
		colour := ui.Sand
		if perfect {
			colour = ui.Amber
		}
		c.Text(column.CutTop(tallyRowHeight), ui.Strong, ui.End, colour, text)
	}
	figure(ui.Clock(t.Time), false)
	figure(fmt.Sprintf("%d of %d", t.Kills, t.Monsters), t.Kills > 0 && t.Kills == t.Monsters)
	figure(fmt.Sprintf("%d of %d", t.Found, t.Secrets), t.Found > 0 && t.Found == t.Secrets)
	figure(strconv.Itoa(t.Deaths), t.Deaths == 0)
}
