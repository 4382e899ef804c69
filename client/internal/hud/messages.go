package hud

import (
	"slices"
	"strings"
	"time"

	"footfall/client/internal/edit"
	"footfall/client/internal/input"
	"footfall/client/internal/ui"
	"footfall/net/console"
	"footfall/net/sim/shared"
)

const (
	lineTime = 5 * time.Second
	// faultTime leaves a maker time to come back from the editor.
	faultTime  = 15 * time.Second
	talkTime   = 10 * time.Second
	centreTime = 2500 * time.Millisecond
	// readingTime is added to centreTime for each character.
	readingTime = 25 * time.Millisecond

	feedLength = 5
	// What is longer than this is cut short on the screen.
	maxCharacters  = 300
	maxCentreLines = 8
)

type message struct {
	text  string
	at    time.Time
	fault bool
	// team is set for chat that only the team hears.
	team bool
	// lasting is set for a fault in the map, a script or a character.
	lasting bool
}

// feed is the latest messages of a kind, oldest first.
type feed []message

func (f *feed) add(m message) {
	if len(*f) == feedLength {
		*f = slices.Delete(*f, 0, 1)
	}
	m.text = console.Shorten(m.text, maxCharacters)
	*f = append(*f, m)
}

// Notice shows a text where its kind belongs.
func (h *HUD) Notice(now time.Time, kind shared.Notice, text string) {
	m := message{text: text, at: now, team: kind == shared.NoticeTeamChat}
	switch kind {
	case shared.NoticeCentre:
		lines := strings.Split(strings.TrimSpace(text), "\n")
		lines = lines[:min(len(lines), maxCentreLines)]
		for i, line := range lines {
			lines[i] = h.withKeys(console.Shorten(line, maxCharacters))
		}
		h.centre = message{text: strings.Join(lines, "\n"), at: now}
	case shared.NoticeKill:
		h.kills.add(m)
	case shared.NoticeChat, shared.NoticeTeamChat:
		h.talk.add(m)
	case shared.NoticeFault:
		m.fault, m.lasting = true, true
		h.lines.add(m)
	default:
		h.lines.add(m)
	}
}

// Line shows a line of the console's output in the corner.
func (h *HUD) Line(now time.Time, text string, fault bool) {
	h.lines.add(message{text: text, at: now, fault: fault})
}

// DrawLines draws the console's latest lines in the top left corner of a box.
func (h *HUD) DrawLines(c *ui.Canvas, now time.Time, within ui.Rect) {
	column := within.Inset(margin, margin)
	column.CutTop(h.Top)
	column.W = min(column.W, c.Screen().W*0.5)
	for _, m := range h.lines {
		lasts := lineTime
		if m.lasting {
			lasts = faultTime
		}
		if shown := opacity(now, m.at, lasts); shown > 0 {
			h.draw(c, &m, column.CutTop(m.height(c, ui.Small, column.W)), ui.Small, ui.Start, shown)
			column.CutTop(2)
		}
	}
}

// DrawMessages draws the kill feed and the chat.
func (h *HUD) DrawMessages(c *ui.Canvas, now time.Time) {
	screen := c.Screen().Inset(margin, margin)
	right := screen
	right = right.CutRight(screen.W * 0.4)
	right.CutTop(h.Top)
	for _, m := range h.kills {
		if shown := opacity(now, m.at, lineTime); shown > 0 {
			h.draw(c, &m, right.CutTop(m.height(c, ui.Small, right.W)), ui.Small, ui.End, shown)
			right.CutTop(2)
		}
	}
	h.drawChat(c, now, screen)
}

// DrawCentre draws the text in the middle of the screen.
func (h *HUD) DrawCentre(c *ui.Canvas, now time.Time) {
	screen, m := c.Screen().Inset(margin, margin), &h.centre
	if shown := opacity(now, m.at, centreTime+readingTime*time.Duration(len(m.text))); shown > 0 && m.text != "" {
		box := screen.Centred(min(screen.W, 620), 0)
		box.H = m.height(c, ui.Large, box.W)
		box.Y = max(c.Screen().H*0.3-box.H/2, margin)
		h.draw(c, m, box, ui.Large, ui.Centre, shown)
	}
}

func (h *HUD) drawChat(c *ui.Canvas, now time.Time, screen ui.Rect) {
	column := screen.CutLeft(min(screen.W*0.55, 520))
	column.CutBottom(plateHeight + h.spells + 8)
	if entry := column.CutBottom(32); h.Chat.Open {
		c.Round(entry, ui.Radius, ui.Night.Fade(0.9))
		c.Outline(entry, ui.Radius, 1, ui.Amber)
		entry = entry.Inset(10, 0)
		label := "Say"
		if h.Chat.Team {
			label = "Team"
		}
		c.Run(&entry, ui.Label, ui.Amber, label, 10)
		c.Entry(entry, ui.Body, h.Chat.line.String(), h.Chat.line.Before(), now.Sub(h.Chat.struck))
	}
	for _, m := range slices.Backward(h.talk) {
		shown := opacity(now, m.at, talkTime)
		if h.Chat.Open {
			shown = 1
		}
		if shown > 0 {
			column.CutBottom(2)
			h.draw(c, &m, column.CutBottom(m.height(c, ui.Body, column.W)), ui.Body, ui.Start, shown)
		}
	}
}

// padding returns the room round a message's text, to its sides and above.
func padding(style ui.Style) (x, y float32) { return style.Leading() * 0.55, style.Leading() * 0.2 }

func (m *message) height(c *ui.Canvas, style ui.Style, width float32) float32 {
	x, y := padding(style)
	return float32(c.Lines(style, m.text, width-2*x))*style.Leading() + 2*y
}

// draw puts a message on a plate that is as wide as its longest line.
func (h *HUD) draw(c *ui.Canvas, m *message, box ui.Rect, style ui.Style, align ui.Align, shown float32) {
	x, y := padding(style)
	text, widest := box.Inset(x, y), float32(0)
	for line, rest := "", m.text; rest != ""; {
		line, rest = c.Break(style, rest, text.W)
		widest = max(widest, c.Width(style, line))
	}
	box.X, box.W = box.X+(text.W-widest)*float32(align)/2, widest+2*x
	if box.Overlaps(h.Reserved) {
		return
	}
	c.Round(box, ui.Radius, ui.Plate.Fade(shown))
	colour := ui.Sand
	if m.fault {
		colour = ui.Red
	} else if m.team {
		colour = ui.Amber
	}
	c.Paragraph(&text, style, align, colour.Fade(shown), m.text)
}

// Chat is a line being typed to the other players.
type Chat struct {
	Open bool
	// Team keeps it to the team.
	Team   bool
	line   edit.Line
	struck time.Time
}

// Begin opens an empty line of at most limit characters.
func (c *Chat) Begin(now time.Time, limit int) {
	*c = Chat{Open: true, line: edit.Line{Limit: limit}, struck: now}
}

// Command returns the console command that says the line.
func (c *Chat) Command() string {
	if c.Team {
		return "say_team"
	}
	return "say"
}

// Update takes a frame's input, and returns the text to say once it is entered.
func (c *Chat) Update(f *input.Frame) string {
	if c.line.Edit(f) || len(f.Strokes) > 0 {
		c.struck = f.Now
	}
	c.Open = !f.Struck(input.Enter, input.Escape, input.PadB)
	if f.Struck(input.Enter) {
		return strings.TrimSpace(c.line.String())
	}
	return ""
}
