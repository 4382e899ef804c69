package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/script/internal/sandbox/internal/number"
)

func (b *Box) baseFunctions() functions {
	nextEntry, nextItem := b.function(next), b.function(func(a Args) int {
		index := a.CheckInt(2) + 1
		if value := item(a.CheckTable(1), index); value != lua.LNil {
			return a.give(lua.LNumber(index), value)
		}
		return 0
	})
	return functions{
		"assert": assert, "error": raise, "select": choose, "tonumber": toNumber, "unpack": b.unpack,
		"next": next, "setmetatable": setMetatable, "pcall": b.pcall, "xpcall": b.xpcall,
		"pairs":        func(a Args) int { return a.give(nextEntry, a.CheckTable(1), lua.LNil) },
		"ipairs":       func(a Args) int { return a.give(nextItem, a.CheckTable(1), lua.LNumber(0)) },
		"getmetatable": func(a Args) int { return a.give(a.GetMetatable(a.CheckAny(1))) },
		"rawequal":     func(a Args) int { return a.give(lua.LBool(a.CheckAny(1) == a.CheckAny(2))) },
		"rawget":       func(a Args) int { return a.give(a.CheckTable(1).RawGet(a.CheckAny(2))) },
		"tostring":     func(a Args) int { return a.give(a.ToStringMeta(a.CheckAny(1))) },
		"type":         func(a Args) int { return a.give(lua.LString(a.CheckAny(1).Type().String())) },
		"rawset": func(a Args) int {
			a.RawSet(a.CheckTable(1), a.CheckAny(2), a.CheckAny(3))
			return a.give(a.Get(1))
		},
	}
}

func next(a Args) int {
	if key, value := a.CheckTable(1).Next(a.Get(2)); key != lua.LNil {
		return a.give(key, value)
	}
	return a.give(lua.LNil)
}

func assert(a Args) int {
	if lua.LVIsFalse(a.CheckAny(1)) {
		a.raiseFrom(1, lua.LString(a.OptString(2, "assertion failed!")))
	}
	return a.GetTop()
}

func raise(a Args) int {
	a.raiseFrom(a.OptInt(2, 1), a.Get(1))
	return 0
}

// raiseFrom raises a value as an error. Text gets the place of the call some levels up, unless that is 0.
func (a Args) raiseFrom(level int, value lua.LValue) {
	if text, ok := Text(value); ok && level > 0 {
		value = lua.LString(a.place(level) + text)
	}
	a.Error(value, 0)
}

func choose(a Args) int {
	count := a.GetTop() - 1
	if text, ok := a.Get(1).(lua.LString); ok && strings.HasPrefix(string(text), "#") {
		return a.give(lua.LNumber(count))
	}
	first := a.CheckInt(1)
	if first < 0 {
		first += count + 1
	}
	if first < 1 {
		a.ArgError(1, "index out of range")
	}
	return max(count-first+1, 0)
}

func toNumber(a Args) int {
	n, ok := Number(a.CheckAny(1))
	if base := a.OptInt(2, 10); base < 2 || base > 36 {
		a.ArgError(2, "base out of range")
	} else if base != 10 {
		n, ok = number.ParseBase(a.CheckString(1), base)
	}
	if !ok {
		return a.give(lua.LNil)
	}
	return a.give(lua.LNumber(n))
}

func setMetatable(a Args) int {
	table, meta := a.CheckTable(1), a.CheckAny(2)
	a.CheckTypes(2, lua.LTNil, lua.LTTable)
	if a.GetMetaField(table, "__metatable") != lua.LNil {
		a.RaiseError("cannot change a protected metatable")
	}
	table.Metatable = meta
	return a.give(table)
}

func (b *Box) pcall(a Args) int {
	results, fault := b.attempt(a, a.CheckAny(1), a.from(2)...)
	if fault != nil {
		return a.give(lua.LFalse, fault)
	}
	return results
}

func (b *Box) xpcall(a Args) int {
	handler := a.CheckAny(2)
	results, fault := b.attempt(a, a.Get(1))
	if fault == nil {
		return results
	}
	results, fault = b.attempt(a, handler, fault)
	if fault != nil {
		return a.give(lua.LFalse, lua.LString("error in error handling"))
	}
	return a.give(lua.LFalse, a.Get(a.GetTop()-results+2))
}

// attempt pushes true and a function's results, or else returns its error. A
// spent budget cannot be caught.
func (b *Box) attempt(a Args, fn lua.LValue, args ...lua.LValue) (pushed int, fault lua.LValue) {
	thread, failure := b.protect(fn, args, lua.MultRet)
	if failure != nil {
		if b.meter.left < 0 {
			a.Error(failure.Object, 0)
		}
		return 0, failure.Object
	}
	defer thread.SetTop(0)
	return a.give(lua.LTrue) + a.give(Args{thread}.from(1)...), nil
}
