package library

import (
	"bytes"
	"io/fs"
	"strings"
	"sync"

	"footfall/assets/builtin"
	"footfall/assets/model"
)

// embedded holds a func() (*model.Model, error) for each of the program's own characters that
// has been asked for. Their files cannot change, and a rig takes a tenth of a second to
// build, so every map and every Library shares them.
var embedded sync.Map //nolint:gochecknoglobals // It holds only what the embedded files determine.

// LoadCast is LoadModel for the short name of a character that a game's files give, such
// as a monster's. One of the built-in game's is built only once.
func (l *Library) LoadCast(name string) (*model.Model, error) {
	file, _ := l.LocateModel(name)
	if !l.unchanged(file) {
		return l.LoadModel("models/" + name)
	}
	load, _ := embedded.LoadOrStore(file, sync.OnceValues(func() (*model.Model, error) { return model.Load(model.FS(builtin.FS()), file) }))
	return l.keep(load.(func() (*model.Model, error))())
}

// unchanged reports whether a character is built in, and no game folder has a file that bears on it.
func (l *Library) unchanged(file string) bool {
	for _, name := range [...]string{file, strings.TrimSuffix(file, ".glb") + ".footfall.json"} {
		ours, err := fs.ReadFile(builtin.FS(), name)
		if err != nil {
			return false
		}
		if found, err := l.files.ReadFile(name); err != nil || !bytes.Equal(found, ours) {
			return false
		}
	}
	return len(l.files.List("models/animations")) == 0
}
