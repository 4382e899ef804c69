package script

import (
	"crypto/sha256"
	"fmt"
	"slices"

	lua "github.com/yuin/gopher-lua"
)

// symbols is what lets a save refer to a script's functions and variables, and find
// them again after the top level has been run afresh.
type symbols struct {
	textHash [sha256.Size]byte
	// natives holds the library's functions and tables.
	natives map[string]lua.LValue
	// protos are the functions of the text, in the order of writing.
	protos []*lua.FunctionProto
	// locals holds the top level's variables, as NAME#1, NAME#2 and so on.
	locals map[string]*lua.Upvalue
	// declared lists the functions of commands and classes, which only Go holds.
	declared []*lua.LFunction
}

// nameNatives must come before the top level has changed the globals.
func (n *symbols) nameNatives(globals *lua.LTable) {
	pairs(globals, func(name, value lua.LValue) {
		switch value := value.(type) {
		case *lua.LFunction:
			n.natives[name.String()] = value
		case *lua.LTable:
			n.natives[name.String()] = value
			pairs(value, func(inner, member lua.LValue) {
				if member.Type() == lua.LTFunction && value != globals {
					n.natives[name.String()+"."+inner.String()] = member
				}
			})
		}
	})
}

func (n *symbols) numberProtos(p *lua.FunctionProto) {
	n.protos = append(n.protos, p)
	for _, inner := range p.FunctionPrototypes {
		n.numberProtos(inner)
	}
}

// nameLocals finds the variables that the top level has left in closures.
func (s *Script) nameLocals() {
	queue := []lua.LValue{s.box.State.G.Global}
	for _, event := range events() {
		s.declared = append(s.declared, s.handlers[event]...)
	}
	for _, t := range s.timers {
		s.declared = append(s.declared, t.run)
	}
	for _, fn := range s.declared {
		queue = append(queue, fn)
	}
	seen, named, uses := map[lua.LValue]bool{}, map[*lua.Upvalue]bool{}, map[string]int{}
	for i := 0; i < len(queue); i++ {
		if kind := queue[i].Type(); kind != lua.LTTable && kind != lua.LTFunction || seen[queue[i]] {
			continue
		}
		seen[queue[i]] = true
		if table, ok := queue[i].(*lua.LTable); ok {
			pairs(table, func(key, value lua.LValue) { queue = append(queue, key, value) })
			queue = append(queue, table.Metatable)
		} else if fn := queue[i].(*lua.LFunction); fn != nil && !fn.IsG && slices.Contains(s.protos, fn.Proto) {
			for j, cell := range fn.Upvalues {
				if name := fn.Proto.DbgUpvalues[j]; !named[cell] {
					uses[name]++
					named[cell], s.locals[fmt.Sprint(name, "#", uses[name])] = true, cell
					queue = append(queue, cell.Value())
				}
			}
		}
	}
	s.declared = nil
}
