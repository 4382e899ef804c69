package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
)

// loop compiles any of the four. Its own scope holds a for's hidden state, and catches the breaks.
func (f *function) loop(s ast.Stmt) {
	f.enter()
	switch top := f.here(); s := s.(type) {
	case *ast.WhileStmt:
		exits := f.branch(s.Condition, false)
		f.block(s.Stmts)
		f.aim(top, f.jump())
		f.aim(f.here(), exits...)
	case *ast.RepeatStmt:
		f.enter()
		f.statements(s.Stmts, false)
		exits := f.branch(s.Condition, true)
		f.closeCaptured()
		f.aim(top, f.jump())
		f.aim(f.here(), exits...)
		f.leave()
	case *ast.NumberForStmt:
		f.countedFor(s)
	case *ast.GenericForStmt:
		f.genericFor(s)
	}
	f.arrive(breakLabel, f.scope.base)
	f.leave()
}

func (f *function) countedFor(s *ast.NumberForStmt) {
	state := f.free
	for _, e := range [...]ast.Expr{s.Init, s.Limit, s.Step} {
		value, _ := f.literal(e)
		if _, isNumber := value.(lua.LNumber); isNumber {
			f.push(e)
		} else if e == nil {
			f.pushConstant(lua.LNumber(1))
		} else {
			f.operator(f.operators.ForNumber, f.free, e)
			f.setFree(f.free + 1)
		}
	}
	start := f.emitWide(lua.OP_FORPREP, state, 0)
	f.forBody(s.Stmts, s.Name)
	f.aim(f.here(), start)
	f.aim(start+1, f.emitWide(lua.OP_FORLOOP, state, 0))
}

func (f *function) genericFor(s *ast.GenericForStmt) {
	state := f.list(s.Exprs, 3)
	start := f.jump()
	f.forBody(s.Stmts, s.Names...)
	f.aim(f.here(), start)
	f.emit(lua.OP_TFORLOOP, state, 0, len(s.Names))
	f.aim(start+1, f.jump())
}

// forBody has the loop's variables in its scope, so that each turn has its own.
func (f *function) forBody(body []ast.Stmt, names ...string) {
	f.declare("", "", "") // the state
	f.enter()
	f.setFree(f.free + len(names))
	f.declare(names...)
	f.statements(body, true)
	f.leave()
}
