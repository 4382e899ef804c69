package ui

import (
	"math"
	"strings"
	"unicode/utf8"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/client/internal/input"
)

// RowHeight is the height of a labelled control.
const RowHeight = 38

// Highlight marks a box as having the focus.
func (f *Form) Highlight(r Rect, s State) {
	if s.Focused {
		f.Round(r, Radius, Raised)
		f.Round(Rect{r.X, r.Y + 8, 3, r.H - 16}, 1, Amber)
	}
}

// Row cuts a labelled control off the top of a list, and returns the box at its
// right that is left for the caller to draw in.
func (f *Form) Row(list *Rect, label string, sideways bool) (Rect, State) {
	row := list.CutTop(RowHeight)
	s := f.control(row, sideways)
	f.Highlight(row, s)
	row = row.Inset(14, 0)
	value := row.CutRight(min(row.W*0.56, 320))
	f.Text(row, Body, Start, Sand, label)
	return value, s
}

// Section cuts a title for the rows that follow off the top of a list.
func (f *Form) Section(list *Rect, title string) {
	row := list.CutTop(36).Inset(14, 0)
	row.CutTop(12)
	f.Run(&row, Label, Mist, title, 10)
	f.Fill(row.Centred(row.W, 1), Rule)
}

// Note cuts a paragraph of small print off the top of a list.
func (f *Form) Note(list *Rect, colour Colour, text string) {
	box := list.Inset(14, 6)
	f.Paragraph(&box, Small, Start, colour, text)
	list.CutTop(box.Y - list.Y + 6)
}

// Button draws a button, and reports whether it was chosen. A primary button
// is the one that the page is for.
func (f *Form) Button(r Rect, label string, primary bool) bool {
	s := f.Control(r)
	ground, ink := Rule.Fade(0.7), Sand
	if primary {
		ground, ink = Amber, Night
	}
	f.Round(r, Radius, ground)
	if s.Focused {
		f.Outline(r, Radius, 2, Sand)
	}
	f.Text(r.Inset(6, 0), Strong, Centre, ink, label)
	return s.Chosen
}

// Switch adds a row that is on or off, and returns how it now stands.
func (f *Form) Switch(list *Rect, label string, on bool) bool {
	box, s := f.Row(list, label, true)
	if step := f.sideways(s); s.Chosen || step != 0 && on != (step > 0) {
		on, f.Used = !on, true
	}
	track := box.CutRight(38).Centred(38, 20)
	inside := track.Inset(3, 3)
	if on {
		f.Round(track, 10, Amber)
		f.Round(inside.CutRight(14), 7, Night)
	} else {
		f.Round(track, 10, Rule)
		f.Round(inside.CutLeft(14), 7, Mist)
	}
	return on
}

// Range is the values of a slider.
type Range struct{ Low, High, Step float32 }

// Slider adds a row that sets a number, shown as caption, and returns the number.
func (f *Form) Slider(list *Rect, label string, value float32, within Range, caption string) float32 {
	box, s := f.Row(list, label, true)
	f.Text(box.CutRight(62), Body, End, Mist, caption)
	track := box.Inset(7, 0)
	f.dragging = f.dragging || s.Clicked && box.Holds(f.pointer)
	if step := f.sideways(s); step != 0 {
		value, f.Used = within.snap(value+float32(step)*within.Step), true
	} else if s.Focused && f.dragging {
		value = within.snap(within.Low + (f.pointer[0]-track.X)/track.W*(within.High-within.Low))
	}
	track = track.Centred(track.W, 4)
	f.Round(track, 2, Rule)
	track.W *= mgl32.Clamp((value-within.Low)/(within.High-within.Low), 0, 1)
	f.Round(track, 2, Amber)
	f.Round(Rect{X: track.Right(), Y: track.Y + 2}.Centred(14, 14), 7, Sand)
	return value
}

// snap goes through thousandths so that the result prints as a short decimal.
func (r Range) snap(value float32) float32 {
	steps := math.Round(float64(mgl32.Clamp(value, r.Low, r.High) / r.Step))
	return float32(math.Round(steps*float64(r.Step)*1000) / 1000)
}

