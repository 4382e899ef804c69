package defs

import (
	"reflect"
	"strings"
	"testing"
)

const sampleManifest = `title = "Bell Wars" # as the menu has it
Map = "maps/Belfry.bsp"
modes = ["Bell_Race", "coop"]
builds_on = "Bells 1.2.pk3"
`

func TestAManifestIsRead(t *testing.T) {
	got, err := ParseManifest(Source{Name: "game.toml", Text: []byte("\ufeff" + strings.ReplaceAll(sampleManifest, "\n", "\r\n"))})
	want := &Manifest{Title: "Bell Wars", Map: "belfry", Modes: []string{"bell_race", "coop"}, Bases: []string{"bells 1.2"},
		MapPlace: "game.toml:2", ModesPlace: "game.toml:3", BasesPlace: "game.toml:4"}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v and %v", got, err)
	}
}

func TestAManifestsMistakesHaveTheirLines(t *testing.T) {
	for text, want := range map[string]string{
		"\ntitel = 'a'":                               `game.toml:2: expected one of the keys title, about, map, modes, builds_on, not "titel"`,
		"[game]\ntitle = 'a'":                         "game.toml:1: expected a line such as",
		"map = 'a'\n\nmap = 'b'":                      `game.toml:3: "map" is given already, at game.toml:1`,
		"\n\ntitle = Bells":                           "game.toml:3: ",
		"map = '../start'":                            "game.toml:1: map: expected the name of a map",
		"modes = ['coop', 'coop']":                    "game.toml:1: modes: expected up to 16 different",
		"modes = 'coop, ctf'":                         "game.toml:1: modes: expected",
		"builds_on = ['/etc']":                        "and no paths",
		"builds_on = ['..']":                          "and no paths",
		`builds_on = ['C:\Quake']`:                    "and no paths",
		"title = '" + strings.Repeat("x", 41) + "'":   "up to 40 characters",
		"about = \"\\u001b[2J\"":                      "game.toml:1: about: expected one line",
		"# " + strings.Repeat("x", maxText) + "\na=1": "over the limit",
	} {
		if _, err := ParseManifest(Source{Name: "game.toml", Text: []byte(text)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q gives %v, want %q", text, err, want)
		}
	}
}

func FuzzManifest(f *testing.F) {
	f.Add([]byte(sampleManifest))
	f.Add([]byte("modes = [[1], {a = 2}]\nmap.a = 1979-05-27"))
	f.Fuzz(func(t *testing.T, text []byte) {
		m, err := ParseManifest(Source{Name: "game.toml", Text: text})
		if err != nil {
			if !strings.HasPrefix(err.Error(), "game.toml") {
				t.Errorf("%q does not name the file", err)
			}
			return
		}
		names := strings.Join(append(append(m.Bases, m.Map), m.Modes...), "")
		if strings.ContainsAny(names, `/\:`) || len(m.Modes) > maxModes || len(m.Bases) > maxBases {
			t.Errorf("it let through %+v", m)
		}
	})
}
