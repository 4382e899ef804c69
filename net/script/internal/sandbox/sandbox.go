// Package sandbox runs Lua that can reach nothing but what it is given, for a
// counted number of instructions. The parser, the values and the machine are
// gopher-lua's. The code generator and the library are ours, so that a script
// computes what it would in Lua 5.1: the tests run generated programs in both.
package sandbox

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"weak"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/script/internal/sandbox/internal/codegen"
)

// The limits of a script.
const (
	// Budget is the number of instructions between one Refill and the next.
	Budget = 5_000_000
	// maxString is the most bytes in a string that a script makes.
	maxString = 1 << 20
	// maxSource is the most bytes in a script.
	maxSource = 1 << 20

	maxCalls          = 1000 // Lua functions in progress, in one protected call
	maxCoroutineCalls = 200  // and in one coroutine, each of which has room for that many
	maxNested         = 64   // protected calls in progress
	maxResumed        = 200  // coroutines in progress
	maxValues         = 1 << 16
	// maxResults is the most that unpack or string.byte returns, as in Lua.
	maxResults = 8000
)

// Box is one Lua state. One goroutine owns it.
type Box struct {
	// State makes values and holds the globals. Code runs only through Call.
	State *lua.LState
	// Chance is math.random's generator, for a save to copy and put back.
	Chance *rand.PCG

	meter     meter
	operators *codegen.Operators
	lengths   lengths
	// threads has one for each depth of protected call. An error makes gopher-lua
	// detach every captured local on its thread, those of the callers too, so
	// callers must be on another.
	threads []*lua.LState
	depth   int
	runaway bool
}

// meter counts instructions by posing as a context, whose Done gopher-lua asks
// before each of them.
type meter struct {
	context.Context
	left  int
	spent chan struct{}
}

func (m *meter) Done() <-chan struct{} {
	m.left--
	if m.left < 0 {
		return m.spent
	}
	return nil
}

func (m *meter) Err() error {
	if m.left < 0 {
		return fmt.Errorf("still running after %d instructions: is this an endless loop?", Budget)
	}
	return nil
}

// New returns a Box with the harmless parts of Lua's library, and a full budget.
// The seed decides math.random.
func New(seed uint64) *Box {
	b := &Box{meter: meter{Context: context.Background(), left: Budget, spent: make(chan struct{})}}
	close(b.meter.spent)
	b.State = lua.NewState(lua.Options{SkipOpenLibs: true, CallStackSize: maxCalls,
		RegistrySize: 256, RegistryMaxSize: maxValues, RegistryGrowStep: 1024})
	b.operators, b.lengths.made = b.newOperators(), map[weak.Pointer[lua.LTable]]int{}
	b.Chance = rand.NewPCG(seed, 0)
	b.openLibrary()
	return b
}

// Refill restores the budget, unless Lua is running.
func (b *Box) Refill() {
	if b.depth == 0 {
		b.meter.left = Budget
	}
}

// Charge counts work that Go does for a script as so many instructions.
func (b *Box) Charge(instructions int) { b.meter.left -= instructions }

// Runaway reports whether a Call has failed by looping or recursing without end.
func (b *Box) Runaway() bool { return b.runaway }

// Call runs a function and returns its first result. Lua may call Go that calls
// this again. An error begins with the file and line.
func (b *Box) Call(fn *lua.LFunction, args ...lua.LValue) (lua.LValue, error) {
	thread, fault := b.protect(fn, args, 1)
	if fault == nil {
		result := thread.Get(-1)
		thread.SetTop(0)
		return result, nil
	}
	text, isText := Text(fault.Object)
	if !isText {
		text = fmt.Sprintf("the error is a %s value", fault.Object.Type())
	}
	b.runaway = b.runaway || b.meter.left < 0 || strings.HasSuffix(text, "stack overflow") || strings.HasSuffix(text, "registry overflow")
	if !fn.IsG && !strings.HasPrefix(text, fn.Proto.SourceName+":") {
		text = fmt.Sprintf("%s:%d: %s", fn.Proto.SourceName, fn.Proto.LineDefined, text)
	}
	return lua.LNil, errors.New(text)
}

// protect runs fn, and leaves its results on a thread for the caller to clear.
func (b *Box) protect(fn lua.LValue, args []lua.LValue, results int) (*lua.LState, *lua.ApiError) {
	if b.depth == maxNested {
		return nil, &lua.ApiError{Object: lua.LString("stack overflow")}
	}
	if b.depth == len(b.threads) {
		thread, _ := b.State.NewThread()
		thread.SetContext(&b.meter)
		b.threads = append(b.threads, thread)
	}
	thread := b.threads[b.depth]
	b.depth++
	err := thread.CallByParam(lua.P{Fn: fn, NRet: results, Protect: true}, args...)
	b.depth--
	fault, _ := errors.AsType[*lua.ApiError](err)
	return thread, fault
}
