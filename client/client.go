// Package client is the game in a window: input, console, HUD, menus and sound
// round a session.
package client

import (
	"image"
	"io"

	"footfall/assets/library"
	"footfall/client/internal/shell"
	"footfall/client/internal/window"
	"footfall/net/console"
	"footfall/net/sim"
	"footfall/net/sim/shared"
	"footfall/render"
)

// Options are what the game starts from. Library, Classes and Home are required.
type Options struct {
	Library *library.Library
	Classes []sim.Class
	// Home is the folder for settings, history and screenshots.
	Home string
	// Listen is the address to host on. Without one, no port is open until the command host.
	Listen string
	// Width and Height are the window's, in pixels. Zero chooses a size.
	Width, Height int
	// Renderer is "auto", "gl", "gpu" or "cpu" for this run, or "" for the saved setting.
	Renderer string
	// Quality, unless it is nil, is for this run too.
	Quality *render.Quality
	// Files are maps, characters and demos to open, as if dropped on the window.
	Files []string
	// Commands run after those, in order, each after the one before has taken effect.
	Commands [][]string
	// Output, if set, gets a copy of everything that the console prints.
	Output io.Writer
	// Warnings are shown to the player at the start.
	Warnings []string
	// Version is shown in the menu.
	Version string
}

// ErrRenderer marks the error of a game that the graphics driver ended, while a back
// end other than the CPU's was in use or on trial.
var ErrRenderer = window.ErrBackEnd

// Run plays until the user quits. A process may call it once, from its main
// goroutine.
func Run(o Options) error {
	backEnd, err := window.ParseBackEnd(o.Renderer)
	if err != nil {
		return err
	}
	if o.Output != nil {
		output := console.NewOutput(o.Output, console.DroppedLines)
		defer output.Close()
		o.Output = output
	}
	g := newGame(o, shell.New(shell.Options{Library: o.Library, Classes: o.Classes, Home: o.Home, Listen: o.Listen, Output: o.Output}))
	defer g.close()
	g.loadSettings()
	if o.Renderer != "" {
		g.window.Settings.BackEnd = backEnd
	}
	if o.Quality != nil {
		g.window.Settings.Quality = *o.Quality
	}
	if err := g.lobby.folders.restore(); err != nil {
		g.alarm(err.Error())
	}
	g.menu.ShowFolder(g.lobby.folders.Playing)
	g.shell.Remembered = g.lobby.folders.Playing != ""
	commands := g.autoexec()
	for _, file := range o.Files {
		commands = append(commands, opening(file)...)
	}
	if err := g.shell.Start(append(commands, o.Commands...)); err != nil {
		return err
	}
	if g.prefs.firstScreen && len(o.Files)+len(o.Commands) == 0 {
		g.first.Open()
	}
	for _, warning := range o.Warnings {
		g.alarm(warning)
	}
	g.card.Open(g.mixer)
	g.overlays.card = &g.card
	signalled, stop := console.UntilSignal()
	defer stop()
	g.window.Guarded = true
	return g.window.Run(image.Pt(o.Width, o.Height), func() error {
		if signalled.Err() != nil {
			return window.ErrClose
		}
		if err := g.card.Err(); err != nil {
			g.alarm(err.Error())
		}
		return g.frame()
	})
}

// alarm shows a trouble that is no command's, for long enough to be read.
func (g *game) alarm(text string) {
	g.shell.Log(text)
	g.hud.Notice(g.now(), shared.NoticeFault, text)
}
