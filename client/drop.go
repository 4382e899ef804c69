package client

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"footfall/assets/library"
	"footfall/client/internal/games"
	"footfall/client/internal/menu"
	"footfall/client/internal/preview"
)

// drop plays the files that were dropped on the window together.
func (g *game) drop(files ...string) {
	var characters []string
	for _, file := range files {
		switch open := opening(file); {
		case open[0][0] == "model":
			characters = append(characters, file)
		case open[0][0] == "addgame":
			g.showMenu(menu.Play)
			g.lobby.Run(open...)
		case open[0][0] != "playdemo" && g.lobby.Situation().Guest:
			g.lobby.Start(append([][]string{{"confirm", "Play"}, {"disconnect"}}, open...)...)
		default:
			g.lobby.Start(open...)
		}
	}
	if characters != nil {
		g.dropCharacters(characters)
	}
}

// dropCharacters wears a character or, in the viewer, only shows it. Files of clips
// are added to it in turn. They are smaller than a character that comes with them.
func (g *game) dropCharacters(files []string) {
	size := func(file string) int64 {
		if info, err := os.Stat(file); err == nil {
			return info.Size()
		}
		return 0 // loading it will say why
	}
	slices.SortStableFunc(files, func(a, b string) int { return cmp.Compare(size(b), size(a)) })
	if g.viewer.IsOpen() {
		shown, _ := g.lobby.character()
		g.lobby.candidate = preview.NewDropped(g.shell.Library(), shown, files)
		return
	}
	var commands [][]string
	for _, file := range files {
		commands = append(commands, []string{"model", file})
	}
	g.lobby.candidate = nil
	g.lobby.Run(commands...)
}

// opening returns the commands that play a file, or that add it to the game folders.
func opening(file string) [][]string {
	command := opener(file)
	if command == "addgame" && games.HasManifest(file) {
		return [][]string{{"game", file}, {"newgame"}}
	}
	return [][]string{{command, file}}
}

// opener returns the command that takes a file. What is unknown is tried as a
// map, whose loader can name many formats.
func opener(file string) string {
	switch info, err := os.Stat(file); {
	case games.IsArchive(file) || err == nil && info.IsDir():
		return "addgame"
	case library.IsCharacter(file):
		return "model"
	case strings.EqualFold(filepath.Ext(file), ".demo"):
		return "playdemo"
	}
	return "map"
}
