// Package games remembers the user's game folders, and finds installed ones.
package games

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"footfall/assets/home"
	"footfall/assets/textfile"
	"footfall/client/internal/input"
	"footfall/net/console"
)

const (
	// file holds the list, in the home folder.
	file   = "games.txt"
	header = "// Footfall's game folders. The one marked \"playing\" is on the search path.\nversion 1"
	// maxFolders is far more games and mods than a menu is any use for.
	maxFolders = 200
)

// List is the folders, PAKs and PK3s that the user has added, by their full paths.
type List struct {
	Folders []string
	// Playing is the one of them that is on the search path, or "". Only one is,
	// since two games would replace each other's maps, skies and scripts.
	Playing string
}

// Read returns the list in a home folder.
func Read(homeFolder string) (List, error) {
	path := filepath.Join(homeFolder, file)
	text, err := home.ReadText(path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return List{}, err
	}
	var l List
	var problems []error
	for i, line := range textfile.Lines(text) {
		if err := l.take(line); err != nil {
			problems = append(problems, fmt.Errorf("%s, line %d: %w; the line is kept", path, i+1, err))
		}
	}
	return l, errors.Join(problems...)
}

// take adds what a line says.
func (l *List) take(line string) error {
	for _, words := range console.Split(line) {
		switch kind := strings.ToLower(words[0]); {
		case kind == "version" && slices.Equal(words[1:], []string{"1"}):
		case kind == "version":
			return errors.New("the file is of another version than this game knows")
		case len(words) != 2 || kind != "folder" && kind != "playing":
			return errors.New(`expected "folder" or "playing", and a path in quotes`)
		case kind == "playing":
			return l.Play(words[1])
		default:
			return l.Add(words[1])
		}
	}
	return nil
}

// Add puts folders at the end of the list, unless they are in it.
func (l *List) Add(folders ...string) error {
	for _, folder := range folders {
		switch {
		case slices.Contains(l.Folders, folder):
		case len(l.Folders) == maxFolders:
			return fmt.Errorf("at most %d game folders are remembered", maxFolders)
		case console.Clean(folder) != folder:
			return fmt.Errorf("%q cannot be remembered; rename it", folder)
		default:
			l.Folders = append(l.Folders, folder)
		}
	}
	return nil
}

// Play adds a folder and makes it the one that is Playing. "" is none.
func (l *List) Play(folder string) error {
	if folder != "" {
		if err := l.Add(folder); err != nil {
			return err
		}
	}
	l.Playing = folder
	return nil
}

// Forget takes a folder off the list.
func (l *List) Forget(folder string) {
	l.Folders = slices.DeleteFunc(slices.Clone(l.Folders), func(f string) bool { return f == folder })
	if l.Playing == folder {
		l.Playing = ""
	}
}

// Save makes a change to the list in a home folder, as it is now: a second copy
// of the game may have changed it. Comments and lines that are not understood stay.
func Save(homeFolder string, change func(*List)) error {
	return home.Rewrite(filepath.Join(homeFolder, file), func(text string) string {
		if strings.TrimSpace(text) == "" {
			text = header
		}
		var l List
		lines := slices.DeleteFunc(textfile.Lines(text), func(line string) bool {
			var alone List
			return alone.take(line) == nil && len(alone.Folders) > 0 && l.take(line) == nil
		})
		change(&l)
		for _, folder := range l.Folders {
			kind := "folder"
			if folder == l.Playing {
				kind = "playing"
			}
			lines = append(lines, input.Line(kind, folder))
		}
		return strings.Join(lines, "\n") + "\n"
	})
}
