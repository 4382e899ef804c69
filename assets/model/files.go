package model

import (
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strings"

	"footfall/assets/model/internal/scene"
)

// Hash is a SHA-256 digest.
type Hash [32]byte

// String returns the hash in hexadecimal.
func (h Hash) String() string { return hex.EncodeToString(h[:]) }

// Files is where a model is read from. *assets.Path and embed.FS are Files.
// The error for a file that is not there must match fs.ErrNotExist. Files that
// also have a method List(dir string) []string are searched for a folder of clips.
type Files interface {
	ReadFile(name string) ([]byte, error)
}

// FS returns the Files of a file system. A name that is not there is looked
// for again in any letter case.
func FS(fsys fs.FS) Files { return fsFiles{fsys} }

type fsFiles struct{ fsys fs.FS }

func (f fsFiles) ReadFile(name string) ([]byte, error) {
	info, err := fs.Stat(f.fsys, name)
	if errors.Is(err, fs.ErrNotExist) {
		name = f.anyCase(name)
		info, err = fs.Stat(f.fsys, name)
	}
	if err != nil {
		return nil, err
	}
	return readPlain(info, func() (fs.File, error) { return f.fsys.Open(name) })
}

func (f fsFiles) List(dir string) (names []string) {
	entries, err := fs.ReadDir(f.fsys, dir)
	if err != nil {
		entries, _ = fs.ReadDir(f.fsys, f.anyCase(dir)) // one that cannot be listed is empty
	}
	for _, entry := range entries {
		if !entry.IsDir() {
			names = append(names, path.Join(dir, entry.Name()))
		}
	}
	return names
}

func (f fsFiles) anyCase(name string) string {
	found := "."
	for part := range strings.SplitSeq(name, "/") {
		entries, _ := fs.ReadDir(f.fsys, found) // one that cannot be listed has no match
		i := slices.IndexFunc(entries, func(e fs.DirEntry) bool { return strings.EqualFold(e.Name(), part) })
		if i < 0 {
			return name
		}
		found = path.Join(found, entries[i].Name())
	}
	return found
}

// readPlain opens nothing that could block or never end, such as a pipe.
func readPlain(info fs.FileInfo, open func() (fs.File, error)) ([]byte, error) {
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a plain file")
	}
	if info.Size() > scene.MaxFileBytes {
		return nil, errTooLarge
	}
	file, err := open()
	if err != nil {
		return nil, err
	}
	data := make([]byte, info.Size())
	_, err = io.ReadFull(file, data)
	return data, errors.Join(err, file.Close())
}

var errTooLarge = fmt.Errorf("larger than the limit of %d MB for a model's files", scene.MaxFileBytes>>20)

// folder reads one model's files, each once, and remembers which.
type folder struct {
	files     Files
	dir, main string
	names     []string
	// clipNames lists those that were read as files of clips.
	clipNames []string
	contents  map[string][]byte
	bytes     int
}

func newFolder(files Files, name string) *folder {
	return &folder{files: files, dir: path.Dir(name), main: path.Base(name), contents: map[string][]byte{}}
}

func (f *folder) read(name string) ([]byte, error) {
	if data, ok := f.contents[name]; ok {
		return data, nil
	}
	if f.bytes > scene.MaxFileBytes {
		return nil, errTooLarge
	}
	data, err := f.files.ReadFile(path.Join(f.dir, name))
	if failure := (*fs.PathError)(nil); errors.As(err, &failure) {
		err = failure.Err // callers name the file
	}
	if err != nil {
		return nil, err
	}
	f.bytes += len(data)
	if f.bytes > scene.MaxFileBytes {
		return nil, errTooLarge
	}
	f.names, f.contents[name] = append(f.names, name), data
	return data, nil
}

func (f *folder) readScene() (*scene.Scene, error) {
	data, err := f.read(f.main)
	if err != nil {
		return nil, err
	}
	return scene.Read(data, func(name string) ([]byte, error) {
		data, err := f.read(name)
		if err != nil && !fs.ValidPath(path.Join(f.dir, name)) {
			return nil, fmt.Errorf("%.100q is outside the game folder: move it beside the model, or name a folder that holds both with --game", name)
		}
		if err != nil {
			return nil, fmt.Errorf("%.100q, which belongs beside the model: %w", name, err)
		}
		return data, nil
	})
}

// hash leaves names out, so that a renamed copy is the same model. Those of clip
// files count, since they help to choose the roles.
func (f *folder) hash() Hash {
	var digests []byte
	for _, name := range f.names {
		digest := sha256.Sum256(f.contents[name])
		digests = append(digests, digest[:]...)
	}
	return sha256.Sum256(append(digests, strings.Join(f.clipNames, "\n")...))
}
