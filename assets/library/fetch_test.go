package library

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"time"

	"footfall/assets/assettest"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
)

// shelf supplies one Bundle, and can be cut off after some bytes.
type shelf struct {
	*Bundle
	cut, asked int64
}

func (s *shelf) List(string) ([]File, error) { return s.Files, nil }

func (s *shelf) Open(_ string, files []int, size int64) (io.Reader, error) {
	var all []byte
	for _, i := range files {
		all = append(all, s.Contents[i]...)
	}
	if s.asked += size; s.cut > 0 {
		return io.MultiReader(bytes.NewReader(all[:s.cut]), iotest.ErrReader(errors.New("cut off"))), nil
	}
	return bytes.NewReader(all), nil
}

func bare(t *testing.T, games ...string) *Library {
	t.Helper()
	l, err := New(games...)
	if err != nil {
		t.Fatal(err)
	}
	return l
}

func stock(t *testing.T, name string, games ...string) (*bsp.Map, *shelf) {
	t.Helper()
	m, err := bare(t, games...).LoadMap(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	bundle, err := BundleMap(m)
	if err != nil {
		t.Fatal(err)
	}
	return m, &shelf{Bundle: bundle}
}

// smallest returns the corpus map of a family that has the least bytes.
func smallest(t *testing.T, family string) (path string) {
	paths, _ := filepath.Glob(filepath.Join(assettest.Corpus(t, family), "maps", "*.bsp"))
	size := func(path string) int {
		info, _ := os.Stat(path)
		return int(info.Size())
	}
	return slices.MinFunc(paths, func(a, b string) int { return size(a) - size(b) })
}

func TestAFetchedMapIsTheHostsWithItsTextures(t *testing.T) {
	for _, family := range []string{"quake", "goldsrc", "quake2", "quake3", "nightfire"} {
		want, from := stock(t, smallest(t, family))
		got, err := (&Fetcher{Library: bare(t), Supplier: from}).Map(want.Name, MapHash(want), nil).Wait()
		if err != nil || !reflect.DeepEqual(got.Sources, want.Sources) || !reflect.DeepEqual(got.Summary, want.Summary) {
			t.Errorf("%s: %v, or it differs", family, err)
		}
	}
}

func TestACharacterOfSeveralFilesIsFetched(t *testing.T) {
	files, _ := filepath.Glob(filepath.Join(assettest.Corpus(t, "models"), "*", "*", "*.gltf"))
	for _, file := range files {
		want, err := bare(t).LoadModel(file)
		if err != nil || len(want.Files) < 2 {
			continue
		}
		bundle, _ := BundleModel(want)
		fetcher := &Fetcher{Library: bare(t), Supplier: &shelf{Bundle: bundle}}
		if got, err := fetcher.Model("x", ModelHash(want)).Wait(); err != nil || got.Hash != want.Hash {
			t.Errorf("%s: %v", file, err)
		}
		if _, err := fetcher.Model("x", digest(nil)).Wait(); err == nil {
			t.Error("one character was taken for another")
		}
		return
	}
	t.Fatal("the corpus has no character of several files")
}

func TestTexturesAreFetchedForAMapThatIsHereWithoutThem(t *testing.T) {
	want, from := stock(t, smallest(t, "quake2"))
	game := t.TempDir()
	if os.Mkdir(filepath.Join(game, "maps"), 0o777) != nil || os.WriteFile(filepath.Join(game, from.Files[0].Name), from.Contents[0], 0o666) != nil {
		t.Fatal("cannot copy the map")
	}
	got, err := (&Fetcher{Library: bare(t, game), Supplier: from}).Map(want.Name, MapHash(want), nil).Wait()
	total, _ := measure(from.Files, maxMapBytes)
	if err != nil || len(got.Sources) != len(want.Sources) || from.asked == 0 || from.asked != total-from.Files[0].Size {
		t.Errorf("%v, after asking for %d of %d bytes", err, from.asked, total)
	}
}

func TestADownloadThatWasCutOffKeepsItsWholeFiles(t *testing.T) {
	want, from := stock(t, smallest(t, "quake2"))
	folder := t.TempDir()
	fetch := func() error {
		from.asked = 0
		_, err := (&Fetcher{Library: bare(t), Supplier: from, Cache: folder}).Map(want.Name, MapHash(want), nil).Wait()
		return err
	}
	from.cut = from.Files[0].Size + 10
	if err := fetch(); err == nil || !strings.Contains(err.Error(), "cut off") {
		t.Fatalf("a cut gave %v", err)
	}
	from.cut = 0
	if total, _ := measure(from.Files, maxMapBytes); fetch() != nil || from.asked != total-from.Files[0].Size {
		t.Errorf("the second try asked for %d of %d bytes", from.asked, total)
	}
	damaged := from.Files[1]
	if os.WriteFile(filepath.Join(folder, "v1", damaged.Hash), make([]byte, damaged.Size), 0o666) != nil || fetch() != nil || from.asked != damaged.Size {
		t.Errorf("with a damaged file in the cache it asked for %d bytes, want %d", from.asked, damaged.Size)
	}
	folder = filepath.Join(folder, "v1", damaged.Hash, "cannot be made")
	if err := fetch(); err != nil {
		t.Errorf("with no cache to write to: %v", err)
	}
}

func TestALyingSupplierGetsNothingOntoTheDisk(t *testing.T) {
	_, honest := stock(t, builtin.Map)
	content := []byte("not a map")
	good := File{"maps/x.bsp", int64(len(content)), digest(content)}
	for want, files := range map[string][]File{
		"bad name":     {good, {"../../autoexec.cfg", good.Size, good.Hash}},
		"name, size":   {good, {"/etc/x", good.Size, good.Hash}},
		"size or":      {good, {"a", -1, good.Hash}},
		"or hash":      {good, {"a", good.Size, "../" + good.Hash[3:]}},
		`"maps/x.bsp"`: {good, {good.Name, good.Size, digest(nil)}},
		"over the":     {good, {"a", 1<<63 - 1, good.Hash}},
		"0 files":      {},
		"1501 files":   slices.Repeat([]File{good}, MaxFiles+1),
		"another map":  honest.Files,
		"came damaged": {{good.Name, good.Size - 1, good.Hash}},
	} {
		folder := t.TempDir()
		from := &shelf{Bundle: &Bundle{files, [][]byte{content, content}}}
		_, err := (&Fetcher{Library: bare(t), Supplier: from, Cache: filepath.Join(folder, "a", "b")}).Map("x", good.Hash, nil).Wait()
		if left, _ := os.ReadDir(folder); err == nil || !strings.Contains(err.Error(), want) || len(left) > 0 {
			t.Errorf("want %q, and got %v with %d files", want, err, len(left))
		}
	}
}

func TestACacheOfVersion1IsRead(t *testing.T) {
	folder, from := t.TempDir(), &shelf{Bundle: &Bundle{Contents: [][]byte{nil}}}
	if err := os.CopyFS(folder, os.DirFS("testdata")); err != nil {
		t.Fatal(err)
	}
	file := File{"maps/x.ent", 16, "14dc6b9b70d232e55cd594201893def51d27784b8af0a6006543f1e71d3e290e"}
	got, err := (&Fetcher{Library: bare(t), Supplier: from, Cache: folder}).gather(file.Hash, []File{file}, new(Fetcher).report)
	if err != nil || from.asked != 0 || string(got[file.Name].Data) != "downloaded once\n" {
		t.Errorf("%v, after asking for %d bytes", err, from.asked)
	}
}

func TestTheCacheForgetsWhatWasWantedLongestAgo(t *testing.T) {
	c := cache{t.TempDir(), 3 * (blockSize + 1)}
	var files []File
	for i := range 3 {
		data := []byte{byte(i)}
		files = append(files, File{Size: 1, Hash: digest(data)})
		c.put(files[i], data)
		_ = os.Chtimes(filepath.Join(c.folder, files[i].Hash), time.Time{}, time.Unix(int64(1e9+i), 0))
	}
	_ = os.WriteFile(filepath.Join(c.folder, "notes.txt"), nil, 0o666)
	c.get(files[0])
	c.makeRoom(1)
	for i, want := range []bool{true, false, true} {
		if _, kept := c.get(files[i]); kept != want {
			t.Errorf("file %d: kept is %v", i, kept)
		}
	}
	c.makeRoom(c.limit)
	if left, _ := os.ReadDir(c.folder); len(left) != 1 {
		t.Errorf("%v is left, want only what is not the cache's", left)
	}
}
