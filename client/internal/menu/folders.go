package menu

import (
	"cmp"
	"slices"
	"strings"

	"footfall/assets/defs"
	"footfall/client/internal/games"
	"footfall/client/internal/preview"
	"footfall/client/internal/ui"
)

// Folders is the user's game folders.
type Folders struct {
	games.List
	// Offered are installed games' that are not in the list.
	Offered []string
	// Titles has those of the folders that are games of their own, and of "".
	Titles map[string]string
}

// Shelf is the maps of one game folder.
type Shelf interface {
	Manifest() *defs.Manifest
	Maps() []string
	// Card returns what is known of a map so far. Asking starts the work.
	Card(name string) preview.Card
}

// browsing is the game folder that the Play page shows. Looking at one does not
// put it on the search path, where a game in progress may need another.
type browsing struct {
	folder string
	// shelf is nil until the folder has been read, and maps are then its own.
	shelf Shelf
	maps  []string
	// turned is set where the user came here from another folder, whose mode is not to follow.
	turned bool
}

// ShowFolder turns the Play page to a game folder's maps, or "" for those that need none.
func (m *Menu) ShowFolder(folder string) { m.browsing = browsing{folder: folder} }

// folderRow lets the user choose a game, or whose maps to see, once there is a choice.
func (m *Menu) folderRow(list *ui.Rect, folders Folders) {
	all, names := append([]string{""}, folders.Folders...), []string{cmp.Or(folders.Titles[""], "Footfall")}
	for _, folder := range folders.Folders {
		names = append(names, cmp.Or(folders.Titles[folder], games.Name(folder)))
	}
	chosen := max(slices.Index(all, m.browsing.folder), 0)
	if len(all) > 1 {
		chosen = m.form.Choice(list, "Game", names, chosen)
	}
	if all[chosen] != m.browsing.folder {
		m.browsing = browsing{folder: all[chosen], turned: true}
	}
}

// readShelf lists the maps of the folder being browsed, or says why there are none to show.
func (m *Menu) readShelf(list *ui.Rect) {
	b := &m.browsing
	var err error
	if b.shelf == nil {
		if b.shelf, err = m.Game.Shelf(b.folder); b.shelf != nil {
			b.maps = b.shelf.Maps()
			if modes := b.shelf.Manifest().Modes; modes != nil && (b.turned || !m.now.Hosting) {
				m.rules.setMode(modes[0])
			}
		}
	}
	switch {
	case err != nil:
		m.form.Note(list, ui.Red, sentence(err.Error()))
	case b.shelf == nil:
		m.form.Note(list, ui.Mist, "Reading the folder.")
	case len(b.maps) == 0:
		m.form.Note(list, ui.Mist, "This folder has no maps of its own.")
	case b.shelf.Manifest().About != "":
		m.form.Note(list, ui.Mist, b.shelf.Manifest().About)
	}
}

// modes returns those that the game being browsed has chosen to offer, or nil for the built-in ones.
func (b *browsing) modes() []string {
	if b.shelf == nil {
		return nil
	}
	return b.shelf.Manifest().Modes
}

// withFolder puts the folder being browsed on the search path, before commands choose a mode or load a map.
func (m *Menu) withFolder(commands [][]string, folders Folders) [][]string {
	if m.browsing.folder == folders.Playing {
		return commands
	}
	choose := []string{"game", m.browsing.folder}
	if m.browsing.folder == "" {
		choose[1] = "none"
	}
	return slices.Insert(commands, slices.IndexFunc(commands, func(words []string) bool { return words[0] == "map" || words[0] == "gamemode" }), choose)
}

// folderRows add game folders, or forget the one being browsed.
func (m *Menu) folderRows(list *ui.Rect, offered []string) {
	f := &m.form
	if folder := m.browsing.folder; folder != "" {
		f.Note(list, ui.Mist, folder)
		if row := buttons(list); m.button(&row, "Forget this folder", false) {
			m.Game.Run([]string{"forgetgame", folder})
		}
		return
	}
	f.Section(list, "Other games")
	for _, folder := range offered {
		box, s := f.Row(list, "Add "+games.Name(folder), false)
		f.Text(box, ui.Small, ui.End, ui.Mist, "Installed")
		if s.Chosen {
			m.Game.Run([]string{"addgame", folder})
		}
	}
	field := ui.Field{Label: "Add a game folder", Placeholder: "Its path, such as that of Quake's id1"}
	// Windows copies a path with quotes around it.
	if path, entered := f.Field(list, field, ""); entered && strings.Trim(path, `" `) != "" {
		m.Game.Run([]string{"addgame", strings.Trim(path, `" `)})
	}
	f.Note(list, ui.Mist, "Or drop a packed game, a game folder or a single map on this window.")
}
