package recipe

import (
	"bytes"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"footfall/assets/builtin/internal/glb"
	"footfall/assets/builtin/internal/shape"
)

func group(files Files) Group {
	return Group{Name: "notes", Owns: []string{"notes/*"}, Generate: func() (Files, error) { return files, nil }}
}

func TestCheckNoticesAndWriteMends(t *testing.T) {
	for complaint, files := range map[string]Files{
		"notes/a is stale":               {"notes/a": []byte("two")},
		"notes/b is missing":             {"notes/a": []byte("one"), "notes/b": nil},
		"notes/a is no longer generated": {},
	} {
		root := t.TempDir()
		if err := group(Files{"notes/a": []byte("one")}).Write(root); err != nil {
			t.Fatal(err)
		}
		changed := group(files)
		if err := changed.Check(root); err == nil || !strings.Contains(err.Error(), complaint) {
			t.Errorf("got %v, want %q", err, complaint)
		}
		if err := changed.Write(root); err != nil {
			t.Fatal(err)
		}
		if err := changed.Check(root); err != nil {
			t.Errorf("after writing: %v", err)
		}
	}
}

func TestDigestCoversSourceAndFiles(t *testing.T) {
	root, source := t.TempDir(), "first"
	g := group(Files{"notes/a": []byte("one")})
	g.Source = func() ([]byte, error) { return []byte(source), nil }
	if err := g.Write(root); err != nil {
		t.Fatal(err)
	}
	g.Generate = nil
	if err := g.Check(root); err != nil {
		t.Errorf("after writing: %v", err)
	}
	if source = "second"; g.Check(root) == nil {
		t.Error("a changed source passed")
	}
	if err := os.WriteFile(filepath.Join(root, "game", "notes", "a"), []byte("two"), 0o644); err != nil {
		t.Fatal(err)
	}
	if source = "first"; g.Check(root) == nil {
		t.Error("a changed file passed")
	}
}

func TestAlikeAllowsOneStepOfRounding(t *testing.T) {
	for name, file := range map[string]func(steps int) []byte{
		"a.wav": func(steps int) []byte { return append(make([]byte, 44), byte(steps), 0) },
		"a.png": func(steps int) []byte {
			picture := image.NewGray(image.Rect(0, 0, 2, 2))
			picture.Pix[3] = byte(steps)
			var out bytes.Buffer
			if err := png.Encode(&out, picture); err != nil {
				t.Fatal(err)
			}
			return out.Bytes()
		},
		"a.glb": func(steps int) []byte {
			panel := shape.Panel(1, 1, 0x808080).Move(float64(steps)/(1<<16), 0, 0)
			data, err := glb.Model{Name: "a", Meshes: panel.Bake(0.1)}.Encode()
			if err != nil {
				t.Fatal(err)
			}
			return data
		},
	} {
		if bytes.Equal(file(0), file(1)) || !alike(name, file(0), file(1)) {
			t.Errorf("%s: one step should differ, yet pass", name)
		}
		if alike(name, file(0), file(2)) || alike(name, file(0)[:45], file(0)) {
			t.Errorf("%s: two steps, or a cut file, passed", name)
		}
	}
}
