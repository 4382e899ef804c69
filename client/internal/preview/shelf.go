package preview

import (
	"path"
	"slices"
	"strings"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/library"
)

// Shelf is the maps of one game folder, with their cards.
type Shelf struct {
	library *library.Library
	gallery *Gallery
	// own holds the folder alone, or is nil for the shelf of no folder.
	own *assets.Path
	// compiled names the maps that were more than a source when last listed.
	compiled []string
}

// NewShelf returns the shelf of the last of some folders, which go on top of what
// a library began with. With none, it has those maps.
func NewShelf(under *library.Library, folders []string) (*Shelf, error) {
	with, err := under.With(folders...)
	if err != nil {
		return nil, err
	}
	s := &Shelf{library: with, gallery: NewGallery(with.Files())}
	if len(folders) > 0 {
		s.own = assets.NewPath()
		err = s.own.Add(folders[len(folders)-1])
	}
	return s, err
}

// Maps lists its maps by name, the built-in one first.
func (s *Shelf) Maps() []string {
	names := s.library.Maps()
	s.compiled = bsp.List(s.library.Files())
	if s.own != nil {
		own := map[string]bool{}
		for _, file := range s.own.List("maps") {
			if ext := path.Ext(file); ext == ".bsp" || ext == ".map" {
				own[strings.TrimSuffix(path.Base(file), ext)] = true
			}
		}
		return slices.DeleteFunc(names, func(name string) bool { return !own[name] })
	}
	if i := slices.Index(names, builtin.Map); i > 0 {
		names = slices.Insert(slices.Delete(names, i, i+1), 0, builtin.Map)
	}
	return names
}

// Card returns what is known of a map so far. Asking starts the work.
func (s *Shelf) Card(name string) Card {
	if s.compiled == nil {
		s.Maps()
	}
	if !slices.Contains(s.compiled, name) {
		return Card{Source: true} // which is too much work for a picture
	}
	return s.gallery.Card(name)
}
