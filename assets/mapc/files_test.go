package mapc_test

import (
	"bytes"
	"encoding/binary"
	"image/color"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"footfall/assets/bsp"
	"footfall/assets/mapc"
)

// wad returns a WAD2 of textures 16 texels square, whose first texel is
// palette index 250, which glows, and the rest index 10.
func wad(names ...string) []byte {
	words := func(out []byte, values ...int) []byte {
		for _, v := range values {
			out = binary.LittleEndian.AppendUint32(out, uint32(v))
		}
		return out
	}
	var body, directory []byte
	for _, name := range names {
		field := append([]byte(name), make([]byte, 16-len(name))...)
		lump := append(words(slices.Clone(field), 16, 16, 40, 296, 360, 376), 250)
		lump = append(lump, bytes.Repeat([]byte{10}, 339)...)
		directory = append(words(directory, 12+len(body), len(lump), len(lump), 'D'), field...)
		body = append(body, lump...)
	}
	return slices.Concat(words([]byte("WAD2"), len(names), 12+len(body)), body, directory)
}

// folder is a temporary folder.
type folder struct {
	*testing.T
	root string
}

func newFolder(t *testing.T) folder { return folder{t, t.TempDir()} }

func (f folder) path(name string) string { return filepath.Join(f.root, filepath.FromSlash(name)) }

func (f folder) write(name string, data []byte) {
	f.Helper()
	if err := os.MkdirAll(filepath.Dir(f.path(name)), 0o777); err != nil {
		f.Fatal(err)
	}
	if err := os.WriteFile(f.path(name), data, 0o666); err != nil {
		f.Fatal(err)
	}
}

func (f folder) read(name string) []byte {
	data, _ := os.ReadFile(f.path(name)) // nil for a file that is missing
	return data
}

func (f folder) list() (names []string) {
	f.Helper()
	err := fs.WalkDir(os.DirFS(f.root), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	})
	if err != nil {
		f.Fatal(err)
	}
	return names
}

// build compiles from one file to another, and loads the result with no search path.
func (f folder) build(source, out string) level {
	f.Helper()
	result, err := mapc.Build(f.Context(), f.path(source), f.path(out), mapc.Options{Fast: true})
	if err != nil {
		f.Fatal(err)
	}
	m, err := bsp.Load(nil, f.path(out))
	if err != nil {
		f.Fatal(err)
	}
	return level{Result: result, Map: m}
}

func (l level) material(name string) bsp.Material {
	return l.Materials[slices.IndexFunc(l.Materials, func(m bsp.Material) bool { return strings.EqualFold(m.Name, name) })]
}

func TestWADTexturesArriveBesideTheMap(t *testing.T) {
	for _, c := range []struct{ key, wad, out, textures string }{
		{`..\Wads\Base.WAD`, "Wads/base.wad", "game/maps/a.bsp", "game/textures/"},
		{`C:\Users\me\quake\BASE;gone.wad`, "src/Base.wad", "out/a.bsp", "out/textures/"},
	} {
		f := newFolder(t)
		palette := make([]byte, 768)
		copy(palette[3*10:], []byte{1, 2, 3})
		copy(palette[3*250:], []byte{200, 0, 0})
		f.write("src/gfx/palette.lmp", palette)
		f.write(c.wad, wad("WALL", "*water", "+0lamp", "+1lamp", "+Alamp", "unused"))
		f.write("src/a.map", []byte(room("+0lamp", "wad="+c.key, box(vec{0, 0, 0}, vec{64, 64, 64}, "*Water"))))
		l := f.build("src/a.map", c.out)
		wall, lamp := l.material("wall").Frames[0], l.material("+0lamp")
		if wall.Image.NRGBAAt(1, 0) != (color.NRGBA{1, 2, 3, 255}) || wall.Glow == nil || wall.Glow.Pix[0] != 255 || wall.Glow.Pix[1] != 0 {
			t.Errorf("%s: wall %+v", c.key, wall)
		}
		if len(lamp.Frames) != 2 || len(lamp.Alternate) != 1 || len(l.Summary.MissingTextures) > 0 {
			t.Errorf("%s: %d frames, %d alternates, warnings %q", c.key, len(lamp.Frames), len(lamp.Alternate), l.Map.Warnings)
		}
		if f.read(c.textures+"#water.png") == nil || f.read(c.textures+"wall.wal") == nil || f.read(c.textures+"unused.png") != nil {
			t.Errorf("%s: wrote %q", c.key, f.list())
		}
	}
}

