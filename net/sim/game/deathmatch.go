package game

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// deathmatch is everybody against everybody, up to a limit.
type deathmatch struct{ *Game }

func (deathmatch) Includes(k *sim.KeySet) bool {
	var p presence
	p.keys(k)
	return !p.notDeathmatch
}

func (m deathmatch) Tick() {
	m.checkLimits()
	m.Game.Tick()
}

func (m deathmatch) Damage(victim *sim.Entity, d sim.Damage) (amount, absorbed int) {
	return m.mitigate(victim, d, m.result != "")
}

func (m deathmatch) Death(victim *sim.Entity, d sim.Damage) {
	if !victim.IsPlayer() {
		return
	}
	m.mourn(victim, d)
	switch killer := killerOf(victim, d); {
	case m.result != "": // the result stands while the next map is awaited
	case killer == nil:
		m.AddFrags(victim, -1)
	default:
		m.AddFrags(killer, 1)
	}
}

// respawn picks any of the half of the spawn points that are furthest from other players.
func (m deathmatch) respawn(e *sim.Entity) {
	points := slices.Clone(m.deathmatch)
	m.Rand().Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	slices.SortStableFunc(points, func(a, b viewpoint) int { return cmp.Compare(m.solitude(b, e), m.solitude(a, e)) })
	pick := m.Rand().IntN((len(points) + 1) / 2)
	points[0], points[pick] = points[pick], points[0]
	m.place(e, points)
	m.players[e].keys = 0
	e.Emit(shared.Event{Kind: shared.EventTeleport, At: e.Centre(), Sound: m.SoundID(builtin.SoundTeleport)})
}

func (deathmatch) longestDeath() time.Duration { return 8 * time.Second }

// solitude is the distance from a point to the nearest living player but self.
func (g *Game) solitude(p viewpoint, self *sim.Entity) float32 {
	nearest := float32(math.MaxFloat32)
	for _, other := range g.Players() {
		if other != self && !other.Dead() && !other.Bodiless() {
			nearest = min(nearest, other.Origin().Sub(p.origin).Len())
		}
	}
	return nearest
}

func (m deathmatch) checkLimits() {
	r, limit := m.rules, ""
	if r.TimeLimit > 0 && m.Time() >= r.TimeLimit {
		limit = "Time is up"
	}
	for _, p := range m.players {
		if r.FragLimit > 0 && p.frags >= r.FragLimit {
			limit = "The frag limit is reached"
		}
	}
	if limit == "" || m.result != "" {
		return
	}
	switch s := m.Scores(); {
	case len(s) > 1 && s[0].Frags == s[1].Frags:
		limit += ": it is a draw"
	case len(s) > 0:
		limit += fmt.Sprintf(": %s wins with %d", s[0].Name, s[0].Frags)
	}
	m.result = limit + "."
	m.RequestMap(MapRequest{Reason: m.result})
}

// Result says how a deathmatch ended, or is "" while it goes on. Once it has
// ended, players cannot hurt each other.
func (g *Game) Result() string { return g.result }
