// Package pack checks a game folder, and makes one archive of it. It loads all
// that the game would, and takes only the files that were read in doing so.
package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"footfall/assets"
	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/net/sim"
)

// maxBytes bounds the files of one archive, which is made in memory.
const maxBytes = 2 << 30

// Options say what to check.
type Options struct {
	Folder string
	// Known may hold what it builds on, if that is not beside it. Any others there are no part of the game.
	Known   []string
	Classes []sim.Class
	// Fast compiles map sources with rough light.
	Fast bool
	// Compiling, if set, is told of each source, since that takes a while.
	Compiling func(source string)
}

// Result is a folder that has been checked.
type Result struct {
	Manifest *defs.Manifest
	// Problems are what is missing or broken, and Warnings what only may be. Each names its file.
	Problems, Warnings []string
	// LeftOut lists what the game does not read. A hidden folder stands for all that is in it.
	LeftOut []string

	files map[string][]byte
}

// checker is a Check in progress.
type checker struct {
	Options
	*Result
	// game has the folder and all that it builds on, under has only the latter, and own the folder alone.
	game, under *library.Library
	own         *assets.Path
	// catalogue is nil if it is broken. classes then lacks its items and monsters.
	catalogue *defs.Catalogue
	classes   []sim.Class
	bytes     int
}

// Check reads a folder, and writes nothing. Its error is for one that cannot be opened as a game.
func Check(o Options) (*Result, error) {
	if info, err := os.Stat(o.Folder); err != nil || !info.IsDir() {
		return nil, fmt.Errorf("%s is not a folder: give a game folder", o.Folder)
	}
	c := &checker{Options: o, Result: &Result{files: map[string][]byte{}}, own: assets.NewPath()}
	if err := c.own.Add(o.Folder); err != nil {
		return nil, err
	}
	if !c.has(defs.ManifestFile) {
		return nil, fmt.Errorf(`%s has no %s: make one with lines such as title = "My game" and map = "start"`, o.Folder, defs.ManifestFile)
	}
	plain, err := library.New()
	if err == nil {
		c.game, err = plain.WithGame(o.Folder, o.Known)
	}
	if err != nil {
		return nil, err
	}
	c.Manifest, c.under = c.game.Manifest(), c.game.Under()
	c.takeNotices()
	c.checkCatalogue()
	c.checkCharacters()
	c.checkScripts()
	c.checkMaps()
	c.LeftOut = c.unread()
	if c.bytes > maxBytes {
		return nil, fmt.Errorf("%s is over the limit of %d GB", o.Folder, maxBytes>>30)
	}
	return c.Result, nil
}

func (c *checker) problem(format string, args ...any) { note(&c.Problems, format, args...) }
func (c *checker) warn(format string, args ...any)    { note(&c.Warnings, format, args...) }

// note adds a line to a list, once.
func note(list *[]string, format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(*list, text) {
		*list = append(*list, text)
	}
}

func (c *checker) has(name string) bool { return len(c.own.Find(name)) > 0 }

// take puts a file in the archive, if it is the folder's own.
func (c *checker) take(name string) {
	switch data, err := c.own.ReadFile(name); {
	case err == nil:
		c.put(name, data)
	case !errors.Is(err, fs.ErrNotExist):
		c.problem("%v", err)
	}
}

func (c *checker) put(name string, data []byte) {
	name, _ = assets.Clean(name) // it has been read by this name
	if _, there := c.files[name]; !there && c.bytes <= maxBytes {
		c.files[name], c.bytes = data, c.bytes+len(data)
	}
}

// takeNotices takes the manifest, and the texts that are meant to go with a game.
func (c *checker) takeNotices() {
	c.take(defs.ManifestFile)
	notice := regexp.MustCompile(`^(readme|licen[cs]e|copying|credits)(\.txt|\.md)?$`)
	for _, name := range c.own.List(".") {
		if notice.MatchString(name) {
			c.take(name)
		}
	}
}

// unread lists the files on the disk that have not been taken.
func (c *checker) unread() (names []string) {
	_ = fs.WalkDir(os.DirFS(c.Folder), ".", func(name string, entry fs.DirEntry, err error) error { // what cannot be listed is not packed
		_, taken := c.files[strings.ToLower(name)]
		switch {
		case err != nil || name == ".":
		case entry.IsDir() && strings.HasPrefix(path.Base(name), "."):
			names = append(names, name+"/")
			return fs.SkipDir
		case !entry.IsDir() && !taken:
			names = append(names, name)
		}
		return nil
	})
	return names
}

// Files lists what the archive holds.
func (r *Result) Files() []string { return slices.Sorted(maps.Keys(r.files)) }

// Archive returns a PK3. It holds no times or owners, so the same files give the same bytes.
func (r *Result) Archive() ([]byte, error) {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for _, name := range r.Files() {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: time.Date(2000, 1, 1, 0, 0, 0, 0, time.UTC)})
		if err == nil {
			_, err = w.Write(r.files[name])
		}
		if err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return out.Bytes(), err
}

// Destination returns where a folder's archive goes: beside it, unless out is given.
// It refuses a place where the archive would hide the folder's own files, or replace anything but an archive.
func Destination(folder, out string) (string, error) {
	full, err := filepath.Abs(folder)
	if err != nil {
		return "", err
	}
	if out == "" {
		out = filepath.Join(folder, "..", filepath.Base(full)+".pk3")
	}
	inside, _ := os.Stat(filepath.Dir(out)) // what is not there is not the folder
	top, _ := os.Stat(folder)
	switch {
	case !strings.EqualFold(filepath.Ext(out), ".pk3"):
		return "", fmt.Errorf("%s: the archive's name must end in .pk3", out)
	case inside != nil && os.SameFile(inside, top):
		return "", fmt.Errorf("%s would hide the folder's own files: put it outside %s", out, folder)
	}
	if _, err := os.Stat(out); err == nil {
		if old, _ := library.ManifestOf(out); old == nil {
			return "", fmt.Errorf("%s is there already, and is not a packed game: choose another name", out)
		}
	}
	return out, nil
}
