package shader

import (
	"iter"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/internal/numeral"
)

// Name returns a shader's or image's name as we compare them.
func Name(name string) string {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	return strings.TrimSuffix(name, path.Ext(name))
}

// Entries yields the name and the body of each shader in a script. Scripts as
// shipped have stray braces, so nothing is an error.
func Entries(script string) iter.Seq2[string, string] {
	return func(yield func(name, body string) bool) {
		s := newScanner(strings.TrimPrefix(script, "\ufeff"))
		var name, body string
		for depth := 0; s.rest != ""; {
			switch token := s.next(); {
			case token == "{":
				depth++
				if depth == 1 {
					body = s.rest
				}
			case token == "}" && depth > 0:
				depth--
				if depth == 0 && !yield(Name(name), body[:len(body)-len(s.rest)-1]) {
					return
				}
			case depth == 0 && token != "\n" && token != "}":
				name = token
			}
		}
	}
}

// words is one line of a script.
type words []string

func (w words) at(i int) string {
	if i < len(w) {
		return w[i]
	}
	return ""
}

// number is zero for anything but a number of a sensible size.
func (w words) number(i int) float32 {
	v, _ := numeral.Prefix(w.at(i))
	if v <= -1e6 || v >= 1e6 {
		return 0
	}
	return float32(v)
}

func (w words) vector(i int) mgl32.Vec3 {
	return mgl32.Vec3{w.number(i), w.number(i + 1), w.number(i + 2)}
}

// scanner splits a script into words, braces and line ends.
type scanner struct{ rest string }

// newScanner takes any line ending. Scripts from classic Mac OS have lone CRs.
func newScanner(text string) scanner { return scanner{strings.ReplaceAll(text, "\r", "\n")} }

// next returns a line end once nothing is left.
func (s *scanner) next() string {
	for s.rest != "" {
		switch c := s.rest[0]; {
		case c == '\n' || c == '{' || c == '}':
			return s.cut(1)
		case c <= ' ' || c == '(' || c == ')' || c == '"':
			s.cut(1)
		case strings.HasPrefix(s.rest, "//"):
			_, s.rest, _ = strings.Cut(s.rest, "\n")
			return "\n"
		case strings.HasPrefix(s.rest, "/*"):
			_, s.rest, _ = strings.Cut(s.rest, "*/")
		default:
			n := 1
			for n < len(s.rest) && s.rest[n] > ' ' && strings.IndexByte(`{}()"`, s.rest[n]) < 0 && !strings.HasPrefix(s.rest[n:], "//") {
				n++
			}
			return s.cut(n)
		}
	}
	return "\n"
}

func (s *scanner) cut(n int) (token string) {
	token, s.rest = s.rest[:n], s.rest[n:]
	return token
}
