package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// breakLabel is where a break goes. No script can name a label so.
const breakLabel = "break"

// scope is a block's share of the locals, with its labels.
type scope struct {
	outer *scope
	// base is how many locals there were before it.
	base   int
	labels []place
	// pending are the breaks and gotos whose labels have yet to come.
	pending []place
}

// place is a label, or a jump to one. A jump is an OP_CLOSE and then an OP_JMP.
type place struct {
	label string
	// locals is how many are in scope there.
	pc, locals, line int
}

func (f *function) enter() { f.scope = &scope{outer: f.scope, base: len(f.locals)} }

// closeCaptured gives closures their own copies of the scope's locals, before the registers are used again.
func (f *function) closeCaptured() {
	if slices.ContainsFunc(f.locals[f.scope.base:], func(l local) bool { return l.captured }) {
		f.emit(lua.OP_CLOSE, f.scope.base, 0, 0)
	}
}

func (f *function) leave() {
	f.closeCaptured()
	s := f.scope
	f.scope, f.locals, f.free = s.outer, f.locals[:s.base], s.base
	for _, j := range s.pending {
		j.locals = s.base
		f.scope.pending = append(f.scope.pending, j)
	}
}

func (f *function) here() int { return len(f.proto.Code) }

// jump adds a jump for aim to complete, and returns its place.
func (f *function) jump() int { return f.emitWide(lua.OP_JMP, 0, 0) }

func (f *function) aim(target int, jumps ...int) {
	for _, pc := range jumps {
		distance := target - pc - 1
		if max(distance, -distance) > maxJump {
			f.fail("a block may have at most %d instructions", maxJump)
		}
		f.proto.Code[pc] |= uint32(distance + maxJump)
	}
}

// goTo compiles a break, or the goto that gopher-lua's parser has from Lua 5.2.
func (f *function) goTo(label string) {
	from := place{label, f.emit(lua.OP_CLOSE, 0, 0, 0), len(f.locals), f.line}
	f.jump()
	for s := f.scope; s != nil; s = s.outer {
		if i := slices.IndexFunc(s.labels, func(l place) bool { return l.label == label }); i >= 0 {
			f.link(from, s.labels[i])
			return
		}
	}
	f.scope.pending = append(f.scope.pending, from)
}

// arrive ends here the scope's pending jumps to a label.
func (f *function) arrive(label string, locals int) place {
	to := place{label, f.here(), locals, f.line}
	f.scope.pending = slices.DeleteFunc(f.scope.pending, func(from place) bool {
		if from.label == label {
			f.link(from, to)
		}
		return from.label == label
	})
	return to
}

func (f *function) link(from, to place) {
	if to.locals > from.locals {
		f.fail("goto %s on line %d jumps into the scope of local '%s'", to.label, from.line, f.locals[from.locals].name)
	}
	f.proto.Code[from.pc] |= uint32(to.locals << 18)
	f.aim(to.pc, from.pc+1)
}
