// Package recipe says how each embedded file is made, writes the files, and
// tells whether they are stale. Neither it nor a generator imports package
// builtin, so they build whatever state the embedded files are in.
package recipe

import (
	"bytes"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"footfall/assets/atomicfile"
)

// Files holds contents by their name in the game folder.
type Files = map[string][]byte

// Group is a set of files that one generator makes.
type Group struct {
	Name string
	// Owns holds fs.Glob patterns that match the group's files and no others.
	Owns []string
	// Generate makes the files. It gives the same bytes on every run.
	Generate func() (Files, error)
	// Source is set where Generate is too slow for a test. It returns what the
	// files are made from, which must be the same bytes on every processor.
	// Write keeps a digest of that and of the files, and Check compares it.
	Source func() ([]byte, error)
	// Draft may be set with Source. It quickly writes a rough version into
	// another game folder, from the files of the built-in one.
	Draft func(folder string, builtin fs.FS) error
}

// Write generates the group into root/game, and removes the files that it no
// longer makes. A file that differs only by rounding is left alone, so that
// working on another processor does not churn the repository.
func (g Group) Write(root string) error {
	want, err := g.Generate()
	if err != nil {
		return fmt.Errorf("%s: %w", g.Name, err)
	}
	game := filepath.Join(root, "game")
	have, err := g.read(os.DirFS(game))
	if err != nil {
		return err
	}
	for name := range have {
		if _, kept := want[name]; !kept {
			err = errors.Join(err, os.Remove(filepath.Join(game, name)))
		}
	}
	for name, data := range want {
		if old, found := have[name]; !found || !alike(name, old, data) {
			err = errors.Join(err, atomicfile.Write(filepath.Join(game, name), data, atomicfile.Public))
		}
	}
	if err != nil || g.Source == nil {
		return err
	}
	digest, err := g.digest(os.DirFS(game))
	if err != nil {
		return err
	}
	return atomicfile.Write(g.digestFile(root), digest, atomicfile.Public)
}

// Check returns an error if the group's files in root/game are not what Write
// would leave there.
func (g Group) Check(root string) error {
	game := os.DirFS(filepath.Join(root, "game"))
	if g.Source != nil {
		want, err := g.digest(game)
		if err != nil {
			return err
		}
		if have, _ := os.ReadFile(g.digestFile(root)); !bytes.Equal(bytes.TrimSpace(have), bytes.TrimSpace(want)) {
			return g.stale(g.Name, "was not made from its present source")
		}
		return nil
	}
	want, err := g.Generate()
	if err != nil {
		return fmt.Errorf("%s: %w", g.Name, err)
	}
	have, err := g.read(game)
	if err != nil {
		return err
	}
	for _, name := range slices.Sorted(maps.Keys(want)) {
		if data, found := have[name]; !found {
			return g.stale(name, "is missing")
		} else if !alike(name, data, want[name]) {
			return g.stale(name, "is stale")
		}
		delete(have, name)
	}
	if len(have) > 0 {
		return g.stale(slices.Min(slices.Collect(maps.Keys(have))), "is no longer generated")
	}
	return nil
}

func (g Group) stale(name, how string) error {
	return fmt.Errorf("%s %s: run \"make assets GROUP=%s\"", name, how, g.Name)
}

// read returns the files that the group owns.
func (g Group) read(game fs.FS) (Files, error) {
	files := Files{}
	for _, pattern := range g.Owns {
		names, err := fs.Glob(game, pattern)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", pattern, err)
		}
		for _, name := range names {
			if files[name], err = fs.ReadFile(game, name); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

func (g Group) digestFile(root string) string {
	return filepath.Join(root, "testdata", g.Name+".sha256")
}

// digest sums the group's source and its files as they are now.
func (g Group) digest(game fs.FS) ([]byte, error) {
	source, err := g.Source()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", g.Name, err)
	}
	files, err := g.read(game)
	if err != nil {
		return nil, err
	}
	sum := sha256.New()
	sum.Write(source)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(sum, "\n%s %x", name, sha256.Sum256(files[name]))
	}
	return fmt.Appendf(nil, "%x\n", sum.Sum(nil)), nil
}
