package app

import (
	"cmp"
	"errors"

	"footfall/assets/builtin"
	"footfall/cmd/footfall/app/internal/bench"
	"footfall/net/server"
	"footfall/net/sim/game"
)

type benchCommand struct {
	Draw   benchDrawCommand   `cmd:"" help:"Time one turn on the spot."`
	Net    benchNetCommand    `cmd:"" help:"Measure how truly others are drawn and hit over a bad link."`
	Anim   benchAnimCommand   `cmd:"" help:"Time posing and skinning."`
	Server benchServerCommand `cmd:"" help:"Time a full server's ticks."`
	Bots   benchBotsCommand   `cmd:"" help:"Let bots play a map by themselves."`
}

type benchDrawCommand struct {
	Map    string `arg:"" help:"A name on the search path, or a file."`
	Window bool   `help:"Show the frames in a window, as the gl and gpu renderers always do."`
	Frames int    `default:"128" placeholder:"N" help:"How many frames the turn takes."`
	viewFlags
}

// Run times drawing.
func (c benchDrawCommand) Run(p *program) error {
	if err := within("frames", c.Frames, 1, 20000); err != nil {
		return err
	}
	view, err := c.stage(p, c.Map, c.Frames)
	if err != nil {
		return err
	}
	width, height := p.Size.orDefault()
	result, err := bench.Draw{View: view, Frames: c.Frames, Width: width, Height: height,
		Window: c.Window || p.onCard(), Renderer: p.Renderer, Quality: p.quality(), Report: p.report}.Run()
	if err != nil {
		return err
	}
	return p.print(result)
}

type benchAnimCommand struct{ modelFlag }

// Run times animation.
func (c benchAnimCommand) Run(p *program) error {
	m, err := c.load(p)
	if err != nil {
		return err
	}
	return p.print(bench.Anim(m))
}

type benchServerCommand struct {
	Map     string `arg:"" optional:"" help:"The default is the built-in map."`
	Players int    `default:"64" placeholder:"N"`
	NPCs    int    `name:"npcs" default:"1000" placeholder:"N"`
	Ticks   int    `default:"800" placeholder:"N" help:"How many ticks to time."`
}

// Run times the server.
func (c benchServerCommand) Run(p *program) error {
	if err := errors.Join(within("players", c.Players, 0, server.MaxPlayers), within("npcs", c.NPCs, 0, game.MaxNPCs), within("ticks", c.Ticks, 1, 1e6)); err != nil {
		return err
	}
	m, err := p.loadMap(cmp.Or(c.Map, builtin.Map))
	if err != nil {
		return err
	}
	result, err := bench.Server{Library: p.library, Classes: p.Classes, Map: m, Players: c.Players, NPCs: c.NPCs, Ticks: c.Ticks}.Run()
	if err != nil {
		return err
	}
	return p.print(result)
}
