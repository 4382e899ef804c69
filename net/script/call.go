package script

import (
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/console"
	"footfall/net/script/internal/sandbox"
	"footfall/net/sim"
	"footfall/net/sim/game"
)

// What Go's work counts as, in instructions.
const (
	callCost  = 20
	traceCost = 200
	printCost = 2000
	spawnCost = 500
)

// call is a call from Lua to Go. Its methods raise a Lua error for a bad argument.
type call struct {
	sandbox.Args
	script *Script
}

// functions each return one value, or nil for none.
type functions map[string]func(call) lua.LValue

func (s *Script) register(table *lua.LTable, all functions) {
	// In order, so that pairs gives the same each time.
	for _, name := range slices.Sorted(maps.Keys(all)) {
		run := all[name]
		table.RawSetString(name, s.box.State.NewFunction(func(l *lua.LState) int {
			s.box.Charge(callCost)
			result := run(call{sandbox.Args{LState: l}, s})
			if result == nil {
				return 0
			}
			l.Push(result)
			return 1
		}))
		s.natives[":"+name] = table.RawGetString(name) // a global one gets a second name later
	}
}

// newType returns a metatable that scripts can neither see nor change.
func (s *Script) newType(name string, metamethods functions) *lua.LTable {
	table := s.box.State.NewTable()
	table.RawSetString("__metatable", lua.LString(name))
	s.register(table, metamethods)
	return table
}

// world returns the world, which the top level of a script runs too early to have.
func (c call) world() *sim.World {
	if c.script.world == nil {
		c.RaiseError(`the map has not started yet: do this inside on("start", ...)`)
	}
	return c.script.world
}

func (c call) game() *game.Game { return game.Of(c.world()) }

func (c call) topLevelOnly(what string) {
	if c.script.loaded {
		c.RaiseError("a %s must be declared at the top level of the script", what)
	}
}

func (c call) check(err error) {
	if err != nil {
		c.RaiseError("%v", err)
	}
}

// largest bounds every number that goes into the world.
const largest = 1e9

func (c call) number(n int) float32 {
	value := float64(c.CheckNumber(n))
	if !(math.Abs(value) <= largest) {
		c.ArgError(n, "the number is too large, or is not a number")
	}
	return float32(value)
}

func (c call) numberOr(n int, fallback float32) float32 {
	if c.Get(n) == lua.LNil {
		return fallback
	}
	return c.number(n)
}

func (c call) seconds(n int) time.Duration {
	return time.Duration(math.Round(float64(c.number(n))*1e3)) * time.Millisecond
}

// on reads a switch, which is on if it is left out.
func (c call) on(n int) bool { return c.OptBool(n, true) }

// text reads any value as text for players.
func (c call) text(n int) string {
	const longest = 400
	c.script.box.Charge(printCost)
	lines := strings.SplitN(c.ToStringMeta(c.CheckAny(n)).String(), "\n", 8)
	for i, line := range lines {
		lines[i] = console.Shorten(line, longest)
	}
	return strings.Join(lines, "\n")
}

// field returns a field of a declaration, which must be of a type or absent.
func field[T lua.LValue](c call, table *lua.LTable, name string) T {
	value := table.RawGetString(name)
	typed, ok := value.(T)
	if !ok && value != lua.LNil {
		c.RaiseError("%s must be a %s, not a %s", name, typed.Type(), value.Type())
	}
	return typed
}

// pairs visits a table in the order in which it was filled, unlike ForEach.
func pairs(table *lua.LTable, visit func(key, value lua.LValue)) {
	if table == nil {
		return
	}
	for key, value := table.Next(lua.LNil); key != lua.LNil; key, value = table.Next(key) {
		visit(key, value)
	}
}

// onlyFields refuses a declaration with a misspelt field, which would do nothing.
func (c call) onlyFields(table *lua.LTable, names ...string) {
	pairs(table, func(key, _ lua.LValue) {
		if !slices.Contains(names, key.String()) {
			c.RaiseError("there is no field %q here: there are %s", key.String(), strings.Join(names, ", "))
		}
	})
}

// identifier reads the name of a command, class, key or signal.
func (c call) identifier(value lua.LValue) string {
	const longest = 40
	name := lua.LVAsString(value)
	if name == "" || len(name) > longest || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789_") != "" {
		c.RaiseError("%q is not a name: use up to %d lower-case letters, digits and underscores", name, longest)
	}
	return name
}

func (s *Script) print(c call) lua.LValue {
	words := make([]string, c.GetTop())
	for i := range words {
		words[i] = c.text(i + 1)
	}
	s.box.Charge(printCost)
	for line := range strings.SplitSeq(strings.Join(words, " "), "\n") {
		s.host.Log(line)
	}
	return nil
}
