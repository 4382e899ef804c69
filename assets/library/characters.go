package library

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"footfall/assets/model"
)

// LoadModel reads a character that the user named: a file, or a name on the
// search path, where "models/" and the extension may be left out.
func (l *Library) LoadModel(name string) (*model.Model, error) {
	if info, err := os.Stat(name); err == nil && !info.IsDir() {
		return l.keep(model.LoadFile(name, l.Folders()...))
	}
	onPath, ok := l.LocateModel(name)
	if !ok {
		return nil, fmt.Errorf("no character %q: give a .glb, .gltf or .vrm file, or one in a game folder's models/", name)
	}
	return l.keep(l.characters.Load(l.files, onPath))
}

// modelExtensions are those of the files that characters come in, the preferred first.
func modelExtensions() []string { return []string{".glb", ".gltf", ".vrm"} }

// IsCharacter reports whether a file's name is that of a model, or of clips for one.
// FBX counts, so that the loader may say how to convert it.
func IsCharacter(file string) bool {
	extension := strings.ToLower(path.Ext(file))
	return extension == ".fbx" || extension == ".vrma" || slices.Contains(modelExtensions(), extension)
}

// LocateModel returns the file that a name stands for on the search path. A download
// unzips to a folder, in which the file may have the folder's name or none of its own.
func (l *Library) LocateModel(name string) (string, bool) {
	folder := "models/" + strings.TrimPrefix(name, "models/")
	var names []string
	for _, stem := range []string{name, "models/" + name, folder + "/" + path.Base(name), folder + "/scene", folder + "/model"} {
		for _, extension := range append([]string{""}, modelExtensions()...) {
			names = append(names, stem+extension)
		}
	}
	if found := l.files.Find(names...); len(found) > 0 {
		return found[0].Name, true
	}
	return "", false
}

func (l *Library) keep(m *model.Model, err error) (*model.Model, error) {
	if err != nil {
		return nil, err
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if known := l.models[ModelHash(m)]; known != nil {
		return known, nil
	}
	l.models[ModelHash(m)] = m
	return m, nil
}

// FindModel returns a character that a host named, if it is loaded or on the
// search path.
func (l *Library) FindModel(name, hash string) *Job[*model.Model] {
	l.mu.Lock()
	defer l.mu.Unlock()
	if m := l.models[hash]; m != nil {
		return finished(m)
	}
	return Start(func() (*model.Model, error) {
		l.finding.Lock()
		defer l.finding.Unlock()
		if onPath, ok := l.LocateModel(name); ok {
			if m, err := l.keep(l.characters.Load(l.files, onPath)); err != nil || ModelHash(m) == hash {
				return m, err
			}
		}
		return nil, fmt.Errorf("the host's character %q is missing here, or differs: %w", name, errMissing)
	})
}

// ModelName is the short name by which players know a character.
func ModelName(m *model.Model) string { return m.Name }

// Characters lists the short names of the characters on the search path.
func (l *Library) Characters() []string {
	var names []string
	for _, folder := range append(l.files.Folders("models"), "models") {
		for _, file := range l.files.List(folder) {
			name := model.NameOf(file)
			if slices.Contains(modelExtensions(), path.Ext(file)) && (folder == "models" || name == path.Base(folder)) {
				names = append(names, name)
			}
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// LoadOnto is LoadModel, but for a file that holds only clips. For that it returns
// another character with those added, and true.
func (l *Library) LoadOnto(other *model.Model, name string) (m *model.Model, onlyClips bool, err error) {
	m, err = l.LoadModel(name)
	if other == nil || !errors.Is(err, model.ErrOnlyClips) {
		return m, false, err
	}
	m, err = l.keep(other.WithClips(cmp.Or(l.ModelFile(name), name)))
	return m, true, err
}
