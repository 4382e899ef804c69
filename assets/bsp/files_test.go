package bsp

import (
	"bytes"
	"image"
	"image/color"
	"path/filepath"
	"testing"
	"testing/fstest"

	"golang.org/x/image/bmp"

	"footfall/assets"
)

func (f files) fs() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, data := range f {
		fsys[name] = &fstest.MapFile{Data: data}
	}
	return fsys
}

// loadOver loads a sample with built-in files and then some game folders.
func (s sample) loadOver(t *testing.T, builtIn files, games ...files) *Map {
	t.Helper()
	p := paletteOnly().path()
	p.AddBuiltIn(builtIn.fs())
	for _, game := range games {
		p.AddFS("game", game.fs())
	}
	m, err := Decode("test", s.bytes(), p)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func redPNG(red uint8) []byte { return flatPNG(2, 2, color.NRGBA{red, 0, 0, 255}) }

func redBMP(red uint8) []byte {
	var out bytes.Buffer
	if err := bmp.Encode(&out, &image.RGBA{Pix: []byte{red, 0, 0, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 1)}); err != nil {
		panic(err)
	}
	return out.Bytes()
}

func floorWAD(red byte) []byte {
	texture := mipTexture("floor", red, redPalette())
	size := int32(len(texture))
	return encode("WAD3", int32(1), 12+size, texture, [3]int32{12, size, size}, [4]byte{0x43}, padded("floor", 16))
}

func floorWAL(red byte) []byte {
	return encode(padded("floor", 32), [6]int32{16, 16, 100}, make([]byte, 44), bytes.Repeat([]byte{red}, 256))
}

func TestWhichOfSeveralPicturesWins(t *testing.T) {
	const png, other, wal = "textures/floor.png", "textures/floor.bmp", "textures/floor.wal"
	builtIn := files{png: redPNG(1), "textures/floor_glow.png": redPNG(255)}
	fromWAD, colours := withTextures(goldSrcSample(), nameOnly("floor")), files{"pics/colormap.pcx": redPalette()}
	script := func(image string) []byte { return []byte("textures/floor\n{\n{\nmap " + image + "\n}\n}") }
	for name, c := range map[string]struct {
		sample sample
		games  []files
		want   string
	}{
		"own pixels over built-in":  {quakeSample(), nil, "[7]"},
		"an image over own pixels":  {quakeSample(), []files{{other: redBMP(2)}}, "[2]"},
		"a WAD over built-in":       {fromWAD, []files{{"a.wad": floorWAD(2)}}, "[2]"},
		"an image beside a WAD":     {fromWAD, []files{{"a.wad": floorWAD(2), png: redPNG(3)}}, "[3]"},
		"a later WAD over an image": {fromWAD, []files{{png: redPNG(3)}, {"a.wad": floorWAD(2)}}, "[2]"},
		"a later WAD by any name":   {fromWAD, []files{{"a.wad": floorWAD(2)}, {"z.wad": floorWAD(3)}}, "[3]"},
		"a .wal over built-in":      {quake2Sample(), []files{colours, {wal: floorWAL(2)}}, "[2]"},
		"an image beside a .wal":    {quake2Sample(), []files{{wal: floorWAL(2), other: redBMP(3)}}, "[3]"},
		"a later .wal":              {quake2Sample(), []files{colours, {png: redPNG(3)}, {wal: floorWAL(2)}}, "[2]"},
		"a later BMP over a PNG":    {quake3Sample(), []files{{png: redPNG(2)}, {other: redBMP(3)}}, "[3]"},
		"a PNG beside a BMP":        {quake3Sample(), []files{{png: redPNG(2), other: redBMP(3)}}, "[2]"},
		"a later shader script": {quake3Sample(), []files{
			{"scripts/a.shader": script("two"), "two.png": redPNG(2)}, {"scripts/z.shader": script("three"), "three.png": redPNG(3)}}, "[3]"},
	} {
		frames := c.sample.loadOver(t, builtIn, c.games...).Materials[0].Frames
		want(t, name, reds(frames), c.want)
		want(t, name+": another picture's glow", frames[0].Glow != nil, false)
	}
	want(t, "with nothing else", reds(fromWAD.loadOver(t, builtIn).Materials[0].Frames), "[1]")
}

func TestALaterSkyBoxWinsInAnySpelling(t *testing.T) {
	s := withTextures(withWorld(goldSrcSample(), `"skyname" "dusk"`), mipTexture("sky", 1, redPalette()))
	m := s.loadOver(t, files{"env/duskdn.png": redPNG(1)},
		files{"gfx/env/duskrt.png": redPNG(2), "gfx/env/dusklf.png": redPNG(2)}, files{"env/dusk_rt.bmp": redBMP(3)})
	want(t, "sides", reds(m.SkyBox[:]), "[3 2 3 3 3 3]")
}

func TestAQuakeSkyOfAnyShapeIsSplit(t *testing.T) {
	row := append(bytes.Repeat([]byte{0}, 8), bytes.Repeat([]byte{9}, 8)...)
	sky := withTextures(quakeSample(), encode(padded("sky1", 16), [6]int32{16, 32, 40}, bytes.Repeat(row, 32))).load(t, paletteOnly()).Materials[0]
	want(t, "size", sky.Frames[0].Image.Rect, image.Rect(0, 0, 8, 32))
	want(t, "far", sky.Frames[0].Image.NRGBAAt(0, 31), color.NRGBA{9, 0, 0, 255})
	want(t, "near", sky.Alternate[0].Image.NRGBAAt(7, 31).A, 0)
}

func TestAReplacedMapsEntitiesStayWithIt(t *testing.T) {
	ent, own := []byte(`{ "classname" "worldspawn" }`), quakeSample().bytes()
	replaced := quakeSample().loadOver(t, nil, files{"maps/test.bsp": nil, "maps/test.ent": ent}, files{"maps/test.bsp": own})
	want(t, "under the map", len(replaced.Entities), 2)
	patched := quakeSample().loadOver(t, nil, files{"maps/test.bsp": own}, files{"maps/test.ent": ent})
	want(t, "over the map", len(patched.Entities), 1)
}

func TestAMapGivenAsAFileLeavesItsFolderInPlace(t *testing.T) {
	base := writeFiles(t, files{"maps/a.bsp": quake3Sample().bytes(), "textures/floor.png": redPNG(2)})
	p := assets.NewPath()
	for _, game := range []string{base, writeFiles(t, files{"textures/floor.bmp": redBMP(3)})} {
		want(t, "error", p.Add(game), nil)
	}
	m, err := Load(p, filepath.Join(base, "maps", "a.bsp"))
	want(t, "error", err, nil)
	want(t, "red", reds(m.Materials[0].Frames), "[3]")
}
