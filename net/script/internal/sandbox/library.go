package sandbox

import (
	"math/bits"
	"math/rand/v2"
	"slices"
	"strings"

	lua "github.com/yuin/gopher-lua"
)

// kept lists the globals that survive. Naming what stays, and not what goes,
// keeps out whatever a later gopher-lua adds.
const kept = `_G _VERSION assert error getmetatable ipairs next pairs rawequal rawget rawset select
	setmetatable tonumber tostring type unpack coroutine math string table`

func (b *Box) openLibrary(seed uint64) {
	l := b.State
	for _, open := range []lua.LGFunction{lua.OpenBase, lua.OpenTable, lua.OpenString, lua.OpenMath, lua.OpenCoroutine} {
		l.Push(l.NewFunction(open))
		l.Call(0, 0)
	}
	globals := l.G.Global
	for name, _ := globals.Next(lua.LNil); name != lua.LNil; name, _ = globals.Next(name) {
		if !slices.Contains(strings.Fields(kept), name.String()) {
			globals.RawSet(name, lua.LNil)
		}
	}
	l.SetFuncs(globals, map[string]lua.LGFunction{"pcall": b.pcall, "xpcall": b.xpcall, joinCheck: func(l *lua.LState) int {
		b.allocate(l, len(lua.LVAsString(l.Get(1))))
		return 1
	}})
	b.limitStrings()
	b.limitTables()
	b.limitCoroutines()
	b.seedRandom(seed)
}

// allocate charges for a string, and refuses one that is too long.
func (b *Box) allocate(l *lua.LState, size int) {
	if size > maxString {
		l.RaiseError("a string may hold at most %d bytes", maxString)
	}
	b.Charge(size / 16)
}

// before puts a check in front of a library function.
func (b *Box) before(library, name string, check func(l *lua.LState)) {
	fn := b.State.GetField(b.State.GetGlobal(library), name).(*lua.LFunction)
	plain := fn.GFunction
	fn.GFunction = func(l *lua.LState) int {
		check(l)
		return plain(l)
	}
}

func (b *Box) limitStrings() {
	b.State.SetField(b.State.GetGlobal("string"), "dump", lua.LNil)
	for _, name := range []string{"byte", "find", "gmatch", "lower", "match", "reverse", "upper"} {
		b.before("string", name, func(l *lua.LState) { b.Charge(len(l.CheckString(1)) / 4) })
	}
	b.before("string", "rep", func(l *lua.LState) {
		size := float64(len(l.CheckString(1))) * float64(l.CheckNumber(2))
		b.allocate(l, int(max(0, min(size, maxString+1))))
	})
	b.before("string", "format", func(l *lua.LState) {
		size := len(l.CheckString(1))
		for _, directive := range strings.Split(l.CheckString(1), "%")[1:] {
			flags := directive[:len(directive)-len(strings.TrimLeft(directive, "-+ #.0123456789*["))]
			for number := range strings.SplitSeq(strings.TrimLeft(flags, "-+ #0"), ".") {
				if len(number) > 2 || strings.ContainsAny(number, "*[") {
					l.RaiseError("invalid format: a width or precision has at most two digits")
				}
			}
		}
		for i := 2; i <= l.GetTop(); i++ {
			size += len(lua.LVAsString(l.Get(i)))
		}
		b.allocate(l, size)
	})
	b.before("string", "gsub", b.checkSubstitution)
}

// checkSubstitution bounds gsub by the worst case for a string, and by a running
// total for a function or a table.
func (b *Box) checkSubstitution(l *lua.LState) {
	subject, with := l.CheckString(1), l.CheckAny(3)
	// gopher-lua copies the whole subject for each match.
	b.Charge(len(subject) + len(subject)*len(subject)/4096)
	if b.meter.left < 0 {
		l.RaiseError("string.gsub: %d bytes are too many to search", len(subject))
	}
	if text, ok := with.(lua.LString); ok {
		matches := min(len(subject)+1, max(l.OptInt(4, maxString), 0))
		b.allocate(l, matches*len(text)+len(subject)*strings.Count(string(text), "%"))
		return
	}
	size := len(subject)
	l.Replace(3, l.NewFunction(func(l *lua.LState) int {
		if with.Type() == lua.LTTable {
			l.Push(l.GetTable(with, l.Get(1)))
		} else {
			l.Insert(with, 1)
			l.Call(l.GetTop()-1, 1)
		}
		size += len(lua.LVAsString(l.Get(-1)))
		if size > maxString {
			b.allocate(l, size)
		}
		return 1
	}))
}

