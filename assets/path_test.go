package assets

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"pgregory.net/rapid"

	"footfall/assets/assettest"
)

// pak returns a PAK of names, each followed by its content.
func pak(pairs ...string) []byte {
	le := binary.LittleEndian
	var bodies, table []byte
	for pair := range slices.Chunk(pairs, 2) {
		table = append(append(table, pair[0]...), make([]byte, 56-len(pair[0]))...)
		table = le.AppendUint32(le.AppendUint32(table, uint32(12+len(bodies))), uint32(len(pair[1])))
		bodies = append(bodies, pair[1]...)
	}
	header := le.AppendUint32(le.AppendUint32([]byte("PACK"), uint32(12+len(bodies))), uint32(len(table)))
	return slices.Concat(header, bodies, table)
}

func pk3(tb testing.TB, pairs ...string) []byte {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for pair := range slices.Chunk(pairs, 2) {
		w, err := z.Create(pair[0])
		must(tb, err)
		_, err = w.Write([]byte(pair[1]))
		must(tb, err)
	}
	must(tb, z.Close())
	return out.Bytes()
}

func must(tb testing.TB, err error) {
	tb.Helper()
	if err != nil {
		tb.Fatal(err)
	}
}

func makeFolder(t *testing.T, files map[string][]byte) string {
	dir := t.TempDir()
	for name, data := range files {
		must(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		must(t, os.WriteFile(filepath.Join(dir, name), data, 0o644))
	}
	return dir
}

func wantFiles(t *testing.T, p *Path, contents map[string]string) {
	t.Helper()
	for name, want := range contents {
		if data, err := p.ReadFile(name); err != nil || string(data) != want {
			t.Errorf("%s holds %q (%v), want %q", name, data, err, want)
		}
	}
}

func TestOverrideOrder(t *testing.T) {
	p := NewPath()
	must(t, p.Add(makeFolder(t, map[string][]byte{
		"a": []byte("loose"), "b": []byte("loose"),
		"pak2.pak":   pak("b", "2", "c", "2"),
		"PAK10.PAK":  pak("c", "10", "d", "10"),
		"a.pk3":      pk3(t, "d", "a.pk3", "e", "a.pk3", "g", "a.pk3"),
		"m.pk3dir/g": []byte("m.pk3dir"), "m.pk3dir/e": []byte("m.pk3dir"),
		"Z.PK3": pk3(t, "e", "z.pk3", "f", "z.pk3"),
	})))
	must(t, p.Add(makeFolder(t, map[string][]byte{"f": []byte("later")})))
	wantFiles(t, p, map[string]string{"a": "loose", "b": "2", "c": "10", "d": "a.pk3", "e": "z.pk3", "f": "later", "g": "m.pk3dir"})

	p.AddBuiltIn(fstest.MapFS{"a": {}, "h": {}})
	var rivals []string
	for _, file := range p.Find("h", "A", "gone", "c", "f") {
		rivals = append(rivals, file.Name)
	}
	if want := []string{"f", "a", "c", "h"}; !slices.Equal(rivals, want) {
		t.Errorf("rivals %q, want %q: an archive is in its folder's layer", rivals, want)
	}
}

func TestCaseAndSlashesDoNotMatter(t *testing.T) {
	p := NewPath()
	must(t, p.Add(makeFolder(t, map[string][]byte{
		"Maps/One.BSP": []byte("1"), "Maps/deeper/x": nil,
		"p.pak": pak(`MAPS\Two.bsp`, "2"), "p.pk3": pk3(t, "maps/", "", "maps/sub/", "", "/maps/THREE.bsp", "3"),
	})))
	wantFiles(t, p, map[string]string{`maps\one.bsp`: "1", "/maps//TWO.BSP": "2", "./maps/x/../three.bsp": "3"})
	if got := strings.Join(p.List("MAPS/"), " "); got != "maps/one.bsp maps/three.bsp maps/two.bsp" {
		t.Errorf("listed %s", got)
	}
}

func TestNothingReachesOutside(t *testing.T) {
	dir := makeFolder(t, map[string][]byte{"secret": nil, "game/maps/x": nil, "game/p.pak": pak("../secret", "x", "c:/secret", "x"), "game/p.pk3": pk3(t, "../secret", "x")})
	p := NewPath()
	must(t, p.Add(filepath.Join(dir, "game")))
	for _, name := range []string{"../secret", `maps\..\..\secret`, filepath.Join(dir, "secret"), "c:/secret", "secret", "maps", "", "a\x00b"} {
		if _, err := p.ReadFile(name); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("%q: %v", name, err)
		}
	}
	if names := p.List(".."); names != nil {
		t.Errorf("listed %q", names)
	}
}

