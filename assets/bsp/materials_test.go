package bsp

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"
)

func reds(frames []*Texture) string {
	return fmt.Sprint(convert(frames, func(t *Texture) int { return int(t.Image.Pix[0]) }))
}

func withTextures(s sample, textures ...[]byte) sample {
	s.lumps[quakeTextures] = mipTable(textures...)
	return s
}

func paletteOnly() files { return files{"gfx/palette.lmp": redPalette()} }

func TestQuakeTextureNames(t *testing.T) {
	m := withTextures(withWorld(quakeSample(), `"wateralpha" "0.5"`),
		mipTexture("+1Key", 2, nil), mipTexture("+0key", 1, nil), mipTexture("+Akey", 3, nil),
		mipTexture("{fence", 255, nil), mipTexture("*water\x00junk", 1, nil), mipTexture("!lava", 240, nil),
	).load(t, paletteOnly())
	key, pressed, fence, water, lava := m.Materials[0], m.Materials[2], m.Materials[3], m.Materials[4], m.Materials[5]
	want(t, "frames", reds(key.Frames)+reds(key.Alternate)+reds(pressed.Frames)+reds(pressed.Alternate), "[1 2][3][3][1 2]")
	want(t, "frame time", key.FrameTime, 200*time.Millisecond)
	want(t, "fence", fence.Blend == BlendMask && fence.Frames[0].Image.Pix[3] == 0 && fence.Frames[0].Glow == nil, true)
	want(t, "water", fmt.Sprint(water.Name, water.Flags, water.Blend, water.Alpha), fmt.Sprint("*water", SurfaceWarp, BlendAlpha, 0.5))
	want(t, "lava", lava.Flags == SurfaceWarp && lava.Blend == BlendOpaque && lava.Frames[0].Glow.Pix[0] == 255, true)
}

func TestAQuakeSkyHasTwoLayers(t *testing.T) {
	row := append(append([]byte{0}, bytes.Repeat([]byte{5}, 7)...), bytes.Repeat([]byte{9}, 8)...)
	sky := withTextures(quakeSample(), encode(padded("sky1", 16), [6]int32{16, 8, 40}, bytes.Repeat(row, 8))).load(t, paletteOnly()).Materials[0]
	near := sky.Alternate[0].Image
	want(t, "far", sky.Frames[0].Image.NRGBAAt(0, 0), color.NRGBA{9, 0, 0, 255})
	want(t, "near", [2]color.NRGBA{near.NRGBAAt(0, 0), near.NRGBAAt(1, 0)}, [2]color.NRGBA{{5, 0, 0, 0}, {5, 0, 0, 255}})
}

func TestASkyBoxIsFoundOrMadeUp(t *testing.T) {
	s, with := withTextures(withWorld(goldSrcSample(), `"skyname" "Dusk"`), mipTexture("sky", 1, redPalette())), files{}
	plain := s.load(t, with)
	wantWarning(t, plain, "gfx/env/Duskrt.tga")
	want(t, "a plain sky", plain.SkyBox != nil, true)
	for i, side := range []string{"rt", "lf", "bk", "ft", "up"} {
		with["gfx/env/dusk"+side+".png"] = flatPNG(2, 2, color.NRGBA{uint8(i), 0, 0, 255})
	}
	want(t, "sides", reds(s.load(t, with).SkyBox[:]), "[0 1 2 3 4 0]")
}

func TestATextureWithNoNameOrPixelsGetsAPlaceholderAndOneWarning(t *testing.T) {
	m := withTextures(quakeSample(), nil, nil).load(t, paletteOnly())
	want(t, "missing", strings.Join(m.Summary.MissingTextures, " "), "#0")
	want(t, "warnings", len(m.Warnings), 1)
	wantWarning(t, m, "textures/NAME.png")
}

func TestAMissingPaletteSaysWhereItBelongs(t *testing.T) {
	wantWarning(t, quakeSample().load(t, nil), "gfx/palette.lmp")
}

// nameOnly is a texture whose pixels are not in the map.
func nameOnly(name string) []byte { return encode(padded(name, 16), [6]int32{16, 16}) }

func TestAnExternalImageKeepsTheMapsScale(t *testing.T) {
	with := files{"textures/#water.png": flatPNG(128, 128, color.NRGBA{9, 0, 0, 255}), "textures/#water_glow.png": flatPNG(2, 2, color.NRGBA{0, 0, 99, 255})}
	m := withTextures(quakeSample(), nameOnly("*water")).load(t, with)
	want(t, "red", reds(m.Materials[0].Frames), "[9]")
	want(t, "glow", m.Materials[0].Frames[0].Glow.AlphaAt(127, 127).A, 255)
	want(t, "repeats", m.Vertices[2].UV, mgl32.Vec2{4, 4})
}

func TestWADsAreFoundHoweverTheyAreNamed(t *testing.T) {
	with := files{"a.wad": floorWAD(1), "Walls.WAD": floorWAD(2)}
	for key, red := range map[string]string{
		`C:\Games\valve\walls.wad`: "[2]", `\half-life\gone.wad;/home/me/WALLS;`: "[2]", "renamed.wad": "[1]",
	} {
		m := withTextures(withWorld(goldSrcSample(), `"wad" "`+key+`"`), nameOnly("FLOOR")).load(t, with)
		want(t, key, reds(m.Materials[0].Frames), red)
		want(t, "sources", len(m.Sources), 2)
	}
	wantWarning(t, withTextures(withWorld(goldSrcSample(), `"wad" "c:\x\gone.wad"`), nameOnly("FLOOR")).load(t, nil), "put gone.wad in")
}

