package sandbox

import (
	"strings"

	lua "github.com/yuin/gopher-lua"

	"footfall/net/script/internal/sandbox/internal/pattern"
)

// stepsPerInstruction is how many of a pattern's steps take about as long as one instruction.
const stepsPerInstruction = 4

// searcher looks for the pattern that is a call's second argument in its first.
type searcher struct {
	pattern.Matcher
	box *Box
	// anchored patterns match only where the search starts.
	anchored bool
	// start and end are those of the last match.
	start, end int
}

func (b *Box) newSearcher(a Args, anchors bool) *searcher {
	s := &searcher{box: b}
	s.Subject = a.CheckString(1)
	s.Pattern, _, _ = strings.Cut(a.CheckString(2), "\x00") // In Lua 5.1 a zero ends it.
	if anchors {
		s.Pattern, s.anchored = strings.CutPrefix(s.Pattern, "^")
	}
	return s
}

// seek finds the first match from a place on, within the budget.
func (s *searcher) seek(a Args, from int) (found bool) {
	allowed := (s.box.meter.left + 1) * stepsPerInstruction
	s.Steps = allowed
	for s.start = from; s.start <= len(s.Subject) && !s.Stopped(); s.start++ {
		s.end, found = s.At(s.start)
		if found || s.anchored {
			break
		}
	}
	s.box.spend(a, 1+(allowed-s.Steps)/stepsPerInstruction)
	if s.Err != nil {
		a.RaiseError("%v", s.Err)
	}
	return found
}

// resume returns where to look after the last match. An empty one is not found twice.
func (s *searcher) resume() int { return max(s.end, s.start+1) }

// capture returns one of the last match's, from 0. A pattern without any has the whole match as its first.
func (s *searcher) capture(a Args, index int) lua.LValue {
	if index >= len(s.Captures) {
		if index > 0 {
			a.RaiseError("invalid capture index")
		}
		return lua.LString(s.Subject[s.start:s.end])
	}
	c := s.Captures[index]
	switch c.End {
	case pattern.Unfinished:
		a.RaiseError("unfinished capture")
	case pattern.Position:
		return lua.LNumber(c.Start + 1)
	}
	return lua.LString(s.Subject[c.Start:c.End])
}

func (s *searcher) captures(a Args) []lua.LValue {
	values := make([]lua.LValue, max(len(s.Captures), 1))
	for i := range values {
		values[i] = s.capture(a, i)
	}
	return values
}

// startOf returns the offset at which a third argument says to start.
func (s *searcher) startOf(a Args) int {
	return min(max(position(a.OptInt(3, 1), s.Subject)-1, 0), len(s.Subject))
}

func (b *Box) find(a Args) int {
	s := b.newSearcher(a, true)
	from := s.startOf(a)
	if lua.LVAsBool(a.Get(4)) || !s.anchored && !strings.ContainsAny(s.Pattern, "^$*+?.([%-") {
		rest, wanted := s.Subject[from:], a.CheckString(2)
		at := strings.Index(rest, wanted)
		if at < 0 {
			b.Charge(len(rest) / 64)
			return a.give(lua.LNil)
		}
		b.Charge((at + len(wanted)) / 64)
		return a.give(lua.LNumber(from+at+1), lua.LNumber(from+at+len(wanted)))
	}
	if !s.seek(a, from) {
		return a.give(lua.LNil)
	}
	pushed := a.give(lua.LNumber(s.start+1), lua.LNumber(s.end))
	if len(s.Captures) > 0 {
		pushed += a.give(s.captures(a)...)
	}
	return pushed
}

func (b *Box) match(a Args) int {
	if s := b.newSearcher(a, true); s.seek(a, s.startOf(a)) {
		return a.give(s.captures(a)...)
	}
	return a.give(lua.LNil)
}

func (b *Box) matches(a Args) int {
	s, from := b.newSearcher(a, false), 0
	return a.give(b.function(func(a Args) int {
		if !s.seek(a, from) {
			return 0
		}
		from = s.resume()
		return a.give(s.captures(a)...)
	}))
}

func (b *Box) substitute(a Args) int {
	s := b.newSearcher(a, true)
	most := a.OptInt(4, len(s.Subject)+1)
	if s.anchored {
		most = min(most, 1)
	}
	a.CheckTypes(3, lua.LTString, lua.LTNumber, lua.LTFunction, lua.LTTable)
	var out strings.Builder
	count, copied := 0, 0
	for from := 0; count < most && s.seek(a, from); from = s.resume() {
		out.WriteString(s.Subject[copied:s.start])
		s.replace(a, &out)
		checkSize(a, out.Len())
		count, copied = count+1, s.end
	}
	return b.giveString(a, out.String()+s.Subject[copied:]) + a.give(lua.LNumber(count))
}

// replace writes what a third argument makes of the last match.
func (s *searcher) replace(a Args, out *strings.Builder) {
	var value lua.LValue
	switch with := a.Get(3).(type) {
	case *lua.LFunction:
		value = a.call(with, s.captures(a)...)
	case *lua.LTable:
		value = a.GetTable(with, s.capture(a, 0))
	default:
		s.expand(a, out, a.CheckString(3))
		return
	}
	text, ok := Text(value)
	if lua.LVIsFalse(value) {
		text = s.Subject[s.start:s.end]
	} else if !ok {
		a.RaiseError("invalid replacement value (a %s)", value.Type())
	}
	out.WriteString(text)
}

// expand writes a template, in which %0 is the match and %1 to %9 are its captures.
func (s *searcher) expand(a Args, out *strings.Builder, template string) {
	for {
		plain, rest, more := strings.Cut(template, "%")
		out.WriteString(plain)
		if !more {
			return
		}
		if rest == "" {
			rest = "\x00" // Lua reads the zero at the end of its strings.
		}
		switch mark := rest[0]; {
		case mark < '0' || mark > '9':
			out.WriteByte(mark)
		case mark == '0':
			out.WriteString(s.Subject[s.start:s.end])
		default:
			text, _ := Text(s.capture(a, int(mark-'1')))
			out.WriteString(text)
		}
		template = rest[1:]
		checkSize(a, out.Len())
		s.box.spend(a, 1)
	}
}
