package editor

import (
	"bytes"
	"encoding/json"
	"image/png"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"footfall/net/sim"
	"footfall/net/sim/entities"
)

func TestTheFilesAreWellFormed(t *testing.T) {
	files, err := Files("/games & more/footfall", entities.All())
	if err != nil {
		t.Fatal(err)
	}
	for name, data := range files {
		if _, err := png.DecodeConfig(bytes.NewReader(data)); path.Ext(name) == ".png" && err != nil || path.Ext(name) == ".cfg" && !json.Valid(data) {
			t.Errorf("%s is damaged", name)
		}
	}
	var config struct {
		Version  int
		Icon     string
		Entities struct{ Definitions []string }
	}
	if err := json.Unmarshal(files["GameConfig.cfg"], &config); err != nil || config.Version != 9 {
		t.Fatalf("version %d: %v", config.Version, err)
	}
	for _, name := range append(config.Entities.Definitions, config.Icon, "assets/textures/paving.png", "assets/textures/trigger.png") {
		if files[name] == nil {
			t.Errorf("%s is missing", name)
		}
	}
	if !bytes.Contains(files["CompilationProfiles.cfg"], []byte(`"tool": "/games & more/footfall"`)) {
		t.Errorf("the profile is %s", files["CompilationProfiles.cfg"])
	}
}

// fgdClass is the grammar of one class, as far as we use the format.
func fgdClass() *regexp.Regexp {
	const (
		text   = `"(?:[^"\n]*[^"\n\\])?"`
		vector = `-?[\d.]+ -?[\d.]+ -?[\d.]+`
		header = `@(?:Base|Point|Solid)Class(?: base\(Common\))?(?: color\(` + vector + `\))?(?: size\(` + vector + `, ` + vector + `\))?`
		value  = `\(integer\) : ` + text + ` : -?\d+|\(float\) : ` + text + ` : "[-+\de.]+"|\((?:string|color255|target_source|target_destination)\) : ` + text + ` : ` + text
		choice = `\(choices\) : ` + text + ` : ` + text + ` : ` + text + ` =\s+\[(?:\s+` + text + ` : ` + text + `)+\s+\]`
		flags  = `spawnflags\(flags\) =\s+\[(?:\s+\d+ : ` + text + ` : 0 : ` + text + `)+\s+\]`
	)
	return regexp.MustCompile(header + ` = \w+(?: : ` + text + `)?\s+\[(?:\s+(?:\w+(?:` + value + `) : ` + text + `|\w+` + choice + `|` + flags + `))*\s+\]`)
}

func TestEveryClassIsDefinedOnce(t *testing.T) {
	awkward := sim.Class{Name: "func_door", Help: "A \"door\"\nof ours\\", Build: func(_ *sim.Entity, k *sim.KeySet) {
		k.Text(new(string), "folder", `C:\`, "")
	}}
	fgd := string(definitions(append(entities.All(), awkward)))
	_, body, _ := strings.Cut(fgd, "\n")
	if rest := strings.TrimSpace(fgdClass().ReplaceAllString(body, "")); rest != "" {
		t.Errorf("this is no FGD:\n%.600s", rest)
	}
	for _, class := range entities.All() {
		if count := strings.Count(fgd, " = "+class.Name+" : "); count != 1 {
			t.Errorf("%s is there %d times", class.Name, count)
		}
	}
	for _, want := range []string{`= func_door : "A 'door' of ours"`, "@SolidClass = worldspawn", `32 : "toggle" : 0`, `"heavy" : "heavy"`} {
		if !strings.Contains(fgd, want) {
			t.Errorf("it lacks %s", want)
		}
	}
}

func TestInstallKeepsTheUsersWork(t *testing.T) {
	home := t.TempDir()
	folder := filepath.Join(home, "games", "Footfall")
	put := func(name, text string) {
		if err := write(filepath.Join(folder, name), []byte(text)); err != nil {
			t.Fatal(err)
		}
	}
	install := func(text string, force bool, written int, kept ...string) {
		t.Helper()
		files := map[string][]byte{"Footfall.fgd": []byte(text), "mine.cfg": []byte(text), "a/b.png": []byte(text)}
		outcome, err := Install(home, files, force)
		if err != nil || outcome.Written != written || !slices.Equal(outcome.Kept, kept) {
			t.Errorf("the outcome is %+v (%v)", outcome, err)
		}
		for name := range files {
			if data, _ := os.ReadFile(filepath.Join(folder, name)); (string(data) == text) == slices.Contains(kept, name) {
				t.Errorf("%s holds %q", name, data)
			}
		}
	}
	receipt, err := os.ReadFile("testdata/installed-1.json")
	if err != nil {
		t.Fatal(err)
	}
	put(receiptName, string(receipt))
	put("Footfall.fgd", "old")
	put("mine.cfg", "a profile of the user's")
	install("first", false, 2, "mine.cfg")
	install("first", false, 0, "mine.cfg")
	put("a/b.png", "repainted")
	install("second", false, 1, "a/b.png", "mine.cfg")
	install("third", true, 3)
	put(receiptName, "{")
	install("fourth", false, 0, "Footfall.fgd", "a/b.png", "mine.cfg")
}
