package client

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"footfall/assets/library"
	"footfall/client/internal/games"
	"footfall/client/internal/menu"
	"footfall/client/internal/preview"
	"footfall/net/console"
)

// noFolder is what the game command takes for the built-in game.
const noFolder = "none"

// folders is the user's game folders, which the menus show one at a time.
type folders struct {
	games.List
	home    string
	library *library.Library
	// installed is started when the menus first ask.
	installed *library.Job[[]string]
	// titling reads the manifests when the menus ask, and titles is what it found last.
	titling *library.Job[map[string]string]
	titles  map[string]string
	// shelves has each folder that has been looked at, and "" for what needs none.
	shelves map[string]*library.Job[*preview.Shelf]
}

// restore puts the folder that was last played back on the search path, unless --game has chosen.
func (f *folders) restore() error {
	var problem error
	f.List, problem = games.Read(f.home)
	if f.Playing == "" || f.library.HasGames() {
		f.Playing = ""
		return problem
	}
	with, err := f.Open(f.library, f.Playing)
	if err != nil {
		f.Playing = ""
		return errors.Join(problem, fmt.Errorf("your game folder is left out: %w", err))
	}
	f.library.Adopt(with)
	return problem
}

func (g *game) folderCommands() []console.Command {
	f := &g.lobby.folders
	return []console.Command{
		{Name: "game", Usage: "[FOLDER|none]", Help: "Put a game folder, PAK or PK3 on the search path and remember it, or list those remembered.",
			Run: g.chooseFolder, Complete: func() []string { return append([]string{noFolder}, f.Folders...) }},
		{Name: "addgame", Usage: "FOLDER", Help: "Remember a game folder, PAK or PK3 for the menu. It joins the search path unless another has.", Run: g.addFolder},
		{Name: "forgetgame", Usage: "FOLDER", Help: "Take a game folder off that list. Its files stay.",
			Run: f.forget, Complete: func() []string { return f.Folders }},
	}
}

func (g *game) chooseFolder(call *console.Call) error {
	switch call.Text() {
	case "":
		g.lobby.folders.print(call)
	case noFolder:
		g.openFolders(call, []string{""}, true)
	default:
		meant, err := games.Resolve(call.Text())
		if err != nil {
			return err
		}
		g.openFolders(call, meant, true)
	}
	return nil
}

// addFolder leaves another folder on the search path, where the game in progress may need it.
func (g *game) addFolder(call *console.Call) error {
	if call.Text() == "" {
		return console.ErrUsage
	}
	meant, err := games.Resolve(call.Text())
	if err == nil {
		g.openFolders(call, meant, g.lobby.folders.Playing == "")
	}
	return err
}

// openFolders reads the first of some folders, and then remembers them all and shows or plays that one.
func (g *game) openFolders(call *console.Call, meant []string, play bool) {
	f := &g.lobby.folders
	list := f.List
	job := library.Start(func() (*library.Library, error) { return list.Open(f.library, meant[0]) })
	change := func(l *games.List) error {
		if play {
			return errors.Join(l.Play(meant[0]), l.Add(meant[1:]...))
		}
		return l.Add(meant...)
	}
	call.Until(func() (bool, error) {
		if !job.Done() {
			return false, nil
		}
		with, err := job.Wait()
		if err == nil {
			err = f.remember(change, g.alarm)
		}
		if err != nil {
			return true, err
		}
		if play {
			f.library.Adopt(with)
		}
		delete(f.shelves, meant[0]) // It may have been packed again.
		g.menu.ShowFolder(meant[0])
		return true, nil
	})
}

// remember changes the list. Where it cannot be saved, it still holds for this run.
func (f *folders) remember(change func(*games.List) error, warn func(string)) error {
	next := games.List{Folders: slices.Clone(f.Folders), Playing: f.Playing}
	if err := change(&next); err != nil {
		return err
	}
	if len(next.Folders) != len(f.Folders) {
		clear(f.shelves) // A download may have gained its game's textures.
	}
	f.List, f.titling = next, nil
	if err := games.Save(f.home, func(l *games.List) { _ = change(l) }); err != nil { // The change has just worked.
		warn(fmt.Sprintf("The game folder cannot be remembered: %v", err))
	}
	return nil
}

func (f *folders) print(call *console.Call) {
	for _, folder := range f.Folders {
		if folder == f.Playing {
			folder += " (on the search path)"
		}
		call.Printf("%s", folder)
	}
	if len(f.Folders) == 0 {
		call.Printf("No game folder has been added.")
	}
}

func (f *folders) forget(call *console.Call) error {
	folder := call.Text()
	if full, err := filepath.Abs(folder); err == nil && !slices.Contains(f.Folders, folder) {
		folder = full
	}
	if len(call.Args) == 0 || !slices.Contains(f.Folders, folder) {
		return fmt.Errorf("forgetgame: %q is not in the list, which game prints", call.Text())
	}
	if folder == f.Playing {
		plain, err := f.library.With()
		if err != nil {
			return err
		}
		f.library.Adopt(plain)
	}
	f.Forget(folder)
	delete(f.shelves, folder)
	return games.Save(f.home, func(l *games.List) { l.Forget(folder) })
}

// Folders is for the menus.
func (l *lobby) Folders() menu.Folders {
	f := &l.folders
	if f.installed == nil {
		f.installed = library.Start(func() ([]string, error) { return games.UsualStores().Installed(), nil })
	}
	if list := f.List; f.titling == nil {
		f.titling = library.Start(func() (map[string]string, error) {
			titles := list.Titles()
			if plain, err := f.library.With(); err == nil {
				titles[""] = plain.Manifest().Title
			}
			return titles, nil
		})
	}
	if f.titling.Done() {
		f.titles, _ = f.titling.Wait() // It cannot fail.
	}
	shown := menu.Folders{List: f.List, Titles: f.titles}
	if f.installed.Done() {
		installed, _ := f.installed.Wait()
		shown.Offered = slices.DeleteFunc(slices.Clone(installed), func(folder string) bool { return slices.Contains(f.Folders, folder) })
	}
	return shown
}

// Shelf is for the menus. That of no folder is ready at once.
func (l *lobby) Shelf(folder string) (menu.Shelf, error) {
	f := &l.folders
	job := f.shelves[folder]
	if job == nil {
		list := f.List
		job = library.Start(func() (*preview.Shelf, error) {
			with, err := list.Open(f.library, folder)
			if err != nil {
				return nil, err
			}
			return preview.NewShelf(with, folder)
		})
		f.shelves[folder] = job
	}
	if folder != "" && !job.Done() {
		return nil, nil
	}
	shelf, err := job.Wait()
	if err != nil {
		return nil, err
	}
	return shelf, nil
}