// Choice adds a row that steps through options, and returns the one now chosen.
func (f *Form) Choice(list *Rect, label string, options []string, chosen int) int {
	box, s := f.Row(list, label, true)
	box = box.CutRight(min(box.W, 190))
	step := f.sideways(s)
	if s.Clicked && box.Holds(f.pointer) && f.pointer[0] < box.X+box.W/3 {
		step = -1
	} else if s.Chosen {
		step = 1
	}
	chosen, f.Used = (max(chosen, 0)+step+len(options))%len(options), f.Used || step != 0
	arrows := Mist
	if s.Focused {
		arrows = Amber
	}
	f.Icon(IconLeft, box.CutLeft(14).Middle(), 14, arrows)
	f.Icon(IconRight, box.CutRight(14).Middle(), 14, arrows)
	f.Text(box, Body, Centre, Sand, options[chosen])
	return chosen
}

// Tabs cuts a bar of tabs off the top of a page, and returns the one now chosen.
func (f *Form) Tabs(page *Rect, names []string, chosen int) int {
	bar := page.CutTop(38)
	s := f.control(bar, true)
	f.Fill(Rect{bar.X, bar.Bottom() - 1, bar.W, 1}, Rule)
	step := f.sideways(s)
	if f.keyed("pad_rb") {
		step = 1
	} else if f.keyed("pad_lb") {
		step = -1
	}
	chosen, f.Used = (chosen+step+len(names))%len(names), f.Used || step != 0
	for i, name := range names {
		tab := bar.CutLeft(f.Width(Strong, name) + 28)
		if s.Clicked && tab.Holds(f.pointer) {
			chosen = i
		}
		colour := Mist
		if i == chosen {
			colour = Sand
			if s.Focused {
				f.Round(tab, Radius, Raised)
			}
			f.Fill(Rect{tab.X, tab.Bottom() - 2, tab.W, 2}, Amber)
		}
		f.Text(tab, Strong, Centre, colour, name)
	}
	return chosen
}

// Field describes a line of text that can be edited.
type Field struct {
	Label, Placeholder string
	Limit              int
	Secret             bool
}

// Field adds a row that edits a text. It returns the text, which changes once
// the editing ends, and whether Enter ended it.
func (f *Form) Field(list *Rect, field Field, text string) (edited string, entered bool) {
	box, s := f.Row(list, field.Label, false)
	box = box.Inset(0, 4)
	if s.Focused && !f.editing && (s.Chosen || len(f.in.Text) > 0 || f.keyed(input.Backspace, input.Delete, "ctrl+u", "ctrl+w", "ctrl+backspace")) {
		f.editing, f.struck, f.line.Limit = true, f.in.Now, field.Limit
		f.line.Set(text)
		f.in.Take(input.Enter)
		f.in.Take(input.PadA)
	}
	f.Round(box, Radius, Night)
	if !s.Focused || !f.editing {
		f.Outline(box, Radius, 1, Rule)
		if text == "" {
			f.Text(box.Inset(10, 0), Body, Start, Mist.Fade(0.7), field.Placeholder)
		}
		f.Text(box.Inset(10, 0), Body, Start, Sand, field.show(text))
		return text, false
	}
	if f.line.Edit(f.in) || len(f.in.Strokes) > 0 {
		f.struck = f.in.Now
	}
	f.Outline(box, Radius, 1, Amber)
	f.Entry(box.Inset(10, 0), Body, field.show(f.line.String()), field.show(f.line.Before()), f.in.Now.Sub(f.struck))
	entered = f.keyed(input.Enter, input.PadA)
	leaving := f.keyed(input.Escape, input.PadB, input.Tab, "shift+tab", input.Up, input.Down, input.PadUp, input.PadDown)
	if !entered && !leaving && (!f.in.Clicked() || s.Clicked) {
		return text, false
	}
	f.editing = false
	f.in.Take(input.Escape)
	f.in.Take(input.PadB)
	return f.line.String(), entered
}

func (field Field) show(text string) string {
	if field.Secret {
		return strings.Repeat("•", utf8.RuneCountInString(text))
	}
	return text
}
