package codegen

import (
	"slices"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

func (f *function) block(list []ast.Stmt) {
	f.enter()
	f.statements(list, true)
	f.leave()
}

// statements compiles a block's list. If the scope ends with it, labels at its end are outside its locals.
func (f *function) statements(list []ast.Stmt, endsScope bool) {
	isCode := func(s ast.Stmt) bool {
		_, label := s.(*ast.LabelStmt)
		return !label
	}
	for i, s := range list {
		leave := f.visit(s)
		if label, ok := s.(*ast.LabelStmt); ok {
			f.label(label.Name, endsScope && !slices.ContainsFunc(list[i:], isCode))
		} else {
			f.statement(s)
		}
		f.free = len(f.locals)
		leave()
	}
}

func (f *function) label(name string, last bool) {
	if slices.ContainsFunc(f.scope.labels, func(l place) bool { return l.label == name }) {
		f.fail("label '%s' is already defined", name)
	}
	locals := len(f.locals)
	if last {
		locals = f.scope.base
	}
	f.scope.labels = append(f.scope.labels, f.arrive(name, locals))
}

func (f *function) statement(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.LocalAssignStmt:
		if s.LastLine() != 0 { // The parser marks "local function" in no other way.
			f.declare(s.Names...)
			f.push(s.Exprs[0])
			return
		}
		f.list(s.Exprs, len(s.Names))
		f.declare(s.Names...)
	case *ast.AssignStmt:
		f.assign(s.Lhs, s.Rhs)
	case *ast.FuncDefStmt:
		f.define(s)
	case *ast.FuncCallStmt:
		f.results(s.Expr, 0)
	case *ast.DoBlockStmt:
		f.block(s.Stmts)
	case *ast.IfStmt:
		f.choose(s)
	case *ast.ReturnStmt:
		f.giveBack(s.Exprs)
	case *ast.BreakStmt:
		f.goTo(breakLabel)
	case *ast.GotoStmt:
		f.goTo(s.Label)
	default:
		f.loop(s)
	}
}

// target is what an assignment sets: a variable, or else a table's register and a key's operand.
type target struct {
	variable   *variable
	table, key int
}

// assign works out all of both sides, and then stores from right to left as Lua does.
func (f *function) assign(left, right []ast.Expr) {
	alone := len(left) == 1 && len(right) == 1
	targets := make([]target, len(left))
	for i, e := range left {
		switch e := e.(type) {
		case *ast.IdentExpr:
			targets[i].variable = new(f.resolve(e.Value))
		case *ast.AttrGetExpr:
			if alone {
				targets[i].table, targets[i].key = f.register(e.Object), f.operand(e.Key)
			} else { // A local that is used here may be assigned first.
				targets[i].table, targets[i].key = f.push(e.Object), f.push(e.Key)
			}
		}
	}
	switch v := targets[0].variable; {
	case !alone:
		first := f.list(right, len(left))
		for i, t := range slices.Backward(targets) {
			f.store(t, first+i)
		}
	case v == nil:
		f.store(targets[0], f.operand(right[0]))
	case v.get == lua.OP_MOVE:
		f.expression(right[0], v.index)
	default:
		f.store(targets[0], f.register(right[0]))
	}
}

func (f *function) store(t target, from int) {
	switch v := t.variable; {
	case v == nil:
		f.emit(f.byKey(t.key, lua.OP_SETTABLE, lua.OP_SETTABLEKS), t.table, t.key, from)
	case v.get == lua.OP_MOVE:
		f.move(v.index, from)
	case v.get == lua.OP_GETUPVAL:
		f.emit(lua.OP_SETUPVAL, from, v.index, 0)
	default:
		f.emitWide(lua.OP_SETGLOBAL, from, v.index)
	}
}

func (f *function) define(s *ast.FuncDefStmt) {
	if s.Name.Func != nil {
		f.assign([]ast.Expr{s.Name.Func}, []ast.Expr{s.Func})
		return
	}
	method := target{table: f.register(s.Name.Receiver), key: f.constantOperand(lua.LString(s.Name.Method))}
	f.closure(s.Func, f.free, "self")
	f.store(method, f.free)
}

func (f *function) choose(s *ast.IfStmt) {
	past := f.branch(s.Condition, false)
	f.block(s.Then)
	if len(s.Else) > 0 {
		end := f.jump()
		f.aim(f.here(), past...)
		f.block(s.Else)
		past = []int{end}
	}
	f.aim(f.here(), past...)
}

func (f *function) giveBack(values []ast.Expr) {
	if len(values) == 1 && !isOpen(values[0]) {
		f.emit(lua.OP_RETURN, f.register(values[0]), 2, 0)
		return
	}
	first := f.list(values, all)
	if len(values) == 1 {
		if _, isCall := values[0].(*ast.FuncCallExpr); isCall {
			f.proto.Code[f.here()-1] ^= uint32(lua.OP_CALL^lua.OP_TAILCALL) << 26
		}
	}
	f.emit(lua.OP_RETURN, first, f.count(first, values)+1, 0)
}
