package model

import (
	"testing"
	"testing/fstest"

	"footfall/assets/assettest/puppet"
)

func TestACharacterIsBuiltAgainOnlyWhenItsFilesChange(t *testing.T) {
	var (
		cache Cache
		last  *Model
	)
	design := puppet.Plain()
	files := fstest.MapFS{"a.glb": {Data: puppet.New(design).File()}}
	design.Sides = 9
	write := func(name, text string) func() { return func() { files[name] = &fstest.MapFile{Data: []byte(text)} } }
	for _, step := range []struct {
		name   string
		change func()
		builds bool
	}{
		{"the first load", func() {}, true},
		{"another file", write("b.glb", ""), false},
		{"new settings", write("a.footfall.json", `{"version":1,"height":1.5,"borrow":false}`), true},
		{"changed settings", write("a.footfall.json", `{"version":1,"height":1.6,"borrow":false}`), true},
		{"a file of clips", write("animations/walk.fbx", ""), true},
		{"a changed model", write("a.glb", string(puppet.New(design).File())), true},
		{"no settings", func() { delete(files, "a.footfall.json") }, true},
		{"no change", func() {}, false},
	} {
		step.change()
		m, err := cache.Load(FS(files), "a.glb")
		if err != nil || (m != last) != step.builds {
			t.Fatalf("after %s: built %v, with error %v", step.name, m != last, err)
		}
		last = m
	}
	write("a.glb", "broken")()
	if _, err := cache.Load(FS(files), "a.glb"); err == nil {
		t.Error("a broken file loaded")
	}
}
