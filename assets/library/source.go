package library

import (
	"context"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/mapc"
	"footfall/assets/model"
)

func isFile(name string) bool {
	info, err := os.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

func isSource(name string) bool { return strings.EqualFold(filepath.Ext(name), ".map") }

// looseFile returns where a name on the search path is on the disk, in any letter
// case, or "" unless it is a plain file in a game folder.
func (l *Library) looseFile(name string) string {
	name, ok := assets.Clean(name)
	for _, at := range slices.Backward(l.Folders()) {
		for part := range strings.SplitSeq(name, "/") {
			entries, _ := os.ReadDir(at) // what cannot be read holds nothing
			if i := slices.IndexFunc(entries, func(e os.DirEntry) bool { return strings.EqualFold(e.Name(), part) }); i >= 0 {
				part = entries[i].Name()
			}
			at = filepath.Join(at, part)
		}
		if ok && isFile(at) {
			return at
		}
	}
	return ""
}

// MapFile returns the file that LoadMap reads for a name, or "" for a map that is
// built in, in an archive or missing. A bare name means a .map source only where
// there is no .bsp, in its own game folder or a later one.
func (l *Library) MapFile(name string) string {
	bare := "maps/" + strings.TrimSuffix(strings.TrimPrefix(name, "maps/"), ".bsp")
	switch {
	case path.Ext(name) != "" && isFile(name):
		return name
	case isSource(name):
		return l.looseFile(bare)
	}
	found, source := l.files.Find(bare+".bsp", bare+".map"), l.looseFile(bare+".map")
	compiled := slices.IndexFunc(found, func(f assets.File) bool { return !isSource(f.Name) })
	switch {
	case compiled == 0 || compiled > 0 && source == "":
		return l.looseFile(bare + ".bsp")
	case isFile(name):
		return name
	}
	return source
}

// ModelFile is MapFile for LoadModel.
func (l *Library) ModelFile(name string) string {
	if isFile(name) {
		return name
	}
	onPath, _ := l.LocateModel(name)
	return l.looseFile(onPath)
}

// ModelParts lists the files on the disk of a character that was loaded from file,
// with its settings, which may not exist yet.
func ModelParts(file string, m *model.Model) []string {
	parts := []string{file, strings.TrimSuffix(file, filepath.Ext(file)) + ".footfall.json"}
	for _, part := range m.Files {
		if within, err := filepath.Rel(path.Dir(m.Files[0]), part); err == nil {
			parts = append(parts, filepath.Join(filepath.Dir(file), within))
		}
	}
	return parts
}

// Maps lists the maps on the search path, with the sources in game folders.
func (l *Library) Maps() []string {
	names := bsp.List(l.files)
	for _, file := range l.files.List("maps") {
		if isSource(file) && l.looseFile(file) != "" {
			names = append(names, strings.TrimSuffix(path.Base(file), ".map"))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// ScriptPath returns where to seek the scripts for a map that the user named: in
// the game folders, and around the map's own file. Nothing that has joined the
// search path since, such as a download, is part of it.
func (l *Library) ScriptPath(name string) *assets.Path {
	if isFile(name) && l.MapFile(name) == name {
		with, _ := l.plan().files.WithMap(name)
		return with
	}
	return l.plan().files
}

// CompileMap compiles a source in memory, with the fast light or the best. The result's
// Sources are what a compile would have written.
func (l *Library) CompileMap(file string, fast bool) (*bsp.Map, error) {
	compiled, err := mapc.CompileFile(context.Background(), file, mapc.Options{Fast: fast, Files: l.files})
	if err != nil {
		return nil, err
	}
	files, name := l.files.WithMap(file)
	files.AddFS(file, compiled.Textures())
	files.AddFS(file, fstest.MapFS{name: {Data: compiled.BSP}})
	m, err := bsp.Decode(name, compiled.BSP, files)
	if err != nil {
		return nil, err
	}
	if compiled.Leak != nil {
		// The loader's advice, to run vis, is no cure for a leak.
		m.Warnings = slices.DeleteFunc(m.Warnings, func(warning string) bool { return strings.Contains(warning, "no visibility data") })
		m.LeakPath = compiled.Leak.Path
	}
	m.Warnings = append(compiled.Warnings, m.Warnings...)
	l.rememberMap(m)
	return m, nil
}
