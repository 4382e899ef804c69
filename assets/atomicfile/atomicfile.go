// Package atomicfile writes files whole or not at all: no reader ever sees a part
// of one, and a crash or a full disk leaves the old one as it was.
package atomicfile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
)

// Who may read a file and the folders that are made for it, before the umask.
const (
	Private fs.FileMode = 0o600
	Public  fs.FileMode = 0o666
)

// Write replaces or makes a file, and its folder. A crash may leave a draft
// beside it, under its name with a dot and a number added.
func Write(path string, data []byte, mode fs.FileMode) error {
	return write(path, data, mode, os.Rename)
}

// Create is Write, except that it leaves alone a file that is there already,
// even one that another process is making at that moment.
func Create(path string, data []byte, mode fs.FileMode) error {
	return write(path, data, mode, func(draft, path string) error {
		err := os.Link(draft, path)
		if _, missing := os.Lstat(path); err != nil && missing != nil {
			return os.Rename(draft, path) // the file system has no links
		}
		return nil
	})
}

func write(path string, data []byte, mode fs.FileMode, publish func(draft, path string) error) error {
	searchable := mode | mode&0o444>>2
	if err := os.MkdirAll(filepath.Dir(path), searchable); err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	// Not os.CreateTemp, whose files are private whatever the umask.
	draft, err := os.OpenFile(fmt.Sprintf("%s.%d", path, rand.Uint32()), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err == nil {
		_, err = draft.Write(data)
		err = cmp.Or(err, draft.Sync(), draft.Close())
		if err == nil {
			err = publish(draft.Name(), path)
		}
		_ = os.Remove(draft.Name()) // It has gone already if it was renamed.
	}
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err)) // without the draft's name
	}
	return nil
}
