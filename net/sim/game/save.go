package game

import (
	"slices"

	"footfall/net/sim"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/internal/persist"
)

// saved is what a Game puts in its world's save.
type saved[T any] struct {
	game *Game
	host *T
}

// Save is World.Save for a Game. With it goes what its host must keep.
func Save[T any](g *Game, host *T) (data []byte, lost []string) {
	return g.Save(&saved[T]{g, host})
}

// Load is sim.Load for what Save wrote. The Rules are the saved ones.
func Load[T any](c Config, data []byte, models func(saved uint16) uint16) (g *Game, host *T, unknown []string, err error) {
	prepare(&c)
	var s saved[T]
	w, unknown, err := sim.Load(c.Config, data, &s, models)
	if err != nil {
		return nil, nil, nil, err
	}
	g = s.game
	if g == nil || s.host == nil || !g.valid(w) {
		return nil, nil, nil, persist.ErrMalformed
	}
	g.World, g.characters = w, c.Characters
	g.SetMode(g.mode())
	g.Resume()
	return g, s.host, unknown, nil
}

// valid reports whether a Game that was loaded could have been made with a world.
func (g *Game) valid(w *sim.World) bool {
	astray := func(p viewpoint) bool { return !geom.Finite(p.origin) }
	for i, b := range g.bases {
		if len(b.spawns) == 0 || slices.ContainsFunc(b.spawns, astray) || !geom.Finite(b.flag.Home) || int(b.flag.Team) != i+1 {
			return false
		}
	}
	return (g.bases == nil || len(g.bases) == 2) && g.players != nil && g.burns != nil && len(g.players) == len(w.Players()) &&
		!slices.ContainsFunc(w.Players(), func(e *sim.Entity) bool { return g.players[e] == nil }) &&
		len(g.coop) > 0 && len(g.deathmatch) > 0 && !slices.ContainsFunc(slices.Concat(g.coop, g.deathmatch), astray)
}
