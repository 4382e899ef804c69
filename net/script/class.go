package script

import (
	"slices"
	"strconv"

	"github.com/go-gl/mathgl/mgl32"
	lua "github.com/yuin/gopher-lua"

	"footfall/assets/bsp"
	"footfall/net/sim"
	"footfall/net/sim/game"
)

// class is an entity class that a script declares. It is copied out of the
// declaration at once, so that faults in it are found as the script loads.
type class struct {
	script *Script
	brush  bool
	// size is the half width and the height of the editor's box, or zero.
	size      mgl32.Vec2
	keys      []key
	takes     []signal
	sends     []sim.Signal
	callbacks map[string]*lua.LFunction
}

// key takes its type from its default.
type key struct {
	name, help string
	fallback   lua.LValue
}

type signal struct {
	name string
	act  *lua.LFunction
}

func stages() []string {
	return []string{"preSpawn", "spawn", "postSpawn", "preThink", "think", "postThink",
		"touch", "use", "pain", "die", "blocked", "arrive", "remove"}
}

func (s *Script) class(c call) lua.LValue {
	c.topLevelOnly("class")
	name, table := c.identifier(c.CheckAny(1)), c.CheckTable(2)
	c.onlyFields(table, append(stages(), "help", "brush", "size", "keys", "takes", "sends")...)
	if name == "worldspawn" {
		c.RaiseError("worldspawn cannot be replaced")
	}
	d := &class{script: s, brush: bool(field[lua.LBool](c, table, "brush")), callbacks: map[string]*lua.LFunction{}}
	for _, stage := range stages() {
		if fn := field[*lua.LFunction](c, table, stage); fn != nil {
			d.callbacks[stage], s.declared = fn, append(s.declared, fn)
		}
	}
	if size := field[*lua.LTable](c, table, "size"); size != nil {
		d.size = mgl32.Vec2{float32(lua.LVAsNumber(size.RawGetInt(1))), float32(lua.LVAsNumber(size.RawGetInt(2)))}
	}
	pairs(field[*lua.LTable](c, table, "keys"), func(name, value lua.LValue) { d.keys = append(d.keys, c.key(name, value)) })
	takes := field[*lua.LTable](c, table, "takes")
	pairs(takes, func(name, _ lua.LValue) {
		d.takes = append(d.takes, signal{c.identifier(name), field[*lua.LFunction](c, takes, name.String())})
		s.declared = append(s.declared, d.takes[len(d.takes)-1].act)
	})
	pairs(field[*lua.LTable](c, table, "sends"), func(name, help lua.LValue) {
		d.sends = append(d.sends, sim.Signal{Name: c.identifier(name), Help: help.String()})
	})
	s.classes = append(s.classes, sim.Class{Name: name, Help: string(field[lua.LString](c, table, "help")), Build: d.build})
	return nil
}

// key reads NAME = DEFAULT, or NAME = {DEFAULT, HELP}.
func (c call) key(name, value lua.LValue) key {
	k := key{name: c.identifier(name), fallback: value}
	if pair, ok := value.(*lua.LTable); ok {
		k.fallback, k.help = pair.RawGetInt(1), lua.LVAsString(pair.RawGetInt(2))
	}
	if slices.ContainsFunc(game.CommonKeys(), func(common sim.Key) bool { return common.Name == k.name }) {
		c.RaiseError("every entity has the key %s already: read it with key()", k.name)
	}
	_, isVector := asVector(k.fallback)
	if !isVector && !lua.LVCanConvToString(k.fallback) && k.fallback.Type() != lua.LTBool {
		c.RaiseError("the default of %s must be a number, text, a boolean or a vec", k.name)
	}
	return k
}

// read declares the key, and returns its value.
func (k key) read(s *Script, keys *sim.KeySet) lua.LValue {
	switch fallback := k.fallback.(type) {
	case lua.LNumber:
		var n float32
		keys.Number(&n, k.name, float32(fallback), k.help)
		return widen(n)
	case lua.LString:
		var text string
		keys.Text(&text, k.name, string(fallback), k.help)
		return lua.LString(text)
	case lua.LBool:
		n := 0
		if fallback {
			n = 1
		}
		keys.Integer(&n, k.name, n, k.help)
		return lua.LBool(n != 0)
	}
	var v mgl32.Vec3
	fallback, _ := asVector(k.fallback)
	keys.Vector(&v, k.name, narrow(fallback), k.help)
	return s.vector(v)
}

// widen gives the number that the mapper wrote: 0.1, and not 0.100000001.
func widen(n float32) lua.LNumber {
	wide, _ := strconv.ParseFloat(strconv.FormatFloat(float64(n), 'g', -1, 32), 64)
	return lua.LNumber(wide)
}

func (d *class) build(e *sim.Entity, keys *sim.KeySet) {
	s := d.script
	if d.brush {
		keys.Brush()
	}
	if half, height := d.size[0], d.size[1]; height > 0 {
		keys.EditorBox(bsp.Box{Min: mgl32.Vec3{-half, -half, 0}, Max: mgl32.Vec3{half, half, height}})
	}
	values := s.box.State.CreateTable(0, len(d.keys))
	for _, k := range d.keys {
		values.RawSetString(k.name, k.read(s, keys))
	}
	for _, t := range d.takes {
		keys.Takes(t.name, "", func(e, activator *sim.Entity) { s.run(t.act, s.entity(e), s.entity(activator)) })
	}
	for _, sent := range d.sends {
		keys.Sends(sent.Name, sent.Help)
	}
	if !e.Alive() { // it is only being described
		return
	}
	s.world = e.World() // a map's entities spawn before Start
	s.body(e).fields.RawSetString("keys", values)
	if d.size[1] > 0 && !d.brush {
		e.SetSize(d.size[0], d.size[1])
	}
	for stage, fn := range d.callbacks {
		s.bind(&e.On, stage, fn)
	}
}

// bind makes a Lua function one of an entity's callbacks.
func (s *Script) bind(on *sim.Callbacks, stage string, fn *lua.LFunction) {
	plain := func(e *sim.Entity) { s.run(fn, s.body(e).value) }
	hurt := func(e *sim.Entity, d sim.Damage) { s.run(fn, s.entity(e), s.damage(d)) }
	switch stage {
	case "preSpawn":
		on.PreSpawn = plain
	case "spawn":
		on.Spawn = plain
	case "postSpawn":
		on.PostSpawn = plain
	case "preThink":
		on.PreThink = plain
	case "think":
		on.Think = plain
	case "postThink":
		on.PostThink = plain
	case "arrive":
		on.Arrive = plain
	case "remove":
		on.Remove = plain
	case "pain":
		on.Pain = hurt
	case "die":
		on.Die = hurt
	case "blocked":
		on.Blocked = func(e, other *sim.Entity) { s.run(fn, s.entity(e), s.entity(other)) }
	case "touch":
		on.Touch = func(e *sim.Entity, t sim.Touch) { s.run(fn, s.entity(e), s.entity(t.Other), s.vector(t.Plane.Normal)) }
	case "use":
		on.Use = func(e *sim.Entity, u sim.Use) {
			s.run(fn, s.entity(e), s.entity(u.Activator), lua.LString(useTypes()[u.Type]), lua.LNumber(u.Value))
		}
	}
}
