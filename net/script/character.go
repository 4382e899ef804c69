package script

import (
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

// walk is a character on its way to a point.
type walk struct {
	body   *body
	walker entities.Walker
	then   *lua.LFunction
}

func (c call) character() *sim.Entity {
	e := c.entity(1)
	if !e.IsCharacter() && e != c.script.dying {
		c.RaiseError("a %s is not a character", e.Class())
	}
	return e
}

// puppet reads a character that nobody else steers.
func (c call) puppet() *sim.Entity {
	e := c.character()
	if e.IsPlayer() {
		c.RaiseError("a player cannot be steered")
	}
	return e
}

func (c call) player() *sim.Entity { return c.playerAt(1) }

func (c call) playerAt(n int) *sim.Entity {
	e := c.entity(n)
	if !e.IsPlayer() {
		c.RaiseError("a %s is not a player", e.Class())
	}
	return e
}

func flag(which shared.Flags) func(call) lua.LValue {
	return set(func(c call, _ *sim.Entity) { c.character().SetFlags(which, c.on(2)) })
}

func (s *Script) characters() functions {
	return functions{
		"setInAir": flag(shared.InAir), "setLumos": flag(shared.Lumos),
		"setMounted": set(setMounted), "setCasting": set(setCasting),
		"setAimPitch": set(func(c call, e *sim.Entity) {
			in := c.puppet().Input()
			in.Pitch = c.number(2)
			e.Drive(in)
		}),
		"setModel": set(func(c call, _ *sim.Entity) {
			model, err := s.host.Model(c.CheckString(2))
			c.check(err)
			c.character().SetModel(model)
		}),
		"walkTo": s.walkTo,
		"halt": set(func(c call, _ *sim.Entity) {
			new(entities.Walker).Halt(c.puppet())
			c.body(1).walk = nil
		}),
		"tell": set(func(c call, _ *sim.Entity) { c.character().Tell(shared.NoticeLine, c.text(2)) }),
		"show": set(func(c call, _ *sim.Entity) { c.character().Tell(shared.NoticeCentre, c.text(2)) }),
		"give": set(func(c call, _ *sim.Entity) {
			c.check(game.Give(c.player(), c.CheckString(2), int(c.numberOr(3, 0))))
		}),
		"addScore": set(func(c call, _ *sim.Entity) { c.game().AddFrags(c.player(), int(c.number(2))) }),
	}
}

func (s *Script) walkTo(c call) lua.LValue {
	c.puppet()
	b, goal := c.body(1), c.point(2)
	speed, then := c.pace(3), c.OptFunction(4, nil)
	// A goal that moves keeps its route.
	if b.walk == nil {
		b.walk = &walk{body: b}
		s.walks = append(s.walks, b.walk)
	}
	b.walk.walker.Goal, b.walk.walker.Speed, b.walk.then = goal, speed, then
	return nil
}

// pace reads a speed in metres a second, or the name of a gait.
func (c call) pace(n int) float32 {
	gaits, speeds := []string{"walk", "run", "sprint"}, [...]float32{1.5, 4.75, 7}
	if name, named := c.Get(n).(lua.LString); named {
		i := slices.Index(gaits, string(name))
		if i < 0 {
			c.ArgError(n, "a pace is metres a second, or one of "+strings.Join(gaits, ", "))
		}
		return speeds[i]
	}
	speed := c.numberOr(n, speeds[0])
	if speed <= 0 {
		c.ArgError(n, "a pace must be above zero")
	}
	return speed
}

// steer drives the walking characters for one tick.
func (s *Script) steer() {
	for _, w := range s.walks {
		b := w.body
		if b.walk != w || s.stopped {
			continue
		}
		if !b.entity.Alive() || b.entity.Dead() {
			b.walk = nil
		} else if over, arrived := w.walker.Steer(b.entity); over {
			b.walk = nil
			s.run(w.then, b.value, lua.LBool(arrived))
		}
	}
	s.walks = slices.DeleteFunc(s.walks, func(w *walk) bool { return w.body.walk != w })
}
