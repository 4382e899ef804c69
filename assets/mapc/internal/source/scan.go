package source

import (
	"strings"

	"footfall/assets/textfile"
)

// scanner cuts text into words. What a word may hold depends on where it
// stands, since texture names may begin with a brace.
type scanner struct {
	rest string
	line int
}

// newScanner takes any line ending, and keeps the bytes of any code page.
func newScanner(data []byte) scanner {
	text := strings.TrimRight(textfile.Unmark(data), "\x00\x1a")
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	return scanner{rest: text, line: 1}
}

// peek skips spaces and comments and returns the next byte, or 0 at the end.
func (s *scanner) peek() byte {
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c == '\n':
			s.line++
			s.rest = s.rest[1:]
		case c <= ' ':
			s.rest = s.rest[1:]
		case c == ';' || strings.HasPrefix(s.rest, "//"):
			s.restOfLine()
		default:
			return c
		}
	}
	return 0
}

// take consumes c if it comes next.
func (s *scanner) take(c byte) bool {
	if s.peek() != c {
		return false
	}
	s.rest = s.rest[1:]
	return true
}

func (s *scanner) restOfLine() string {
	line, _, _ := strings.Cut(s.rest, "\n")
	s.rest = s.rest[len(line):]
	return line
}

// word consumes up to a space or one of the stops, and at least one byte.
func (s *scanner) word(stops string) string {
	if s.peek() == 0 {
		return ""
	}
	n := 1
	for n < len(s.rest) && s.rest[n] > ' ' && strings.IndexByte(stops, s.rest[n]) < 0 {
		n++
	}
	word := s.rest[:n]
	s.rest = s.rest[n:]
	return word
}

// quoted consumes a string that closes on its own line. Editors write a quote
// within it as \", but a path may also end in a backslash, so \" closes the
// string where nothing follows it. An inner quote becomes an apostrophe, which
// every engine can read.
func (s *scanner) quoted() (string, bool) {
	if !s.take('"') {
		return "", false
	}
	for i := 0; i < len(s.rest) && s.rest[i] != '\n'; i++ {
		if s.rest[i] != '"' {
			continue
		}
		if i > 0 && s.rest[i-1] == '\\' {
			if next := strings.IndexAny(s.rest[i+1:], "\"\n"); next >= 0 && s.rest[i+1+next] == '"' {
				continue
			}
		}
		text := s.rest[:i]
		s.rest = s.rest[i+1:]
		return strings.ReplaceAll(strings.ReplaceAll(text, `\"`, "'"), "\x00", ""), true
	}
	return "", false
}

// header returns the value of an opening comment such as "// Game: Quake".
func (s *scanner) header(name string) string {
	for line := range strings.Lines(s.rest) {
		line = strings.TrimSpace(line)
		if line != "" && !strings.HasPrefix(line, "//") {
			break
		}
		if value, ok := strings.CutPrefix(line, "// "+name+":"); ok {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
