package pattern

// class returns the part of the pattern from p that stands for one byte.
func (m *Matcher) class(p int) string {
	rest := m.Pattern[p:]
	switch rest[0] {
	case '%':
		if len(rest) > 1 {
			return rest[:2]
		}
		m.fail("malformed pattern (ends with '%')")
	case '[':
		first := 1
		if len(rest) > 1 && rest[1] == '^' {
			first = 2
		}
		for at := first; at < len(rest); at++ {
			if rest[at] == '%' {
				at++
			} else if rest[at] == ']' && at > first {
				return rest[:at+1]
			}
		}
		m.fail("malformed pattern (missing ']')")
	}
	return rest[:1]
}

func inClass(class string, c byte) bool {
	switch {
	case len(class) == 1:
		return class == "." || class[0] == c
	case class[0] == '%':
		return inEscape(class[1], c)
	case class[1] == '^':
		return !inSet(class[2:len(class)-1], c)
	}
	return inSet(class[1:len(class)-1], c)
}

func inSet(set string, c byte) bool {
	for set != "" {
		size, in := 1, set[0] == c
		switch {
		case set[0] == '%' && len(set) > 1:
			size, in = 2, inEscape(set[1], c)
		case len(set) > 2 && set[1] == '-':
			size, in = 3, set[0] <= c && c <= set[2]
		}
		if in {
			return true
		}
		set = set[size:]
	}
	return false
}

// inEscape reports whether a byte is what "%" and another stand for, in C's own locale.
func inEscape(name, c byte) bool {
	const lower = 'a' - 'A'
	if !isLetter(name) {
		return name == c
	}
	var in bool
	switch name | lower {
	case 'a':
		in = isLetter(c)
	case 'c':
		in = c < ' ' || c == 0x7f
	case 'd':
		in = isDigit(c)
	case 'l':
		in = 'a' <= c && c <= 'z'
	case 'p':
		in = ' ' < c && c < 0x7f && !isLetter(c) && !isDigit(c)
	case 's':
		in = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		in = 'A' <= c && c <= 'Z'
	case 'w':
		in = isLetter(c) || isDigit(c)
	case 'x':
		in = isDigit(c) || isLetter(c) && c|lower <= 'f'
	case 'z':
		in = c == 0
	default:
		return name == c
	}
	return in == (name >= 'a') // A capital means all the others.
}

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' }
