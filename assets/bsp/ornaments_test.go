package bsp

import (
	"image/color"
	"slices"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"
)

// adorned loads the GoldSrc sample with more entities, the first of which is number 2.
func adorned(t *testing.T, with files, entities ...string) *Map {
	t.Helper()
	s := goldSrcSample()
	s.lumps[entityLump] = sampleEntities + "{" + strings.Join(entities, "} {") + "}"
	return s.load(t, with)
}

func decalWAD(index byte, last [3]byte) []byte {
	texture := mipTexture("{stain", index, append(redPalette()[:3*255], last[:]...))
	size := int32(len(texture))
	return encode("WAD3", int32(1), 12+size, texture, [3]int32{12, size, size}, [4]byte{0x43}, padded("{STAIN", 16))
}

func TestADecalIsCutToTheFacesThatItLiesOn(t *testing.T) {
	for origin, covers := range map[string]Box{
		"32 32 1":  {mgl32.Vec3{24, 24, 0}, mgl32.Vec3{40, 40, 0}},
		"60 -4 0":  {mgl32.Vec3{52, 0, 0}, mgl32.Vec3{64, 4, 0}},
		"32 32 9":  {},
		"100 32 0": {},
	} {
		var got Box
		o := adorned(t, files{"decals.wad": decalWAD(40, [3]byte{0, 90, 0})}, `"classname" "infodecal" "texture" "{Stain" "origin" "`+origin+`"`).Ornaments[2]
		for _, piece := range o.Pieces {
			got = Box{piece.Corners[0].Position, piece.Corners[0].Position}
			for _, c := range piece.Corners {
				for i, x := range c.Position {
					got.Min[i], got.Max[i] = min(got.Min[i], x), max(got.Max[i], x)
				}
				want(t, "its place in the picture", c.UV, c.Position.Sub(o.Origin).Vec2().Mul(1.0/16).Add(mgl32.Vec2{0.5, 0.5}))
				want(t, "its place in the lightmap", c.LightUV, c.Position.Vec2().Mul(1.0/16))
			}
		}
		want(t, "what one at "+origin+" covers", got, covers)
	}
}

func TestADecalsLastColourSaysHowItIsPainted(t *testing.T) {
	for last, texel := range map[[3]byte]color.NRGBA{{0, 90, 0}: {0, 90, 0, 40}, {0, 0, 255}: {40, 0, 0, 255}} {
		m := adorned(t, files{"decals.wad": decalWAD(40, last)}, `"classname" "infodecal" "texture" "{stain"`)
		want(t, "a texel", m.Ornaments[2].Sprite.Frames[0].Image.NRGBAAt(3, 3), texel)
		want(t, "the file that guests are sent", m.Sources[1].Name, "decals.wad")
	}
}

func TestSpritesTakeTheirLookFromGoldSrcsKeys(t *testing.T) {
	file := encode("IDSP", [9]int32{2, 2, 1, 0, 1, 1, 1}, int16(256), redPalette(), [5]int32{0, -3, 4, 1, 1}, byte(7))
	m := adorned(t, files{"sprites/a.spr": file, "sprites/bad.spr": file[:50]},
		`"classname" "env_sprite" "model" "Sprites\A.spr" "rendermode" "5" "renderamt" "100" "rendercolor" "9 8 7" "scale" "0.5" "targetname" "x"`,
		`"classname" "env_glow" "model" "sprites/a.spr" "rendermode" "3" "renderamt" "255" "rendercolor" "0 0 0" "scale" "0"`,
		`"classname" "cycler_sprite" "model" "sprites/bad.spr"`, `"classname" "env_sprite" "model" "sprites/gone.spr"`)
	steam, glow := m.Ornaments[2], m.Ornaments[3]
	if steam.Colour != (color.NRGBA{9, 8, 7, 100}) || steam.Blend != BlendAdd || steam.Scale != 0.5 || steam.StartsOn || steam.Glare || steam.Sprite.Frames[0].Top != 4 {
		t.Errorf("the sprite is %+v", steam)
	}
	if glow.Colour != (color.NRGBA{255, 255, 255, 255}) || !glow.Glare || glow.Scale != 1 || !glow.StartsOn || glow.Sprite != steam.Sprite {
		t.Errorf("the glow is %+v", glow)
	}
	wantWarning(t, m, "sprites/bad.spr: ")
	if !slices.Equal(m.Summary.MissingTextures, []string{"sprites/bad.spr", "sprites/gone.spr"}) {
		t.Errorf("it lacks %q", m.Summary.MissingTextures)
	}
}

func TestOrnamentsPastTheLimitAreLeftOut(t *testing.T) {
	m := adorned(t, nil, slices.Repeat([]string{`"classname" "env_glow"`}, maxOrnaments+1)...)
	want(t, "their number", len(m.Ornaments), maxOrnaments)
	wantWarning(t, m, "limit of 4096 sprites")
}
