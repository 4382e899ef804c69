package picture

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image"
	"image/color"
)

// MaxSpriteFrames limits the pictures in one sprite.
const MaxSpriteFrames = 1024

// Sprite is a GoldSrc .spr file. It shares the bytes it was parsed from.
type Sprite struct {
	// Facing is the file's number, from 0 to 4, for how it turns to the eye.
	Facing int
	Frames []SpriteFrame

	format int32
}

// SpriteFrame is one picture of a Sprite.
type SpriteFrame struct {
	Indexed
	// Left and Top are how many texels its corner is right of and above the sprite's origin.
	Left, Top int
}

// What a sprite's indices mean, where they are not simply colours.
const spriteOpacities, spriteMasked = 2, 3

// words reads a file from the front. Past its end it gives zeros, and is cut off.
type words struct {
	rest   []byte
	cutOff bool
}

func (w *words) bytes(count int) []byte {
	if count < 0 || count > len(w.rest) {
		w.rest, w.cutOff = nil, true
		return nil
	}
	taken := w.rest[:count]
	w.rest = w.rest[count:]
	return taken
}

func (w *words) number(size int) int {
	var word [4]byte
	copy(word[:], w.bytes(size))
	return int(int32(binary.LittleEndian.Uint32(word[:])))
}

// ParseSprite reads a .spr file of version 2. Groups of frames are laid end to end.
func ParseSprite(data []byte) (*Sprite, error) {
	const version, facings = 2, 5
	w := &words{rest: data}
	if string(w.bytes(4)) != "IDSP" || w.number(4) != version {
		return nil, errors.New("not a GoldSrc sprite")
	}
	s := &Sprite{Facing: w.number(4), format: int32(w.number(4))}
	w.bytes(12) // bounds
	count := w.number(4)
	w.bytes(8) // a beam's length, and whether copies keep in step
	var colours [paletteSize]byte
	copy(colours[:], w.bytes(3*w.number(2)))
	if s.Facing < 0 || s.Facing >= facings || count < 1 {
		return nil, errors.New("the sprite is damaged")
	}
	for palette := plainPalette(colours[:]); count > 0; count-- {
		if err := s.readGroup(w, palette); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// readGroup reads one frame, or one group of them.
func (s *Sprite) readGroup(w *words, palette *Palette) error {
	count := 1
	if grouped := w.number(4) != 0; grouped {
		count = max(w.number(4), 1)
		w.bytes(4 * min(count, MaxSpriteFrames)) // intervals
	}
	if count > MaxSpriteFrames-len(s.Frames) {
		return fmt.Errorf("the sprite is over the limit of %d frames", MaxSpriteFrames)
	}
	for range count {
		f := SpriteFrame{Left: w.number(4), Top: w.number(4)}
		f.Width, f.Height, f.Palette = w.number(4), w.number(4), palette
		if err := checkSize(f.Width, f.Height); err != nil && !w.cutOff {
			return err
		}
		f.Pixels = w.bytes(f.Width * f.Height)
		if w.cutOff {
			return errCutOff
		}
		s.Frames = append(s.Frames, f)
	}
	return nil
}

// Image colours one of the sprite's frames.
func (s *Sprite) Image(f SpriteFrame) *image.NRGBA {
	switch s.format {
	case spriteOpacities:
		return f.stain()
	case spriteMasked:
		return f.Image(nil, MaskIndex)
	}
	return f.Image(nil, NoneClear)
}

// Decal colours a texture from a WAD3 as a decal. Its last colour says how: pure blue
// is left out, and any other is the only one, of which each index is an opacity.
func (t Indexed) Decal() *image.NRGBA {
	if t.Palette[MaskIndex] == (color.NRGBA{0, 0, 255, 255}) {
		return t.Image(nil, MaskIndex)
	}
	return t.stain()
}

func (t Indexed) stain() *image.NRGBA {
	var opacities Palette
	for i := range opacities {
		opacities[i] = t.Palette[MaskIndex]
		opacities[i].A = uint8(i)
	}
	return t.paint(&opacities)
}
