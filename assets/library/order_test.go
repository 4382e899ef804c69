package library

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"footfall/assets/builtin"
)

func gameFolder(t *testing.T, names ...string) string {
	files, dir := fstest.MapFS{}, t.TempDir()
	for _, name := range names {
		files[name] = &fstest.MapFile{}
	}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestALaterFoldersSourceBeatsACompiledMap(t *testing.T) {
	base := gameFolder(t, "maps/a.bsp", "maps/b.bsp", "maps/b.map")
	mod := gameFolder(t, "maps/a.map", "maps/"+builtin.Map+".map")
	l := bare(t, base, mod)
	for name, want := range map[string]string{
		"a": filepath.Join(mod, "maps", "a.map"), "b": filepath.Join(base, "maps", "b.bsp"),
		builtin.Map: filepath.Join(mod, "maps", builtin.Map+".map"),
	} {
		if got := l.MapFile(name); got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}
	if got := bare(t).MapFile(builtin.Map); got != "" {
		t.Errorf("the built-in map is %q", got)
	}
}

func TestADownloadKeepsTheHostsOrderOfScripts(t *testing.T) {
	files := []File{{Name: "maps/a.bsp"}, {Name: "scripts/z.shader"}, {Name: "scripts/a.shader"}}
	folder := fstest.MapFS{}
	for _, file := range files {
		folder[file.Name] = &fstest.MapFile{}
	}
	if got := searchPath(files, folder).Files("scripts"); len(got) != 2 || got[0].Name != "scripts/z.shader" {
		t.Errorf("the scripts are searched in the order %v", got)
	}
}

func TestAFoldersCharacterBeatsTheBuiltInOneInAnyFormat(t *testing.T) {
	mod := gameFolder(t, "models/footfall.gltf")
	if got, want := bare(t, mod).ModelFile("footfall"), filepath.Join(mod, "models", "footfall.gltf"); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
