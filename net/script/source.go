package script

import (
	"bytes"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"footfall/assets"
	"footfall/assets/defs"
	"footfall/net/sim"
)

// Source is a script's text, and the name by which its errors call it.
type Source struct {
	Name string
	Text []byte
	// Modules is what it may require.
	Modules []Source
}

// Equal reports whether two sources have the same name, text and modules.
func (s Source) Equal(other Source) bool {
	return s.Name == other.Name && bytes.Equal(s.Text, other.Text) && slices.EqualFunc(s.Modules, other.Modules, Source.Equal)
}

// Limits on what is searched for modules.
const (
	maxModules     = 256
	maxModuleDepth = 4
)

// Folders lists scripts/ and the folders under it that modules may be in.
func Folders(files *assets.Path) (all []string) {
	for folders, depth := []string{"scripts"}, 0; len(folders) > 0 && depth <= maxModuleDepth; depth++ {
		var inner []string
		for _, folder := range folders {
			inner = append(inner, slices.DeleteFunc(files.Folders(folder), hidden)...)
		}
		all, folders = append(all, folders...), inner
	}
	return all
}

// Modules reads every Lua file in Folders. It returns those that it could read.
func Modules(files *assets.Path) ([]Source, error) {
	var names []string
	for _, folder := range Folders(files) {
		names = append(names, slices.DeleteFunc(files.List(folder), notLua)...)
	}
	sources, err := read(files, names[:min(len(names), maxModules)])
	if len(names) > maxModules {
		err = errors.Join(err, fmt.Errorf("scripts/ holds %d Lua files, and only the first %d are read", len(names), maxModules))
	}
	return sources, err
}

// Editors leave hidden copies beside a file that is open.
func hidden(name string) bool { return strings.HasPrefix(path.Base(name), ".") }

func notLua(name string) bool { return path.Ext(name) != ".lua" || hidden(name) }

// Found is what has been read for one map, in whichever mode that is played.
type Found struct{ modules, ofMap []Source }

// Find reads the scripts for a map. It returns those that it could read.
func Find(files *assets.Path, mapName string) (Found, error) {
	modules, err := Modules(files)
	ofMap, unread := read(files, []string{"maps/" + mapName + ".lua"})
	return Found{modules, ofMap}, errors.Join(err, unread)
}

// In returns those that run in a mode: every scripts/*.lua in the order of their
// names, then maps/NAME.lua, and then that of the game's own mode, if there is one.
func (f Found) In(mode string) []Source {
	sources := slices.DeleteFunc(slices.Clone(f.modules), func(m Source) bool { return path.Dir(m.Name) != "scripts" })
	sources = append(sources, f.ofMap...)
	if i := slices.IndexFunc(f.modules, func(m Source) bool { return m.Name == defs.ModeScript(mode) }); i >= 0 {
		sources = append(sources, f.modules[i])
	}
	for i := range sources {
		sources[i].Modules = f.modules
	}
	return sources
}

func read(files *assets.Path, names []string) ([]Source, error) {
	var (
		sources []Source
		faults  []error
	)
	for _, name := range names {
		if text, err := files.ReadFile(name); err == nil {
			sources = append(sources, Source{Name: name, Text: text})
		} else if !errors.Is(err, fs.ErrNotExist) {
			faults = append(faults, err)
		}
	}
	return sources, errors.Join(faults...)
}

//go:embed footfall.lua examples
var shipped embed.FS

// Files returns footfall.lua, which describes the API to an editor, and the
// folder examples.
func Files() fs.FS { return shipped }

// Classes returns the classes that a script declares, to be described.
func Classes(source Source) ([]sim.Class, error) {
	s, err := Load(source, silent{}, 0)
	if err != nil {
		return nil, err
	}
	s.stopped = true
	return s.classes, nil
}

// silent is enough of a Host for a top level, which can only print.
type silent struct{ Host }

func (silent) Log(string) {}
