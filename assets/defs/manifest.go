package defs

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/pelletier/go-toml/v2/unstable"
)

// ManifestFile is the manifest's name, at the top of a game folder or an archive.
const ManifestFile = "game.toml"

// Limits on a manifest. Modes and bases are each as many as a menu or a person can tell apart.
const (
	maxModes    = 16
	maxBases    = 8
	maxAbout    = 200
	maxFileStem = 64
)

// Manifest makes a game folder a game of its own. What it leaves out is zero.
type Manifest struct {
	Title, About string
	// Map is the first map.
	Map string
	// Modes are those that players are offered, the usual one first. Each is among
	// BuiltInModes, or else has a ModeScript.
	Modes []string
	// Bases name the game folders and archives that it builds on, weakest first.
	Bases []string
	// MapPlace, ModesPlace and BasesPlace are the files and lines of those keys, for messages.
	MapPlace, ModesPlace, BasesPlace string
}

// BuiltInModes names the modes that need no script.
func BuiltInModes() []string { return []string{"coop", "deathmatch", "tdm", "ctf"} }

// ModeFolder holds the scripts of a game's own modes.
const ModeFolder = "scripts/modes"

// ModeScript returns the file of a mode that is not built in.
func ModeScript(mode string) string { return ModeFolder + "/" + mode + ".lua" }

// ModeTitle turns "gun_game" into "Gun game".
func ModeTitle(mode string) string { return capitalised(spoken(mode)) }

// ParseManifest reads a manifest. Its error is the first mistake, with the file,
// the line and what was expected.
func ParseManifest(source Source) (*Manifest, error) {
	p, err := newParser(source)
	if err != nil {
		return nil, err
	}
	r := &reader{declaration: &declaration{}}
	for err == nil && p.toml.NextExpression() {
		node := p.toml.Expression()
		path, place := p.path(nil, node)
		if node.Kind != unstable.KeyValue || len(path) != 1 {
			return nil, fmt.Errorf(`%s: expected a line such as title = "My game", with no heading`, place)
		}
		err = r.add(path[0], place, node.Value())
	}
	if err := cmp.Or(p.fault(), err); err != nil {
		return nil, err
	}
	m := &Manifest{}
	m.read(r)
	if err := cmp.Or(r.wrong, r.unknownKey(r.known)); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Manifest) read(r *reader) {
	m.Title = strings.TrimSpace(r.title("title", ""))
	m.About = strings.TrimSpace(r.line("about", "", maxAbout))
	m.Map = read(r, "map", "", func(v value) (string, bool) {
		name, ok := fileStem(strings.TrimPrefix(v.text, "maps/"), ".bsp", ".map")
		return name, ok && v.kind == unstable.String
	}, func() string { return `the name of a map in maps/, such as "start"` })
	m.Modes = r.names("modes", maxModes, `modes, such as ["coop", "gun_game"]`, func(text string) (string, bool) {
		return strings.ToLower(text), isName(strings.ToLower(text))
	})
	m.Bases = r.names("builds_on", maxBases, `names of game folders or archives, such as ["id1"], and no paths`, func(text string) (string, bool) {
		return fileStem(text, ".pk3", ".pak")
	})
	m.MapPlace, m.ModesPlace, m.BasesPlace = r.placeOf("map"), r.placeOf("modes"), r.placeOf("builds_on")
}

// fileStem returns a file's name in lower case and without some extensions. It
// reports false for a path, since a manifest may be a stranger's.
func fileStem(text string, extensions ...string) (string, bool) {
	name := strings.ToLower(text)
	for _, extension := range extensions {
		name = strings.TrimSuffix(name, extension)
	}
	odd := func(c rune) bool { return !unicode.IsGraphic(c) || strings.ContainsRune(`/\:`, c) }
	return name, name != "" && name[0] != '.' && len(name) <= maxFileStem && !strings.ContainsFunc(name, odd)
}

// names reads a list of different texts. One may stand without the brackets.
func (r *reader) names(key string, most int, what string, clean func(string) (string, bool)) []string {
	return read(r, key, nil, func(v value) (names []string, ok bool) {
		if v.kind != unstable.Array {
			v.list = []value{v}
		}
		for _, item := range v.list {
			name, ok := clean(item.text)
			if !ok || item.kind != unstable.String || slices.Contains(names, name) || len(names) == most {
				return nil, false
			}
			names = append(names, name)
		}
		return names, true
	}, func() string { return fmt.Sprintf("up to %d different %s", most, what) })
}

func (r *reader) placeOf(key string) string {
	if i := slices.IndexFunc(r.fields, func(f field) bool { return f.key == key }); i >= 0 {
		return r.fields[i].place
	}
	return ""
}
