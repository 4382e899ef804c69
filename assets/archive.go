package assets

import (
	"archive/zip"
	"bytes"
	"compress/flate"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"io/fs"
	"os"
	"path"
)

// maxArchiveFiles is the most files that one PAK or PK3 may hold.
const maxArchiveFiles = 1 << 18

// maxInflation is the most that deflate can expand its input by.
const maxInflation = 1032

// archive is the index of a PAK or PK3, which is opened again for each read.
type archive struct {
	osPath string
	files  map[string]archived
	dirs   map[string][]string
}

// archived says where a file lies in its archive.
type archived struct {
	offset, packed, size uint64
	method               uint16 // as in a zip file
	crc                  uint32
	hasCRC               bool
}

func openArchive(osPath string) (*archive, error) {
	info, err := os.Stat(osPath)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("not a folder, PAK or PK3")
	}
	file, err := os.Open(osPath)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	a := &archive{osPath: osPath, files: map[string]archived{}, dirs: map[string][]string{}}
	return a, a.index(file, info.Size())
}

func (a *archive) index(r io.ReaderAt, size int64) error {
	var header [12]byte
	n, _ := r.ReadAt(header[:], 0) // a short file matches nothing below
	switch {
	case n == len(header) && string(header[:4]) == "PACK":
		return a.indexPAK(r, size, header)
	case string(header[:2]) == "PK":
		return a.indexZip(r, size)
	}
	return errors.New("not a folder, PAK or PK3")
}

func (a *archive) indexPAK(r io.ReaderAt, size int64, header [12]byte) error {
	const entrySize, nameSize = 64, 56
	le := binary.LittleEndian
	offset, length := int64(le.Uint32(header[4:])), int64(le.Uint32(header[8:]))
	if offset+length > size {
		return errors.New("the PAK is cut off; copy or download it again")
	}
	if err := checkCount(length / entrySize); err != nil {
		return err
	}
	table := make([]byte, length)
	if n, err := r.ReadAt(table, offset); n < len(table) {
		return err
	}
	for ; len(table) >= entrySize; table = table[entrySize:] {
		name, _, _ := bytes.Cut(table[:nameSize], []byte{0})
		at, n := uint64(le.Uint32(table[nameSize:])), uint64(le.Uint32(table[nameSize+4:]))
		a.add(string(name), archived{offset: at, packed: n, size: n})
	}
	return nil
}

func (a *archive) indexZip(r io.ReaderAt, size int64) error {
	z, err := zip.NewReader(r, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // add leaves such names out
		return fmt.Errorf("the PK3 is damaged (%w); copy or download it again", err)
	}
	if err := checkCount(int64(len(z.File))); err != nil {
		return err
	}
	for _, f := range z.File {
		if !f.Mode().IsRegular() {
			continue
		}
		offset, err := f.DataOffset()
		if err != nil {
			return fmt.Errorf("the PK3 is damaged at %q; copy or download it again", f.Name)
		}
		a.add(f.Name, archived{uint64(offset), f.CompressedSize64, f.UncompressedSize64, f.Method, f.CRC32, true})
	}
	return nil
}

func checkCount(files int64) error {
	if files > maxArchiveFiles {
		return fmt.Errorf("%d files is over the archive limit of %d", files, maxArchiveFiles)
	}
	return nil
}

func (a *archive) add(name string, file archived) {
	name, ok := Clean(name)
	if !ok || name == "." {
		return
	}
	a.files[name] = file
	dir := path.Dir(name)
	a.dirs[dir] = append(a.dirs[dir], path.Base(name))
}

func (a *archive) has(name string) bool {
	_, ok := a.files[name]
	return ok
}

func (a *archive) list(dir string) []string { return a.dirs[dir] }

func (a *archive) folders(dir string) (names []string) {
	for below := range a.dirs {
		for ; below != "."; below = path.Dir(below) {
			if path.Dir(below) == dir {
				names = append(names, path.Base(below))
			}
		}
	}
	return names
}

func (a *archive) read(name string) ([]byte, error) {
	file, ok := a.files[name]
	if !ok {
		return nil, fs.ErrNotExist
	}
	data, err := a.unpack(file)
	if err != nil {
		return nil, fmt.Errorf("%s in %s: %w", name, a.osPath, cause(err))
	}
	return data, nil
}

func (a *archive) unpack(file archived) ([]byte, error) {
	r, err := os.Open(a.osPath)
	if err != nil {
		return nil, err
	}
	defer func() { _ = r.Close() }()
	info, err := r.Stat()
	if err != nil {
		return nil, err
	}
	return file.unpack(r, uint64(info.Size()))
}

func (f archived) unpack(from io.ReaderAt, archiveSize uint64) ([]byte, error) {
	if err := checkSize(f.size); err != nil {
		return nil, err
	}
	damaged := errors.New("the archive is damaged; copy or download it again")
	if f.offset > archiveSize || f.packed > archiveSize-f.offset || f.size > f.packed*maxInflation {
		return nil, damaged
	}
	var r io.Reader = io.NewSectionReader(from, int64(f.offset), int64(f.packed))
	switch f.method {
	case zip.Store:
	case zip.Deflate:
		r = flate.NewReader(r)
	default:
		return nil, fmt.Errorf("compression method %d is not read; repack it with deflate", f.method)
	}
	data := make([]byte, f.size)
	if _, err := io.ReadFull(r, data); err != nil || f.hasCRC && crc32.ChecksumIEEE(data) != f.crc {
		return nil, damaged
	}
	return data, nil
}
