package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"
)

func (b *Box) tableFunctions() functions {
	return functions{"concat": b.join, "insert": b.insert, "remove": b.remove, "sort": b.sort, "maxn": b.highest,
		"foreach": forEach, "foreachi": b.forEachItem,
		"getn": func(a Args) int { return a.give(lua.LNumber(b.lengths.of(a.CheckTable(1)))) },
	}
}

func (b *Box) unpack(a Args) int {
	t := a.CheckTable(1)
	first, last := a.OptInt(2, 1), a.OptInt(3, b.lengths.of(t))
	b.makeRoom(a, float64(last)-float64(first)+1, "too many results to unpack")
	pushed := 0
	for index := first; index <= last; index++ {
		pushed += a.give(item(t, index))
	}
	return pushed
}

func (b *Box) join(a Args) int {
	t, separator := a.CheckTable(1), a.OptString(2, "")
	var joined strings.Builder
	for index, last := a.OptInt(3, 1), a.OptInt(4, b.lengths.of(t)); index <= last; index++ {
		text, ok := Text(item(t, index))
		if !ok {
			a.RaiseError("invalid value (%s) at index %d in table for 'concat'", item(t, index).Type(), index)
		}
		joined.WriteString(text)
		if index < last {
			joined.WriteString(separator)
		}
		checkSize(a, joined.Len())
		b.Charge(1)
	}
	return b.giveString(a, joined.String())
}

// chargeMoves charges for moving the items between two indices. Hashed ones take far longer.
func (b *Box) chargeMoves(a Args, low, high int) {
	count := float64(high) - float64(low)
	inArray := float64(min(high, arraySize)) - float64(max(low, 1))
	b.spend(a, int(min(max(count/16, count-max(inArray, 0), 0), 2*Budget)))
}

func (b *Box) insert(a Args) int {
	t := a.CheckTable(1)
	at := b.lengths.of(t) + 1
	switch end := at; a.GetTop() {
	case 2:
	case 3:
		at = a.CheckInt(2)
		b.chargeMoves(a, at, end)
		for index := end; index > at; index-- {
			t.RawSetInt(index, item(t, index-1))
		}
	default:
		a.RaiseError("wrong number of arguments to 'insert'")
	}
	t.RawSetInt(at, a.Get(-1))
	return 0
}

func (b *Box) remove(a Args) int {
	t := a.CheckTable(1)
	last := b.lengths.of(t)
	at := a.OptInt(2, last)
	if at < 1 || at > last {
		return 0
	}
	b.chargeMoves(a, at, last)
	a.Push(item(t, at))
	for index := at; index < last; index++ {
		t.RawSetInt(index, item(t, index+1))
	}
	t.RawSetInt(last, lua.LNil)
	return 1
}

func (b *Box) highest(a Args) int {
	var most lua.LNumber
	a.CheckTable(1).ForEach(func(key, _ lua.LValue) {
		if n, ok := key.(lua.LNumber); ok {
			most = max(most, n)
		}
		b.Charge(1)
	})
	return a.give(most)
}

func forEach(a Args) int {
	t, fn := a.CheckTable(1), a.CheckFunction(2)
	for key, value := t.Next(lua.LNil); key != lua.LNil; key, value = t.Next(key) {
		if result := a.call(fn, key, value); result != lua.LNil {
			return a.give(result)
		}
	}
	return 0
}

func (b *Box) forEachItem(a Args) int {
	t, fn := a.CheckTable(1), a.CheckFunction(2)
	for index := range b.lengths.of(t) {
		b.spend(a, 1)
		if result := a.call(fn, lua.LNumber(index+1), item(t, index+1)); result != lua.LNil {
			return a.give(result)
		}
	}
	return 0
}
