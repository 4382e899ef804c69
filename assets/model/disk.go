package model

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// disk is the Files of a model in the operating system's files. The model's own file
// is the user's choice, and may be a link. No link leads anything else out of root,
// or what is named as being in the model's folder out of that.
type disk struct {
	// file is the model's path, and name its slash-separated one within root.
	file, root, name string
}

// onDisk finds the game folder that a model is in: one of games, or else the folder
// above one called models. Without either, it is the model's own folder.
func onDisk(file string, games []string) disk {
	if abs, err := filepath.Abs(file); err == nil {
		file = abs
	}
	roots := slices.Clone(games)
	for dir := filepath.Dir(file); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if strings.EqualFold(filepath.Base(dir), "models") {
			roots = append(roots, filepath.Dir(dir))
		}
	}
	for _, root := range roots {
		root, _ = filepath.Abs(root) // one that fails is "", which holds nothing
		if name, err := filepath.Rel(root, file); err == nil && filepath.IsLocal(name) {
			return disk{file, root, filepath.ToSlash(name)}
		}
	}
	return disk{file, filepath.Dir(file), filepath.Base(file)}
}

func (d disk) ReadFile(name string) (data []byte, err error) {
	if name == d.name {
		info, err := os.Stat(d.file)
		if err != nil {
			return nil, err
		}
		return readPlain(info, func() (fs.File, error) { return os.Open(d.file) })
	}
	dir := d.root
	if below, ok := strings.CutPrefix(name, path.Dir(d.name)+"/"); ok {
		dir, name = filepath.Dir(d.file), below
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	data, err = fsFiles{root.FS()}.ReadFile(name)
	return data, errors.Join(err, root.Close())
}

// List lists a folder that is in the model's.
func (d disk) List(dir string) []string {
	root, err := os.OpenRoot(filepath.Dir(d.file))
	if err != nil {
		return nil
	}
	defer func() { _ = root.Close() }() // nothing was written
	return fsFiles{root.FS()}.List(strings.TrimPrefix(dir, path.Dir(d.name)+"/"))
}

// NameOf returns the name of the model at a slash-separated path: that of its file or,
// if that says nothing, of its folder.
func NameOf(file string) string {
	name, folder := strings.TrimSuffix(path.Base(file), path.Ext(file)), path.Base(path.Dir(file))
	// Sites name the archive after the model, and the file in it like this.
	anonymous := strings.EqualFold(name, "scene") || strings.EqualFold(name, "model")
	if anonymous && fs.ValidPath(folder) && folder != "." && !strings.EqualFold(folder, "models") {
		return folder
	}
	return name
}
