package picture

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/jpeg"
	"image/png"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/image/bmp"

	"footfall/assets/assettest"
)

func pack(values ...any) (data []byte) {
	for _, v := range values {
		data, _ = binary.Append(data, binary.LittleEndian, v)
	}
	return data
}

// redOverBlue returns the same picture, one texel wide, in each format.
func redOverBlue(tb testing.TB) map[string][]byte {
	tga := func(kind, bits, descriptor uint8, body ...byte) []byte {
		h := tgaHeader{IDLength: 1, Kind: kind, Width: 1, Height: 2, Bits: bits, Descriptor: descriptor}
		if kind == tgaMapped {
			h.HasColourMap, h.Colours, h.ColourBits = 1, 2, 24
		}
		return pack(h, byte('x'), body)
	}
	img := &image.NRGBA{Pix: []byte{255, 0, 0, 255, 0, 0, 255, 255}, Stride: 4, Rect: image.Rect(0, 0, 1, 2)}
	encoded := func(encode func(io.Writer, image.Image) error) []byte {
		var out bytes.Buffer
		if err := encode(&out, img); err != nil {
			tb.Fatal(err)
		}
		return out.Bytes()
	}
	return map[string][]byte{
		"png":            encoded(png.Encode),
		"bmp":            encoded(bmp.Encode),
		"tga":            tga(tgaColour, 24, 0, 255, 0, 0, 0, 0, 255),
		"tga, top first": tga(tgaColour, 32, tgaTopFirst, 0, 0, 255, 255, 255, 0, 0, 255),
		"tga, 16 bits":   tga(tgaColour, 16, 0, 31, 0, 0, 31<<2),
		"tga, runs":      tga(tgaColour|tgaRunLength, 24, 0, 0x80, 255, 0, 0, 0, 0, 0, 255),
		"tga, mapped":    tga(tgaMapped, 8, 0, 0, 0, 255, 255, 0, 0, 1, 0),
		"pcx": pack([]byte{10, 5, 1, 8}, [4]uint16{0, 0, 0, 1}, [54]byte{}, uint16(2), [60]byte{},
			[]byte{0xc2, 0, 1, 9, 12}, [768]byte{255, 0, 0, 0, 0, 255}),
	}
}

func TestEachFormatGivesTheSamePicture(t *testing.T) {
	for name, data := range redOverBlue(t) {
		if img, err := Decode(data); err != nil || !bytes.Equal(img.Pix, []byte{255, 0, 0, 255, 0, 0, 255, 255}) {
			t.Errorf("%s: %v, %v", name, img, err)
		}
		if _, err := Decode(data[:len(data)/2]); err == nil {
			t.Errorf("half a %s was decoded", name)
		}
	}
}

func TestAJPEGIsOpaque(t *testing.T) {
	var out bytes.Buffer
	if err := jpeg.Encode(&out, image.NewRGBA(image.Rect(0, 0, 3, 3)), nil); err != nil {
		t.Fatal(err)
	}
	if img, err := Decode(out.Bytes()); err != nil || img.NRGBAAt(2, 2) != (color.NRGBA{A: 255}) {
		t.Errorf("got %v, %v", img, err)
	}
}

func TestAHugeImageIsRefusedByItsHeader(t *testing.T) {
	if _, err := Decode(pack(tgaHeader{Kind: tgaColour, Width: 60000, Height: 60000, Bits: 32})); err == nil || !strings.Contains(err.Error(), "limit of 4096") {
		t.Error(err)
	}
}

func TestMaskedTexelsTakeTheMeanColourAndDoNotGlow(t *testing.T) {
	texture, palette := Indexed{Width: 3, Height: 1, Pixels: []byte{1, 230, MaskIndex}}, &Palette{1: {10, 0, 0, 255}, 230: {30, 0, 0, 255}}
	if got := texture.Image(palette, MaskIndex).NRGBAAt(2, 0); got != (color.NRGBA{R: 20}) {
		t.Errorf("the clear texel is %v", got)
	}
	if got := texture.Glow(MaskIndex).Pix; !bytes.Equal(got, []byte{0, 255, 0}) {
		t.Errorf("the glow is %v", got)
	}
}

func TestWADNames(t *testing.T) {
	if got := WADNames(`C:\Half-Life\valve\HalfLife.WAD; ../gfx/base ;;d:x.y`); !slices.Equal(got, []string{"halflife.wad", "base.wad", "x.y.wad"}) {
		t.Errorf("got %q", got)
	}
}

func TestCorpusWADs(t *testing.T) {
	for name, ownPalette := range map[string]bool{"goldsrc/Loop.wad": true, "mapsrc/librequake/texture-wads/lq_dev.wad": false} {
		data, err := os.ReadFile(assettest.Corpus(t, name))
		if err != nil {
			t.Fatal(err)
		}
		wad, err := ParseWAD(data)
		if err != nil || len(wad.textures) < 5 {
			t.Fatalf("%s: %v", name, err)
		}
		for entry := range wad.textures {
			if texture, ok := wad.Texture(strings.ToUpper(entry)); !ok || (texture.Palette != nil) != ownPalette {
				t.Errorf("%s: %s was not read", name, entry)
			}
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, data := range redOverBlue(f) {
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		width, height, _ := Size(data)
		if img, err := Decode(data); err == nil && (img.Rect != image.Rect(0, 0, width, height) || len(img.Pix) != 4*width*height) {
			t.Fatalf("%v is not %dx%d", img.Rect, width, height)
		}
	})
}

func FuzzIndexed(f *testing.F) {
	texture := pack([16]byte{'a'}, [6]int32{2, 2, 40, 44, 44, 44}, [4]byte{}, [5]byte{})
	f.Add(pack([]byte("WAD3"), [2]int32{1, 12}, [3]int32{44, int32(len(texture)), 0}, [4]byte{0x43}, [16]byte{'a'}, texture))
	f.Add(pack([32]byte{}, [6]int32{2, 2, 100}, [48]byte{}))
	f.Fuzz(func(t *testing.T, data []byte) {
		check := func(texture Indexed, ok bool) {
			if ok && len(texture.Image(GreyPalette(0), MaskIndex).Pix) != 4*len(texture.Pixels) {
				t.Fatalf("%d pixels are not %dx%d", len(texture.Pixels), texture.Width, texture.Height)
			}
		}
		wal, err := ParseWAL(data)
		check(wal.Indexed, err == nil)
		if wad, err := ParseWAD(data); err == nil {
			for name := range wad.textures {
				check(wad.Texture(name))
			}
		}
	})
}
