package game

import (
	"cmp"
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
	p := presenceOf(k)
	return !p.notDeathmatch && !p.notFree
}

func (m deathmatch) Tick() {
	m.stepMatch()
	m.Game.Tick()
}

func (m deathmatch) Damage(victim *sim.Entity, d sim.Damage) (amount, absorbed int) {
	return m.mitigate(victim, d, m.result != "")
}

func (m deathmatch) Death(victim *sim.Entity, d sim.Damage) { m.scoreDeath(victim, d) }

// scoreDeath counts a player's death, and returns whose frags changed by how much.
func (m deathmatch) scoreDeath(victim *sim.Entity, d sim.Damage) (scorer *sim.Entity, frags int) {
	if !victim.IsPlayer() {
		return nil, 0
	}
	m.mourn(victim, d)
	switch killer := killerOf(victim, d); {
	case m.result != "": // the result stands while the next map is awaited
	case killer == nil:
		scorer, frags = victim, -1
	case m.rules.Teams && Allies(killer, victim):
		scorer, frags = killer, -1
	default:
		scorer, frags = killer, 1
	}
	m.AddFrags(scorer, frags)
	return scorer, frags
}

// respawn picks any of the half of the spawn points that are furthest from enemies.
func (m deathmatch) respawn(e *sim.Entity) {
	points := slices.Clone(m.spawnsFor(e.Team()))
	m.Rand().Shuffle(len(points), func(i, j int) { points[i], points[j] = points[j], points[i] })
	slices.SortStableFunc(points, func(a, b viewpoint) int { return cmp.Compare(m.solitude(b, e), m.solitude(a, e)) })
	pick := m.Rand().IntN((len(points) + 1) / 2)
	points[0], points[pick] = points[pick], points[0]
	m.place(e, points)
	m.players[e].keys = 0
	e.Emit(shared.Event{Kind: shared.EventTeleport, At: e.Centre(), Sound: m.SoundID(builtin.SoundTeleport)})
}

func (deathmatch) longestDeath() time.Duration { return 8 * time.Second }

// solitude is the distance from a point to the nearest living enemy of self.
func (g *Game) solitude(p viewpoint, self *sim.Entity) float32 {
	nearest := float32(math.MaxFloat32)
	for _, other := range g.Players() {
		if other != self && !other.Dead() && !other.Bodiless() && !Allies(other, self) {
			nearest = min(nearest, other.Origin().Sub(p.origin).Len())
		}
	}
	return nearest
}
