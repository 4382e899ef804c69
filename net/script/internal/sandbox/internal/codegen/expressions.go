package codegen

import (
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"

	"footfall/net/script/internal/sandbox/internal/number"
)

// expression puts one value in a register: a local's, or the first free one,
// which stays free. Only its last instruction writes to a local.
func (f *function) expression(e ast.Expr, to int) {
	defer f.visit(e)()
	base := f.free
	defer f.setFree(base)
	if value, ok := f.literal(e); ok {
		f.emitWide(lua.OP_LOADK, to, f.constant(value))
		return
	}
	switch e := e.(type) {
	case *ast.IdentExpr:
		v := f.resolve(e.Value)
		f.emitWide(v.get, to, v.index)
	case *ast.AttrGetExpr:
		table, key := f.register(e.Object), f.operand(e.Key)
		f.emit(f.byKey(key, lua.OP_GETTABLE, lua.OP_GETTABLEKS), to, table, key)
	case *ast.FuncCallExpr, *ast.Comma3Expr:
		f.results(e, 1)
		f.move(to, base)
	case *ast.FunctionExpr:
		f.closure(e, to)
	case *ast.TableExpr:
		f.table(e)
		f.move(to, base)
	default:
		f.operation(e, to)
	}
}

func (f *function) operation(e ast.Expr, to int) {
	switch e := e.(type) {
	case *ast.ArithmeticOpExpr:
		f.arithmetic(e, to)
	case *ast.UnaryMinusOpExpr:
		f.emit(lua.OP_UNM, to, f.register(e.Expr), 0)
	case *ast.UnaryNotOpExpr:
		f.emit(lua.OP_NOT, to, f.register(e.Expr), 0)
	case *ast.UnaryLenOpExpr:
		f.operator(f.operators.Length, to, e.Expr)
	case *ast.StringConcatOpExpr:
		parts := []ast.Expr{e.Lhs, e.Rhs}
		for rest, ok := e.Rhs.(*ast.StringConcatOpExpr); ok; rest, ok = rest.Rhs.(*ast.StringConcatOpExpr) {
			parts = append(parts[:len(parts)-1], rest.Lhs, rest.Rhs)
		}
		f.operator(f.operators.Concat, to, parts...)
	case *ast.RelationalOpExpr:
		holds := f.branch(e, true)
		f.emit(lua.OP_LOADBOOL, to, 0, 1) // and skips the next
		f.aim(f.emit(lua.OP_LOADBOOL, to, 1, 0), holds...)
	case *ast.LogicalOpExpr:
		f.expression(e.Lhs, f.free)
		settled := f.test(f.free, e.Operator == "or")
		f.expression(e.Rhs, f.free)
		f.aim(f.here(), settled)
		f.move(to, f.free)
	}
}

func (f *function) arithmetic(e *ast.ArithmeticOpExpr, to int) {
	op := lua.OP_ADD
	switch e.Operator {
	case "-":
		op = lua.OP_SUB
	case "*":
		op = lua.OP_MUL
	case "/":
		op = lua.OP_DIV
	case "%":
		f.operator(f.operators.Modulo, to, e.Lhs, e.Rhs)
		return
	case "^":
		f.operator(f.operators.Power, to, e.Lhs, e.Rhs)
		return
	}
	f.emit(op, to, f.operand(e.Lhs), f.operand(e.Rhs))
}

// branch returns jumps that are taken if a condition's truth is the one given.
func (f *function) branch(e ast.Expr, when bool) []int {
	defer f.visit(e)()
	defer f.setFree(f.free)
	switch e := e.(type) {
	case *ast.UnaryNotOpExpr:
		return f.branch(e.Expr, !when)
	case *ast.LogicalOpExpr:
		settles := e.Operator == "or"
		early := f.branch(e.Lhs, settles)
		jumps := f.branch(e.Rhs, when)
		if settles == when {
			return append(early, jumps...)
		}
		f.aim(f.here(), early...)
		return jumps
	case *ast.RelationalOpExpr:
		a, b, op := f.operand(e.Lhs), f.operand(e.Rhs), lua.OP_EQ
		switch e.Operator {
		case "~=":
			when = !when
		case "<":
			op = lua.OP_LT
		case "<=":
			op = lua.OP_LE
		case ">":
			op, a, b = lua.OP_LT, b, a
		case ">=":
			op, a, b = lua.OP_LE, b, a
		}
		f.emit(op, bit(when), a, b)
		return []int{f.jump()}
	}
	return []int{f.test(f.register(e), when)}
}

func (f *function) test(register int, when bool) (jump int) {
	f.emit(lua.OP_TEST, register, 0, bit(when))
	return f.jump()
}

func bit(set bool) int {
	if set {
		return 1
	}
	return 0
}

// literal returns the value of an expression that is one.
func (f *function) literal(e ast.Expr) (lua.LValue, bool) {
	switch e := e.(type) {
	case *ast.NilExpr:
		return lua.LNil, true
	case *ast.TrueExpr:
		return lua.LTrue, true
	case *ast.FalseExpr:
		return lua.LFalse, true
	case *ast.StringExpr:
		return lua.LString(e.Value), true
	case *ast.NumberExpr:
		n, ok := number.Parse(e.Value)
		if !ok {
			f.fail("malformed number near '%.40s'", e.Value)
		}
		return lua.LNumber(n), true
	case *ast.UnaryMinusOpExpr:
		if digits, ok := e.Expr.(*ast.NumberExpr); ok {
			n, _ := f.literal(digits)
			return -n.(lua.LNumber), n != lua.LNumber(0) // As a constant, -0 would be taken for 0.
		}
	}
	return nil, false
}

// push takes the first free register for a value.
func (f *function) push(e ast.Expr) (register int) {
	f.expression(e, f.free)
	f.setFree(f.free + 1)
	return f.free - 1
}

func (f *function) pushConstant(value lua.LValue) (register int) {
	f.emitWide(lua.OP_LOADK, f.free, f.constant(value))
	f.setFree(f.free + 1)
	return f.free - 1
}

// register is push, but uses a local where it is.
func (f *function) register(e ast.Expr) int {
	if name, ok := e.(*ast.IdentExpr); ok {
		if v := f.resolve(name.Value); v.get == lua.OP_MOVE {
			return v.index
		}
	}
	return f.push(e)
}

// operand is register, for an instruction that can also read a constant.
func (f *function) operand(e ast.Expr) int {
	if value, ok := f.literal(e); ok {
		return f.constantOperand(value)
	}
	return f.register(e)
}

func (f *function) constantOperand(value lua.LValue) int {
	if index := f.constant(value); index < constantBit {
		return index | constantBit
	}
	return f.pushConstant(value)
}

// byKey chooses the faster instruction where a key is a constant string.
func (f *function) byKey(key, general, named int) int {
	if key&constantBit != 0 && f.proto.Constants[key^constantBit].Type() == lua.LTString {
		return named
	}
	return general
}

func (f *function) move(to, from int) {
	if to != from {
		f.emit(lua.OP_MOVE, to, from, 0)
	}
}
