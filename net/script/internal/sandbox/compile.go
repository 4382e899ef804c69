package sandbox

import (
	"errors"
	"fmt"
	"reflect"
	"strings"

	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"footfall/assets/textfile"
)

// Compile returns a script as a function. An error begins with the name and line.
func (b *Box) Compile(name string, text []byte) (fn *lua.LFunction, err error) {
	if len(text) > maxSource {
		return nil, fmt.Errorf("%s: a script may hold at most %d bytes", name, maxSource)
	}
	defer func() {
		if cause := recover(); cause != nil { // gopher-lua's compiler panics on some oddities
			err = fmt.Errorf("%s: cannot be compiled: %v", name, cause)
		}
	}()
	source, err := textfile.Decode(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	chunk, err := parse.Parse(strings.NewReader(source), name)
	if fault, ok := errors.AsType[*parse.Error](err); ok {
		if fault.Pos.Line == parse.EOF {
			lines := 1 + strings.Count(strings.TrimRight(source, " \t\r\n"), "\n")
			return nil, fmt.Errorf("%s:%d: %s at the end of the file", name, lines, fault.Message)
		}
		return nil, fmt.Errorf("%s:%d: %s near '%.40s'", name, fault.Pos.Line, fault.Message, fault.Token)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if !meterJoins(reflect.ValueOf(chunk), 0) {
		return nil, fmt.Errorf("%s: something is nested more than %d deep", name, maxDepth)
	}
	proto, err := lua.Compile(chunk, name)
	if fault, ok := errors.AsType[*lua.CompileError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", name, fault.Line, strings.TrimSpace(fault.Message))
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	return b.State.NewFunctionFromProto(proto), nil
}

// joinCheck names the global that is shown the result of each "..". No script
// can spell it.
const joinCheck = "(joined)"

// maxDepth bounds a syntax tree, which is walked by recursion here and in gopher-lua.
const maxDepth = 1000

// meterJoins turns each a..b in a syntax tree into a call of joinCheck on it.
// Otherwise forty instructions could fill the memory, by doubling a string. It
// reports false for a tree that is too deep.
func meterJoins(node reflect.Value, depth int) bool {
	sound := depth < maxDepth
	switch node.Kind() {
	case reflect.Pointer:
		sound = sound && meterJoins(node.Elem(), depth+1)
	case reflect.Slice:
		for i := range node.Len() {
			sound = sound && meterJoins(node.Index(i), depth)
		}
	case reflect.Struct:
		for i := range node.NumField() {
			sound = sound && (!node.Field(i).CanSet() || meterJoins(node.Field(i), depth))
		}
	case reflect.Interface:
		sound = sound && meterJoins(node.Elem(), depth)
		if join, ok := node.Interface().(*ast.StringConcatOpExpr); ok {
			node.Set(reflect.ValueOf(checked(join)))
		}
	}
	return sound
}

func checked(join *ast.StringConcatOpExpr) ast.Expr {
	check := &ast.IdentExpr{Value: joinCheck}
	call := &ast.FuncCallExpr{Func: check, Args: []ast.Expr{join}, AdjustRet: true}
	for _, added := range []ast.Expr{check, call} {
		added.SetLine(join.Line())
		added.SetLastLine(join.LastLine())
	}
	return call
}
