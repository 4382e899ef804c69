package sandbox

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// yieldThrough makes coroutine.yield. gopher-lua resumes well only a call that
// takes all its results and is no tail call, so every yield is made one.
const yieldThrough = `local suspend, pass = ... return function(...) return pass(suspend(...)) end`

// coroutines keeps account of a Box's. gopher-lua only switches between them: it
// would take the threads of protected calls for coroutines too.
type coroutines struct {
	*Box
	plainCreate, plainResume lua.LGFunction
	// active are those that have been resumed and are yet to yield, the running one last.
	active []*lua.LState
}

func (b *Box) openCoroutines() {
	b.State.Push(b.State.NewFunction(lua.OpenCoroutine))
	b.State.Call(0, 0)
	library := b.State.GetGlobal("coroutine").(*lua.LTable)
	plain := func(name string) lua.LGFunction { return library.RawGetString(name).(*lua.LFunction).GFunction }
	c := &coroutines{Box: b, plainCreate: plain("create"), plainResume: plain("resume")}

	maker, _ := b.Compile("coroutine.yield", []byte(yieldThrough)) // It is known to compile.
	yield := Args{b.State}.call(maker, b.function(c.suspend), b.State.NewFunction((*lua.LState).GetTop))
	library = b.register(b.State.NewTable(), functions{"create": c.create, "resume": c.resume, "wrap": c.wrap,
		"status":  func(a Args) int { return a.give(lua.LString(c.status(a.CheckThread(1)))) },
		"running": func(a Args) int { return a.give(c.running()) },
	})
	library.RawSetString("yield", yield)
	b.State.SetGlobal("coroutine", library)
}

func (c *coroutines) create(a Args) int {
	const cost = 2000 // for a thread's stacks
	if a.CheckFunction(1).IsG {
		a.ArgError(1, "Lua function expected")
	}
	c.Charge(cost)
	// A thread would otherwise derive a context of its own, which counts nothing.
	a.RemoveContext()
	a.Options.CallStackSize = maxCoroutineCalls
	c.plainCreate(a.LState)
	a.SetContext(&c.meter)
	a.ToThread(-1).SetContext(&c.meter)
	return 1
}

func (c *coroutines) running() lua.LValue {
	if len(c.active) == 0 {
		return lua.LNil
	}
	return c.active[len(c.active)-1]
}

func (c *coroutines) status(thread *lua.LState) string {
	switch {
	case thread.Dead:
		return "dead"
	case c.running() == thread:
		return "running"
	case slices.Contains(c.active, thread):
		return "normal"
	}
	return "suspended"
}

func (c *coroutines) resume(a Args) int {
	thread := a.CheckThread(1)
	if status := c.status(thread); status != "suspended" {
		return a.give(lua.LFalse, lua.LString("cannot resume "+status+" coroutine"))
	}
	if len(c.active) == maxResumed {
		return a.give(lua.LFalse, lua.LString("stack overflow"))
	}
	c.active = append(c.active, thread)
	defer func() { c.active = c.active[:len(c.active)-1] }()
	return c.plainResume(a.LState)
}

func (c *coroutines) wrap(a Args) int {
	c.create(a)
	thread := a.Get(-1)
	return a.give(c.function(func(a Args) int {
		a.Insert(thread, 1)
		results := c.resume(a)
		if a.Get(-results) == lua.LFalse {
			a.raiseFrom(1, a.Get(-1))
		}
		return results - 1
	}))
}

func (c *coroutines) suspend(a Args) int {
	if c.running() != a.LState || !a.canYield() {
		a.Error(lua.LString("attempt to yield across metamethod/C-call boundary"), 0)
	}
	return a.Yield(a.from(1)...)
}
