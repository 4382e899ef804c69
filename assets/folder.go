package assets

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// folder is a file system whose names may be in any letter case. It is read
// afresh each time, so files that appear while the game runs are found.
type folder struct {
	label string
	fsys  fs.FS
}

// gameFolder is a folder on the disk that came with its archives.
type gameFolder struct {
	folder
	info fs.FileInfo
}

func (f folder) has(name string) bool {
	info, err := fs.Stat(f.fsys, name)
	if err != nil {
		if found := f.spellings(name); len(found) > 0 {
			info, err = fs.Stat(f.fsys, found[0])
		}
	}
	return err == nil && info.Mode().IsRegular()
}

func (f folder) read(name string) ([]byte, error) {
	if _, err := fs.Stat(f.fsys, name); err == nil {
		return f.readExact(name)
	}
	if found := f.spellings(name); len(found) > 0 {
		return f.readExact(found[0])
	}
	return nil, fs.ErrNotExist
}

func (f folder) readExact(name string) ([]byte, error) {
	info, err := fs.Stat(f.fsys, name)
	if err != nil || !info.Mode().IsRegular() { // reading a pipe or device might never end
		return nil, fs.ErrNotExist
	}
	var data []byte
	if err = checkSize(uint64(info.Size())); err == nil {
		data, err = fs.ReadFile(f.fsys, name)
	}
	if err != nil {
		return nil, fmt.Errorf("%s in %s: %w", name, f.label, cause(err))
	}
	return data, nil
}

func (f folder) list(dir string) []string    { return f.names(dir, false) }
func (f folder) folders(dir string) []string { return f.names(dir, true) }

func (f folder) names(dir string, folders bool) []string {
	var names []string
	for _, spelt := range f.spellings(dir) {
		for _, e := range f.entries(spelt) {
			// A link may be either.
			if e.IsDir() == folders || e.Type() == fs.ModeSymlink {
				names = append(names, strings.ToLower(e.Name()))
			}
		}
	}
	return names
}

// spellings returns the names in the folder that match name but for their case.
func (f folder) spellings(name string) []string {
	found := []string{"."}
	if name == "." {
		return found
	}
	for part := range strings.SplitSeq(name, "/") {
		var next []string
		for _, dir := range found {
			for _, e := range f.entries(dir) {
				if strings.EqualFold(e.Name(), part) {
					next = append(next, path.Join(dir, e.Name()))
				}
			}
		}
		found = next
	}
	return found
}

// entries treats a folder that cannot be read as empty.
func (f folder) entries(dir string) []fs.DirEntry {
	entries, _ := fs.ReadDir(f.fsys, dir)
	return entries
}

// mapFiles shows one map file, and those beside it that differ only in their
// extension, as if they were in maps/.
type mapFiles struct {
	folder folder
	base   string // the map's name in folder
}

func (m mapFiles) bare() string {
	return strings.ToLower(strings.TrimSuffix(m.base, path.Ext(m.base)))
}

func (m mapFiles) stem() string {
	if stem, ok := Clean("maps/" + m.bare()); ok && path.Dir(stem) == "maps" {
		return stem
	}
	return "maps/map"
}

func (m mapFiles) has(name string) bool {
	return path.Dir(name) == "maps" && slices.Contains(m.list("maps"), path.Base(name))
}

func (m mapFiles) read(name string) ([]byte, error) {
	switch ext := path.Ext(name); {
	case name != m.stem()+ext:
		return nil, fs.ErrNotExist
	case ext == ".bsp":
		return m.folder.readExact(m.base)
	default:
		return m.folder.read(m.bare() + ext)
	}
}

func (m mapFiles) folders(string) []string { return nil }

func (m mapFiles) list(dir string) []string {
	if dir != "maps" {
		return nil
	}
	names := []string{path.Base(m.stem()) + ".bsp"}
	for _, name := range m.folder.list(".") {
		if ext := path.Ext(name); name == m.bare()+ext {
			names = append(names, path.Base(m.stem())+ext)
		}
	}
	return names
}
