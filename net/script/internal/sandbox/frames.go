package sandbox

import (
	"fmt"
	"iter"
	"reflect"

	lua "github.com/yuin/gopher-lua"
)

// frame is a call in progress.
type frame struct {
	// proto is nil for a function of Go's.
	proto *lua.FunctionProto
	// pc is the instruction being run, and tailCalls how many callers it has replaced.
	pc, tailCalls int
}

// callers yields the calls that led to this one, the nearest first. They are read
// by reflection, since gopher-lua tells neither their instructions nor their tail calls.
func (a Args) callers() iter.Seq[frame] {
	return func(yield func(frame) bool) {
		at := reflect.ValueOf(a.LState).Elem().FieldByName("currentFrame").Elem()
		for at = at.FieldByName("Parent").Elem(); at.IsValid(); at = at.FieldByName("Parent").Elem() {
			fn := (*lua.LFunction)(at.FieldByName("Fn").UnsafePointer())
			if !yield(frame{fn.Proto, int(at.FieldByName("Pc").Int()) - 1, int(at.FieldByName("TailCall").Int())}) {
				return
			}
		}
	}
}

// place returns "file:line: " for the caller some levels up, or "" where that is not Lua or is gone.
func (a Args) place(level int) string {
	for f := range a.callers() {
		if level == 1 && f.proto != nil {
			return fmt.Sprintf("%s:%d: ", f.proto.SourceName, f.proto.DbgSourcePositions[f.pc])
		}
		level -= 1 + f.tailCalls
		if level < 1 {
			break
		}
	}
	return ""
}

// canYield reports whether only plain calls led here: no metamethod, iterator or
// function of Go's, none of which can be left and come back to.
func (a Args) canYield() bool {
	for f := range a.callers() {
		if f.proto == nil || int(f.proto.Code[f.pc]>>26) != lua.OP_CALL {
			return false
		}
	}
	return true
}
