package terminal

import (
	"slices"
	"strings"
	"time"

	"footfall/client/internal/input"
	"footfall/client/internal/ui"
)

const (
	slideTime = 140 * time.Millisecond
	// heightShare is the share of the screen that the console covers.
	heightShare = 0.46
	margin      = 16
	indent      = 18
)

// Draw draws the console, sliding it in or out.
func (t *Terminal) Draw(c *ui.Canvas, f *input.Frame) {
	slide := float32(f.Elapsed) / float32(slideTime)
	if !t.Open {
		slide = -slide
	}
	t.shown = min(max(t.shown+slide, 0), 1)
	if t.shown == 0 {
		return
	}
	box := c.Screen()
	box.H *= heightShare
	box.Y -= box.H * (1 - t.shown) * (1 - t.shown)

	c.Fill(box.CutBottom(2), ui.Amber)
	help, prompt := box.CutBottom(26), box.CutBottom(32)
	c.Fill(box, ui.Night.Fade(0.95))
	c.Fill(ui.Rect{Y: prompt.Y, W: box.W, H: prompt.H + help.H}, ui.Slate)
	t.drawScrollback(c, box.Inset(margin, 6))
	t.drawPrompt(c, prompt.Inset(margin, 0), f.Now)
	help.CutLeft(indent)
	help.Y -= 4
	t.drawHelp(c, help.Inset(margin, 0))
}

func (t *Terminal) drawScrollback(c *ui.Canvas, box ui.Rect) {
	defer c.Unclip(c.Clip(box))
	if t.scroll > 0 {
		c.Text(box.CutBottom(ui.Mono.Leading()), ui.Small, ui.Centre, ui.Amber, "More below: Page Down, or Ctrl+End")
	}
	t.page = 0
	for _, e := range slices.Backward(t.entries[:len(t.entries)-t.scroll]) {
		if box.H <= 0 {
			break
		}
		row := box.CutBottom(float32(c.Lines(ui.Mono, e.text, box.W-indent)) * ui.Mono.Leading())
		gutter := row.CutLeft(indent)
		colour := [...]ui.Colour{Plain: ui.Sand, Typed: ui.Mist, Fault: ui.Red}[e.tone]
		if e.tone == Typed {
			c.Icon(ui.IconRight, gutter.CutTop(ui.Mono.Leading()).Centred(8, 8).Middle().Sub([2]float32{4, 0}), 10, colour)
		}
		c.Paragraph(&row, ui.Mono, ui.Start, colour, e.text)
		t.page++
	}
}

func (t *Terminal) drawPrompt(c *ui.Canvas, box ui.Rect, now time.Time) {
	c.Icon(ui.IconRight, box.CutLeft(indent).Middle().Sub([2]float32{4, 0}), 12, ui.Amber)
	if t.searching {
		c.Run(&box, ui.Mono, ui.Amber, "search", 10)
	}
	c.Entry(box, ui.Mono, t.line.String(), t.line.Before(), now.Sub(t.struck))
}

// drawHelp says what the line would do, or what it could become.
func (t *Terminal) drawHelp(c *ui.Canvas, box ui.Rect) {
	name, _, _ := strings.Cut(strings.TrimLeft(t.line.String(), "/ "), " ")
	command, known := t.Console.Find(strings.ToLower(name))
	switch {
	case t.searching && len(t.choices) == 0:
		c.Text(box, ui.Small, ui.Start, ui.Mist, "Nothing in the history holds that.")
	case t.searching:
		c.Text(box, ui.MonoSmall, ui.Start, ui.Sand, t.choices[t.chosen])
	case len(t.choices) > 1 || len(t.choices) == 1 && !known:
		t.drawChoices(c, box)
	case known:
		c.Run(&box, ui.MonoSmall, ui.Sand, command.Synopsis(), 14)
		c.Text(box, ui.Small, ui.Start, ui.Mist, command.Help)
	case name == "":
		c.Text(box, ui.Small, ui.Start, ui.Mist, "Type help for the commands.  Tab completes, Up recalls and Ctrl+R searches.")
	}
}

func (t *Terminal) drawChoices(c *ui.Canvas, box ui.Rect) {
	const leading = 3 // the choices shown in front of the chosen one
	for i := max(t.chosen-leading, 0); i < len(t.choices) && box.W > 0; i++ {
		word, colour := t.choices[i], ui.Mist
		if _, argument, ok := strings.Cut(word, " "); ok {
			word = argument
		}
		if i == t.chosen {
			colour = ui.Amber
		}
		c.Run(&box, ui.MonoSmall, colour, word, 18)
	}
}
