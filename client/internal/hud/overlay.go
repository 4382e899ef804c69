package hud

import (
	"footfall/client/internal/ui"
	"footfall/net/sim/shared"
	"footfall/render"
)

const (
	widgetPadding = 12
	widgetLine    = 30
	widgetBar     = 10
)

// DrawOverlay draws what the server's scripts show.
func DrawOverlay(c *ui.Canvas, camera render.Camera, widgets []shared.Widget) {
	const gap = 4
	screen, markers := c.Screen(), labels{camera: camera}
	left, right, bottom := screen.H*0.52, screen.H*0.3, screen.H-margin
	top := float32(margin + barHeight + gap)
	markers.taken = append(markers.taken, ui.Rect{W: screen.W, H: margin + barHeight}.Centred(barWidth, margin+barHeight))
	for i := range widgets {
		w := &widgets[i]
		box := widgetBox(c, w)
		switch w.Place {
		case shared.AtRight:
			box.X, box.Y = screen.W-margin-box.W, right
			right += box.H + gap
		case shared.AtLeft:
			box.X, box.Y = margin, left
			left += box.H + gap
		case shared.AtBottom:
			box.X, box.Y = (screen.W-box.W)/2, bottom-box.H
			bottom -= box.H + gap
		case shared.AtTop:
			box.W = max(box.W, screen.W*0.4-2*(margin+2*widgetPadding+gap)) // clear of the goal
			box.X, box.Y = (screen.W-box.W)/2, top
			top += box.H + gap
		default:
			continue
		}
		markers.taken = append(markers.taken, box)
		drawWidget(c, box, w)
	}
	for i := range widgets {
		if w := &widgets[i]; w.Place == shared.InWorld {
			drawMarker(c, &markers, w)
		}
	}
}

// drawMarker draws the dot alone where its label would cover something.
func drawMarker(c *ui.Canvas, markers *labels, w *shared.Widget) {
	size := widgetBox(c, w)
	box, room := markers.place(c, w.Point, size.W, size.H)
	if room && (w.Text != "" || w.Value != "" || w.HasBar) {
		drawWidget(c, box, w)
	}
	if at, ahead := project(markers.camera, c.Screen(), w.Point); ahead && c.Screen().Holds(at) {
		dot := ui.Rect{X: at[0] - 4, Y: at[1] - 4, W: 8, H: 8}
		c.Round(dot.Inset(-1, -1), 5, ui.Night)
		c.Round(dot, 4, widgetColour(w))
	}
}

func widgetBox(c *ui.Canvas, w *shared.Widget) ui.Rect {
	const least = 180
	width := c.Width(ui.Body, w.Text) + 2*widgetPadding + 2
	if w.Value != "" {
		width += c.Width(ui.Strong, w.Value) + widgetPadding
	}
	if w.Place != shared.InWorld {
		width = max(width, least)
	}
	box := ui.Rect{W: min(width, c.Screen().W/2-margin), H: widgetLine}
	if w.HasBar {
		box.H += widgetBar
	}
	return box
}

func widgetColour(w *shared.Widget) ui.Colour {
	if w.Colour == [3]uint8{} {
		return ui.Amber
	}
	return ui.RGB(w.Colour[0], w.Colour[1], w.Colour[2])
}

func drawWidget(c *ui.Canvas, box ui.Rect, w *shared.Widget) {
	c.Round(box, ui.Radius, ui.Plate)
	box = box.Inset(widgetPadding, 0)
	line := box.CutTop(widgetLine)
	c.Text(line.CutRight(min(c.Width(ui.Strong, w.Value)+1, line.W)), ui.Strong, ui.End, widgetColour(w), w.Value)
	c.Text(line, ui.Body, ui.Start, ui.Sand, w.Text)
	if w.HasBar {
		box.H = 4
		c.Fill(box, ui.Mist.Fade(0.3))
		box.W *= w.Fill
		c.Fill(box, widgetColour(w))
	}
}
