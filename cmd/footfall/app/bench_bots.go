package app

import (
	"errors"
	"time"

	"footfall/cmd/footfall/app/internal/bench"
)

type benchBotsCommand struct {
	Map     string  `arg:"" help:"A name on the search path, or a file."`
	Mode    string  `default:"deathmatch" enum:"coop,deathmatch,tdm,ctf" help:"One of ${enum}."`
	Bots    int     `default:"4" placeholder:"N"`
	Minutes float64 `default:"5" placeholder:"N" help:"How long to play, in simulated time, unless the exit is reached first."`
	Seed    uint64  `default:"1" placeholder:"N"`
}

// Run lets bots play.
func (c benchBotsCommand) Run(p *program) error {
	if inRange := c.Minutes > 0 && c.Minutes <= 1440; !inRange {
		return errors.New("--minutes must be above 0 and at most 1440")
	}
	if err := within("bots", c.Bots, 1, 64); err != nil {
		return err
	}
	m, err := p.loadMap(c.Map)
	if err != nil {
		return err
	}
	result, err := bench.Bots{Library: p.library, Classes: p.Classes, Map: m, Mode: c.Mode, Bots: c.Bots,
		Length: time.Duration(c.Minutes * float64(time.Minute)), Seed: c.Seed}.Run()
	if err != nil {
		return err
	}
	return p.print(result)
}
