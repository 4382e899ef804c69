package defs

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"footfall/assets"
)

// WithImplied adds to some sources one that declares each file in models/props/
// and sounds/ of some game folders, under its own name, unless they declare that name.
func WithImplied(sources []Source, folders []*assets.Path) []Source {
	if len(folders) == 0 {
		return sources
	}
	declared, layer := map[[2]string]bool{}, 0
	for _, source := range sources {
		found, _ := parse(source) // Parse reports any mistake
		for _, d := range found {
			declared[[2]string{d.kind, d.name}] = true
		}
		layer = source.Layer + 1
	}
	var text []byte
	imply := func(kind string, files []string, extensions ...string) {
		for _, file := range files {
			name := strings.TrimSuffix(path.Base(file), path.Ext(file))
			if slices.Contains(extensions, path.Ext(file)) && isName(name) && !declared[[2]string{kind, name}] {
				declared[[2]string{kind, name}] = true
				text = fmt.Appendf(text, "%s.%s.file = %q\n", kind, name, file)
			}
		}
	}
	for _, folder := range slices.Backward(folders) {
		imply("prop", folder.List("models/props"), ".glb", ".gltf")
		imply("sound", folder.List("sounds"), ".wav")
	}
	if text == nil {
		return sources
	}
	return append(sources, Source{Name: "(props and sounds).toml", Layer: layer, Text: text})
}

// FindProp returns the prop that a map names, by its name or by its file, or 0.
func (c *Catalogue) FindProp(name string) PropID {
	return findByFile(&c.Props, name, func(p *Prop) string { return p.File })
}

// FindSound is FindProp for a sound.
func (c *Catalogue) FindSound(name string) SoundID {
	return findByFile(&c.Sounds, name, func(s *Sound) string { return s.File })
}

func findByFile[ID ~uint16, T any](t *Table[ID, T], name string, fileOf func(*T) string) ID {
	name, _ = assets.Clean(strings.TrimSpace(name)) // no entry has a name that is not clean
	for id, entry := range t.All() {
		if fileOf(entry) == name {
			return id
		}
	}
	return t.Find(name)
}
