package sandbox

import (
	lua "github.com/yuin/gopher-lua"

	"footfall/net/script/internal/sandbox/internal/number"
)

// Number returns a number, or that which a string spells. Unlike gopher-lua's
// own conversions, this and Text give what Lua 5.1 does.
func Number(value lua.LValue) (float64, bool) {
	switch value := value.(type) {
	case lua.LNumber:
		return float64(value), true
	case lua.LString:
		return number.Parse(string(value))
	}
	return 0, false
}

// Text returns a string, or a number as one.
func Text(value lua.LValue) (string, bool) {
	switch value := value.(type) {
	case lua.LNumber:
		return number.Format(float64(value)), true
	case lua.LString:
		return string(value), true
	}
	return "", false
}

// Args is a call from Lua to Go. Its methods hide those of gopher-lua's that
// convert between numbers and strings, and raise a Lua error for a bad argument.
type Args struct{ *lua.LState }

// CheckNumber returns an argument as Number does.
func (a Args) CheckNumber(n int) lua.LNumber {
	value, ok := Number(a.Get(n))
	if !ok {
		a.TypeError(n, lua.LTNumber)
	}
	return lua.LNumber(value)
}

// OptNumber is CheckNumber for an argument that may be nil.
func (a Args) OptNumber(n int, fallback lua.LNumber) lua.LNumber {
	if a.Get(n) == lua.LNil {
		return fallback
	}
	return a.CheckNumber(n)
}

// CheckInt is CheckNumber without the fraction.
func (a Args) CheckInt(n int) int { return int(number.Integer(float64(a.CheckNumber(n)))) }

// OptInt is CheckInt for an argument that may be nil.
func (a Args) OptInt(n, fallback int) int {
	if a.Get(n) == lua.LNil {
		return fallback
	}
	return a.CheckInt(n)
}

// CheckString returns an argument as Text does.
func (a Args) CheckString(n int) string {
	text, ok := Text(a.Get(n))
	if !ok {
		a.TypeError(n, lua.LTString)
	}
	return text
}

// OptString is CheckString for an argument that may be nil.
func (a Args) OptString(n int, fallback string) string {
	if a.Get(n) == lua.LNil {
		return fallback
	}
	return a.CheckString(n)
}

// ToStringMeta is Lua's tostring.
func (a Args) ToStringMeta(value lua.LValue) lua.LValue {
	if method := a.GetMetaField(value, "__tostring"); method != lua.LNil {
		return a.call(method, value)
	}
	if text, ok := Text(value); ok {
		return lua.LString(text)
	}
	return lua.LString(value.String())
}

// call returns a function's first result.
func (a Args) call(fn lua.LValue, args ...lua.LValue) lua.LValue {
	a.Push(fn)
	a.Call(a.give(args...), 1)
	result := a.Get(-1)
	a.Pop(1)
	return result
}

// give pushes values, and returns how many.
func (a Args) give(values ...lua.LValue) int {
	for _, value := range values {
		a.Push(value)
	}
	return len(values)
}

// from returns the arguments from one on.
func (a Args) from(first int) (values []lua.LValue) {
	for n := first; n <= a.GetTop(); n++ {
		values = append(values, a.Get(n))
	}
	return values
}

func (a Args) float(n int) float64 { return float64(a.CheckNumber(n)) }
