package library

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"footfall/assets"
	"footfall/assets/defs"
)

// maxBases bounds the game folders that manifests bring onto one search path.
const maxBases = 16

// builtInName is what a manifest may call the built-in game, which is always there.
const builtInName = "footfall"

// openedGame is a folder or an archive that has been opened.
type openedGame struct {
	path  string
	files *assets.Path
	// manifest is nil where it has none.
	manifest *defs.Manifest
}

func (g openedGame) isGame() bool { return g.manifest != nil }

func openGame(path string) (openedGame, error) {
	g := openedGame{path: path, files: assets.NewPath()}
	if err := g.files.Add(path); err != nil {
		return g, err
	}
	text, err := g.files.ReadFile(defs.ManifestFile)
	if errors.Is(err, fs.ErrNotExist) {
		return g, nil
	}
	if err == nil {
		g.manifest, err = defs.ParseManifest(defs.Source{Name: filepath.Join(path, defs.ManifestFile), Text: text})
	}
	if err == nil {
		g.manifest.Title = cmp.Or(g.manifest.Title, GameName(path))
	}
	return g, err
}

// ManifestOf returns the manifest of a game folder or an archive, or nil if it has none.
func ManifestOf(path string) (*defs.Manifest, error) {
	g, err := openGame(path)
	return g.manifest, err
}

// GameName returns what a manifest calls a game folder or an archive, in any letter case.
func GameName(path string) string {
	if full, err := filepath.Abs(path); err == nil {
		path = full
	}
	name := filepath.Base(path)
	if extension := filepath.Ext(name); strings.EqualFold(extension, ".pk3") || strings.EqualFold(extension, ".pak") {
		return strings.TrimSuffix(name, extension)
	}
	return name
}

// stack is a search path that is being put together.
type stack struct {
	games []openedGame
	// known is where else bases may be, than beside the game that needs them.
	known []string
	// bases counts those that manifests have brought.
	bases int
}

// add puts a game on top, after what it builds on. needers names those that build on it, nearest last.
func (s *stack) add(path string, needers []string) error {
	game, err := openGame(path)
	if err != nil {
		return err
	}
	if game.isGame() {
		for _, base := range game.manifest.Bases {
			if err := s.addBase(game, base, append(slices.Clip(needers), GameName(path))); err != nil {
				return err
			}
		}
	}
	s.games = append(s.games, game)
	return nil
}

func (s *stack) addBase(of openedGame, name string, needers []string) error {
	place := of.manifest.BasesPlace
	isIt := func(path string) bool { return strings.EqualFold(GameName(path), name) }
	if name == builtInName || slices.ContainsFunc(s.games, func(g openedGame) bool { return isIt(g.path) }) {
		return nil
	}
	if i := slices.IndexFunc(needers, func(needer string) bool { return strings.EqualFold(needer, name) }); i >= 0 {
		return fmt.Errorf("%s: builds_on goes in a circle: %s builds on %s", place, strings.Join(needers[i:], " builds on "), needers[i])
	}
	candidates := slices.Concat(beside(of.path), s.known)
	i := slices.IndexFunc(candidates, isIt)
	switch {
	case i < 0:
		return fmt.Errorf("%s: %s builds on %s, which is missing: put that folder or archive beside it, or add it first", place, of.manifest.Title, name)
	case s.bases == maxBases:
		return fmt.Errorf("%s: a game may build on at most %d others, directly or not", place, maxBases)
	}
	s.bases++
	return s.add(candidates[i], needers)
}

// beside lists the folders and archives in the folder that holds one.
func beside(path string) (paths []string) {
	path, _ = filepath.Abs(path) // it has been opened, so there is a working folder
	entries, _ := os.ReadDir(filepath.Dir(path))
	for _, e := range entries {
		other := filepath.Join(filepath.Dir(path), e.Name())
		if !e.Type().IsRegular() || GameName(other) != e.Name() {
			paths = append(paths, other)
		}
	}
	return paths
}
