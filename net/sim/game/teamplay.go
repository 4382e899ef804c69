package game

import (
	"time"

	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// teamDeathmatch is Red against Blue, for frags.
type teamDeathmatch struct{ deathmatch }

func (teamDeathmatch) Includes(k *sim.KeySet) bool {
	p := presenceOf(k)
	return !p.notDeathmatch && !p.notTeams
}

func (m teamDeathmatch) Tick() {
	if m.Time()%(time.Second/2) == 0 {
		m.balance()
	}
	m.deathmatch.Tick()
}

func (m teamDeathmatch) Death(victim *sim.Entity, d sim.Damage) {
	scorer, frags := m.scoreDeath(victim, d)
	m.AddTeamScore(m.playsFor(scorer), frags)
}

func (m teamDeathmatch) respawn(e *sim.Entity) {
	if team := e.Team(); team != shared.Red && team != shared.Blue {
		e.SetTeam(m.Weaker(e))
	}
	m.deathmatch.respawn(e)
}

// captureTheFlag is Red against Blue, for bringing the other's flag to one's own.
type captureTheFlag struct{ teamDeathmatch }

func (captureTheFlag) Includes(k *sim.KeySet) bool {
	p := presenceOf(k)
	return !p.notDeathmatch && !p.notFlags
}

func (m captureTheFlag) Tick() {
	m.stepFlags()
	m.teamDeathmatch.Tick()
}

func (m captureTheFlag) Death(victim *sim.Entity, d sim.Damage) {
	if scorer, frags := m.scoreDeath(victim, d); frags > 0 && m.Carried(victim) != nil {
		m.AddFrags(scorer, carrierPoints)
	}
	m.dropFlag(victim)
}