func TestAnEntitysLookGoesIntoItsMaterials(t *testing.T) {
	for keys, look := range map[string]Material{
		`"rendermode" "2" "renderamt" "51"`:                       {Blend: BlendAlpha, Alpha: 0.2},
		`"rendermode" "5" "renderamt" "255"`:                      {Blend: BlendAdd, Alpha: 1},
		`"rendermode" "4" "renderamt" "255"`:                      {Alpha: 1},
		`"rendermode" "2"`:                                        {Alpha: 1, Flags: SurfaceNoDraw},
		`"rendermode" "0" "renderamt" "0"`:                        {Alpha: 1},
		`"rendermode" "1" "renderamt" "51" "rendercolor" "1 2 3"`: {Blend: BlendAlpha, Alpha: 0.2},
		`"alpha" "0.5"`:                                           {Blend: BlendAlpha, Alpha: 0.5},
	} {
		s := goldSrcSample()
		s.lumps[quakeFaces] = append(edit[edgeFace[uint16]](s, quakeFaces), edit[edgeFace[uint16]](s, quakeFaces)...)
		s.lumps[quakeModels] = append(edit[quakeModel](s, quakeModels), quakeModel{Faces: Span{1, 1}})
		s.lumps[entityLump] = sampleEntities + `{"model" "*1" ` + keys + `}`
		m := s.load(t, nil)
		got := m.Materials[m.Faces[1].Material]
		want(t, keys, fmt.Sprint(got.Blend, got.Alpha, got.Flags), fmt.Sprint(look.Blend, look.Alpha, look.Flags))
		if strings.Contains(keys, "rendercolor") {
			want(t, "the colour", fmt.Sprint(got.Frames[0].Image.NRGBAAt(0, 0)), "{1 2 3 255}")
		}
		want(t, "the world's blend", m.Materials[m.Faces[0].Material].Blend, BlendOpaque)
	}
}

func TestQuake2Surfaces(t *testing.T) {
	wal := func(index byte) []byte {
		return encode(padded("", 32), [6]int32{32, 32, 100}, make([]byte, 44), bytes.Repeat([]byte{index}, 32*32))
	}
	pcx := encode([]byte{10, 5, 1, 8}, make([]byte, 125), redPalette())
	s := quake2Sample()
	first := &edit[quake2TexInfoRecord](s, quake2TexInfo)[0]
	first.Next, first.Flags = 1, quake2Third|quake2Warp|quake2Flowing|quake2Slick
	s.lumps[quake2TexInfo] = []quake2TexInfoRecord{*first, {Name: [32]byte(padded("E1U1/Next", 32))}}
	with := sampleFiles()
	with["textures/floor.wal"], with["textures/e1u1/next.wal"], with["pics/colormap.pcx"] = wal(1), wal(2), pcx
	m := s.load(t, with)
	got := m.Materials[0]
	want(t, "frames, from the PNG and then a .wal", reds(got.Frames), "[7 2]")
	want(t, "repeats, at the size of the .wal", m.Vertices[2].UV, mgl32.Vec2{2, 2})
	want(t, "look", fmt.Sprint(got.Blend, got.Alpha, got.Flags, got.Scroll), fmt.Sprint(BlendAlpha, 0.33, SurfaceWarp|SurfaceSlick, mgl32.Vec2{-0.5}))
}

func TestQuake3sCommonestSkyGivesTheBox(t *testing.T) {
	s := quake3Sample()
	s.lumps[quake3Shaders] = []quake3Shader{{Name: [64]byte(padded("night", 64))}, {Name: [64]byte(padded("day", 64))}}
	s.lumps[quake3Faces] = append(edit[quake3Face](s, quake3Faces)[:1], quake3Face{Shader: 1}, quake3Face{Shader: 1})
	m := s.load(t, files{
		"scripts/sky.shader": []byte("night { skyparms env/night - - }\nday { skyparms env/day - - }"),
		"env/night_up.png":   flatPNG(1, 1, color.NRGBA{1, 0, 0, 255}),
		"env/day_up.png":     flatPNG(1, 1, color.NRGBA{2, 0, 0, 255}),
	})
	want(t, "sky", reds(m.SkyBox[4:5]), "[2]")
}

func TestQuake3ShadersBecomeMaterials(t *testing.T) {
	with := files{
		"scripts/b.shader":     []byte("textures/Floor\n{\ncull none\n{\nmap textures/grate.tga\nalphaFunc GE128\ntcMod scale 2 2\ntcMod scroll 1 0\n}\n}"),
		"scripts/other.shader": []byte("textures/other { }"),
		"textures/grate.png":   flatPNG(4, 4, color.NRGBA{9, 0, 0, 255}),
	}
	m := quake3Sample().load(t, with)
	got := m.Materials[0]
	want(t, "look", fmt.Sprint(got.Blend, got.Flags, len(got.Shader.Stages)), fmt.Sprint(BlendMask, SurfaceTwoSided, 1))
	want(t, "image", got.Frames[0].Image.Rect, image.Rect(0, 0, 4, 4))
	want(t, "lightmaps, with no stage for them", len(m.Faces[0].Lightmap.Layers), 0)
	want(t, "details", len(m.Details), len(m.Vertices))
	want(t, "sources", len(m.Sources), 3)
}
