package sandbox

import (
	"math"
	"strings"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/script/internal/sandbox/internal/codegen"
	"footfall/net/script/internal/sandbox/internal/number"
)

func (b *Box) newOperators() *codegen.Operators {
	// A call takes a few more instructions than the one that it stands for. Those are given back.
	operator := func(extra int, run func(Args) int) *lua.LFunction {
		return b.function(func(a Args) int {
			b.Charge(-extra)
			return run(a)
		})
	}
	return &codegen.Operators{
		Concat: operator(1, b.concat), Length: operator(2, b.measure), Fill: operator(3, b.lengths.fill),
		Modulo: operator(3, arithmetic("__mod", modulo, lua.LTNumber)),
		Power:  operator(3, arithmetic("__pow", number.Pow, lua.LTNumber)),
		ForNumber: operator(2, func(a Args) int {
			n, ok := Number(a.Get(1))
			if !ok {
				a.RaiseError("'for' needs numbers, not a %s value", a.Get(1).Type())
			}
			return a.give(lua.LNumber(n))
		}),
	}
}

// stringArithmetic returns metamethods for strings. gopher-lua tries those before
// its own conversion, which would read "010" as 8.
func stringArithmetic() functions {
	method := func(event string, compute func(x, y float64) float64) func(Args) int {
		return arithmetic(event, compute, lua.LTString)
	}
	negate := method("__unm", func(x, _ float64) float64 { return -x })
	return functions{
		"__add": method("__add", func(x, y float64) float64 { return x + y }),
		"__sub": method("__sub", func(x, y float64) float64 { return x - y }),
		"__mul": method("__mul", func(x, y float64) float64 { return x * y }),
		"__div": method("__div", func(x, y float64) float64 { return x / y }),
		"__unm": func(a Args) int {
			a.Push(a.Get(1))
			return negate(a)
		},
	}
}

// arithmetic returns an operator on numbers, on strings that spell them, and on
// values with a metamethod, but for those of the type whose metamethod it is.
func arithmetic(event string, compute func(x, y float64) float64, own lua.LValueType) func(Args) int {
	return func(a Args) int {
		left, right := a.Get(1), a.Get(2)
		x, leftIsNumber := Number(left)
		if y, ok := Number(right); ok && leftIsNumber {
			return a.give(lua.LNumber(compute(x, y)))
		}
		for _, value := range [...]lua.LValue{left, right} {
			if method := a.GetMetaField(value, event); method != lua.LNil && value.Type() != own {
				return a.give(a.call(method, left, right))
			}
		}
		if leftIsNumber {
			left = right
		}
		a.RaiseError("attempt to perform arithmetic on a %s value", left.Type())
		return 0
	}
}

// modulo is Lua's formula. The conversion keeps arm64 from fusing its last two steps.
func modulo(x, y float64) float64 { return x - float64(math.Floor(x/y)*y) }

// concat joins from the right, which matters only to metamethods. Every string
// is charged for, or forty instructions could fill the memory by doubling one.
func (b *Box) concat(a Args) int {
	for top := a.GetTop(); top > 1; top = a.GetTop() {
		first := top + 1
		for first > 1 && lua.LVCanConvToString(a.Get(first-1)) {
			first--
		}
		if first < top {
			var joined strings.Builder
			for n := first; n <= top; n++ {
				joined.WriteString(a.CheckString(n))
				checkSize(a, joined.Len())
			}
			a.SetTop(first - 1)
			b.giveString(a, joined.String())
			continue
		}
		left, right := a.Get(top-1), a.Get(top)
		a.SetTop(top - 2)
		a.Push(a.call(concatMethod(a, left, right), left, right))
	}
	return 1
}

func concatMethod(a Args, left, right lua.LValue) lua.LValue {
	for _, value := range [...]lua.LValue{left, right} {
		if method := a.GetMetaField(value, "__concat"); method != lua.LNil {
			return method
		}
	}
	if lua.LVCanConvToString(left) {
		left = right
	}
	a.RaiseError("attempt to concatenate a %s value", left.Type())
	return nil
}

// measure is "#". In Lua 5.1 a table's __len counts for nothing.
func (b *Box) measure(a Args) int {
	switch value := a.Get(1).(type) {
	case lua.LString:
		return a.give(lua.LNumber(len(value)))
	case *lua.LTable:
		return a.give(lua.LNumber(b.lengths.of(value)))
	}
	method := a.GetMetaField(a.Get(1), "__len")
	if method == lua.LNil {
		a.RaiseError("attempt to get length of a %s value", a.Get(1).Type())
	}
	return a.give(a.call(method, a.Get(1)))
}
