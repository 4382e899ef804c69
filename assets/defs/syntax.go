package defs

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"

	"footfall/assets/textfile"
)

// declaration is one entry as it was written.
type declaration struct {
	kind, name string
	// place is its file and line.
	place string
	// fields are in the order of writing. A later one overrides an earlier.
	fields []field
}

type field struct {
	key, place string
	value
}

// value is a TOML value that has outlived its parser.
type value struct {
	kind unstable.Kind
	text string
	list []value
}

func (v value) String() string {
	switch v.kind {
	case unstable.String:
		return fmt.Sprintf("%.40q", v.text)
	case unstable.Array:
		return fmt.Sprintf("a list of %d", len(v.list))
	}
	return fmt.Sprintf("%.40s", v.text)
}

// parser reads the declarations of one file. It works on the TOML library's syntax
// tree, since the decoded form has neither the order nor the lines.
type parser struct {
	toml unstable.Parser
	file string
	// starts holds the offset of each line.
	starts []int
	found  []*declaration
	byName map[[2]string]*declaration
}

func newParser(source Source) (*parser, error) {
	if len(source.Text) > maxText {
		return nil, fmt.Errorf("%s is over the limit of %d kB", source.Name, maxText>>10)
	}
	text, err := textfile.Decode(source.Text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", source.Name, err)
	}
	p := &parser{file: source.Name, byName: map[[2]string]*declaration{}}
	var data []byte
	for _, line := range textfile.Lines(text) {
		p.starts = append(p.starts, len(data))
		data = append(append(data, line...), '\n')
	}
	p.toml.Reset(data)
	return p, nil
}

func parse(source Source) ([]*declaration, error) {
	p, err := newParser(source)
	if err != nil {
		return nil, err
	}
	var table []string
	for err == nil && p.toml.NextExpression() {
		node := p.toml.Expression()
		if node.Kind == unstable.KeyValue {
			err = p.assign(table, node)
			continue
		}
		var place string
		table, place = p.path(nil, node)
		err = p.open(table, place, node.Kind == unstable.ArrayTable)
	}
	return p.found, cmp.Or(p.fault(), err)
}

// fault returns the mistake in the TOML itself, if one has been met.
func (p *parser) fault() error {
	if fault, ok := errors.AsType[*unstable.ParserError](p.toml.Error()); ok {
		// The highlight is a slice of the data, so their capacities end together.
		return fmt.Errorf("%s: %s", p.place(cap(p.toml.Data())-cap(fault.Highlight)), strings.ToValidUTF8(fault.Message, "?"))
	}
	return p.toml.Error()
}

func (p *parser) place(offset int) string {
	line, _ := slices.BinarySearch(p.starts, offset+1)
	return fmt.Sprintf("%s:%d", p.file, line)
}

// path returns the words of a node's dotted key after some others, and where it is.
func (p *parser) path(before []string, node *unstable.Node) (words []string, place string) {
	words = slices.Clone(before)
	for parts := node.Key(); parts.Next(); {
		words, place = append(words, strings.ToLower(string(parts.Node().Data))), p.place(int(parts.Node().Raw.Offset))
	}
	return words, place
}

// open takes the heading of a table: a kind, or a kind and a name.
func (p *parser) open(path []string, place string, doubled bool) error {
	switch {
	case doubled || len(path) > 2:
		return fmt.Errorf("%s: expected a heading such as [weapon.NAME]", place)
	case !slices.Contains(kinds(), path[0]):
		return fmt.Errorf("%s: expected one of %s, not %.40q", place, strings.Join(kinds(), ", "), path[0])
	case len(path) == 1:
		return nil
	case !isName(path[1]):
		return fmt.Errorf("%s: expected %s, not %.50q", place, aName, path[1])
	case p.byName[[2]string(path)] != nil:
		return fmt.Errorf("%s: %s.%s is declared already, at %s", place, path[0], path[1], p.byName[[2]string(path)].place)
	}
	d := &declaration{kind: path[0], name: path[1], place: place}
	p.found, p.byName[[2]string(path)] = append(p.found, d), d
	return nil
}

// assign takes KEY = VALUE inside a table.
func (p *parser) assign(table []string, node *unstable.Node) error {
	path, place := p.path(table, node)
	if node.Value().Kind == unstable.InlineTable {
		err := p.open(path, place, false)
		for inner := node.Value().Children(); err == nil && inner.Next(); {
			err = p.assign(path, inner.Node())
		}
		return err
	}
	if len(path) != 3 {
		return fmt.Errorf("%s: expected KEY = VALUE under a heading such as [weapon.NAME]", place)
	}
	if p.byName[[2]string(path)] == nil {
		if err := p.open(path[:2], place, false); err != nil {
			return err
		}
	}
	return p.byName[[2]string(path)].add(path[2], place, node.Value())
}

func (d *declaration) add(key, place string, node *unstable.Node) error {
	if i := slices.IndexFunc(d.fields, func(f field) bool { return f.key == key }); i >= 0 {
		return fmt.Errorf("%s: %.40q is given already, at %s", place, key, d.fields[i].place)
	}
	if len(d.fields) == maxKeys {
		return fmt.Errorf("%s: expected at most %d keys in one entry", place, maxKeys)
	}
	v := value{kind: node.Kind, text: string(node.Data)}
	for items := node.Children(); items.Next(); {
		v.list = append(v.list, value{kind: items.Node().Kind, text: string(items.Node().Data)})
	}
	d.fields = append(d.fields, field{key, place, v})
	return nil
}

// MaxName is the most characters in the name of an entry or a mode.
const MaxName = 40

const aName = "a name of up to 40 letters, digits, hyphens and underscores"

func isName(text string) bool {
	return text != "" && len(text) <= MaxName && strings.Trim(text, "abcdefghijklmnopqrstuvwxyz0123456789_-") == ""
}
