package texture

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"image"
	"image/color"
	"image/png"
	"slices"
	"strings"

	"footfall/assets"
	"footfall/assets/internal/picture"
)

const (
	pngMagic = "\x89PNG\r\n\x1a\n"
	// pngHeader is the length of the magic and the first chunk.
	pngHeader = 33
	// stampSize is the length of the chunk that stamp makes.
	stampSize = 12 + len(stampText) + 8
	stampText = "Software\x00footfall compile "
)

// File is a picture under its name in a game folder. One without Data must
// not exist: it is the glow of a texture that has none.
type File struct {
	Name string
	Data []byte
}

// art is a picture, with the file that it came from if it had one.
type art struct {
	image *image.NRGBA
	file  []byte
}

func decode(data []byte) (art, error) {
	img, err := picture.Decode(data)
	return art{img, data}, err
}

// Files returns the files of every texture found: a PNG, another for any glow,
// and a .wal. The sky box's come too.
func (l *Library) Files() ([]File, error) {
	files, errs := make([][]File, len(l.all)), make([]error, len(l.all))
	palette := l.walPalette()
	err := l.job.Each("textures", len(files), func(i int) { files[i], errs[i] = l.all[i].files(palette) })
	// Absences go first, in case another texture is itself called NAME_glow.
	all := slices.Concat(append(files, l.sky)...)
	slices.SortStableFunc(all, func(a, b File) int { return min(len(a.Data), 1) - min(len(b.Data), 1) })
	return all, cmp.Or(err, cmp.Or(errs...))
}

func (t *Texture) files(palette color.Palette) ([]File, error) {
	stem := "textures/" + t.Name
	main, err := t.main.encode()
	var glow []byte
	if err == nil && t.glow.image != nil {
		glow, err = t.glow.encode()
	}
	wal := t.wal
	if wal == nil {
		wal = encodeWAL(t.Name, t.main.image, palette)
	}
	return []File{{stem + "_glow.png", glow}, {stem + ".png", main}, {stem + ".wal", slices.Concat(wal, stamp(wal))}}, err
}

// encode returns the picture as a stamped PNG.
func (p art) encode() ([]byte, error) {
	data := p.file
	if !bytes.HasPrefix(data, []byte(pngMagic)) {
		var b bytes.Buffer
		if err := (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, p.image); err != nil {
			return nil, err
		}
		data = b.Bytes()
	}
	if Generated(data) {
		return data, nil
	}
	return slices.Concat(data[:pngHeader], stamp(data[pngHeader:]), data[pngHeader:]), nil
}

// stamp returns the mark of the compiler's own files: a PNG's text chunk, which
// in a .wal follows the pixels. It holds a checksum of the rest, so a picture
// that has been edited loses the mark.
func stamp(rest []byte) []byte {
	body := fmt.Appendf(nil, "tEXt%s%08x", stampText, crc32.ChecksumIEEE(rest))
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body)-4)), body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
}

// Generated reports whether a file is exactly as a compile wrote it.
func Generated(data []byte) bool {
	const end = pngHeader + stampSize
	if len(data) <= end {
		return false
	}
	if bytes.HasPrefix(data, []byte(pngMagic)) {
		return bytes.Equal(data[pngHeader:end], stamp(data[end:]))
	}
	return bytes.HasSuffix(data, stamp(data[:len(data)-stampSize]))
}

// Owned reports whether a game folder has its owner's file in the place of f,
// which f must then neither replace nor hide.
func (f File) Owned(folder *assets.Path) bool {
	rivals := []string{f.Name}
	if stem, ok := strings.CutSuffix(f.Name, ".png"); ok {
		rivals = append(picture.FileNames(stem), picture.FileNames(strings.TrimSuffix(stem, "_glow"))...)
	}
	return slices.ContainsFunc(rivals, func(name string) bool {
		data, err := folder.ReadFile(name)
		return err == nil && !Generated(data)
	})
}
