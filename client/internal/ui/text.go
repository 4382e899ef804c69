package ui

import (
	"fmt"
	"image"
	"strings"
	"time"
	"unicode/utf8"
)

// Align says where in its box a text goes.
type Align uint8

// The alignments.
const (
	Start Align = iota
	Centre
	End
)

const ellipsis = '…'

// Width measures a text.
func (c *Canvas) Width(style Style, text string) float32 {
	return float32(c.measure(c.face(style), text)) / c.scale
}

func (c *Canvas) measure(f *face, text string) int {
	width := 0
	for _, r := range text {
		width += c.glyph(f, r).advance
	}
	return width
}

// fit returns how many bytes of a text fit in some pixels.
func (c *Canvas) fit(f *face, text string, room int) int {
	for at, r := range text {
		room -= c.glyph(f, r).advance
		if room < 0 {
			return at
		}
	}
	return len(text)
}

// Text draws one line with its capitals half way up a box, cut short with an
// ellipsis if it is too long. It returns the width that it took.
func (c *Canvas) Text(r Rect, style Style, align Align, colour Colour, text string) float32 {
	f, box := c.face(style), c.pixels(r)
	width, tail := c.measure(f, text), 0
	if width > box.Dx()+1 {
		tail = c.glyph(f, ellipsis).advance
		text = text[:c.fit(f, text, box.Dx()-tail)]
		width = c.measure(f, text) + tail
	}
	if !box.Overlaps(c.clip) {
		return float32(width) / c.scale
	}
	pen := image.Pt(box.Min.X+(box.Dx()-width)*int(align)/2, box.Min.Y+(box.Dy()+f.capHeight)/2)
	if c.Witness != nil {
		c.Witness(strings.Clone(text)+strings.Repeat(string(ellipsis), min(tail, 1)), Rect{float32(pen.X) / c.scale, r.Y, float32(width) / c.scale, r.H})
	}
	for _, r := range text {
		g := c.glyph(f, r)
		c.quad(nil, g.box.Add(pen), g.place, colour)
		pen.X += g.advance
	}
	if tail > 0 {
		g := c.glyph(f, ellipsis)
		c.quad(nil, g.box.Add(pen), g.place, colour)
	}
	return float32(width) / c.scale
}

// Run draws a text at the left of a box, and takes it and a gap off the box.
func (c *Canvas) Run(r *Rect, style Style, colour Colour, text string, gap float32) {
	r.CutLeft(c.Text(*r, style, Start, colour, text) + gap)
}

// Break returns the first line of a text that is wrapped to a width, at a space
// where it can, and the rest.
func (c *Canvas) Break(style Style, text string, width float32) (line, rest string) {
	line, rest, _ = strings.Cut(text, "\n")
	end := c.fit(c.face(style), line, c.pixel(width))
	if end == len(line) {
		return line, rest
	}
	if space := strings.LastIndexByte(line[:end+1], ' '); space > 0 {
		return line[:space], text[space+1:]
	}
	_, first := utf8.DecodeRuneInString(line)
	end = max(end, first)
	return line[:end], text[end:]
}

// Lines counts the lines of a text that is wrapped to a width.
func (c *Canvas) Lines(style Style, text string, width float32) int {
	for count := 1; ; count++ {
		_, text = c.Break(style, text, width)
		if text == "" {
			return count
		}
	}
}

// Paragraph draws a wrapped text at the top of a box, and takes it off the box.
func (c *Canvas) Paragraph(r *Rect, style Style, align Align, colour Colour, text string) {
	for text != "" {
		var line string
		line, text = c.Break(style, text, r.W)
		c.Text(r.CutTop(style.Leading()), style, align, colour, line)
	}
}

// Entry draws a text that is being edited, slid along to keep the cursor in
// view. before is the part in front of the cursor, which blinks on and off from
// the last keystroke, idle ago.
func (c *Canvas) Entry(r Rect, style Style, text, before string, idle time.Duration) {
	outer := c.Clip(r)
	text = before + c.Composing + text[len(before):]
	composed := c.Width(style, c.Composing)
	cursor := c.Width(style, before) + composed
	r.X -= max(cursor+4-r.W, 0)
	r.W = c.Width(style, text) + 2
	c.Text(r, style, Start, Sand, text)
	c.Fill(Rect{r.X + cursor - composed, r.Middle()[1] + style.Leading()/2 - 1, composed, 1}, Amber)
	if idle%time.Second < 600*time.Millisecond {
		c.Fill(Rect{r.X + cursor, r.Y, 2, r.H}.Centred(2, style.Leading()-2), Amber)
	}
	c.Unclip(outer)
}

// Clock writes a time in minutes and seconds.
func Clock(d time.Duration) string {
	return fmt.Sprintf("%d:%02d", d/time.Minute, d%time.Minute/time.Second)
}

// KeyWidth is the width of the picture of a key.
func (c *Canvas) KeyWidth(caption string) float32 { return max(c.Width(Small, caption)+12, 22) }

// Key draws the picture of a key at the left of a box, and takes it off the box.
func (c *Canvas) Key(r *Rect, caption string, opacity float32) {
	width := c.KeyWidth(caption)
	top := r.CutLeft(width).Centred(width, 22)
	c.Round(top, Radius, Rule.Fade(opacity))
	c.Text(top, Small, Centre, Sand.Fade(opacity), caption)
	r.CutLeft(4)
}
