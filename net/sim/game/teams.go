package game

import (
	"slices"
	"time"

	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// playsFor returns a player's team while they play for Red or Blue in a team mode, or else 0.
func (g *Game) playsFor(e *sim.Entity) uint8 {
	if team := e.Team(); g.rules.Teams && wasPlayer(e) && !e.Bodiless() && (team == shared.Red || team == shared.Blue) {
		return team
	}
	return 0
}

// Allies reports whether two characters share a team other than 0.
func Allies(a, b *sim.Entity) bool { return a.Team() != 0 && a.Team() == b.Team() }

// Spares reports whether an attacker's team keeps a victim from harm.
func (g *Game) Spares(attacker, victim *sim.Entity) bool {
	return Allies(attacker, victim) && (!g.rules.FriendlyFire || !g.rules.Teams)
}

// AddTeamScore changes the score of Red or Blue.
func (g *Game) AddTeamScore(team uint8, points int) {
	if team == shared.Red || team == shared.Blue {
		g.match.Scores[team-shared.Red] += points
	}
}

// headcount returns how many but one play for a team, and how many of those are bots.
func (g *Game) headcount(team uint8, but *sim.Entity) (all, bots int) {
	for _, e := range g.Players() {
		if e == but || g.playsFor(e) != team {
			continue
		}
		if all++; e.IsBot() {
			bots++
		}
	}
	return all, bots
}

// Weaker returns the team that has most need of a player: the smaller, or else the
// one with fewer people, or else the one that is behind.
func (g *Game) Weaker(e *sim.Entity) uint8 {
	red, redBots := g.headcount(shared.Red, e)
	blue, blueBots := g.headcount(shared.Blue, e)
	if slices.Compare([]int{blue, -blueBots, g.match.Scores[1]}, []int{red, -redBots, g.match.Scores[0]}) < 0 {
		return shared.Blue
	}
	return shared.Red
}

// HasRoom reports whether a player could join a team without upsetting the balance.
// A bot there can make way.
func (g *Game) HasRoom(team uint8, e *sim.Entity) bool {
	own, bots := g.headcount(team, e)
	other, _ := g.headcount(shared.Rival(team), e)
	return !g.rules.Balance || own <= other || bots > 0
}

// SetTeam has a player or a spectator play for a team, from a fresh body.
func (g *Game) SetTeam(e *sim.Entity, team uint8) {
	if e.IsPlayer() && (e.Team() != team || e.Bodiless()) {
		e.SetTeam(team)
		g.Respawn(e)
	}
}

// drawTeams shares the players between the teams, or takes them out where the mode has none.
func (g *Game) drawTeams() {
	for _, e := range g.Players() {
		if !g.rules.Teams {
			e.SetTeam(0)
		} else if g.playsFor(e) == 0 && !e.Bodiless() {
			e.SetTeam(g.Weaker(e))
		}
	}
}

// outnumbers reports whether a player's team would still be the larger without them.
func (g *Game) outnumbers(e *sim.Entity) bool {
	own, _ := g.headcount(e.Team(), e)
	other, _ := g.headcount(shared.Rival(e.Team()), e)
	return g.rules.Balance && g.result == "" && g.playsFor(e) != 0 && own > other
}

// balance moves a bot to the smaller team, or else a person who is dead or warming up.
func (g *Game) balance() {
	const arrivalTime = 15 * time.Second // in which the last map's players are still loading this one
	for _, e := range slices.Backward(g.Players()) {
		free := e.IsBot() && g.Carried(e) == nil || g.Time() > arrivalTime && (e.Dead() || g.match.Phase == shared.WarmUp)
		if !free || !g.outnumbers(e) {
			continue
		}
		if _, bots := g.headcount(e.Team(), e); e.IsBot() || bots == 0 {
			g.SetTeam(e, shared.Rival(e.Team()))
			g.Notify(shared.NoticeLine, e.PlayerName()+" moves to "+shared.TeamName(e.Team())+", to even the teams")
			return
		}
	}
}

// SpareBot returns the bot that would be missed least, or nil if there is none: one of the
// larger team, or else of that with fewer people, and if possible one without a flag.
func (g *Game) SpareBot() (spare *sim.Entity) {
	var best []int
	for _, e := range g.Players() {
		size, bots := g.headcount(e.Team(), nil)
		rank := []int{size, bots, 0}
		if g.Carried(e) == nil {
			rank[2] = 1
		}
		if e.IsBot() && slices.Compare(rank, best) >= 0 {
			spare, best = e, rank
		}
	}
	return spare
}
