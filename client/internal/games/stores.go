package games

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"footfall/assets/home"
)

// Stores says where Steam and GOG may be.
type Stores struct {
	// Steam lists Steam's own folders, and Libraries folders of install folders.
	Steam, Libraries []string
}

// UsualStores returns the places that their installers choose, on every system.
func UsualStores() (s Stores) {
	under := func(root string, names ...string) (paths []string) {
		for _, name := range names {
			if root != "" {
				paths = append(paths, filepath.Join(root, name))
			}
		}
		return paths
	}
	user, _ := os.UserHomeDir() // Without one, nothing is under it.
	programs := os.Getenv("ProgramFiles(x86)")
	s.Steam = append(under(programs, "Steam"), under(user, ".local/share/Steam", ".steam/steam",
		".var/app/com.valvesoftware.Steam/.local/share/Steam", "snap/steam/common/.local/share/Steam",
		"Library/Application Support/Steam")...)
	s.Libraries = append(under(programs, "GOG Galaxy/Games"), under(user, "GOG Games", "Games/Heroic")...)
	if drive := os.Getenv("SystemDrive"); drive != "" {
		s.Libraries = append(s.Libraries, drive+`\GOG Games`)
	}
	return s
}

// Installed returns the game folders of the stores' games whose maps we play. It
// reads many folders, so it is slow enough to be run as a job.
func (s Stores) Installed() (found []string) {
	libraries := slices.Clone(s.Libraries)
	for _, steam := range s.Steam {
		for _, library := range append(steamLibraries(steam), steam) {
			libraries = append(libraries, filepath.Join(library, "steamapps", "common"))
		}
	}
	seen := map[string]bool{}
	for _, library := range libraries {
		library, err := filepath.EvalSymlinks(library) // Steam's folders link to each other.
		if err != nil || seen[library] {
			continue
		}
		seen[library] = true
		for _, install := range within(library) {
			// GOG's Linux installs, and the Quakes' new editions, are one level down.
			for _, below := range [...]string{"", "game", "rerelease"} {
				found = append(found, gamesIn(filepath.Join(install, below))...)
			}
		}
	}
	return found
}

// steamLibraries returns the folders, on any drive, to which Steam installs.
func steamLibraries(steam string) (folders []string) {
	text, _ := home.ReadText(filepath.Join(steam, "steamapps", "libraryfolders.vdf")) // Most places have no Steam.
	for _, match := range regexp.MustCompile(`"path"\s+"([^"]+)"`).FindAllStringSubmatch(text, -1) {
		folders = append(folders, strings.ReplaceAll(match[1], `\\`, `\`))
	}
	return folders
}
