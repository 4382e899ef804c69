// Package builtin is our own game: an ordinary game folder, embedded in the
// program. "make assets" generates all of it but the declarations in defs.
package builtin

import (
	"embed"
	"io/fs"

	"footfall/assets"
	"footfall/assets/defs"
)

const (
	// Character is the default character's name in FS.
	Character = "models/footfall.glb"
	// Map is the default map's name, as the map command takes it.
	Map = "courtyard"
	// MapFile is the default map's name in FS.
	MapFile = "maps/" + Map + ".bsp"
)

//go:embed game
var embedded embed.FS

// FS returns the embedded files, laid out as a game folder: defs, env, maps, models,
// music, sounds and textures.
func FS() fs.FS { return gameFS{embedded} }

// Catalogue returns what FS declares, with no other game folder's additions.
func Catalogue() *defs.Catalogue {
	files := assets.NewPath()
	files.AddFS("built-in", FS())
	sources, err := defs.Find(files)
	if err != nil {
		panic(err) // The files are embedded, and tested.
	}
	c, err := defs.Parse(sources)
	if err != nil {
		panic(err)
	}
	return c
}
