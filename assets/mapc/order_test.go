package mapc_test

import (
	"bytes"
	"image/color"
	"testing"
	"testing/fstest"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/mapc"
)

// ramp is a palette in which each index is that much red.
func ramp() (palette []byte) {
	for i := range 256 {
		palette = append(palette, byte(i), 0, 0)
	}
	return palette
}

func TestTheLastWADWins(t *testing.T) {
	f := newFolder(t)
	f.write("gfx/palette.lmp", ramp())
	f.write("a/stone.wad", wad("wall"))
	f.write("b/stone.wad", bytes.ReplaceAll(wad("wall"), []byte{10, 10}, []byte{20, 20}))
	for key, want := range map[string]uint8{
		"wad=a/stone.wad;b/stone.wad": 20, "wad=b/stone.wad;a/stone.wad": 10, "_wad=a/stone.wad;b/stone.wad;a/stone.wad": 10,
	} {
		f.write("a.map", []byte(room("wall", key)))
		if got := f.build("a.map", "a.bsp").material("wall").Frames[0].Image.NRGBAAt(5, 5).R; got != want {
			t.Errorf("%s: the wall's red is %d, want %d", key, got, want)
		}
	}
}

func TestOwnPicturesBeatBuiltInOnes(t *testing.T) {
	red, green := color.NRGBA{255, 0, 0, 255}, color.NRGBA{0, 255, 0, 255}
	files := assets.NewPath()
	files.AddBuiltIn(fstest.MapFS{"textures/wall.png": {Data: picture(red)}, "textures/wall_glow.png": {Data: picture(red)}})
	for _, own := range []string{"src/textures/wall.tga", "game/textures/wall.png"} {
		f := newFolder(t)
		f.write("src/a.map", []byte(room("wall")))
		f.write(own, picture(green))
		result, err := mapc.Build(t.Context(), f.path("src/a.map"), f.path("game/maps/a.bsp"), mapc.Options{Fast: true, Files: files})
		if err != nil {
			t.Fatal(err)
		}
		if wall := load(t, result).material("wall").Frames[0]; wall.Image.NRGBAAt(0, 0) != green || wall.Glow != nil {
			t.Errorf("with %s, the wall is %v, and glowing %v", own, wall.Image.NRGBAAt(0, 0), wall.Glow != nil)
		}
	}
}

func TestTheDefaultLayerMayBeOmitted(t *testing.T) {
	block := func(x float32) string { return box(vec{x, 0, 0}, vec{x + 32, 32, 32}, "wall") }
	l := compile(t, entity("worldspawn", "_tb_layer_omit_from_export=1", block(0))+
		entity("func_group", append(walls(vec{-256, -256, 0}, vec{256, 256, 256}, "wall"), "_tb_type=_tb_layer", "_tb_id=1")...)+
		entity("func_group", "_tb_type=_tb_group", "_tb_id=2", block(64))+entity("item_health", "_tb_group=2", "origin=0 99 24")+
		entity("func_group", "_tb_type=_tb_group", "_tb_id=3", "_tb_layer=1", block(128))+
		entity("info_player_start", "_tb_group=3", "origin=-99 0 24")+entity("light", "origin=0 0 99"))
	got := [3]bsp.Contents{l.contents(vec{9, 9, 9}), l.contents(vec{73, 9, 9}), l.contents(vec{137, 9, 9})}
	if got != [3]bsp.Contents{0, 0, bsp.Solid} || len(l.Entities) != 2 || l.Leak != nil {
		t.Errorf("the blocks hold %v, among the entities %v", got, l.Entities)
	}
}

func TestOrdinaryWordsInAFolderAreOnlyPictures(t *testing.T) {
	for name, want := range map[string]bsp.SurfaceFlags{
		"city/skyscraper": 0, "city/sky_bridge": 0, "city/ladder": 0, "trim/bevel": 0,
		"sky_night": bsp.SurfaceSky, "e1u1/sky1": bsp.SurfaceSky, "skies/skyblue": bsp.SurfaceSky,
	} {
		result, err := mapc.Compile(t.Context(), "a.map", []byte(room(name)), mapc.Options{Fast: true, Files: textures()})
		if err != nil {
			t.Fatal(err)
		}
		l := load(t, result)
		if faces := l.facesAt(vec{9, 9, 256}, vec{0, 0, -1}); len(faces) == 0 || l.Materials[faces[0].Material].Flags != want {
			t.Errorf("%s: the ceiling is not drawn with the flags %v", name, want)
		}
	}
}

func TestNumbersInKeysIgnoreWhatFollows(t *testing.T) {
	lit := func(light string) []byte {
		l := compile(t, room("wall")+entity("light", "origin=0 0 99", "light="+light))
		return l.facesAt(vec{9, 9, 0}, vec{0, 0, 1})[0].Lightmap.Layers[0].RGB
	}
	if plain := lit("120"); !bytes.Equal(lit("120+"), plain) || bytes.Equal(lit("bright"), plain) {
		t.Error("a light of 120+ must be one of 120, and not the default")
	}
}
