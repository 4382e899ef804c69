package assets

import (
	"cmp"
	"path"
	"slices"
)

// Layer says how late something joined a search path. A game folder and the
// archives in it share one. Where a thing may come under several names, as a
// picture does in several formats, the file in the highest layer wins.
type Layer int

// BuiltIn is the layer of AddBuiltIn's files, which never replace a map's own content.
const BuiltIn Layer = 0

// File is a name on the search path, and a layer that holds it.
type File struct {
	Name  string
	Layer Layer
}

// Files returns the files directly in dir, once for each layer that holds
// them: the highest layer first, and then by name.
func (p *Path) Files(dir string) []File {
	dir, ok := Clean(dir)
	if !ok {
		return nil
	}
	var files []File
	for _, s := range p.snapshot() {
		for _, base := range s.list(dir) {
			if name, ok := Clean(path.Join(dir, base)); ok {
				files = append(files, File{name, s.layer})
			}
		}
	}
	slices.SortFunc(files, func(a, b File) int { return cmp.Or(cmp.Compare(b.Layer, a.Layer), cmp.Compare(a.Name, b.Name)) })
	return slices.Compact(files)
}

// Find returns those of some rival names that are on the path, the winner
// first: by layer, and within a layer in the order given.
func (p *Path) Find(names ...string) []File {
	var found []File
	for _, name := range names {
		name, ok := Clean(name)
		for _, s := range slices.Backward(p.snapshot()) {
			if ok && s.has(name) {
				found = append(found, File{name, s.layer})
				break
			}
		}
	}
	slices.SortStableFunc(found, func(a, b File) int { return cmp.Compare(b.Layer, a.Layer) })
	return found
}
