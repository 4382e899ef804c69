package bsp

import (
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/profile"
	"footfall/assets/textfile"
)

// ParseEntities reads entity text: blocks in braces of quoted keys and values.
// A backslash stands for itself, as paths need, except that \n breaks the line
// in a message. Errors name the line.
func ParseEntities(text string) ([]Dict, error) {
	text, _, _ = strings.Cut(strings.TrimPrefix(text, "\ufeff"), "\x00")
	text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	s := entityScanner{text: text}
	var entities []Dict
	for {
		token, err := s.next()
		switch {
		case err != nil:
		case token.kind == endOfText:
			return entities, nil
		case token.kind != '{':
			err = fmt.Errorf("expected { but found %.32q", token.text)
		case len(entities) == maxEntities:
			err = fmt.Errorf("over the limit of %d entities", maxEntities)
		default:
			var d Dict
			d, err = s.entity()
			entities = append(entities, d)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", 1+strings.Count(text[:s.at], "\n"), err)
		}
	}
}

type entityScanner struct {
	text     string
	at, keys int
}

// entityToken is a brace, which is its own kind, or one of the kinds below.
type entityToken struct {
	kind byte
	text string
}

const endOfText, word = 0, '"'

func (s *entityScanner) entity() (Dict, error) {
	d := Dict{}
	for {
		key, err := s.next()
		if err != nil || key.kind == '}' {
			return d, err
		}
		if key.kind != word {
			return nil, errors.New("an entity lacks its closing brace")
		}
		value, err := s.next()
		if err != nil {
			return nil, err
		}
		if value.kind != word {
			return nil, fmt.Errorf("the key %.32q has no value", key.text)
		}
		s.keys++
		if s.keys > maxEntityKeys {
			return nil, fmt.Errorf("over the limit of %d keys", maxEntityKeys)
		}
		if len(d) == maxKeysPerEntity {
			return nil, fmt.Errorf("over the limit of %d keys in one entity", maxKeysPerEntity)
		}
		if strings.EqualFold(key.text, "message") || strings.EqualFold(key.text, "netname") {
			value.text = strings.ReplaceAll(value.text, `\n`, "\n")
		}
		d = append(d, Pair{strings.TrimSpace(key.text), value.text})
	}
}

func (s *entityScanner) next() (entityToken, error) {
	s.skipSpace()
	rest := s.text[s.at:]
	switch {
	case rest == "":
		return entityToken{}, nil
	case rest[0] == '{' || rest[0] == '}':
		s.at++
		return entityToken{rest[0], rest[:1]}, nil
	case rest[0] == '"':
		return s.quoted(rest[1:])
	}
	end := strings.IndexFunc(rest, func(r rune) bool { return r <= ' ' || r == '"' || r == '}' })
	if end < 0 {
		end = len(rest)
	}
	s.at += end
	return entityToken{word, rest[:end]}, nil
}

// quoted reads to the closing quote. Newer editors write \" inside a value, but a
// path may end in a backslash, so \" closes the value where a gap and then another
// token follow it.
func (s *entityScanner) quoted(rest string) (entityToken, error) {
	for i := range len(rest) {
		if rest[i] != '"' {
			continue
		}
		if i > 0 && rest[i-1] == '\\' && !startsToken(rest[i+1:]) {
			continue
		}
		s.at += i + 2
		return entityToken{word, strings.ReplaceAll(rest[:i], `\"`, `"`)}, nil
	}
	return entityToken{}, errors.New("a quote is never closed")
}

func startsToken(text string) bool {
	next := strings.TrimLeft(text, " \t")
	return next == "" || strings.IndexByte("\r\n}", next[0]) >= 0 || next[0] == '"' && len(next) < len(text)
}

func (s *entityScanner) skipSpace() {
	for s.at < len(s.text) {
		switch rest := s.text[s.at:]; {
		case rest[0] <= ' ':
			s.at++
		case strings.HasPrefix(rest, "//"):
			comment, _, _ := strings.Cut(rest, "\n")
			s.at += len(comment)
		default:
			return
		}
	}
}

// readEntities takes the entities from a .ent file beside the map, or else from the map.
func (l *loader) readEntities() {
	if l.images.hasSidecar(l.stem + ".ent") {
		text, _ := l.images.read(l.stem + ".ent")
		decoded, err := textfile.Decode(text)
		if err == nil {
			l.Entities, err = ParseEntities(decoded)
		}
		if err != nil {
			l.warn("%s.ent: %v; the map's own entities are used until it is mended", l.stem, err)
		}
	}
	if len(l.Entities) == 0 {
		var err error
		if l.Entities, err = ParseEntities(string(l.lumps[entityLump])); err != nil {
			l.fail("in the entity text, %w", err)
		}
	}
	if len(l.Entities) == 0 {
		l.Entities = []Dict{{{"classname", "worldspawn"}}}
	}
	if name, ok := l.world().Lookup(profile.Key); ok {
		if named, ok := profile.Named(strings.ToLower(strings.TrimSpace(name))); ok {
			l.Profile = named
		} else {
			l.warn("the %s %.32q is unknown, so %s is used; a newer Footfall may know it", profile.Key, name, l.Profile.Name)
		}
	}
}

// first returns the value of the first of the keys that has one.
func (d Dict) first(keys ...string) string {
	for _, key := range keys {
		if value := d.Get(key); value != "" {
			return value
		}
	}
	return ""
}

// numbers returns the numbers of a sensible size that a value starts with.
func numbers(value string) []float32 {
	var list []float32
	for _, v := range Numbers(value) {
		if math.Abs(v) > maxCoordinate {
			break
		}
		list = append(list, float32(v))
	}
	return list
}

func number(value string, otherwise float32) float32 {
	if list := numbers(value); len(list) > 0 {
		return list[0]
	}
	return otherwise
}

func vector(value string) (v mgl32.Vec3) {
	copy(v[:], numbers(value))
	return v
}
