package model

import (
	"os"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"footfall/anim"
)

func parseSettings(data []byte, clips []clipName) (anim.Settings, error) {
	file, err := decodeSettings(data)
	if err != nil {
		return anim.Settings{}, err
	}
	return file.resolve(clips)
}

func TestSettingsAsPeopleWriteThem(t *testing.T) {
	clips := []clipName{{name: "Run"}, {name: "Aim"}}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes([]byte(`{"version":1,"roles":{"idle":" AIM"}}`))
	if s, err := parseSettings(wide, clips); err != nil || s.Clips[anim.RoleIdle] != 1 {
		t.Errorf("got %+v, %v", s, err)
	}
	for text, want := range map[string]string{
		"": `"version": 1`, "{\n\"version\": 1,\n}": "line 3", `{"version":1,"height":"2"}`: `"height" cannot be a JSON string`,
	} {
		if _, err := parseSettings([]byte(text), clips); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func FuzzSettings(f *testing.F) {
	sample, err := os.ReadFile("testdata/settings-1.json")
	if err != nil {
		f.Fatal(err)
	}
	f.Add(sample)
	clips := []clipName{{name: "aim"}, {name: "walk"}}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := parseSettings(data, clips)
		for role, clip := range s.Clips {
			if err == nil && (clip < -1 || clip >= len(clips)) {
				t.Errorf("%v has clip %d", role, clip)
			}
		}
	})
}
