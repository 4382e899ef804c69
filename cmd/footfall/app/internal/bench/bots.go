package bench

import (
	"fmt"
	"io"
	"time"

	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/cmd/footfall/app/internal/stats"
	"footfall/net/server"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
)

// Bots lets bots play a map by themselves, in simulated time.
type Bots struct {
	Library *library.Library
	Classes []sim.Class
	Map     *bsp.Map
	// Mode is a value of the variable gamemode.
	Mode   string
	Bots   int
	Length time.Duration
	Seed   uint64
}

// BotsResult is what Bots measured.
type BotsResult struct {
	// Kills counts the monsters and other bots that bots killed.
	Kills    int `json:"kills"`
	Deaths   int `json:"deaths"`
	Captures int `json:"captures"`
	// Finished says that the exit or the ending was reached, which ends the run.
	Finished bool `json:"finished"`
	// Stuck is the share of living bots' time that they spent getting nowhere.
	Stuck   float64 `json:"stuck"`
	Seconds float64 `json:"seconds"`
}

// WriteText implements the app's report.
func (r BotsResult) WriteText(w io.Writer) {
	fmt.Fprintf(w, "played\t%.0f s\nfinished\t%v\nkills\t%d\ndeaths\t%d\ncaptures\t%d\nstuck\t%.4f\n",
		r.Seconds, r.Finished, r.Kills, r.Deaths, r.Captures, r.Stuck)
}

// Run plays until the time is up or the exit is reached.
func (b Bots) Run() (result BotsResult, err error) {
	host := server.New(server.Config{Library: b.Library, Classes: b.Classes, Seed: b.Seed})
	defer host.Close()
	g, err := b.start(host)
	if err != nil {
		return result, err
	}
	g.Observe(sim.Observer{Death: result.count})
	stalls := entities.WatchStalls(g.World)
	for g.Time() < b.Length && !result.Finished {
		g.Step()
		request, asked := g.TakeMapRequest()
		result.Finished = asked && (request.Carry || request.Ending)
	}
	if scores := g.Match().Scores; g.Rules().Flags {
		result.Captures = scores[0] + scores[1]
	}
	result.Stuck, result.Seconds = stats.Ratio(stalls.Stuck.Seconds(), stalls.Alive.Seconds()), g.Time().Seconds()
	return result, nil
}

// start loads the map as a host does, scripts and all, and adds the bots.
func (b Bots) start(host *server.Server) (*game.Game, error) {
	for _, setting := range [...][2]string{{"gamemode", b.Mode}, {"sv_match", "off"}, {"capturelimit", "0"}} {
		if err := host.Console().Set(setting[0], setting[1]); err != nil {
			return nil, err
		}
	}
	if err := host.Play(b.Map); err != nil {
		return nil, err
	}
	for range b.Bots {
		if _, err := entities.AddBot(host.World(), "", 0); err != nil {
			return nil, err
		}
	}
	return host.Game(), nil
}

func (r *BotsResult) count(victim *sim.Entity, d sim.Damage) {
	if victim.IsBot() {
		r.Deaths++
	}
	if victim.IsCharacter() && d.Attacker != victim && d.Attacker.IsBot() {
		r.Kills++
	}
}
