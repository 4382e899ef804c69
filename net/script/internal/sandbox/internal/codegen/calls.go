package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// all, as a number of values, is as many as there turn out to be.
const all = -1

// itemsPerFill is how many of a table's items wait in registers. It is Lua's own
// figure, which decides whether an item or a key of the same index is kept.
const itemsPerFill = 50

// isOpen reports whether an expression gives all of its values at the end of a list.
func isOpen(e ast.Expr) bool {
	switch e := e.(type) {
	case *ast.FuncCallExpr:
		return !e.AdjustRet
	case *ast.Comma3Expr:
		return !e.AdjustRet
	}
	return false
}

// list pushes expressions as some number of values, or all, and returns the first's register.
func (f *function) list(list []ast.Expr, want int) (first int) {
	first = f.free
	for i, e := range list {
		switch {
		case i < len(list)-1 || !isOpen(e):
			f.push(e)
		case want == all:
			f.results(e, all)
		default:
			f.results(e, max(want-i, 0))
		}
	}
	if want != all {
		if f.free < first+want {
			f.emit(lua.OP_LOADNIL, f.free, first+want-1, 0)
		}
		f.setFree(first + want)
	}
	return first
}

// count returns how many values there are from a register on, after a list.
func (f *function) count(first int, list []ast.Expr) int {
	if len(list) > 0 && isOpen(list[len(list)-1]) {
		return all
	}
	return f.free - first
}

// results pushes some number of the values of a call or of "...".
func (f *function) results(e ast.Expr, want int) {
	defer f.visit(e)()
	base := f.free
	if call, ok := e.(*ast.FuncCallExpr); ok {
		name := f.callee(call)
		f.list(call.Args, all)
		pc := f.emit(lua.OP_CALL, base, f.count(base+1, call.Args)+1, want+1)
		f.proto.DbgCalls = append(f.proto.DbgCalls, lua.DbgCall{Name: name, Pc: pc})
	} else {
		if f.proto.IsVarArg == 0 {
			f.fail("cannot use '...' outside a vararg function")
		}
		f.proto.IsVarArg &^= lua.VarArgNeedsArg
		f.emit(lua.OP_VARARG, base, want+1, 0)
	}
	f.setFree(base + max(want, 0))
}

// callee pushes what is called, with the receiver of a method, and returns its name for errors.
func (f *function) callee(call *ast.FuncCallExpr) (name string) {
	if call.Func == nil {
		base := f.free
		f.emit(lua.OP_SELF, base, f.register(call.Receiver), f.constantOperand(lua.LString(call.Method)))
		f.setFree(base + 2)
		return call.Method
	}
	f.push(call.Func)
	switch e := call.Func.(type) {
	case *ast.IdentExpr:
		return e.Value
	case *ast.AttrGetExpr:
		if key, ok := e.Key.(*ast.StringExpr); ok && key.Value != "" {
			return key.Value
		}
	}
	return "?"
}

// operator calls one of the Operators, for its result in a register.
func (f *function) operator(fn *lua.LFunction, to int, operands ...ast.Expr) {
	base := f.pushConstant(fn)
	for _, e := range operands {
		f.push(e)
	}
	f.emit(lua.OP_CALL, base, len(operands)+1, 2)
	f.move(to, base)
	f.setFree(base)
}

// table pushes a constructor's table.
func (f *function) table(e *ast.TableExpr) {
	var items []ast.Expr
	for _, field := range e.Fields {
		if field.Key == nil {
			items = append(items, field.Value)
		}
	}
	const mostRoom = 255 // in the instruction
	table := f.free
	f.emit(lua.OP_NEWTABLE, table, min(len(items), mostRoom), min(len(e.Fields)-len(items), mostRoom))
	f.setFree(table + 1)

	given, open := 0, false
	fill := func() {
		count := f.free - (table + 2)
		if open {
			count = all
		}
		f.emit(lua.OP_CALL, table+1, count+1, 1)
		f.setFree(table + 1)
	}
	for i, field := range e.Fields {
		if waiting := f.free; field.Key != nil {
			f.store(target{table: table, key: f.operand(field.Key)}, f.operand(field.Value))
			f.setFree(waiting)
			continue
		}
		if f.free == table+1 {
			f.pushConstant(f.operators.Fill)
			f.move(f.free, table)
			f.setFree(f.free + 1)
			f.pushConstant(lua.LNumber(given))
		}
		given, open = given+1, i == len(e.Fields)-1 && isOpen(field.Value)
		if open {
			f.results(field.Value, all)
		} else {
			f.push(field.Value)
		}
		if given%itemsPerFill == 0 {
			fill()
		}
	}
	if f.free > table+1 {
		fill()
	}
}
