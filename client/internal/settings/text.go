// Package settings keeps the user's settings and console history in files that
// a person can read and edit.
package settings

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// MaxFileSize is the most bytes in a settings file, a history or a script.
const MaxFileSize = 1 << 20

// Decode returns a text file's content in UTF-8, from any of the encodings that
// Notepad saves in: UTF-8 and UTF-16 with or without a mark, and Windows-1252.
func Decode(data []byte) string {
	var from encoding.Encoding
	switch {
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}), len(data) > 1 && data[0] == 0:
		from = unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}), len(data) > 1 && data[1] == 0:
		from = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case utf8.Valid(data), bytes.HasPrefix(data, []byte("\uFEFF")):
		from = unicode.UTF8BOM
	default:
		from = charmap.Windows1252
	}
	text, _ := from.NewDecoder().Bytes(data) // These decoders replace what is invalid.
	return string(text)
}

// ReadText reads and decodes a file of at most MaxFileSize.
func ReadText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(file, MaxFileSize+1))
	if len(data) > MaxFileSize {
		err = fmt.Errorf("%s is over the limit of %d bytes", path, MaxFileSize)
	}
	return Decode(data), errors.Join(err, file.Close())
}

// rewrite replaces a file's text with what change makes of it, all at once or
// not at all. A missing file is empty, and a symbolic link stays one.
func rewrite(path string, change func(text string) string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	text, err := ReadText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = draft.WriteString(change(text))
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = os.Rename(draft.Name(), path)
	}
	if err != nil {
		_ = os.Remove(draft.Name()) // The first error is the one to report.
	}
	return err
}
