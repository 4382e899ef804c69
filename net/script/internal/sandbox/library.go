package sandbox

import (
	"maps"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// functions each push their results, and return how many.
type functions map[string]func(Args) int

// openLibrary gives a script Lua 5.1's library, less what reaches outside. It is
// our own, since gopher-lua's often gives other results, and cannot be charged for.
func (b *Box) openLibrary() {
	globals := b.State.G.Global
	globals.RawSetString("_G", globals)
	globals.RawSetString("_VERSION", lua.LString(lua.LuaVersion))
	b.register(globals, b.baseFunctions())
	library := func(name string, all functions) *lua.LTable {
		table := b.register(b.State.NewTable(), all)
		globals.RawSetString(name, table)
		return table
	}
	b.openCoroutines()
	library("table", b.tableFunctions())
	addConstants(library("math", b.mathFunctions()))

	ofStrings := b.register(b.State.NewTable(), stringArithmetic())
	ofStrings.RawSetString("__index", library("string", b.stringFunctions()))
	b.State.SetMetatable(lua.LString(""), ofStrings)
}

// register goes by name, so that pairs gives the same order each time.
func (b *Box) register(table *lua.LTable, all functions) *lua.LTable {
	for _, name := range slices.Sorted(maps.Keys(all)) {
		table.RawSetString(name, b.function(all[name]))
	}
	return table
}

func (b *Box) function(run func(Args) int) *lua.LFunction {
	return b.State.NewFunction(func(l *lua.LState) int { return run(Args{l}) })
}

// spend is Charge, but ends the call once the budget has run out.
func (b *Box) spend(a Args, instructions int) {
	b.Charge(instructions)
	if err := b.meter.Err(); err != nil {
		a.RaiseError("%v", err)
	}
}

// checkSize refuses a string that is too long.
func checkSize(a Args, size int) {
	if size > maxString {
		a.RaiseError("a string may hold at most %d bytes", maxString)
	}
}

// giveString charges for a new string, and pushes it.
func (b *Box) giveString(a Args, text string) int {
	checkSize(a, len(text))
	b.Charge(len(text) / 16)
	return a.give(lua.LString(text))
}

// makeRoom charges for a list of results, and refuses one that is too long.
func (b *Box) makeRoom(a Args, count float64, problem string) {
	if count > maxResults {
		a.RaiseError("%s", problem)
	}
	b.Charge(int(max(count, 0)) / 4)
}
