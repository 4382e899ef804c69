package preview

import (
	"path"
	"slices"
	"strings"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/assets/library"
)

// Shelf is the maps of one game folder, with their cards.
type Shelf struct {
	library *library.Library
	gallery *Gallery
	// own holds the folder alone, or is nil for the shelf of no folder or of a whole game.
	own *assets.Path
	// compiled names the maps that were more than a source when last listed.
	compiled []string
}

// NewShelf returns the shelf of the folder that is on top of a library's search
// path. For "" it has all of the library's maps.
func NewShelf(with *library.Library, folder string) (*Shelf, error) {
	s := &Shelf{library: with, gallery: NewGallery(with.Files())}
	if folder == "" {
		return s, nil
	}
	own := assets.NewPath()
	err := own.Add(folder)
	if len(own.Find(defs.ManifestFile)) == 0 {
		s.own = own
	}
	return s, err
}

// Manifest describes the game that its maps are played in.
func (s *Shelf) Manifest() *defs.Manifest { return s.library.Manifest() }

// Maps lists its maps by name, the game's first map first.
func (s *Shelf) Maps() []string {
	names := s.library.GameMaps()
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
	if i := slices.Index(names, s.Manifest().Map); i > 0 {
		names = slices.Insert(slices.Delete(names, i, i+1), 0, s.Manifest().Map)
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
