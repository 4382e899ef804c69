// Package starter makes a new game folder.
package starter

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"testing/fstest"

	"footfall/net/script"
)

// Map is the starter map's source, as the map command takes it.
const Map = "start.map"

//go:embed all:game
var embedded embed.FS

// Create fills a folder that is new or empty with a manifest, a map, scripts, a mode, the example
// scripts and the description of their API.
func Create(folder string) error {
	if entries, err := os.ReadDir(folder); len(entries) > 0 {
		return fmt.Errorf("%s already holds files: choose another name", folder)
	} else if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return fmt.Errorf("%s cannot be a game folder: %w", folder, errors.Unwrap(err))
	}
	game, _ := fs.Sub(embedded, "game") // Sub fails only for a malformed name
	puzzle, err := fs.ReadFile(script.Files(), "examples/puzzle.lua")
	if err != nil {
		return err
	}
	for _, files := range []fs.FS{game, script.Files(), fstest.MapFS{"maps/start.lua": {Data: puzzle}}} {
		if err := os.CopyFS(folder, files); err != nil {
			return err
		}
	}
	for _, empty := range []string{"defs", "models/props", "sounds", "textures"} {
		if err := os.MkdirAll(filepath.Join(folder, empty), 0o777); err != nil {
			return err
		}
	}
	return nil
}
