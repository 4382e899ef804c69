package bench

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"time"

	"footfall/assets/bsp"
	"footfall/assets/library"
	"footfall/cmd/footfall/app/internal/stats"
	"footfall/net/link"
	"footfall/net/server"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// Server times the real server in simulated time, with its players on poor links
// and always firing, and they and its NPCs roaming all over a map.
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
	// Shots counts those that were rewound.
	Shots float64 `json:"shots_s"`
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
	fmt.Fprintf(w, "shots\t%.0f a second\n", r.Shots)
	fmt.Fprintf(w, "to each client\t%.0f bytes a second\nupdates\t%.1f Hz for the nearest in view, %.1f Hz for the rest\n", r.Bytes, r.NearRate, r.FarRate)
}

// The players join, everybody is spread out, and the timing starts a while later.
const (
	spreadTick = 80
	timedTick  = spreadTick + 160
)

// Run plays the same game twice: with clients that read all that they are sent,
// and then, to be timed, with tapes of them. Reading takes ten times the server's
// own memory, which no real host has to share its caches and collector with.
func (b Server) Run() (ServerResult, error) {
	result, tapes, err := b.record()
	if err != nil {
		return result, err
	}
	runtime.GC()
	ticks, err := b.replay(tapes)
	result.Mean, result.P99 = ticks.Mean(), ticks.Percentile(99)
	return result, err
}

// record measures what the clients get.
func (b Server) record() (result ServerResult, tapes []tape, err error) {
	var (
		recorders []*recorder
		heard     hearing
	)
	played, err := b.play(func(conn link.Conn) turn {
		rec := &recorder{Conn: conn}
		r := newRoamer(rec, len(recorders))
		recorders = append(recorders, rec)
		return func(w *sim.World, tick wire.Tick) error {
			defer func() { rec.turn++ }()
			if tick <= timedTick {
				return r.play(w, tick, &hearing{})
			}
			return r.play(w, tick, &heard)
		}
	})
	for _, rec := range recorders {
		tapes = append(tapes, rec.tape)
	}
	return ServerResult{
		Players: played.players, NPCs: played.npcs,
		Shots:    float64(played.shots) / wire.Tick(b.Ticks).Time().Seconds(),
		Bytes:    stats.Ratio(float64(heard.bytes), float64(b.Players*b.Ticks)*move.Tick.Seconds()),
		NearRate: stats.Ratio(1000, heard.nearGaps.Percentile(95)), FarRate: stats.Ratio(1000, heard.farGaps.Percentile(95)),
	}, tapes, err
}

// replay times the ticks, and checks that they send the very same bytes.
func (b Server) replay(tapes []tape) (stats.Series, error) {
	var replayers []*replayer
	played, err := b.play(func(conn link.Conn) turn {
		r := &replayer{conn: conn, left: tapes[len(replayers)].sent}
		replayers = append(replayers, r)
		return func(*sim.World, wire.Tick) error { return r.play() }
	})
	if err == nil && !slices.EqualFunc(replayers, tapes, func(r *replayer, t tape) bool { return r.heard == t.heard }) {
		err = errors.New("the same inputs gave another game the second time")
	}
	return played.ticks, err
}

// turn is what a client does after each tick.
type turn func(*sim.World, wire.Tick) error

type outcome struct {
	players, npcs, shots int
	ticks                stats.Series
}

// play runs one game from start to end.
func (b Server) play(connect func(link.Conn) turn) (played outcome, err error) {
	host := server.New(server.Config{Library: b.Library, Classes: b.Classes, Seed: 1,
		Rewound: func(shared.Handle, *shared.Moment) { played.shots++ }})
	defer host.Close()
	if err := host.Console().Set("maxplayers", strconv.Itoa(server.MaxPlayers)); err != nil {
		return played, err
	}
	if err := host.Play(b.Map); err != nil {
		return played, err
	}
	var clients []turn
	now := time.Unix(0, 0)
	for tick := range timedTick + b.Ticks {
		now = now.Add(move.Tick)
		if tick == spreadTick {
			played.players, played.npcs = spread(host.World(), b.NPCs)
		}
		for range min(b.Players-len(clients), 4) {
			poor := link.Conditions{RTT: 100 * time.Millisecond, Jitter: 30 * time.Millisecond, Loss: 0.02}
			near, far := link.NewPipe(func() time.Time { return now }, poor, uint64(len(clients)))
			host.Join(near)
			clients = append(clients, connect(far))
		}
		reload(host.World())
		if tick == timedTick {
			played.shots = 0
		}
		start := time.Now()
		host.Step(now)
		if tick >= timedTick {
			played.ticks.AddTime(time.Since(start))
		}
		for _, takeTurn := range clients {
			if err := takeTurn(host.World(), host.Tick()); err != nil {
				return played, err
			}
		}
	}
	return played, nil
}

// reload gives each player a round for their weapon.
func reload(w *sim.World) {
	for _, p := range w.Players() {
		game.GiveAmmo(p, w.Catalogue().Weapons.At(p.Arms().Weapon).Ammo, 1)
	}
}

// spread scatters NPCs over the map, and puts each player in the place of an extra one.
// It takes the exits away, or a player might end the level.
func spread(w *sim.World, count int) (players, npcs int) {
	for e := range w.All() {
		if e.Class() == "trigger_changelevel" || e.Class() == "target_changelevel" {
			e.Remove()
		}
	}
	game.Of(w).SpreadNPCs(count + len(w.Players()))
	for _, p := range w.Players() {
		p.SetInvulnerable(true)
		if all := game.Of(w).NPCs(); len(all) > 0 {
			extra := all[len(all)-1]
			extra.Remove()
			p.Teleport(extra.Origin(), 0)
		}
	}
	return len(w.Players()), len(game.Of(w).NPCs())
}
