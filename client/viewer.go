package client

import (
	"footfall/client/internal/input"
	"footfall/net/console"
)

// openViewer is the command viewer. A character that it names is only looked at.
func (g *game) openViewer(call *console.Call) error {
	g.menu.Close()
	g.terminal.Open = false
	g.viewer.Open()
	if len(call.Args) > 0 {
		g.lobby.Preview(call.Text())
		candidate := g.lobby.candidate
		call.Until(func() (bool, error) { return g.lobby.candidate != candidate || !candidate.Loading(), nil })
	}
	return nil
}

// drawViewer puts the viewer's scene in the place of the game's.
func (g *game) drawViewer(in *input.Frame) {
	c := &g.window.Canvas
	character, tint := g.lobby.character()
	g.window.Scene = g.viewer.Update(c, in, character, tint)
	g.hud.DrawLines(c, in.Now, g.viewer.Stage())
	g.terminal.Draw(c, in)
}
