package bench

import (
	"fmt"
	"io"
	"strconv"
	"time"

	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/cmd/footfall/app/internal/stats"
	"footfall/net/link"
	"footfall/net/server"
	"footfall/net/sim"
	"footfall/net/sim/move"
)

// Server times the real server in simulated time, with its players on poor links
// and they and its NPCs roaming all over a map.
type Server struct {
	Library              *library.Library
	Classes              []sim.Class
	Map                  *bsp.Map
	Players, NPCs, Ticks int
}

// ServerResult is what Server measured.
type ServerResult struct {
	Players int     `json:"players"`
	NPCs    int     `json:"npcs"`
	Mean    float64 `json:"tick_mean_ms"`
	P99     float64 `json:"tick_p99_ms"`
	// Bytes includes QUIC's own.
	Bytes float64 `json:"bytes_per_client_s"`
	// NearRate and FarRate are the rates that 95% of updates kept up: those of the
	// nearest 32 characters in view, and of all other characters that were sent.
	NearRate float64 `json:"near_hz"`
	FarRate  float64 `json:"far_hz"`
}

// WriteText implements the app's report.
func (r ServerResult) WriteText(w io.Writer) {
	fmt.Fprintf(w, "characters\t%d players, %d NPCs\ntick\t%.2f ms, %.2f at p99\n", r.Players, r.NPCs, r.Mean, r.P99)
	fmt.Fprintf(w, "to each client\t%.0f bytes a second\nupdates\t%.1f Hz for the nearest in view, %.1f Hz for the rest\n", r.Bytes, r.NearRate, r.FarRate)
}

// Run lets the players join, spreads everybody out, and times each Step.
func (b Server) Run() (ServerResult, error) {
	const joinTicks, warmUpTicks = 80, 160
	game := server.New(server.Config{Library: b.Library, Classes: b.Classes, Seed: 1})
	defer game.Close()
	if err := game.Console().Set("maxplayers", strconv.Itoa(server.MaxPlayers)); err != nil {
		return ServerResult{}, err
	}
	if err := game.Play(b.Map); err != nil {
		return ServerResult{}, err
	}
	var (
		now     = time.Unix(0, 0)
		roamers []*roamer
		ticks   stats.Series
		heard   hearing
		result  ServerResult
	)
	for tick := range joinTicks + warmUpTicks + b.Ticks {
		switch now = now.Add(move.Tick); tick {
		case joinTicks:
			result.Players, result.NPCs = spread(game.World(), b.NPCs)
		case joinTicks + warmUpTicks:
			ticks, heard = ticks[:0], hearing{}
		}
		for range min(b.Players-len(roamers), 4) {
			poor := link.Conditions{RTT: 100 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.02}
			near, far := link.NewPipe(func() time.Time { return now }, poor, uint64(len(roamers)))
			game.Join(near)
			roamers = append(roamers, newRoamer(far, len(roamers)))
		}
		start := time.Now()
		game.Step(now)
		ticks.AddTime(time.Since(start))
		for _, r := range roamers {
			if err := r.play(game.Tick(), &heard); err != nil {
				return result, err
			}
		}
	}
	result.Mean, result.P99 = ticks.Mean(), ticks.Percentile(99)
	result.Bytes = stats.Ratio(float64(heard.bytes), float64(b.Players*b.Ticks)*move.Tick.Seconds())
	result.NearRate, result.FarRate = stats.Ratio(1000, heard.nearGaps.Percentile(95)), stats.Ratio(1000, heard.farGaps.Percentile(95))
	return result, nil
}

// spread scatters NPCs over the map, and puts each player in the place of an extra one.
func spread(w *sim.World, count int) (players, npcs int) {
	w.SpreadNPCs(count + len(w.Players()))
	for _, p := range w.Players() {
		p.SetInvulnerable(true)
		if all := w.NPCs(); len(all) > 0 {
			extra := all[len(all)-1]
			extra.Remove()
			p.Teleport(extra.Origin(), 0)
		}
	}
	return len(w.Players()), len(w.NPCs())
}
