// Package pattern matches the patterns of Lua 5.1's manual, section 5.4.1.
package pattern

import (
	"errors"
	"strings"
)

const (
	maxCaptures = 32 // as in Lua
	// maxDepth bounds the recursion, which goes one deeper for each capture or repeated item.
	maxDepth = 5000
)

// The ends of a Capture that holds no text.
const (
	Position   = -1
	Unfinished = -2
)

// Capture is a range of the subject's bytes. Its End is Position for "()", and
// Unfinished where the pattern lacks its ")".
type Capture struct{ Start, End int }

// Matcher tries one pattern at places in one subject.
type Matcher struct {
	Subject, Pattern string
	// Steps is how many items may yet be tried against a byte. Matching fails once it is negative.
	Steps int
	// Captures are those of the last match.
	Captures []Capture
	// Err is set if the pattern is malformed.
	Err error

	depth int
}

const failed = -1

// At returns the end of a match that starts at a place, and whether there is one.
func (m *Matcher) At(start int) (end int, ok bool) {
	m.Captures = m.Captures[:0]
	end = m.match(start, 0)
	return end, end != failed && m.Err == nil
}

// Stopped reports whether there is no use in trying again.
func (m *Matcher) Stopped() bool { return m.Steps < 0 || m.Err != nil }

func (m *Matcher) fail(message string) int {
	if m.Err == nil {
		m.Err = errors.New(message)
	}
	return failed
}

// match returns where the subject from s ends a match of the pattern from p.
func (m *Matcher) match(s, p int) int {
	if m.depth == maxDepth {
		return m.fail("pattern too complex")
	}
	m.depth++
	for s != failed && p < len(m.Pattern) {
		m.Steps--
		if m.Stopped() {
			s = failed
			break
		}
		s, p = m.item(s, p)
	}
	m.depth--
	return s
}

// item matches the item at p, and returns the places after it. One that may
// have to be tried in several ways matches all the rest of the pattern too.
func (m *Matcher) item(s, p int) (int, int) {
	done := len(m.Pattern)
	switch rest := m.Pattern[p:]; {
	case strings.HasPrefix(rest, "()"):
		return m.open(s, p+2, Position), done
	case rest[0] == '(':
		return m.open(s, p+1, Unfinished), done
	case rest[0] == ')':
		return m.close(s, p+1), done
	case rest == "$":
		return only(s, s == len(m.Subject)), done
	case strings.HasPrefix(rest, "%b"):
		return m.balanced(s, rest[2:]), p + 4
	case strings.HasPrefix(rest, "%f"):
		return m.frontier(s, p+2)
	case len(rest) > 1 && rest[0] == '%' && isDigit(rest[1]):
		return m.again(s, int(rest[1])-'1'), p + 2
	}
	class := m.class(p)
	p += len(class)
	switch {
	case m.Err != nil:
		return failed, done
	case p < done && strings.IndexByte("?*+-", m.Pattern[p]) >= 0:
		return m.repeated(s, class, m.Pattern[p], p+1), done
	}
	return only(s+1, m.takes(class, s)), p
}

func only(s int, matched bool) int {
	if matched {
		return s
	}
	return failed
}

func (m *Matcher) takes(class string, s int) bool {
	m.Steps -= len(class) / 16
	return s < len(m.Subject) && inClass(class, m.Subject[s])
}

// repeated tries each count of a class, and then the pattern from next: the fewest
// first for "-", and otherwise the most.
func (m *Matcher) repeated(s int, class string, how byte, next int) int {
	if how == '-' {
		for ; ; s++ {
			if end := m.match(s, next); end != failed || m.Stopped() || !m.takes(class, s) {
				return end
			}
		}
	}
	longest := s
	for m.takes(class, longest) && (how != '?' || longest == s) && !m.Stopped() {
		longest++
		m.Steps--
	}
	if how == '+' {
		s++
	}
	for ; longest >= s && !m.Stopped(); longest-- {
		if end := m.match(longest, next); end != failed {
			return end
		}
	}
	return failed
}

func (m *Matcher) open(s, next, kind int) int {
	if len(m.Captures) == maxCaptures {
		return m.fail("too many captures")
	}
	m.Captures = append(m.Captures, Capture{s, kind})
	end := m.match(s, next)
	if end == failed {
		m.Captures = m.Captures[:len(m.Captures)-1]
	}
	return end
}

func (m *Matcher) close(s, next int) int {
	for i := len(m.Captures) - 1; i >= 0; i-- {
		if m.Captures[i].End == Unfinished {
			m.Captures[i].End = s
			end := m.match(s, next)
			if end == failed {
				m.Captures[i].End = Unfinished
			}
			return end
		}
	}
	return m.fail("invalid pattern capture")
}

// again matches the text of an earlier capture.
func (m *Matcher) again(s, index int) int {
	if index < 0 || index >= len(m.Captures) || m.Captures[index].End == Unfinished {
		return m.fail("invalid capture index")
	}
	c := m.Captures[index]
	if c.End == Position {
		return failed
	}
	m.Steps -= (c.End - c.Start) / 64
	return only(s+c.End-c.Start, strings.HasPrefix(m.Subject[s:], m.Subject[c.Start:c.End]))
}

// balanced matches from the first of two brackets to the second that pairs with it.
func (m *Matcher) balanced(s int, brackets string) int {
	if len(brackets) < 2 {
		return m.fail("unbalanced pattern")
	}
	if !strings.HasPrefix(m.Subject[s:], brackets[:1]) {
		return failed
	}
	for at, depth := s+1, 1; at < len(m.Subject); at++ {
		m.Steps--
		switch m.Subject[at] {
		case brackets[1]:
			depth--
		case brackets[0]:
			depth++
		}
		if depth == 0 {
			return at + 1
		}
	}
	return failed
}

// frontier matches between a byte outside a set and one in it. Beyond the subject's ends are zeros.
func (m *Matcher) frontier(s, p int) (int, int) {
	if !strings.HasPrefix(m.Pattern[p:], "[") {
		return m.fail("missing '[' after '%f' in pattern"), p
	}
	set := m.class(p)
	m.Steps -= len(set) / 8
	in := func(at int) bool {
		if at < 0 || at == len(m.Subject) {
			return inClass(set, 0)
		}
		return inClass(set, m.Subject[at])
	}
	return only(s, m.Err == nil && !in(s-1) && in(s)), p + len(set)
}
