package texture

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"image"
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

// File is a picture under its name in a game folder.
type File struct {
	Name string
	Data []byte
}

// decode returns a picture, and its file too where that is a PNG.
func decode(data []byte) (*image.NRGBA, []byte, error) {
	img, err := picture.Decode(data)
	if err != nil || !bytes.HasPrefix(data, []byte(pngMagic)) {
		return img, nil, err
	}
	return img, data, nil
}

// Files returns a PNG for every texture found, and for the glow of those with one.
func (l *Library) Files() ([]File, error) {
	files, errs := make([]File, 2*len(l.all)), make([]error, 2*len(l.all))
	err := l.job.Each("textures", len(files), func(i int) {
		t := l.all[i/2]
		img, data, suffix := t.image, t.file, ".png"
		if i%2 == 1 {
			img, data, suffix = t.glow, t.glowFile, "_glow.png"
		}
		if data == nil && img != nil {
			var b bytes.Buffer
			errs[i] = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&b, img)
			data = b.Bytes()
		}
		if len(data) > pngHeader && !Generated(data) {
			data = slices.Concat(data[:pngHeader], stamp(data[pngHeader:]), data[pngHeader:])
		}
		files[i] = File{"textures/" + t.Name + suffix, data}
	})
	return slices.DeleteFunc(files, func(f File) bool { return f.Data == nil }), cmp.Or(err, errors.Join(errs...))
}

// stamp returns the text chunk that marks a PNG as the compiler's. It holds a
// checksum of the rest, so a picture that has been edited loses the mark.
func stamp(rest []byte) []byte {
	body := fmt.Appendf(nil, "tEXt%s%08x", stampText, crc32.ChecksumIEEE(rest))
	chunk := append(binary.BigEndian.AppendUint32(nil, uint32(len(body)-4)), body...)
	return binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(body))
}

// Generated reports whether a file is exactly as a compile wrote it.
func Generated(data []byte) bool {
	const end = pngHeader + stampSize
	return len(data) > end && bytes.Equal(data[pngHeader:end], stamp(data[end:]))
}

// Owned reports whether a game folder has its owner's picture for the texture
// that a File belongs to, which the File must then neither replace nor hide.
func (f File) Owned(folder *assets.Path) bool {
	stem := strings.TrimSuffix(f.Name, ".png")
	for _, name := range append(imageNames(stem), imageNames(strings.TrimSuffix(stem, "_glow"))...) {
		if data, err := folder.ReadFile(name); err == nil && !Generated(data) {
			return true
		}
	}
	return false
}
