package sandbox

import lua "github.com/yuin/gopher-lua"

// sorter is a quicksort about the median of three. It makes the same comparisons
// as Lua's, since they decide where equal items end up.
type sorter struct {
	Args
	box   *Box
	table *lua.LTable
	// order is nil for "<".
	order *lua.LFunction
}

func (b *Box) sort(a Args) int {
	s := sorter{a, b, a.CheckTable(1), a.OptFunction(2, nil)}
	s.sort(1, b.lengths.of(s.table))
	return 0
}

func (s sorter) less(x, y lua.LValue) bool {
	s.box.spend(s.Args, 1)
	if s.order == nil {
		return s.LessThan(x, y)
	}
	return lua.LVAsBool(s.call(s.order, x, y))
}

func (s sorter) at(index int) lua.LValue { return item(s.table, index) }

func (s sorter) swap(i, j int) {
	x, y := s.at(i), s.at(j)
	s.table.RawSetInt(i, y)
	s.table.RawSetInt(j, x)
}

// arrange puts two items in order, and reports whether they were not.
func (s sorter) arrange(first, second int) bool {
	wrong := s.less(s.at(second), s.at(first))
	if wrong {
		s.swap(first, second)
	}
	return wrong
}

// sort calls itself for the smaller part, which bounds its depth.
func (s sorter) sort(low, high int) {
	for low < high {
		middle := (low + high) / 2
		s.arrange(low, high)
		if middle > low && !s.arrange(low, middle) {
			s.arrange(middle, high)
		}
		if high-low < 3 {
			return
		}
		if pivot := s.partition(low, middle, high); pivot-low < high-pivot {
			s.sort(low, pivot-1)
			low = pivot + 1
		} else {
			s.sort(pivot+1, high)
			high = pivot - 1
		}
	}
}

// partition returns where the middle item belongs, with none greater before it and none less after.
func (s sorter) partition(low, middle, high int) int {
	pivot := s.at(middle)
	s.swap(middle, high-1)
	for up, down := low+1, high-2; ; up, down = up+1, down-1 {
		for ; s.less(s.at(up), pivot); up++ {
			s.checkOrder(up <= high)
		}
		for ; s.less(pivot, s.at(down)); down-- {
			s.checkOrder(down >= low)
		}
		if down < up {
			s.swap(high-1, up)
			return up
		}
		s.swap(up, down)
	}
}

func (s sorter) checkOrder(within bool) {
	if !within {
		s.RaiseError("invalid order function for sorting")
	}
}
