// Package home reads and changes the text files of the user's own folder, which a
// person may have edited and a second copy of the game may be using.
package home

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"footfall/assets/atomicfile"
	"footfall/assets/textfile"
)

const (
	// maxFileSize is the most bytes in a text file.
	maxFileSize = 1 << 20
	// lockFile is held by whoever is changing a file of its folder. The system
	// lets go of it when a program ends, however that happens.
	lockFile = ".lock"
	// lockPatience is far longer than a change takes, so it runs out only where
	// the other copy has been suspended.
	lockPatience = 10 * time.Second
)

// ReadText reads and decodes a file of at most 1 MiB. Errors name it.
func ReadText(path string) (string, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return "", fmt.Errorf("%s is not an ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	data, err := io.ReadAll(io.LimitReader(file, maxFileSize+1))
	if err := cmp.Or(err, file.Close()); err != nil {
		return "", err
	}
	if len(data) > maxFileSize {
		return "", fmt.Errorf("%s is over the limit of %d bytes", path, maxFileSize)
	}
	text, err := textfile.Decode(data)
	if err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return text, nil
}

// Rewrite replaces a file's text with what change makes of it, all at once or not
// at all, while no other Rewrite in that folder runs. A missing file is empty, one
// that cannot be read is left alone, and a symbolic link stays one.
func Rewrite(path string, change func(text string) string) error {
	lock, err := lockFolder(filepath.Dir(path))
	if err != nil {
		return fmt.Errorf("cannot write %s: %w", path, err)
	}
	defer func() { _ = lock.Close() }() // at worst it is held until the program ends
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	text, err := ReadText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return atomicfile.Write(path, []byte(change(text)), atomicfile.Private)
}

// lockFolder goes without the lock on a file system that has none, as some shared
// ones do, since otherwise nothing could ever be saved there.
func lockFolder(folder string) (*flock.Flock, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(context.Background(), lockPatience)
	defer cancel()
	lock := flock.New(filepath.Join(folder, lockFile))
	if _, err := lock.TryLockContext(ctx, 2*time.Millisecond); errors.Is(err, context.DeadlineExceeded) {
		return nil, errors.New("another copy of the game keeps the folder locked")
	}
	return lock, nil
}

// Records returns the words of each line of a text, less blank lines and comments.
func Records(text string) [][]string {
	var records [][]string
	for _, line := range textfile.Lines(text) {
		line, _, _ = strings.Cut(line, "//")
		if words := strings.Fields(line); len(words) > 0 {
			records = append(records, words)
		}
	}
	return records
}
