package model

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"footfall/anim"
	"footfall/anim/skeleton"
	"footfall/assets/builtin"
	"footfall/assets/model/internal/scene"
)

const (
	// clipFolder is beside a character, and holds files of clips for it.
	clipFolder = "animations"
	// droppedFolder is where, among a model's Files, WithClips puts those that it adds.
	droppedFolder = "dropped"
	// Limits on all of one character's clip files together. Mixamo's largest packs
	// have about 50 files, of 70 nodes each.
	maxClipFiles, maxClipNodes, maxClipNumbers = 256, 1 << 15, 1 << 26
)

// ErrOnlyClips is in the error for a file that has clips but is no character.
// WithClips can add them to one.
var ErrOnlyClips = scene.ErrOnlyClips

// lister is Files that can say what is in a folder, by names that ReadFile takes.
type lister interface{ List(dir string) []string }

// list returns nothing for Files that are no lister.
func list(files Files, dir string) []string {
	if l, ok := files.(lister); ok {
		return l.List(dir)
	}
	return nil
}

func isClipFile(name string) bool {
	return fs.ValidPath(name) && !strings.ContainsFunc(name, func(c rune) bool { return c == ':' || c == '\\' || c < ' ' }) &&
		slices.Contains([]string{".glb", ".gltf", ".vrma"}, strings.ToLower(path.Ext(name)))
}

// readLender reads the built-in character's clips, for others to borrow. No game
// folder can replace them, since every guest must build the same rig.
func readLender() (*skeleton.Figure, error) {
	data, err := fs.ReadFile(builtin.FS(), builtin.Character)
	if err != nil {
		return nil, err
	}
	s, err := scene.ReadClips(data, nil)
	if err != nil {
		return nil, err
	}
	return &s.Figure, nil
}

// clipFiles is the files of clips that go with one character.
type clipFiles struct {
	files []anim.ClipFile
	// names has the name of each of the files.
	names          []string
	nodes, numbers int
	warnings       []string
}

// readClipFiles reads those that a character's settings name, and then those in
// its folder of clips. One of the latter that is no use is only a warning.
func (f *folder) readClipFiles(named []string) (*clipFiles, error) {
	c := &clipFiles{}
	for _, name := range named {
		name = path.Clean(strings.ReplaceAll(strings.TrimSpace(name), `\`, "/"))
		if !isClipFile(name) {
			return nil, fmt.Errorf("%.100q is not a .glb, .gltf or .vrma file in the model's folder or below", name)
		}
		if err := c.add(f, name, true); err != nil {
			return nil, fmt.Errorf("%.100q: %w", name, err)
		}
	}
	for _, name := range f.listClipFolder() {
		var err error
		switch {
		case isClipFile(name):
			err = c.add(f, name, false)
		case strings.EqualFold(path.Ext(name), ".fbx"):
			err = scene.ErrFBX
		}
		if err != nil && len(c.warnings) < 8 {
			c.warnings = append(c.warnings, fmt.Sprintf("%.100q is left out: %v", name, err))
		}
	}
	return c, nil
}

func (f *folder) listClipFolder() (names []string) {
	if path.Join(f.dir, f.main) == builtin.Character { // it shares models/ with other people's, and lacks nothing
		return nil
	}
	for _, name := range list(f.files, path.Join(f.dir, clipFolder)) {
		if !strings.HasPrefix(path.Base(name), ".") { // macOS leaves "._Walk.glb" in archives
			names = append(names, path.Join(clipFolder, path.Base(name)))
		}
	}
	slices.SortFunc(names, func(a, b string) int { return strings.Compare(strings.ToLower(a)+a, strings.ToLower(b)+b) })
	return names
}

func (c *clipFiles) add(f *folder, name string, preferred bool) error {
	switch {
	case slices.ContainsFunc(c.names, func(known string) bool { return strings.EqualFold(known, name) }):
		return nil
	case len(f.clipNames) >= maxClipFiles || c.nodes > maxClipNodes || c.numbers > maxClipNumbers:
		return fmt.Errorf("a character may have %d files of clips, with %d nodes and %d numbers in all", maxClipFiles, maxClipNodes, maxClipNumbers)
	}
	s, err := f.readClips(name)
	if err != nil {
		return err
	}
	c.nodes, c.numbers = c.nodes+len(s.Figure.Nodes), c.numbers+s.Numbers
	c.files, c.names = append(c.files, anim.ClipFile{Figure: &s.Figure, Preferred: preferred}), append(c.names, name)
	return nil
}

// readClips reads a file of clips. One whose own name says nothing takes the file's.
func (f *folder) readClips(name string) (*scene.Scene, error) {
	data, err := f.read(name)
	if err != nil {
		return nil, err
	}
	f.clipNames = append(f.clipNames, name)
	s, err := scene.ReadClips(data, func(other string) ([]byte, error) { return f.read(path.Join(path.Dir(name), other)) })
	if err != nil {
		return nil, err
	}
	if len(s.Figure.Clips) == 0 {
		return nil, errors.New("it has no clips")
	}
	for i := range s.Figure.Clips {
		if clip := &s.Figure.Clips[i]; !anim.IsTelling(clip.Name) {
			clip.Name = strings.TrimSuffix(path.Base(name), path.Ext(name))
		}
	}
	return s, nil
}

// list returns a figure's clips and then those of the files, as a Rig numbers them.
func (c *clipFiles) list(own *skeleton.Figure) (clips []clipName) {
	for _, clip := range own.Clips {
		clips = append(clips, clipName{name: clip.Name})
	}
	for i, file := range c.files {
		for _, clip := range file.Clips {
			clips = append(clips, clipName{clip.Name, c.names[i], clip.End - clip.Start})
		}
	}
	return clips
}

// uses reports whether any clip of a file has a role.
func (m *Model) uses(file string) bool {
	for role := range anim.Roles {
		if i, ok := m.Rig.ClipFor(role); ok && m.clips[i].file == file {
			return true
		}
	}
	return false
}

// WithClips returns a character as it would be if its settings also named a file of
// clips, given by its path in the operating system's files.
func (m *Model) WithClips(file string) (*Model, error) {
	d := onDisk(file, nil)
	added := newFolder(d, d.name)
	if _, err := added.readClips(added.main); err != nil {
		return nil, fmt.Errorf("%s: %w", file, err)
	}
	if len(m.Files) == 0 {
		return nil, errors.New("the stand-in takes no clips")
	}
	contents, sidecar := maps.Clone(m.contents), settingsName(m.Files[0])
	for name, data := range added.contents {
		contents[path.Join(droppedFolder, name)] = data
	}
	settings, name := settingsFile{Version: settingsVersion}, path.Join(droppedFolder, added.main)
	var err error
	if data, ok := contents[sidecar]; ok {
		settings, _ = decodeSettings(data) // it was sound when the model was loaded
	}
	settings.Clips = append(slices.DeleteFunc(settings.Clips, func(known string) bool { return known == name }), name)
	if contents[sidecar], err = json.Marshal(settings); err != nil {
		return nil, err
	}
	with, err := load(remembered(contents), m.Files[0], file, characterWith(readLender))
	if err != nil {
		return nil, err
	}
	with.Name = m.Name
	if !with.uses(name) {
		with.Warnings = append(with.Warnings, fmt.Sprintf("nothing in %.100q suits a role: to give it one, name it in %q", added.main, sidecar))
	}
	return with, nil
}
