package menu

import (
	"footfall/client/internal/input"
	"footfall/client/internal/ui"
)

// Dialog puts a question over everything else. Its focus starts on staying, so
// that a key which is struck twice costs nothing.
type Dialog struct{ form ui.Form }

// Update takes a frame's input and draws the question. Once it has reported an
// answer, it is ready for the next.
func (d *Dialog) Update(c *ui.Canvas, in *input.Frame, action, losses string) (yes, answered bool) {
	const width, edge, titleHeight, buttonsHeight = 440, 22, 44, 52
	c.Fill(c.Screen(), ui.Night.Fade(0.7))
	height := 2*edge + titleHeight + buttonsHeight + float32(c.Lines(ui.Body, losses, width-2*edge))*ui.Body.Leading()
	box := c.Screen().Centred(width, height)
	c.Round(box, ui.Radius, ui.Slate)
	c.Outline(box, ui.Radius, 1, ui.Rule)
	box = box.Inset(edge, edge)
	c.Text(box.CutTop(titleHeight-8), ui.Heading, ui.Start, ui.Sand, action+"?")
	box.CutTop(8)
	row := box.CutBottom(36)
	c.Paragraph(&box, ui.Body, ui.Start, ui.Sand, losses)

	f := &d.form
	f.Active = true
	f.Begin(c, in)
	half := row.W/2 - 4
	no := f.Button(row.CutLeft(half), "Stay", true) || in.Struck(input.Escape, input.PadB)
	yes = f.Button(row.CutRight(half), action, false)
	f.End()
	if yes || no {
		f.Reset()
	}
	return yes, yes || no
}
