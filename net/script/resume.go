package script

import (
	"math"
	"slices"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/console"
	"footfall/net/sim"
)

// loader turns a Saved back into values, each once. Where the script's text has
// changed its saved functions mean nothing, and it keeps in each one's place
// whichever the top level has just put there: the fresh one.
type loader struct {
	*Script
	changed   bool
	tables    map[*savedTable]*lua.LTable
	functions map[*savedFunction]*lua.LFunction
	cells     map[*savedCell]*lua.Upvalue
	filled    map[*savedBody]bool
	made      map[*savedTimer]*timer
}

// Resume is Start for a world that has been loaded with the script's state. It raises
// "load" in place of "start" and "join", and reports whether the text has changed
// since. Then the script has its data, but only the top level's handlers and timers.
func (s *Script) Resume(w *sim.World, commands *console.Console, saved *Saved) (changed bool) {
	l := &loader{Script: s, changed: saved.textHash != s.textHash, tables: map[*savedTable]*lua.LTable{},
		functions: map[*savedFunction]*lua.LFunction{}, cells: map[*savedCell]*lua.Upvalue{}, filled: map[*savedBody]bool{}, made: map[*savedTimer]*timer{}}
	s.world, *s.box.Chance, s.widgets = w, saved.chance, saved.widgets
	l.variables(saved)
	for _, b := range saved.bodies {
		l.body(b)
	}
	for _, one := range saved.walks {
		if b := l.body(one.body); b != nil && b.walk == nil {
			b.walk = &walk{body: b, walker: one.walker, then: l.function(one.then)}
			s.walks = append(s.walks, b.walk)
		}
	}
	for _, t := range s.timers {
		t.due += w.Time()
	}
	if !l.changed {
		s.stopped, s.handlers, s.timers = saved.stopped, l.listeners(saved.handlers), nil
		for _, t := range slices.DeleteFunc(saved.timers, func(t *savedTimer) bool { return t == nil }) {
			s.timers = append(s.timers, l.timer(t))
		}
	}
	if s.attach(w, commands) {
		s.raise("load", lua.LBool(l.changed))
	}
	return l.changed
}

func (l *loader) variables(saved *Saved) {
	locals := slices.DeleteFunc(saved.locals, func(cell *savedCell) bool { return cell == nil || l.locals[cell.name] == nil })
	for _, cell := range locals {
		l.cells[cell] = l.locals[cell.name]
	}
	for _, cell := range locals {
		l.cells[cell].SetValue(l.value(cell.value, l.cells[cell].Value()))
	}
	globals, fresh := l.box.State.G.Global, l.box.State.NewTable()
	pairs(globals, func(name, value lua.LValue) {
		if l.natives[name.String()] != value {
			fresh.RawSet(name, value)
		}
	})
	pairs(fresh, func(name, _ lua.LValue) { globals.RawSet(name, lua.LNil) })
	l.fill(globals, saved.globals, fresh)
}

// fill sets a table's pairs. If the text has changed, it gains whichever of the
// fresh table's fields it lacks.
func (l *loader) fill(table *lua.LTable, saved []savedPair, fresh *lua.LTable) {
	for _, pair := range saved {
		key, counterpart := l.value(pair.key, lua.LNil), lua.LNil
		if n, isNumber := key.(lua.LNumber); key == lua.LNil || isNumber && math.IsNaN(float64(n)) {
			continue
		}
		if fresh != nil {
			counterpart = fresh.RawGet(key)
		}
		table.RawSet(key, l.value(pair.value, counterpart))
	}
	pairs(fresh, func(key, value lua.LValue) {
		if l.changed && key.Type() == lua.LTString && table.RawGet(key) == lua.LNil {
			table.RawSet(key, value)
		}
	})
}

func (l *loader) value(v savedValue, fresh lua.LValue) lua.LValue {
	switch {
	case l.natives[v.native] != nil:
		return l.natives[v.native]
	case v.table != nil:
		return l.table(v.table, fresh)
	case l.function(v.function) != nil:
		return l.function(v.function)
	case l.body(v.body) != nil:
		return l.body(v.body).value
	case v.timer != nil && !l.changed:
		return l.timer(v.timer).value
	case l.changed && (v.function != nil || v.timer != nil):
		return fresh
	}
	return l.plain(v)
}

func (l *loader) table(saved *savedTable, fresh lua.LValue) *lua.LTable {
	if l.tables[saved] == nil {
		table := l.box.State.NewTable()
		l.tables[saved] = table
		counterpart, _ := fresh.(*lua.LTable)
		l.fill(table, saved.pairs, counterpart)
		if saved.metatable != nil && counterpart != nil {
			table.Metatable = l.table(saved.metatable, counterpart.Metatable)
		} else if saved.metatable != nil {
			table.Metatable = l.table(saved.metatable, lua.LNil)
		}
	}
	return l.tables[saved]
}

// function returns nil for one that cannot be had.
func (l *loader) function(saved *savedFunction) *lua.LFunction {
	switch {
	case saved == nil || l.functions[saved] != nil:
	case saved.native != "":
		l.functions[saved], _ = l.natives[saved.native].(*lua.LFunction)
	case l.changed || saved.proto < 0 || saved.proto >= len(l.protos):
	case len(saved.cells) == int(l.protos[saved.proto].NumUpvalues) && !slices.Contains(saved.cells, nil):
		fn := l.box.State.NewFunctionFromProto(l.protos[saved.proto])
		l.functions[saved] = fn
		for i, cell := range saved.cells {
			if l.cells[cell] == nil {
				l.cells[cell] = &lua.Upvalue{}
				l.cells[cell].SetValue(l.value(cell.value, lua.LNil))
			}
			fn.Upvalues[i] = l.cells[cell]
		}
	}
	return l.functions[saved]
}

func (l *loader) listeners(saved map[string][]*savedFunction) map[string][]*lua.LFunction {
	all := map[string][]*lua.LFunction{}
	for name, list := range saved {
		for _, one := range list {
			if fn := l.function(one); fn != nil {
				all[name] = append(all[name], fn)
			}
		}
	}
	return all
}

func (l *loader) body(saved *savedBody) *body {
	if saved == nil || saved.entity == nil {
		return nil
	}
	b := l.Script.body(saved.entity)
	if !l.filled[saved] {
		l.filled[saved] = true
		l.fill(&b.fields, saved.fields, nil)
		b.listeners = l.listeners(saved.listeners)
	}
	return b
}

func (l *loader) timer(saved *savedTimer) *timer {
	if l.made[saved] == nil {
		t := &timer{due: saved.due, period: saved.period}
		t.value = &lua.LUserData{Value: t, Metatable: l.timerType}
		l.made[saved] = t
		t.run = l.function(saved.run)
	}
	return l.made[saved]
}
