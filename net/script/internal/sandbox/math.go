package sandbox

import (
	"math"
	"math/rand/v2"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/script/internal/sandbox/internal/number"
)

const radiansPerDegree = math.Pi / 180

func addConstants(library *lua.LTable) {
	library.RawSetString("huge", lua.LNumber(math.Inf(1)))
	library.RawSetString("pi", lua.LNumber(math.Pi))
}

func (b *Box) mathFunctions() functions {
	all := randomFunctions(b.Chance)
	for name, compute := range map[string]func(float64) float64{
		"abs": math.Abs, "ceil": math.Ceil, "floor": math.Floor, "sqrt": math.Sqrt,
		"exp": number.Exp, "log": number.Log, "log10": number.Log10,
		"sin": math.Sin, "cos": math.Cos, "tan": math.Tan, "asin": math.Asin, "acos": math.Acos, "atan": math.Atan,
		"sinh": math.Sinh, "cosh": math.Cosh, "tanh": math.Tanh,
		"deg": func(x float64) float64 { return x / radiansPerDegree },
		"rad": func(x float64) float64 { return x * radiansPerDegree },
	} {
		all[name] = func(a Args) int { return a.give(lua.LNumber(compute(a.float(1)))) }
	}
	for name, compute := range map[string]func(x, y float64) float64{
		"atan2": math.Atan2, "fmod": math.Mod, "mod": math.Mod, "pow": number.Pow,
	} {
		all[name] = func(a Args) int { return a.give(lua.LNumber(compute(a.float(1), a.float(2)))) }
	}
	all["max"] = extreme(func(x, best float64) bool { return x > best })
	all["min"] = extreme(func(x, best float64) bool { return x < best })
	all["ldexp"] = func(a Args) int { return a.give(lua.LNumber(math.Ldexp(a.float(1), int(int32(a.CheckInt(2)))))) }
	all["frexp"] = func(a Args) int {
		fraction, exponent := math.Frexp(a.float(1))
		return a.give(lua.LNumber(fraction), lua.LNumber(exponent))
	}
	all["modf"] = func(a Args) int {
		whole, fraction := math.Modf(a.float(1))
		if math.IsInf(whole, 0) {
			fraction = math.Copysign(0, whole)
		}
		return a.give(lua.LNumber(whole), lua.LNumber(fraction))
	}
	return all
}

func extreme(beats func(x, best float64) bool) func(Args) int {
	return func(a Args) int {
		best := a.float(1)
		for n := 2; n <= a.GetTop(); n++ {
			if x := a.float(n); beats(x, best) {
				best = x
			}
		}
		return a.give(lua.LNumber(best))
	}
}

// randomFunctions give the script chance of its own, so that a game can be repeated.
func randomFunctions(source *rand.PCG) functions {
	chance := rand.New(source)
	return functions{
		"randomseed": func(a Args) int {
			source.Seed(uint64(a.CheckInt(1)), 0)
			return 0
		},
		"random": func(a Args) int {
			if a.GetTop() == 0 {
				return a.give(lua.LNumber(chance.Float64()))
			}
			low, high := 1, a.CheckInt(1)
			if a.GetTop() > 1 {
				low, high = high, a.CheckInt(2)
			}
			if a.GetTop() > 2 {
				a.RaiseError("wrong number of arguments")
			}
			if high < low || high-low+1 <= 0 {
				a.ArgError(a.GetTop(), "interval is empty")
			}
			return a.give(lua.LNumber(int64(low) + chance.Int64N(int64(high-low+1))))
		},
	}
}