func (b *Box) limitTables() {
	b.before("table", "concat", func(l *lua.LState) {
		list, size := l.CheckTable(1), 0
		for i := max(l.OptInt(3, 1), 1); i <= min(l.OptInt(4, list.Len()), list.Len()); i++ {
			size += len(lua.LVAsString(list.RawGetInt(i))) + len(l.OptString(2, ""))
			b.Charge(1)
		}
		b.allocate(l, size)
	})
	b.before("table", "sort", func(l *lua.LState) {
		count := l.CheckTable(1).Len()
		b.Charge(count * bits.Len(uint(count)))
	})
	// With a position, these move all that follows it.
	for name, arguments := range map[string]int{"insert": 3, "remove": 2} {
		b.before("table", name, func(l *lua.LState) {
			if l.GetTop() >= arguments {
				b.Charge(l.CheckTable(1).Len() / 16)
			}
		})
	}
}

// limitCoroutines makes new threads count against the budget.
func (b *Box) limitCoroutines() {
	const cost = 2000 // for a thread's stacks
	for _, name := range []string{"create", "wrap"} {
		fn := b.State.GetField(b.State.GetGlobal("coroutine"), name).(*lua.LFunction)
		plain := fn.GFunction
		fn.GFunction = func(l *lua.LState) int {
			b.Charge(cost)
			// A thread would otherwise derive a context of its own, which counts nothing.
			l.CheckFunction(1)
			l.RemoveContext()
			results := plain(l)
			l.SetContext(&b.meter)
			made := l.Get(-1)
			if wrapper, ok := made.(*lua.LFunction); ok {
				made = wrapper.Upvalues[0].Value()
			}
			made.(*lua.LState).SetContext(&b.meter)
			return results
		}
	}
}

// seedRandom gives the script chance of its own, so that a game can be repeated.
func (b *Box) seedRandom(seed uint64) {
	source := rand.NewPCG(seed, 0)
	chance := rand.New(source)
	b.State.SetFuncs(b.State.GetGlobal("math").(*lua.LTable), map[string]lua.LGFunction{
		"randomseed": func(l *lua.LState) int {
			source.Seed(uint64(l.CheckInt64(1)), 0)
			return 0
		},
		"random": func(l *lua.LState) int {
			if l.GetTop() == 0 {
				l.Push(lua.LNumber(chance.Float64()))
				return 1
			}
			low, high := int64(1), l.CheckInt64(1)
			if l.GetTop() > 1 {
				low, high = high, l.CheckInt64(2)
			}
			if high < low || high-low+1 <= 0 {
				l.ArgError(l.GetTop(), "interval is empty")
			}
			l.Push(lua.LNumber(low + chance.Int64N(high-low+1)))
			return 1
		},
	})
}

func (b *Box) pcall(l *lua.LState) int { return b.attempt(l, nil, 2) }

func (b *Box) xpcall(l *lua.LState) int { return b.attempt(l, l.CheckFunction(2), 3) }

// attempt calls the first argument with those from first on. A spent budget
// cannot be caught.
func (b *Box) attempt(l *lua.LState, handler *lua.LFunction, first int) int {
	var args []lua.LValue
	for i := first; i <= l.GetTop(); i++ {
		args = append(args, l.Get(i))
	}
	thread, fault := b.protect(l.CheckAny(1), args, lua.MultRet)
	l.Push(lua.LBool(fault == nil))
	if fault == nil {
		results := thread.GetTop()
		thread.XMoveTo(l, results)
		return 1 + results
	}
	if b.meter.left < 0 {
		l.Error(fault.Object, 0)
	}
	if l.Push(fault.Object); handler != nil {
		l.Insert(handler, l.GetTop())
		l.Call(1, 1)
	}
	return 2
}
