package script

import (
	"iter"
	"path"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	lua "github.com/yuin/gopher-lua"

	"footfall/assets/bsp"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

func (s *Script) openGame() {
	table := s.box.State.NewTable()
	s.box.State.SetGlobal("game", table)
	s.register(table, s.rules())
	s.register(table, s.storing())
	s.register(table, s.moves())
	s.register(table, functions{
		"hud":     s.hud,
		"time":    func(c call) lua.LValue { return lua.LNumber(c.world().Time().Seconds()) },
		"map":     func(c call) lua.LValue { return lua.LString(c.world().Map().Name) },
		"metre":   func(c call) lua.LValue { return lua.LNumber(c.world().Stage().Profile.UnitsPerMetre) },
		"players": func(c call) lua.LValue { return s.list(slices.Values(c.world().Players()), nil) },
		"find":    func(c call) lua.LValue { return s.entity(c.world().First(c.CheckString(1))) },
		"findAll": s.findAll, "within": s.within, "trace": s.trace, "floor": s.floor,
		"spawn": s.spawn, "spawnNPC": s.spawnNPC,
		"say":  notify(shared.NoticeLine),
		"show": notify(shared.NoticeCentre),
		"explode": func(c call) lua.LValue {
			s.box.Charge(printCost)
			c.world().Explode(sim.Damage{Point: c.point(1), Amount: int(c.number(2)), Attacker: c.optionalEntity(4), Cause: "a blast"}, c.number(3))
			return nil
		},
		"changeMap": func(c call) lua.LValue {
			c.game().RequestMap(game.MapRequest{Map: c.OptString(1, "")})
			return nil
		},
	})
}

func notify(kind shared.Notice) func(call) lua.LValue {
	return func(c call) lua.LValue {
		c.world().Notify(kind, c.text(1))
		return nil
	}
}

// list returns the entities that wanted accepts, or all for nil.
func (s *Script) list(all iter.Seq[*sim.Entity], wanted func(*sim.Entity) bool) lua.LValue {
	table, count := s.box.State.CreateTable(0, 0), 0
	for e := range all {
		s.box.Charge(2)
		if wanted == nil || wanted(e) {
			count++
			table.RawSetInt(count, s.entity(e))
		}
	}
	return table
}

func (s *Script) findAll(c call) lua.LValue {
	pattern := c.CheckString(1)
	if _, err := path.Match(pattern, ""); err != nil {
		c.ArgError(1, err.Error())
	}
	return s.list(c.world().All(), func(e *sim.Entity) bool {
		byName, _ := path.Match(pattern, e.Name())
		byClass, _ := path.Match(pattern, e.Class())
		return byName || byClass
	})
}

func (s *Script) within(c call) lua.LValue {
	centre, radius := c.point(1), c.number(2)
	reach := mgl32.Vec3{radius, radius, radius}
	return s.list(c.world().Within(bsp.Box{Min: centre.Sub(reach), Max: centre.Add(reach)}), func(e *sim.Entity) bool {
		var gap mgl32.Vec3
		for axis, at := range centre {
			gap[axis] = at - mgl32.Clamp(at, e.Bounds().Min[axis], e.Bounds().Max[axis])
		}
		return e.Handle().Slot != 0 && gap.Len() <= radius
	})
}

func (s *Script) trace(c call) lua.LValue {
	s.box.Charge(traceCost)
	w, from := c.world(), c.point(1)
	along := c.point(2).Sub(from)
	if along.Len() == 0 {
		return lua.LNil
	}
	hit := w.TraceShot(c.optionalEntity(3), from, along.Normalize(), along.Len())
	if !hit.Struck {
		return lua.LNil
	}
	table := s.box.State.CreateTable(0, 5)
	table.RawSetString("point", s.vector(hit.Point))
	table.RawSetString("normal", s.vector(hit.Normal))
	table.RawSetString("distance", lua.LNumber(hit.Distance))
	table.RawSetString("part", lua.LString(hit.Part.String()))
	if hit.Handle.Slot != 0 {
		table.RawSetString("entity", s.entity(w.Entity(hit.Handle)))
	}
	return table
}

// floor finds where a character could stand, at or below a point.
func (s *Script) floor(c call) lua.LValue {
	const longestDrop = 4096
	s.box.Charge(4 * traceCost)
	w := c.world()
	p, from := w.Stage().Profile, w.Footing(c.point(1))
	box := bsp.Box{Min: mgl32.Vec3{-p.HalfWidth, -p.HalfWidth, 0}, Max: mgl32.Vec3{p.HalfWidth, p.HalfWidth, p.Height}}
	t := w.Trace(collide.Sweep{Start: from, End: from.Sub(mgl32.Vec3{0, 0, longestDrop}), Box: box, Mask: collide.MaskShot}, nil)
	if t.StartSolid || t.Fraction == 1 {
		return lua.LNil
	}
	return s.vector(t.End)
}

func (s *Script) spawn(c call) lua.LValue {
	s.box.Charge(spawnCost)
	dict := bsp.Dict{{Key: "classname", Value: c.CheckString(1)}, {Key: "origin", Value: formatVector(c.vector64(2))}}
	pairs(c.OptTable(3, nil), func(key, value lua.LValue) {
		dict = append(dict, bsp.Pair{Key: key.String(), Value: keyText(value)})
	})
	e, err := c.world().Spawn(dict)
	c.check(err)
	return s.entity(e)
}

// keyText writes a value as a map would.
func keyText(value lua.LValue) string {
	if v, ok := asVector(value); ok {
		return formatVector(v)
	}
	switch value {
	case lua.LTrue:
		return "1"
	case lua.LFalse:
		return "0"
	}
	return value.String()
}

func (s *Script) spawnNPC(c call) lua.LValue {
	s.box.Charge(spawnCost)
	e, err := c.game().AddNPC(c.world().Footing(c.point(1)), c.numberOr(2, 0))
	c.check(err)
	return s.entity(e)
}
