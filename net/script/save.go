package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/console"
)

// maxSavedValues bounds what is kept of one script.
const maxSavedValues = 200_000

// saver turns a script's values into plain data, each once.
type saver struct {
	natives   map[lua.LValue]string
	protos    map[*lua.FunctionProto]int
	tables    map[*lua.LTable]*savedTable
	functions map[*lua.LFunction]*savedFunction
	cells     map[*lua.Upvalue]*savedCell
	bodies    map[*body]*savedBody
	timers    map[*timer]*savedTimer

	// within names the variable that is being saved, for lost.
	within string
	lost   []string
	count  int
}

// Save returns the script's state, between two ticks. The texts say what could not be kept.
func (s *Script) Save() (saved *Saved, lost []string) {
	v := &saver{natives: map[lua.LValue]string{}, protos: map[*lua.FunctionProto]int{}, tables: map[*lua.LTable]*savedTable{},
		functions: map[*lua.LFunction]*savedFunction{}, cells: map[*lua.Upvalue]*savedCell{}, bodies: map[*body]*savedBody{}, timers: map[*timer]*savedTimer{}}
	for _, name := range slices.Sorted(maps.Keys(s.natives)) {
		v.natives[s.natives[name]] = name
	}
	for i, p := range s.protos {
		v.protos[p] = i
	}
	saved = &Saved{name: s.name, textHash: s.textHash, stopped: s.stopped, chance: *s.box.Chance, widgets: s.widgets}
	v.variables(s, saved)
	v.within = "a handler or a timer"
	saved.handlers = v.listeners(s.handlers)
	for _, t := range s.timers {
		saved.timers = append(saved.timers, v.timer(t))
	}
	v.within = "an entity's fields"
	for e := range s.world.All() {
		if b := s.bodies[e]; b != nil {
			saved.bodies = append(saved.bodies, v.body(b))
		}
	}
	for _, w := range s.walks {
		if w.body.walk == w {
			saved.walks = append(saved.walks, savedWalk{v.body(w.body), w.walker, v.function(w.then)})
		}
	}
	for _, what := range slices.Compact(v.lost) {
		lost = append(lost, s.name+": "+what)
	}
	return saved, lost
}

func (v *saver) variables(s *Script, saved *Saved) {
	locals := slices.Sorted(maps.Keys(s.locals))
	for _, name := range locals {
		v.cells[s.locals[name]] = &savedCell{name: name}
		saved.locals = append(saved.locals, v.cells[s.locals[name]])
	}
	for i, name := range locals {
		v.within, _, _ = strings.Cut(name, "#")
		saved.locals[i].value = v.value(s.locals[name].Value())
	}
	pairs(s.box.State.G.Global, func(name, value lua.LValue) {
		if s.natives[name.String()] != value {
			v.within = console.Shorten(name.String(), 40)
			saved.globals = append(saved.globals, savedPair{v.value(name), v.value(value)})
		}
	})
}

func (v *saver) lose(what string) { v.lost = append(v.lost, what+" in "+v.within) }

func (v *saver) value(value lua.LValue) savedValue {
	v.count++
	if v.count > maxSavedValues {
		v.lose(fmt.Sprintf("the values past the first %d,", maxSavedValues))
		return savedValue{}
	}
	if saved, isPlain := savePlain(value); isPlain {
		return saved
	}
	switch value := value.(type) {
	case *lua.LTable:
		if name := v.natives[value]; name != "" {
			return savedValue{native: name}
		}
		return savedValue{table: v.table(value)}
	case *lua.LFunction:
		return savedValue{function: v.function(value)}
	case *lua.LUserData:
		return v.userData(value)
	case *lua.LState:
		v.lose("a coroutine")
	}
	return savedValue{}
}

func (v *saver) userData(data *lua.LUserData) savedValue {
	switch value := data.Value.(type) {
	case *body:
		return savedValue{body: v.body(value)}
	case *timer:
		return savedValue{timer: v.timer(value)}
	}
	return savedValue{}
}

func (v *saver) pairs(table *lua.LTable) (list []savedPair) {
	pairs(table, func(key, value lua.LValue) {
		if v.count <= maxSavedValues {
			list = append(list, savedPair{v.value(key), v.value(value)})
		}
	})
	return list
}

func (v *saver) table(table *lua.LTable) *savedTable {
	if v.tables[table] == nil {
		saved := &savedTable{}
		v.tables[table] = saved
		saved.pairs = v.pairs(table)
		if metatable, ok := table.Metatable.(*lua.LTable); ok {
			saved.metatable = v.table(metatable)
		}
	}
	return v.tables[table]
}

func (v *saver) function(fn *lua.LFunction) *savedFunction {
	switch {
	case fn == nil || v.functions[fn] != nil:
	case v.natives[fn] != "":
		v.functions[fn] = &savedFunction{native: v.natives[fn]}
	case fn.IsG || v.protos[fn.Proto] == 0: // the first is the top level, which no value holds
		v.lose("a waiting coroutine or iterator")
	default:
		saved := &savedFunction{proto: v.protos[fn.Proto]}
		v.functions[fn] = saved
		for _, cell := range fn.Upvalues {
			if v.cells[cell] == nil {
				v.cells[cell] = &savedCell{}
				v.cells[cell].value = v.value(cell.Value())
			}
			saved.cells = append(saved.cells, v.cells[cell])
		}
	}
	return v.functions[fn]
}

func (v *saver) listeners(all map[string][]*lua.LFunction) map[string][]*savedFunction {
	saved := map[string][]*savedFunction{}
	for name, list := range all {
		for _, fn := range list {
			saved[name] = append(saved[name], v.function(fn))
		}
	}
	return saved
}

func (v *saver) body(b *body) *savedBody {
	if v.bodies[b] == nil {
		saved := &savedBody{entity: b.entity}
		v.bodies[b] = saved
		saved.fields, saved.listeners = v.pairs(&b.fields), v.listeners(b.listeners)
	}
	return v.bodies[b]
}

func (v *saver) timer(t *timer) *savedTimer {
	if v.timers[t] == nil {
		saved := &savedTimer{due: t.due, period: t.period}
		v.timers[t] = saved
		saved.run = v.function(t.run)
	}
	return v.timers[t]
}
