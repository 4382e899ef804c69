package app

import (
	"errors"
	"fmt"
	"os"
	"time"

	"footfall/cmd/footfall/app/internal/netbench"
	"footfall/net/link"
	"footfall/net/server"
)

type benchNetCommand struct {
	RTT        time.Duration `default:"100ms" help:"The round trip."`
	Jitter     time.Duration `default:"30ms" help:"Up to this much is added each way."`
	Loss       float32       `default:"0.02" help:"The share of packets lost each way."`
	Burst      time.Duration `help:"Lose those packets in runs this long, such as 300ms."`
	Stall      time.Duration `help:"Stop the host for this long, up to 1s, about every five seconds."`
	Characters int           `default:"32" placeholder:"N" help:"How many move in view."`
	Bandwidth  int           `placeholder:"KB" help:"The kB a second that each link carries from the host, behind a deep queue. The default is no limit."`
	Download   bool          `help:"Add a guest who downloads. All links then share one --bandwidth, by default 10 Mbit/s."`
	Seed       uint64        `default:"1"`
	Length     time.Duration `default:"42s" help:"How long to measure."`
	QUIC       bool          `help:"Run in real time over real QUIC on loopback, in place of the model of it."`
	Plot       string        `placeholder:"FILE.svg" help:"Also chart the drawn speed."`
	modelFlag
}

// Run measures the netcode.
func (c benchNetCommand) Run(p *program) error {
	if isShare := c.Loss >= 0 && c.Loss < 1; !isShare || min(c.RTT, c.Jitter, c.Burst, c.Stall) < 0 || c.Length <= 0 {
		return errors.New("--loss must be from 0 up to 1, and times must not be negative")
	}
	if c.Stall > server.MaxCatchUp {
		return fmt.Errorf("--stall must be at most %v", server.MaxCatchUp)
	}
	if err := errors.Join(within("characters", c.Characters, netbench.LeastCharacters, netbench.MostCharacters), within("bandwidth", c.Bandwidth, 0, 1e6)); err != nil {
		return err
	}
	m, err := c.load(p)
	if err != nil {
		return err
	}
	result, err := netbench.Bench{Library: p.library, Classes: p.Classes, Model: m, Seed: c.Seed, Length: c.Length, QUIC: c.QUIC,
		Characters: c.Characters, Bandwidth: 1000 * c.Bandwidth, Download: c.Download, Stall: c.Stall,
		Conditions: link.Conditions{RTT: c.RTT, Jitter: c.Jitter, Loss: c.Loss, Burst: c.Burst}}.Run()
	if err == nil && c.Plot != "" {
		err = os.WriteFile(c.Plot, result.Plot(), 0o666)
	}
	if err != nil {
		return err
	}
	return p.print(result)
}
