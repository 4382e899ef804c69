package script

import (
	"image/color"
	"maps"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"
	lua "github.com/yuin/gopher-lua"

	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

// body is an entity as one script knows it. There is one for each, so that it
// can be compared and used as a key.
type body struct {
	entity *sim.Entity
	value  *lua.LUserData
	// fields holds what the script has stored in it.
	fields    lua.LTable
	listeners map[string][]*lua.LFunction
	walk      *walk
}

func (s *Script) body(e *sim.Entity) *body {
	b := s.bodies[e]
	if b == nil {
		b = &body{entity: e}
		b.value = &lua.LUserData{Value: b, Metatable: s.entityType}
		s.bodies[e] = b
	}
	return b
}

// entity returns e for Lua, or nil if there is no such entity any more.
func (s *Script) entity(e *sim.Entity) lua.LValue {
	if e == nil || !e.Alive() && e != s.dying {
		return lua.LNil
	}
	return s.body(e).value
}

// forgetRemoved leaves removed entities to whoever in Lua still holds them.
func (s *Script) forgetRemoved() {
	if s.world.Time()%time.Second == 0 {
		maps.DeleteFunc(s.bodies, func(e *sim.Entity, _ *body) bool { return !e.Alive() })
		s.widgets = slices.DeleteFunc(s.widgets, func(w widget) bool { return w.player != nil && !w.player.Alive() })
		s.host.Store().forget(s.world)
	}
}

// body reads an entity, which may have been removed.
func (c call) body(n int) *body {
	if data, ok := c.Get(n).(*lua.LUserData); ok {
		if b, ok := data.Value.(*body); ok {
			return b
		}
	}
	c.ArgError(n, "entity expected, got "+c.Get(n).Type().String()+" (methods are called with a colon)")
	return nil
}

func (c call) entity(n int) *sim.Entity {
	e := c.body(n).entity
	if !e.Alive() && e != c.script.dying {
		c.RaiseError("this %s has been removed: ask exists() first", e.Class())
	}
	return e
}

func (c call) optionalEntity(n int) *sim.Entity {
	if c.Get(n) == lua.LNil {
		return nil
	}
	return c.entity(n)
}

// get and set make methods of an entity that return a value, and that do not.
func get(read func(call, *sim.Entity) lua.LValue) func(call) lua.LValue {
	return func(c call) lua.LValue { return read(c, c.entity(1)) }
}

func set(change func(call, *sim.Entity)) func(call) lua.LValue {
	return func(c call) lua.LValue {
		change(c, c.entity(1))
		return nil
	}
}

func (s *Script) methods() []functions {
	return []functions{s.questions(), s.actions(), placing(), looks(), thinking(), s.characters()}
}

func (s *Script) openEntities() {
	methods := s.box.State.NewTable()
	for _, group := range s.methods() {
		s.register(methods, group)
	}
	s.entityType = s.newType("entity", functions{
		"__index": func(c call) lua.LValue {
			if method := methods.RawGet(c.Get(2)); method != lua.LNil {
				return method
			}
			return c.body(1).fields.RawGet(c.Get(2))
		},
		"__newindex": func(c call) lua.LValue {
			if name := c.CheckString(2); methods.RawGetString(name) != lua.LNil {
				c.RaiseError("%s is a method of every entity: choose another name for the field", name)
			}
			c.body(1).fields.RawSet(c.Get(2), c.Get(3))
			return nil
		},
		"__tostring": func(c call) lua.LValue { return lua.LString(c.body(1).entity.String()) },
		"__concat":   join,
	})
}

func (s *Script) questions() functions {
	is := func(ask func(*sim.Entity) bool) func(call) lua.LValue {
		return get(func(_ call, e *sim.Entity) lua.LValue { return lua.LBool(ask(e)) })
	}
	where := func(ask func(*sim.Entity) mgl32.Vec3) func(call) lua.LValue {
		return get(func(_ call, e *sim.Entity) lua.LValue { return s.vector(ask(e)) })
	}
	return functions{
		"exists":   func(c call) lua.LValue { return lua.LBool(c.body(1).entity.Alive()) },
		"isPlayer": is((*sim.Entity).IsPlayer), "isNPC": is(game.IsNPC), "isDead": is((*sim.Entity).Dead),
		"isCharacter": is((*sim.Entity).IsCharacter),
		"position":    where((*sim.Entity).Origin), "centre": where((*sim.Entity).Centre),
		"eye": where((*sim.Entity).Eye), "velocity": where((*sim.Entity).Velocity),
		"class":  get(func(_ call, e *sim.Entity) lua.LValue { return lua.LString(e.Class()) }),
		"health": get(func(_ call, e *sim.Entity) lua.LValue { return lua.LNumber(e.Health()) }),
		"facing": get(func(_ call, e *sim.Entity) lua.LValue { return lua.LNumber(view(e)[1]) }),
		"name": get(func(_ call, e *sim.Entity) lua.LValue {
			if e.IsPlayer() {
				return lua.LString(e.PlayerName())
			}
			return lua.LString(e.Name())
		}),
		"key": get(func(c call, e *sim.Entity) lua.LValue {
			if value := e.Dict().Get(c.CheckString(2)); value != "" {
				return lua.LString(value)
			}
			return lua.LNil
		}),
		"canSee": get(func(c call, e *sim.Entity) lua.LValue {
			s.box.Charge(traceCost)
			return lua.LBool(e.CanSee(c.entity(2)))
		}),
	}
}

// view returns an entity's angles, with any change that a character has yet to act on.
func view(e *sim.Entity) mgl32.Vec3 {
	if in := e.Input(); e.IsCharacter() {
		return mgl32.Vec3{in.Pitch, in.Yaw, 0}
	}
	return e.Angles()
}

func useTypes() []string { return []string{"toggle", "off", "on", "set"} }

func (s *Script) actions() functions {
	return functions{
		"destroy": set(func(c call, e *sim.Entity) {
			if e.IsPlayer() {
				c.RaiseError("a player cannot be destroyed")
			}
			e.Remove()
		}),
		"use": set(func(c call, e *sim.Entity) {
			u := sim.Use{Activator: c.optionalEntity(2), Value: c.numberOr(4, 0)}
			if c.Get(3) != lua.LNil {
				u.Type = sim.UseType(c.CheckOption(3, useTypes()))
			}
			e.Use(u)
		}),
		"fireTargets": set(func(c call, e *sim.Entity) { e.FireTargets(c.optionalEntity(2)) }),
		"announce":    set(func(c call, e *sim.Entity) { e.Announce(c.CheckString(2), c.optionalEntity(3)) }),
		"send": set(func(c call, e *sim.Entity) {
			if !e.Send(c.CheckString(2), c.optionalEntity(3)) {
				c.RaiseError("a %s does not take the signal %q", e.Class(), c.CheckString(2))
			}
		}),
		"on": set(func(c call, _ *sim.Entity) {
			b, name := c.body(1), c.CheckString(2)
			if b.listeners == nil {
				b.listeners = map[string][]*lua.LFunction{}
			}
			b.listeners[name] = append(b.listeners[name], c.CheckFunction(3))
		}),
		"setName":   set(func(c call, e *sim.Entity) { e.SetName(c.CheckString(2)) }),
		"setHealth": set(func(c call, e *sim.Entity) { e.SetHealth(int(c.number(2))) }),
		"heal": get(func(c call, e *sim.Entity) lua.LValue {
			return lua.LBool(e.GiveHealth(int(c.number(2)), sim.FullHealth))
		}),
		"hurt": set(func(c call, e *sim.Entity) {
			e.Hurt(sim.Damage{Amount: int(c.number(2)), Attacker: c.optionalEntity(3), Point: e.Centre(), Cause: "a script"})
		}),
	}
}

func placing() functions {
	return functions{
		"setPosition": set(func(c call, e *sim.Entity) { e.SetOrigin(c.point(2)) }),
		"teleport":    set(func(c call, e *sim.Entity) { e.Teleport(c.point(2), c.numberOr(3, view(e)[1])) }),
		"setVelocity": set(func(c call, e *sim.Entity) { e.SetVelocity(c.point(2)) }),
		"moveTo":      set(func(c call, e *sim.Entity) { e.MoveTo(c.point(2), c.number(3)) }),
		"setSize":     set(func(c call, e *sim.Entity) { e.SetSize(c.number(2), c.number(3)) }),
		"setAngles":   set(func(c call, e *sim.Entity) { e.SetAngles(c.point(2)) }),
		"setFacing": set(func(c call, e *sim.Entity) {
			angles := view(e)
			angles[1] = c.number(2)
			e.SetAngles(angles)
		}),
		"setSolid": set(func(c call, e *sim.Entity) {
			e.SetSolidity(sim.Solidity(c.CheckOption(2, names(sim.SolidBSP, sim.Solidity.String))))
		}),
		"setMoveType": set(func(c call, e *sim.Entity) {
			e.SetMoveType(sim.MoveType(c.CheckOption(2, names(sim.MoveStop, sim.MoveType.String))))
		}),
	}
}

// names lists the names of an enumeration's values, from 0 to last.
func names[T ~uint8](last T, name func(T) string) []string {
	var all []string
	for value := range last + 1 {
		all = append(all, name(value))
	}
	return all
}

// named reads the name of a prop or a sound, among those of the catalogue.
func (c call) named(n int, names []string) string {
	c.script.box.Charge(traceCost)
	return names[c.CheckOption(n, names)]
}

func looks() functions {
	return functions{
		"setProp": set(func(c call, e *sim.Entity) { e.SetProp(builtin.Prop(c.named(2, e.World().Catalogue().Props.Names()))) }),
		"sound":   set(func(c call, e *sim.Entity) { e.Sound(builtin.Sound(c.named(2, e.World().Catalogue().Sounds.Names()))) }),
		"setColour": set(func(c call, e *sim.Entity) {
			channel := func(n int) uint8 { return uint8(mgl32.Clamp(c.number(n), 0, 255)) }
			e.Look.Colour = color.RGBA{channel(2), channel(3), channel(4), 255}
		}),
		"setEffect": set(func(c call, e *sim.Entity) {
			effect := shared.Effects(1) << c.CheckOption(2, []string{"spin", "flame", "smoke", "blood", "glow", "alternate", "additive", "invisible"})
			e.Look.Effects &^= effect
			if c.on(3) {
				e.Look.Effects |= effect
			}
		}),
	}
}

func thinking() functions {
	return functions{
		"thinkIn":      set(func(c call, e *sim.Entity) { e.ThinkIn(c.seconds(2)) }),
		"thinkEvery":   set(func(c call, e *sim.Entity) { e.ThinkEvery(c.seconds(2)) }),
		"stopThinking": set(func(_ call, e *sim.Entity) { e.StopThinking() }),
	}
}

func (s *Script) damage(d sim.Damage) lua.LValue {
	table := s.box.State.CreateTable(0, 6)
	table.RawSetString("amount", lua.LNumber(d.Amount))
	table.RawSetString("attacker", s.entity(d.Attacker))
	table.RawSetString("inflictor", s.entity(d.Inflictor))
	table.RawSetString("cause", lua.LString(d.Cause))
	table.RawSetString("part", lua.LString(d.Part.String()))
	table.RawSetString("point", s.vector(d.Point))
	return table
}
