// Package addressbook remembers the games that the player has joined, and their favourites.
package addressbook

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"footfall/assets/home"
	"footfall/assets/library"
	"footfall/assets/textfile"
	"footfall/net/console"
	"footfall/net/link"
)

const (
	version = "version 1"
	header  = "// The games that the Join page lists: each a favourite or recent, newest first.\n" + version + "\n"

	maxRecent     = 8
	maxFavourites = 32
	// maxAddress is the longest name in the DNS, with a port.
	maxAddress = 260
)

// Entry is an address, in the spelling of link.Canonical.
type Entry struct {
	Address   string
	Favourite bool
}

// Book is a list of entries, kept in a file. It belongs to one goroutine, and saves on another.
type Book struct {
	path    string
	entries []Entry
	saving  *library.Job[struct{}]
}

// Open reads a Book, which is usable whatever the error. With "" for a path it is not kept.
func Open(path string) (*Book, error) {
	b := &Book{path: path}
	text, err := home.ReadText(path)
	if err != nil {
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		return b, err
	}
	b.entries, _, err = parse(text)
	if err != nil {
		return b, fmt.Errorf("%s: %w", path, err)
	}
	return b, nil
}

// parse returns a file's entries, and its other lines, which are kept.
func parse(text string) (entries []Entry, others []string, err error) {
	for _, line := range textfile.Lines(text) {
		words := slices.Concat(home.Records(line)...)
		switch {
		case len(words) > 0 && words[0] == "version" && strings.Join(words, " ") != version:
			return nil, nil, errors.New("it is from a newer Footfall, and is left as it is")
		case len(words) == 2 && (words[0] == "favourite" || words[0] == "recent") && isAddress(words[1]):
			if address := link.Canonical(words[1]); find(entries, address) < 0 {
				entries = append(entries, Entry{address, words[0] == "favourite"})
			}
		default:
			others = append(others, line)
		}
	}
	return entries, others, nil
}

func isAddress(text string) bool {
	spelt := link.Canonical(text)
	return len(spelt) <= maxAddress && link.Canonical(spelt) == spelt && text == console.Clean(text) && len(strings.Fields(text)) == 1 && !strings.Contains(text, "//")
}

func find(entries []Entry, address string) int {
	return slices.IndexFunc(entries, func(e Entry) bool { return e.Address == address })
}

// Entries returns the favourites and then the others, each newest first.
func (b *Book) Entries() []Entry {
	favourites, recent := split(b.entries)
	return slices.Concat(favourites[:min(len(favourites), maxFavourites)], recent)
}

// split drops the oldest of too many recent entries.
func split(entries []Entry) (favourites, recent []Entry) {
	for _, e := range entries {
		if e.Favourite {
			favourites = append(favourites, e)
		} else if len(recent) < maxRecent {
			recent = append(recent, e)
		}
	}
	return favourites, recent
}

// Visit makes an address the newest of the recent ones, unless it is a favourite.
func (b *Book) Visit(address string) {
	if !isAddress(address) {
		return
	}
	b.change(func(entries []Entry) []Entry {
		if i := find(entries, address); i >= 0 && entries[i].Favourite {
			return entries
		}
		return slices.Insert(without(entries, address), 0, Entry{Address: address})
	})
}

// SetFavourite lists an address as a favourite, or as merely recent.
func (b *Book) SetFavourite(address string, favourite bool) error {
	if !isAddress(address) {
		return fmt.Errorf("%.40q is not an address", address)
	}
	if others, _ := split(without(slices.Clone(b.entries), address)); favourite && len(others) >= maxFavourites {
		return fmt.Errorf("there are %d favourites already, which is the most: forget one", maxFavourites)
	}
	b.change(func(entries []Entry) []Entry {
		return slices.Insert(without(entries, address), 0, Entry{address, favourite})
	})
	return nil
}

// Forget takes an address off the list.
func (b *Book) Forget(address string) error {
	if find(b.entries, address) < 0 {
		return fmt.Errorf("%.40q is not among the addresses", address)
	}
	b.change(func(entries []Entry) []Entry { return without(entries, address) })
	return nil
}

func without(entries []Entry, address string) []Entry {
	return slices.DeleteFunc(entries, func(e Entry) bool { return e.Address == address })
}

// change applies an edit here at once, and then to the file as it is by that
// time, since a second copy of the game may have changed it.
func (b *Book) change(edit func([]Entry) []Entry) {
	b.entries = slices.Concat(split(edit(b.entries)))
	if b.path == "" {
		return
	}
	earlier := b.saving
	b.saving = library.Start(func() (none struct{}, err error) {
		if earlier != nil {
			_, err = earlier.Wait()
		}
		return none, cmp.Or(home.Rewrite(b.path, func(text string) string { return rewrite(text, edit) }), err)
	})
}

func rewrite(text string, edit func([]Entry) []Entry) string {
	entries, lines, err := parse(cmp.Or(text, header))
	if err != nil {
		return text
	}
	favourites, recent := split(edit(entries))
	for _, e := range favourites {
		lines = append(lines, "favourite "+e.Address)
	}
	for _, e := range recent {
		lines = append(lines, "recent "+e.Address)
	}
	return strings.Join(lines, "\n") + "\n"
}

// Err returns a failure to save, once.
func (b *Book) Err() error {
	if !b.saving.Done() {
		return nil
	}
	return b.Flush()
}

// Flush waits for what is being saved.
func (b *Book) Flush() (err error) {
	if b.saving != nil {
		_, err = b.saving.Wait()
		b.saving = nil
	}
	return err
}