func TestCleanNamesStayInside(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		name, ok := Clean(rapid.StringMatching(`(\.\.|[aB./\\:]){0,10}`).Draw(t, "name"))
		if again, _ := Clean(name); ok && (again != name || slices.Contains(strings.Split(name, "/"), "..") || strings.HasPrefix(name, "/")) {
			t.Fatalf("cleaned to %q", name)
		}
	})
}

func TestABadArchiveIsNamedAndTheRestAreAdded(t *testing.T) {
	whole := pak("a", "1")
	dir := makeFolder(t, map[string][]byte{"pak0.pak": whole[:len(whole)-1], "pak1.pak": whole, "cut.pk3": pk3(t, "a", "1")[:40], "notes.txt": []byte("text")})
	p := NewPath()
	for name, cause := range map[string]string{"": "pak0.pak: the PAK is cut off", "cut.pk3": "damaged", "notes.txt": "not a folder, PAK or PK3", "gone": "give a game folder"} {
		if err := p.Add(filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("%q: %v", name, err)
		}
	}
	wantFiles(t, p, map[string]string{"a": "1"})
}

func TestSizesAreCheckedBeforeAllocating(t *testing.T) {
	for cause, file := range map[string]archived{
		"file size limit": {packed: 4, size: maxFileSize + 1, method: zip.Deflate},
		"damaged":         {packed: 4, size: maxFileSize, method: zip.Deflate},
		"is damaged":      {packed: 4, size: 4, hasCRC: true},
		"method 14":       {packed: 4, size: 4, method: 14},
	} {
		if _, err := file.unpack(strings.NewReader("data"), 4); err == nil || !strings.Contains(err.Error(), cause) {
			t.Errorf("got %v, want %q", err, cause)
		}
	}
}

func TestFilesThatAppearLaterAreFound(t *testing.T) {
	dir, p := t.TempDir(), NewPath()
	must(t, p.Add(dir))
	before := p.List("")
	must(t, os.WriteFile(filepath.Join(dir, "New"), nil, 0o644))
	if after := p.List(""); len(before) != 0 || !slices.Equal(after, []string{"new"}) {
		t.Errorf("listed %q, then %q", before, after)
	}
}

func TestClonesGrowApartConcurrently(t *testing.T) {
	p := NewPath()
	var all sync.WaitGroup
	for _, text := range []string{"1", "2", "3", "4"} {
		all.Go(func() {
			p.AddFS("shared", fstest.MapFS{"a": {}})
			own := p.Clone()
			own.AddFS("own", fstest.MapFS{"b": {Data: []byte(text)}})
			wantFiles(t, own, map[string]string{"a": "", "b": text})
		})
	}
	all.Wait()
	if names := p.List(""); !slices.Equal(names, []string{"a"}) {
		t.Errorf("listed %q", names)
	}
}

func TestCorpusArchivesReadWhole(t *testing.T) {
	for _, name := range []string{"distort.pk3", "z_oacmpcampaign.pk3", "repacked/lqdm3.pak", "trenchbroom/id1/pak0.pak", "trenchbroom/mod1/pak1.PAK"} {
		a, err := openArchive(assettest.Corpus(t, "archives/"+name))
		must(t, err)
		if len(a.files) == 0 {
			t.Errorf("%s is empty", name)
		}
		for file := range a.files {
			_, err := a.read(file)
			must(t, err)
		}
	}
}

func FuzzArchive(f *testing.F) {
	f.Add(pak("maps/a.bsp", "one", "b", "two"))
	f.Add(pk3(f, "maps/", "", "maps/a.bsp", strings.Repeat("one", 50)))
	f.Fuzz(func(t *testing.T, data []byte) {
		a, r := &archive{files: map[string]archived{}, dirs: map[string][]string{}}, bytes.NewReader(data)
		if a.index(r, r.Size()) != nil {
			return
		}
		for name, file := range a.files {
			content, err := file.unpack(r, uint64(len(data)))
			if !fs.ValidPath(name) || err == nil && uint64(len(content)) != file.size {
				t.Fatalf("%q has %d of %d bytes", name, len(content), file.size)
			}
		}
	})
}
