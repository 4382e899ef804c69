package game

import (
	"strings"

	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// Scores returns the scoreboard, best first.
func (g *Game) Scores() []shared.Score {
	var scores []shared.Score
	for _, e := range g.Players() {
		p, colour := g.players[e], e.Look.Colour
		scores = append(scores, shared.Score{Slot: e.Handle().Slot, Name: e.PlayerName(),
			Colour: [3]uint8{colour.R, colour.G, colour.B}, Frags: p.frags, Deaths: p.deaths, Bot: e.IsBot(),
			Team: g.playsFor(e), Ready: p.ready, Spectator: e.Bodiless()})
	}
	shared.SortScores(scores)
	return scores
}

// AddFrags changes a player's score.
func (g *Game) AddFrags(e *sim.Entity, frags int) {
	if p := g.players[e]; p != nil {
		p.frags += frags
	}
}

// killerOf returns the other character who is to blame for a death, or nil.
func killerOf(victim *sim.Entity, d sim.Damage) *sim.Entity {
	if d.Attacker == nil || d.Attacker == victim || d.Attacker.Kind() != shared.KindCharacter {
		return nil
	}
	return d.Attacker
}

// mourn counts and announces a player's death.
func (g *Game) mourn(victim *sim.Entity, d sim.Damage) {
	p := g.players[victim]
	p.deaths++
	p.diedAt, p.released, p.powerUps = g.Time(), false, nil
	p.showPowers(victim)
	text := Title(victim) + " died"
	if killer := killerOf(victim, d); killer != nil {
		text = Title(killer) + " killed " + Title(victim)
	}
	if d.Cause != "" {
		text += " (" + d.Cause + ")"
	}
	g.Notify(shared.NoticeKill, text)
}

// Title returns a player's name, or else what the kill feed calls e, such as "a soldier".
func Title(e *sim.Entity) string {
	name := strings.ReplaceAll(strings.TrimPrefix(e.Class(), "monster_"), "_", " ")
	if titled, ok := sim.As[interface{ KindTitle() string }](e); ok {
		name = titled.KindTitle()
	}
	switch {
	case wasPlayer(e):
		return e.PlayerName()
	case name == "npc":
		return "an NPC"
	case strings.IndexAny(name, "aeiou") == 0:
		return "an " + name
	default:
		return "a " + name
	}
}

// Score returns a player's frags and deaths.
func (g *Game) Score(e *sim.Entity) (frags, deaths int) {
	if p := g.players[e]; p != nil {
		return p.frags, p.deaths
	}
	return 0, 0
}

// SetScore gives a player back their frags and deaths.
func (g *Game) SetScore(e *sim.Entity, frags, deaths int) {
	if p := g.players[e]; p != nil {
		p.frags, p.deaths = frags, deaths
	}
}
