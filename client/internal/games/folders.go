package games

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"footfall/assets/defs"
	"footfall/assets/library"
)

// isBase reports whether a folder has the name of a game's own, on which its mods rely.
func isBase(folder string) bool {
	return slices.Contains([]string{"id1", "valve", "baseq2", "baseq3", "baseoa"}, strings.ToLower(filepath.Base(folder)))
}

// IsArchive reports whether a file's name is that of a PAK or a PK3.
func IsArchive(name string) bool {
	return slices.Contains([]string{".pak", ".pk3", ".pk3dir"}, strings.ToLower(filepath.Ext(name)))
}

// within returns the paths of what is in a folder. One that cannot be read holds nothing.
func within(folder string) (paths []string) {
	entries, _ := os.ReadDir(folder)
	for _, e := range entries {
		paths = append(paths, filepath.Join(folder, e.Name()))
	}
	return paths
}

func isGame(folder string) bool {
	return slices.ContainsFunc(within(folder), func(path string) bool {
		return IsArchive(path) || slices.Contains([]string{"maps", "scripts", defs.Folder, defs.ManifestFile}, strings.ToLower(filepath.Base(path)))
	})
}

// gamesIn returns the game folders in a game's install folder, the game's own first.
func gamesIn(install string) []string {
	var bases, mods []string
	for _, folder := range within(install) {
		switch {
		case !isGame(folder):
		case isBase(folder):
			bases = append(bases, folder)
		default:
			mods = append(mods, folder)
		}
	}
	if len(bases) == 0 {
		return nil
	}
	return append(bases, mods...)
}

// Resolve returns the game folders that a user means by a path: a game folder or
// an archive, the folder above a maps folder, or all in a game's install folder.
func Resolve(given string) ([]string, error) {
	if rest, ok := strings.CutPrefix(filepath.ToSlash(given), "~/"); ok {
		user, _ := os.UserHomeDir() // Without one, the path is not found.
		given = filepath.Join(user, rest)
	}
	path, err := filepath.Abs(given)
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(path); err != nil {
		return nil, fmt.Errorf("there is no folder %s", path)
	}
	switch installed := gamesIn(path); {
	case len(installed) > 0:
		return installed, nil
	case strings.EqualFold(filepath.Base(path), "maps"):
		return []string{filepath.Dir(path)}, nil
	case IsArchive(path) || isGame(path):
		return []string{path}, nil
	}
	return nil, fmt.Errorf("%s is no game folder: it has no game.toml, maps folder, PAK or PK3", path)
}

// Open returns a library with a folder and all that it needs, or for "" with none. It is slow enough to be run as a job.
func (l List) Open(under *library.Library, folder string) (*library.Library, error) {
	if HasManifest(folder) {
		return under.WithGame(folder, l.Folders)
	}
	return under.With(l.Stack(folder)...)
}

// HasManifest reports whether a folder or an archive is a game of its own. Opening it says what is wrong with a broken one.
func HasManifest(folder string) bool {
	manifest, _ := library.ManifestOf(folder)
	return manifest != nil
}

// Titles returns those of the folders that have manifests. It is slow enough to be run as a job.
func (l List) Titles() map[string]string {
	titles := map[string]string{}
	for _, folder := range l.Folders {
		if manifest, _ := library.ManifestOf(folder); manifest != nil { // a broken one goes by its name
			titles[folder] = manifest.Title
		}
	}
	return titles
}

// Stack returns what a folder without a manifest needs on the search path, itself last. A mod has
// its game's own folder beside it. Any other may need that of any game in the list.
func (l List) Stack(folder string) []string {
	switch {
	case folder == "":
		return nil
	case isBase(folder):
		return []string{folder}
	}
	notBase := func(f string) bool { return !isBase(f) || !isGame(f) }
	bases := slices.DeleteFunc(within(filepath.Dir(folder)), notBase)
	if len(bases) == 0 {
		bases = slices.DeleteFunc(slices.Clone(l.Folders), notBase)
	}
	return append(bases, folder)
}

// Name returns what to call a folder. Those of games have names such as id1, so they get their parent's too.
func Name(folder string) string {
	if !isBase(folder) {
		return filepath.Base(folder)
	}
	return filepath.Base(filepath.Dir(folder)) + "/" + filepath.Base(folder)
}
