package script

import (
	"embed"
	"errors"
	"io/fs"
	"path"
	"strings"

	"footfall/assets"
	"footfall/net/sim"
)

// Source is a script's text, and the name by which its errors call it.
type Source struct {
	Name string
	Text []byte
}

// Find reads the scripts for a map: every scripts/*.lua in the order of their
// names, and then maps/NAME.lua. It returns those that it could read.
func Find(files *assets.Path, mapName string) ([]Source, error) {
	var (
		sources []Source
		faults  []error
	)
	for _, name := range append(files.List("scripts"), "maps/"+mapName+".lua") {
		// Editors leave hidden copies beside a file that is open.
		if path.Ext(name) != ".lua" || strings.HasPrefix(path.Base(name), ".") {
			continue
		}
		if text, err := files.ReadFile(name); err == nil {
			sources = append(sources, Source{name, text})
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
