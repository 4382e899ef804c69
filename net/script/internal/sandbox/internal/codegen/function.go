// Package codegen turns gopher-lua's syntax tree into its byte code.
//
// It stands in for gopher-lua's own compiler, whose shortcuts give wrong
// results in multiple assignment, "and" and "or", captured locals, loops and
// table constructors. This one takes none: each expression is worked out in the
// registers above all that are in use. The machine relies on that too, since a
// call clears whatever is above its results.
package codegen

import (
	"fmt"
	"reflect"
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// The limits of the byte code's fields, and of our recursion.
const (
	maxRegisters = 250
	maxUpvalues  = 255
	maxConstants = 1 << 18
	maxJump      = 1<<17 - 1
	maxDepth     = 1000
	// constantBit marks an operand as a constant's index, which must be below it.
	constantBit = 1 << 8
)

// Operators are called for what gopher-lua's machine computes otherwise than Lua 5.1.
type Operators struct {
	// Concat takes two or more values, Modulo and Power two, and Length one.
	Concat, Modulo, Power, Length *lua.LFunction
	// ForNumber takes the start, limit or step of a for loop, and returns it as a number.
	ForNumber *lua.LFunction
	// Fill takes a new table, how many items it has been given, and the next ones.
	Fill *lua.LFunction
}

// Error is a fault in a script's text.
type Error struct {
	Line    int
	Message string
}

func (e *Error) Error() string { return fmt.Sprintf("%d: %s", e.Line, e.Message) }

// function is one function's code in the making.
type function struct {
	proto     *lua.FunctionProto
	operators *Operators
	parent    *function
	constants map[lua.LValue]int
	// Each local is in the register of its index. Temporary values follow, up to free.
	locals   []local
	free     int
	upvalues []variable // as the parent sees them
	scope    *scope
	// line is the source's for the next instruction.
	line, depth int
}

type local struct {
	name string
	// captured is set once an inner function has used it.
	captured bool
}

// variable is a name's meaning: OP_MOVE for a local, OP_GETUPVAL or OP_GETGLOBAL,
// with the operand that reads it.
type variable struct{ get, index int }

// Compile returns a script's top level, or an *Error.
func Compile(chunk []ast.Stmt, name string, operators *Operators) (proto *lua.FunctionProto, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			err = cause
		default:
			panic(cause)
		}
	}()
	f := &function{proto: &lua.FunctionProto{SourceName: name, IsVarArg: lua.VarArgIsVarArg}, operators: operators, line: 1}
	f.body(nil, chunk)
	return f.proto, nil
}

// closure makes a function in a register. A method has "self" before its parameters.
func (f *function) closure(e *ast.FunctionExpr, to int, self ...string) {
	inner := &function{parent: f, operators: f.operators, line: e.Line(), depth: f.depth,
		proto: &lua.FunctionProto{SourceName: f.proto.SourceName, LineDefined: e.Line(), LastLineDefined: e.LastLine()}}
	names := append(self, e.ParList.Names...)
	inner.proto.NumParameters = uint8(len(names))
	if e.ParList.HasVargs {
		// As in Lua 5.0, the table "arg" holds them unless the function uses "...".
		names, inner.proto.IsVarArg = append(names, "arg"), lua.VarArgIsVarArg|lua.VarArgHasArg|lua.VarArgNeedsArg
	}
	inner.body(names, e.Stmts)

	f.emitWide(lua.OP_CLOSURE, to, len(f.proto.FunctionPrototypes))
	f.proto.FunctionPrototypes = append(f.proto.FunctionPrototypes, inner.proto)
	for _, v := range inner.upvalues {
		f.emit(v.get, 0, v.index, 0)
	}
}

func (f *function) body(parameters []string, statements []ast.Stmt) {
	f.constants = map[lua.LValue]int{}
	f.enter()
	f.setFree(len(parameters))
	f.declare(parameters...)
	f.statements(statements, true)
	f.emit(lua.OP_RETURN, 0, 1, 0)
	for _, j := range f.scope.pending {
		f.line = j.line
		if j.label == breakLabel {
			f.fail("no loop to break")
		}
		f.fail("no visible label '%s' for goto", j.label)
	}
	f.proto.NumUpvalues = uint8(len(f.upvalues))

	// The machine reads names from a second list, which gopher-lua does not export.
	names := make([]string, len(f.proto.Constants))
	for i, constant := range f.proto.Constants {
		name, _ := constant.(lua.LString)
		names[i] = string(name)
	}
	*(*[]string)(reflect.ValueOf(f.proto).Elem().FieldByName("stringConstants").Addr().UnsafePointer()) = names
}

func (f *function) fail(format string, args ...any) {
	panic(&Error{f.line, fmt.Sprintf(format, args...)})
}

// visit goes down into a node of the tree, and returns what comes back up.
func (f *function) visit(node ast.PositionHolder) (leave func()) {
	outer := f.line
	f.line = max(node.Line(), 1)
	f.depth++
	if f.depth > maxDepth {
		f.fail("something is nested more than %d deep", maxDepth)
	}
	return func() { f.line, f.depth = outer, f.depth-1 }
}

// emit adds an instruction, and returns its place.
func (f *function) emit(op, a, b, c int) int { return f.emitWide(op, a, c<<9|b) }

func (f *function) emitWide(op, a, bx int) int {
	f.proto.Code = append(f.proto.Code, uint32(op<<26|a<<18|bx))
	f.proto.DbgSourcePositions = append(f.proto.DbgSourcePositions, f.line)
	return len(f.proto.Code) - 1
}

func (f *function) constant(value lua.LValue) int {
	index, known := f.constants[value]
	if !known {
		index = len(f.proto.Constants)
		if index == maxConstants {
			f.fail("a function may have at most %d constants", maxConstants)
		}
		f.constants[value], f.proto.Constants = index, append(f.proto.Constants, value)
	}
	return index
}

// setFree says which register is the first that is not in use.
func (f *function) setFree(register int) {
	if register > maxRegisters {
		f.fail("a function may have at most %d local variables and values in an expression", maxRegisters)
	}
	f.free = register
	f.proto.NumUsedRegisters = max(f.proto.NumUsedRegisters, uint8(register+1))
}

// declare names the values in the registers after the locals.
func (f *function) declare(names ...string) {
	for _, name := range names {
		f.locals = append(f.locals, local{name: name})
	}
}

func (f *function) resolve(name string) variable {
	if v, ok := f.lookUp(name); ok {
		return v
	}
	return variable{lua.OP_GETGLOBAL, f.constant(lua.LString(name))}
}

// lookUp finds a local of this function, or captures one of an outer function.
func (f *function) lookUp(name string) (variable, bool) {
	for i, l := range slices.Backward(f.locals) {
		if l.name == name {
			return variable{lua.OP_MOVE, i}, true
		}
	}
	if i := slices.Index(f.proto.DbgUpvalues, name); i >= 0 {
		return variable{lua.OP_GETUPVAL, i}, true
	}
	if f.parent == nil {
		return variable{}, false
	}
	outer, ok := f.parent.lookUp(name)
	if !ok {
		return variable{}, false
	}
	if outer.get == lua.OP_MOVE {
		f.parent.locals[outer.index].captured = true
	}
	if len(f.upvalues) == maxUpvalues {
		f.fail("a function may use at most %d outer local variables", maxUpvalues)
	}
	f.upvalues, f.proto.DbgUpvalues = append(f.upvalues, outer), append(f.proto.DbgUpvalues, name)
	return variable{lua.OP_GETUPVAL, len(f.upvalues) - 1}, true
}