func TestOwnPicturesAreNeverReplaced(t *testing.T) {
	f := newFolder(t)
	red, green, blue := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}, color.NRGBA{0, 0, 255, 255}
	shown := func(want color.NRGBA, glows bool) {
		t.Helper()
		wall := f.build("src/a.map", "game/maps/a.bsp").material("wall").Frames[0]
		if got := wall.Image.NRGBAAt(0, 0); got != want || (wall.Glow != nil) != glows {
			t.Errorf("the wall is %v, want %v; glowing %v", got, want, wall.Glow != nil)
		}
	}
	f.write("src/a.map", []byte(room("wall")))
	f.write("src/textures/wall.png", picture(red))
	f.write("src/textures/wall_glow.png", picture(red))
	shown(red, true)
	f.write("src/textures/wall.png", picture(green))
	if err := os.Remove(f.path("src/textures/wall_glow.png")); err != nil {
		t.Fatal(err)
	}
	shown(green, false)
	f.write("game/textures/wall.png", picture(blue))
	shown(blue, false)
	if !bytes.Equal(f.read("game/textures/wall.png"), picture(blue)) {
		t.Error("the owner's picture was rewritten")
	}
}

func TestTextureNamesStayInTheTexturesFolder(t *testing.T) {
	f, long := newFolder(t), "a_folder_with_a_long_name/and_a_long_picture"
	f.write("src/textures/"+long+".png", picture(color.NRGBA{9, 9, 9, 255}))
	f.write("src/a.wad", wad("../../up", "/root", "c:x", "wall"))
	f.write("src/a.map", []byte(room(long, "wad=a.wad", box(vec{0, 0, 0}, vec{9, 9, 9}, "../../up"), box(vec{20, 0, 0}, vec{29, 9, 9}, "/root"), box(vec{40, 0, 0}, vec{49, 9, 9}, "c:x"))))
	if l := f.build("src/a.map", "game/maps/a.bsp"); len(l.Summary.MissingTextures) > 0 {
		t.Errorf("missing %v", l.Summary.MissingTextures)
	}
	for _, name := range f.list() {
		if dir := filepath.ToSlash(filepath.Dir(name)); !strings.HasPrefix(dir, "src") && dir != "game/maps" && dir != "game/textures" {
			t.Errorf("wrote %s", name)
		}
	}
}

func TestSkyBoxTravelsWithTheMap(t *testing.T) {
	f := newFolder(t)
	for _, side := range []string{"rt", "lf", "bk", "ft", "up", "dn"} {
		f.write("src/env/Dusk_"+side+".png", picture(color.NRGBA{9, 9, 9, 255}))
	}
	f.write("src/a.map", []byte(room("sky", "sky=dusk_")))
	if l := f.build("src/a.map", "game/maps/a.bsp"); l.SkyBox == nil {
		t.Errorf("no sky box among %q", f.list())
	}
}

func TestPointFileComesAndGoesWithTheLeak(t *testing.T) {
	f := newFolder(t)
	f.write("a.map", []byte(room("clip")))
	if f.build("a.map", "a.bsp"); !bytes.HasPrefix(f.read("a.pts"), []byte("-224.00 -224.00 24.00\n")) {
		t.Errorf("point file %q", f.read("a.pts"))
	}
	f.write("a.map", []byte(room("wall")))
	if f.build("a.map", "a.bsp"); !slices.Equal(f.list(), []string{"a.bsp", "a.map"}) {
		t.Errorf("files %q", f.list())
	}
}

func TestFailureLeavesFilesAsTheyWere(t *testing.T) {
	f := newFolder(t)
	f.write("good.txt", []byte(room("wall")))
	f.write("bad.map", []byte("{"))
	f.write("old.bsp", []byte("old"))
	before := f.list()
	for _, c := range [][3]string{
		{"bad.map", "old.bsp", "bad.map:1"},
		{"gone.map", "old.bsp", "gone.map"},
		{"good.txt", "good.txt", "would replace a source"},
		{"good.txt", "bad.map", "would replace a source"},
		{"good.txt", ".", "is not a file"},
		{"good.txt", "old.bsp/a.bsp", "cannot write"},
	} {
		_, err := mapc.Build(t.Context(), f.path(c[0]), f.path(c[1]), mapc.Options{})
		if err == nil || !strings.Contains(err.Error(), c[2]) || !slices.Equal(f.list(), before) || string(f.read("old.bsp")) != "old" {
			t.Errorf("%s to %s: error %v, files %q", c[0], c[1], err, f.list())
		}
	}
}
