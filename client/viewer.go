package client

import (
	"footfall/client/internal/input"
	"footfall/net/console"
)

// openViewer is the command viewer. A character that it names is put on first,
// which is also what has it reloaded when it is saved.
func (g *game) openViewer(call *console.Call) error {
	g.menu.Close()
	g.terminal.Open = false
	if g.viewer.Open(); len(call.Args) == 0 {
		return nil
	}
	return call.Insert("model " + console.Quote(call.Text()))
}

// drawViewer puts the viewer's scene in the place of the game's.
func (g *game) drawViewer(in *input.Frame) {
	c := &g.window.Canvas
	character, tint := g.lobby.character()
	g.window.Scene = g.viewer.Update(c, in, character, tint)
	g.hud.DrawLines(c, in.Now, g.viewer.Stage())
	g.terminal.Draw(c, in)
}
