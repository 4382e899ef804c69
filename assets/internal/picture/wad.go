package picture

import (
	"encoding/binary"
	"errors"
	"path"
	"strings"
)

// WAD is a WAD2 or WAD3 archive of textures. It shares the bytes it was parsed from.
type WAD struct {
	// Palette is the one that a WAD2 may carry, or nil.
	Palette *Palette

	ownPalettes bool
	textures    map[string][]byte
}

// ParseWAD reads a WAD's directory, leaving out entries that are not whole textures.
func ParseWAD(data []byte) (*WAD, error) {
	const headerSize, entrySize = 12, 32
	const typePalette, typeGoldSrcTexture, typeQuakeTexture = 0x40, 0x43, 0x44
	if len(data) < headerSize || string(data[:4]) != "WAD2" && string(data[:4]) != "WAD3" {
		return nil, errors.New("not a WAD2 or WAD3 file")
	}
	le := binary.LittleEndian
	count, table := int64(le.Uint32(data[4:])), int64(le.Uint32(data[8:]))
	if table+count*entrySize > int64(len(data)) {
		return nil, errors.New("the WAD is cut off")
	}
	w := &WAD{ownPalettes: data[3] == '3', textures: map[string][]byte{}}
	for i := range count {
		entry := data[table+i*entrySize:][:entrySize]
		at, size := int64(le.Uint32(entry)), int64(le.Uint32(entry[4:]))
		kind, compressed, name := entry[12], entry[13] != 0, strings.ToLower(Text(entry[16:]))
		switch {
		case compressed || at+size > int64(len(data)):
		case kind == typePalette && name == "palette":
			w.Palette, _ = ParsePalette(data[at : at+size]) // a short one is as good as none
		case kind == typeGoldSrcTexture || kind == typeQuakeTexture:
			w.textures[name] = data[at : at+size]
		}
	}
	return w, nil
}

// Texture returns the named texture, ignoring letter case, and whether the WAD has it whole.
func (w *WAD) Texture(name string) (Indexed, bool) {
	t, err := ParseMipTexture(w.textures[strings.ToLower(name)], w.ownPalettes)
	return t, err == nil && t.Pixels != nil
}

// WADNames returns the lower-case file names in a worldspawn's wad key, which
// holds the paths that they had on the author's machine.
func WADNames(key string) []string {
	var names []string
	for name := range strings.SplitSeq(strings.ToLower(key), ";") {
		name = strings.TrimSpace(name[strings.LastIndexAny(name, `/\:`)+1:])
		if name == "" {
			continue
		}
		if path.Ext(name) != ".wad" {
			name += ".wad"
		}
		names = append(names, name)
	}
	return names
}
