package sandbox

import (
	"maps"
	"weak"

	lua "github.com/yuin/gopher-lua"
)

// arraySize bounds the part of a table that gopher-lua keeps as a slice, which it
// fills up to the highest index. Higher ones are hashed, so one of them costs
// nothing. LTable's Len, Append, Insert and RawGetInt see only the slice: use
// Next, RawGet and RawSetInt.
const arraySize = 1 << 12

//nolint:gochecknoinits // gopher-lua has this setting only as a variable of its own.
func init() { lua.MaxArrayIndex = arraySize }

func item(t *lua.LTable, index int) lua.LValue {
	if index > 0 && index < arraySize {
		return t.RawGetInt(index)
	}
	return t.RawGet(lua.LNumber(index))
}

// lengths works out "#" for tables. Where one has gaps, Lua's manual allows the
// index before any of them. Scripts rely on Lua's usual choice all the same, as in
// unpack({...}), so this aims for it: Lua searches an array that is as long as a
// constructor made it, or else is over half full.
type lengths struct {
	// made holds the sizes of constructors that had nil among their items.
	made map[weak.Pointer[lua.LTable]]int
	// kept is how many of those there were after the last sweep.
	kept int
	// longList is the last to be measured that was longer than arraySize, and long its length then.
	longList *lua.LTable
	long     int
}

// fill is codegen.Operators' Fill.
func (l *lengths) fill(a Args) int {
	t, size := a.CheckTable(1), a.CheckInt(2)
	gaps := size > 0 && l.sizeAsMade(t) > 0
	for n := 3; n <= a.GetTop(); n++ {
		size++
		t.RawSetInt(size, a.Get(n))
		gaps = gaps || a.Get(n) == lua.LNil
	}
	if !gaps {
		return 0
	}
	if len(l.made) > 2*l.kept {
		maps.DeleteFunc(l.made, func(p weak.Pointer[lua.LTable], _ int) bool { return p.Value() == nil })
		l.kept = len(l.made)
	}
	l.made[weak.Make(t)] = size
	return 0
}

func (l *lengths) sizeAsMade(t *lua.LTable) int {
	if len(l.made) == 0 {
		return 0
	}
	return l.made[weak.Make(t)]
}

func (l *lengths) of(t *lua.LTable) int {
	if size := l.sizeAsMade(t); size > 0 && item(t, size+1) == lua.LNil {
		return search(t, size)
	}
	if t == l.longList {
		for _, n := range [...]int{l.long + 1, l.long, l.long - 1} {
			if item(t, n) != lua.LNil && item(t, n+1) == lua.LNil {
				l.long = n
				return n
			}
		}
	}
	n := beyond(t, 0)
	if n >= arraySize {
		l.longList, l.long = t, n
		return n
	}
	const widestGap = 8 // that is looked across
	for index := n + 2; index <= n+1+widestGap; index++ {
		if item(t, index) != lua.LNil {
			return withGaps(t, n)
		}
	}
	return n
}

// withGaps returns the index before a gap, that ends the longest stretch from 1 that is over half full, or else n.
func withGaps(t *lua.LTable, n int) int {
	for index, used, last := 1, 0, t.Len(); index <= last; index++ {
		if item(t, index) == lua.LNil {
			continue
		}
		used++
		if index > n && 2*used > index {
			n = index
		}
	}
	return beyond(t, n)
}

// beyond returns an index before a gap, from one that is 0 or in use, by doubling.
func beyond(t *lua.LTable, used int) int {
	const farthest = 1 << 52 // where whole numbers run out
	unused := used + 1
	for item(t, unused) != lua.LNil && unused < farthest {
		used, unused = unused, 2*unused
	}
	return between(t, used, unused)
}

func search(t *lua.LTable, size int) int {
	if item(t, size) != lua.LNil {
		return size
	}
	return between(t, 0, size)
}

func between(t *lua.LTable, used, unused int) int {
	for unused-used > 1 {
		if middle := (used + unused) / 2; item(t, middle) == lua.LNil {
			unused = middle
		} else {
			used = middle
		}
	}
	return used
}
