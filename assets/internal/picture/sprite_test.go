package picture

import (
	"image/color"
	"slices"
	"strings"
	"testing"
)

// spriteOf has a frame and then a group of two, each of the indices 1 and 255. Index i is i of red and 9 of green.
func spriteOf(format, groupSize int32) []byte {
	data := pack([]byte("IDSP"), [9]int32{2, 3, format, 0, 2, 1, 2}, int16(256))
	for i := range 256 {
		data = append(data, byte(i), 9, 0)
	}
	frame := pack([4]int32{-1, 5, 2, 1}, [2]byte{1, 255})
	return slices.Concat(data, pack(int32(0)), frame, pack([2]int32{1, groupSize}, [2]float32{}), frame, frame)
}

func TestASpritesFormatSaysWhatItsIndicesMean(t *testing.T) {
	for format, want := range [][2]color.NRGBA{
		{{1, 9, 0, 255}, {255, 9, 0, 255}}, {{1, 9, 0, 255}, {255, 9, 0, 255}}, {{255, 9, 0, 1}, {255, 9, 0, 255}}, {{1, 9, 0, 255}, {1, 9, 0, 0}},
	} {
		s, err := ParseSprite(spriteOf(int32(format), 2))
		if err != nil || len(s.Frames) != 3 || s.Facing != 3 || s.Frames[2].Left != -1 || s.Frames[2].Top != 5 {
			t.Fatalf("%+v, %v", s, err)
		}
		if img := s.Image(s.Frames[2]); img.NRGBAAt(0, 0) != want[0] || img.NRGBAAt(1, 0) != want[1] {
			t.Errorf("format %d: %v, want %v", format, img.Pix, want)
		}
	}
}

func TestABadSpriteIsRefused(t *testing.T) {
	whole := spriteOf(0, 2)
	for length := range len(whole) {
		if _, err := ParseSprite(whole[:length]); err == nil {
			t.Fatalf("its first %d bytes are taken for all", length)
		}
	}
	if _, err := ParseSprite(spriteOf(0, 1<<30)); err == nil || !strings.Contains(err.Error(), "limit of 1024") {
		t.Errorf("a vast group: %v", err)
	}
}

func FuzzSprite(f *testing.F) {
	f.Add(spriteOf(2, 2))
	f.Add(pack([]byte("IDSP"), [9]int32{2, 0, 3, 0, 1, 1, 1}, int16(0), [5]int32{0, 0, 0, 1, 1}, byte(7)))
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := ParseSprite(data)
		if err != nil {
			return
		}
		texels := 0
		for _, frame := range s.Frames {
			texels += len(s.Image(frame).Pix) / 4
		}
		if len(s.Frames) == 0 || len(s.Frames) > MaxSpriteFrames || texels > len(data) {
			t.Fatalf("%d bytes make %d frames of %d texels", len(data), len(s.Frames), texels)
		}
	})
}
