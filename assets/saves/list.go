package saves

import (
	"bytes"
	"cmp"
	"image"
	"image/jpeg"
	"os"
	"slices"
	"strings"

	"footfall/assets/atomicfile"
)

// Entry is one save in a Folder.
type Entry struct {
	Name string
	Header
}

// List returns the saves whose headers can be read, newest first.
func (f Folder) List() (entries []Entry) {
	files, _ := os.ReadDir(string(f)) // with no folder there are none
	for _, listed := range files {
		name, isSave := strings.CutSuffix(listed.Name(), extension)
		if !isSave {
			continue
		}
		if file, err := f.open(name); err == nil {
			if h, _, err := decodeHeader(file); err == nil {
				entries = append(entries, Entry{name, h})
			}
			_ = file.Close() // it was only read
		}
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return b.Made.Compare(a.Made) })
	return entries
}

// Latest returns the one of List's entries to continue from: the newest, unless
// that is merely of a map that was started, as one is at every launch.
func Latest(entries []Entry) (Entry, bool) {
	if len(entries) == 0 {
		return Entry{}, false
	}
	return entries[max(slices.IndexFunc(entries, func(e Entry) bool { return e.Occasion != Started }), 0)], true
}

// The size of a save's picture, in pixels.
const (
	PictureWidth  = 320
	PictureHeight = 180
)

// WritePicture stores what the player saw, beside a save.
func (f Folder) WritePicture(name string, picture image.Image) error {
	path, err := f.path(name, pictureExtension)
	var data bytes.Buffer
	if err = cmp.Or(err, jpeg.Encode(&data, picture, nil)); err != nil {
		return err
	}
	return atomicfile.Write(path, data.Bytes(), atomicfile.Private)
}

// Picture returns a save's picture, or nil. A dedicated server's have none.
func (f Folder) Picture(name string) image.Image {
	path, err := f.path(name, pictureExtension)
	if err != nil {
		return nil
	}
	data, _ := os.ReadFile(path) // what cannot be read does not decode
	if size, err := jpeg.DecodeConfig(bytes.NewReader(data)); err != nil || size.Width != PictureWidth || size.Height != PictureHeight {
		return nil
	}
	picture, _ := jpeg.Decode(bytes.NewReader(data))
	return picture
}
