package builtin

import (
	"compress/gzip"
	"embed"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"path"
	"strings"
)

// compressed ends the name of a file that is stored with gzip. The compiled maps are,
// since they would be a quarter of the program.
const compressed = ".gz"

// gameFS is the folder game, in which a compressed file appears as what it holds.
type gameFS struct{ stored embed.FS }

func (g gameFS) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	if file, err := g.stored.Open(path.Join("game", name)); err == nil {
		return file, nil
	}
	file, err := g.stored.Open(path.Join("game", name+compressed))
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	info, statErr := file.Stat()
	reader, err := gzip.NewReader(file)
	if err := errors.Join(statErr, err); err != nil {
		return nil, err
	}
	var size [4]byte // which gzip puts last
	_, err = file.(io.ReaderAt).ReadAt(size[:], info.Size()-int64(len(size)))
	return inflated{reader, inflatedInfo{info, int64(binary.LittleEndian.Uint32(size[:]))}}, err
}

func (g gameFS) ReadDir(name string) ([]fs.DirEntry, error) {
	entries, err := g.stored.ReadDir(path.Join("game", name))
	for i, entry := range entries {
		if plain, is := strings.CutSuffix(entry.Name(), compressed); is {
			info, err := fs.Stat(g, path.Join(name, plain))
			if err != nil {
				return nil, err
			}
			entries[i] = fs.FileInfoToDirEntry(info)
		}
	}
	return entries, err
}

type inflated struct {
	*gzip.Reader
	info inflatedInfo
}

func (f inflated) Stat() (fs.FileInfo, error) { return f.info, nil }

type inflatedInfo struct {
	fs.FileInfo
	size int64
}

func (i inflatedInfo) Name() string { return strings.TrimSuffix(i.FileInfo.Name(), compressed) }
func (i inflatedInfo) Size() int64  { return i.size }
