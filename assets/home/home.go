// Package home reads and writes the files of the user's own folder: text that a
// person may have edited, and that a crash must never leave half written.
package home

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

// maxFileSize is the most bytes in a text file.
const maxFileSize = 1 << 20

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

// ReadText reads and decodes a file of at most 1 MiB.
func ReadText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if len(data) > maxFileSize {
		err = fmt.Errorf("%s is over the limit of %d bytes", path, maxFileSize)
	}
	return Decode(data), errors.Join(err, file.Close())
}

// Rewrite replaces a file's text with what change makes of it, all at once or
// not at all. A missing file is empty, and a symbolic link stays one.
func Rewrite(path string, change func(text string) string) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	text, err := ReadText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return Replace(path, []byte(change(text)))
}

// Replace writes a file that only the user can read, and makes its folder. No
// reader ever sees a part of it.
func Replace(path string, data []byte) error { return write(path, data, os.Rename) }

// Create is Replace, except that it leaves alone a file that is there already,
// even one that another process is making at that moment.
func Create(path string, data []byte) error {
	return write(path, data, func(draft, path string) error {
		err := os.Link(draft, path)
		if _, missing := os.Lstat(path); err != nil && missing != nil {
			return os.Rename(draft, path) // the file system has no links
		}
		return nil
	})
}

func write(path string, data []byte, publish func(draft, path string) error) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	draft, err := os.CreateTemp(filepath.Dir(path), filepath.Base(path)+".*")
	if err != nil {
		return err
	}
	_, err = draft.Write(data)
	if err = errors.Join(err, draft.Sync(), draft.Close()); err == nil {
		err = publish(draft.Name(), path)
	}
	_ = os.Remove(draft.Name()) // It has gone already if it was renamed.
	return err
}

// Records returns the words of each line of a text, less blank lines and comments.
func Records(text string) [][]string {
	var records [][]string
	for line := range strings.Lines(text) {
		line, _, _ = strings.Cut(line, "//")
		if words := strings.Fields(line); len(words) > 0 {
			records = append(records, words)
		}
	}
	return records
}
