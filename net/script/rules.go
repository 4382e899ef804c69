package script

import (
	lua "github.com/yuin/gopher-lua"

	"footfall/assets/defs"
	"footfall/net/script/internal/sandbox"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

// Mode returns the mode whose rules the script takes over, if it has declared one.
func (s *Script) Mode() (mode shared.Mode, declared bool) { return s.mode, s.isMode }

func teamNames() []string { return []string{"red", "blue"} }

func (c call) team(n int) uint8 {
	if !c.game().Rules().Teams {
		c.RaiseError(`this mode has no teams: call game.setMode("tdm") at the top of the script`)
	}
	return shared.Red + uint8(c.CheckOption(n, teamNames()))
}

// rules are in the table game, since a new method would hide the field of that name from every script.
func (s *Script) rules() functions {
	return functions{
		"setMode": func(c call) lua.LValue {
			c.topLevelOnly("mode")
			s.mode, s.isMode = shared.Mode(c.CheckOption(1, shared.ModeNames())), true
			return nil
		},
		"mode": func(c call) lua.LValue { return lua.LString(shared.ModeNames()[c.game().Rules().Mode()]) },
		"endMatch": func(c call) lua.LValue {
			c.game().EndMatch(c.text(1))
			return nil
		},
		"isOver": func(c call) lua.LValue { return lua.LBool(c.game().Result() != "") },
		"score": get(func(c call, _ *sim.Entity) lua.LValue {
			frags, _ := c.game().Score(c.player())
			return lua.LNumber(frags)
		}),
		"setScore": set(func(c call, e *sim.Entity) {
			_, deaths := c.game().Score(c.player())
			c.game().SetScore(e, int(c.number(2)), deaths)
		}),
		"team": get(func(_ call, e *sim.Entity) lua.LValue {
			if team := e.Team(); (team == shared.Red || team == shared.Blue) && e.IsPlayer() && !e.Bodiless() {
				return lua.LString(teamNames()[team-shared.Red])
			}
			return lua.LNil
		}),
		"setTeam": set(func(c call, e *sim.Entity) {
			if team := c.team(2); !c.player().Bodiless() {
				s.box.Charge(spawnCost)
				c.game().SetTeam(e, team)
			}
		}),
		"teamScore": func(c call) lua.LValue { return lua.LNumber(c.game().Match().Scores[c.team(1)-shared.Red]) },
		"setTeamScore": func(c call) lua.LValue {
			team := c.team(1)
			c.game().AddTeamScore(team, int(c.number(2))-c.game().Match().Scores[team-shared.Red])
			return nil
		},
		"isSpectator": get(func(_ call, e *sim.Entity) lua.LValue { return lua.LBool(e.Bodiless()) }),
		"respawn": set(func(c call, e *sim.Entity) {
			if !c.player().Bodiless() {
				s.box.Charge(spawnCost)
				c.game().Respawn(e)
			}
		}),
		"disarm": set(func(c call, _ *sim.Entity) { game.Disarm(c.player()) }),
		"weapon": get(func(c call, _ *sim.Entity) lua.LValue { return s.weapon(c.character().Arms().Weapon) }),
	}
}

func (s *Script) weapon(id defs.WeaponID) lua.LValue {
	if id == 0 {
		return lua.LNil
	}
	return lua.LString(s.world.Catalogue().Weapons.Name(id))
}

// hurt asks the handlers in turn how much a blow is to do.
func (s *Script) hurt(victim *sim.Entity, d sim.Damage) int {
	for _, handler := range s.handlers["hurt"] {
		if d.Amount <= 0 || !victim.Alive() {
			break
		}
		answer := s.run(handler, s.entity(victim), s.damage(d))
		if amount, isNumber := sandbox.Number(answer); isNumber || answer == lua.LFalse {
			d.Amount = int(share(lua.LNumber(amount), largest))
		}
	}
	return d.Amount
}

// joined raises the events of a player who has entered the map.
func (s *Script) joined(player *sim.Entity) {
	s.raise("join", s.entity(player))
	s.spawned(player)
}

func (s *Script) spawned(player *sim.Entity) {
	if player.Alive() && !player.Bodiless() {
		s.raise("spawn", s.entity(player))
	}
}

func (s *Script) fired(shooter *sim.Entity, weapon defs.WeaponID) {
	if len(s.handlers["fire"]) > 0 && shooter.Alive() {
		s.raise("fire", s.entity(shooter), s.weapon(weapon))
	}
}
