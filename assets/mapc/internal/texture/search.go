package texture

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"footfall/assets"
	"footfall/assets/internal/picture"
)

// The limits on a source's WADs.
const (
	maxWADs     = 128
	maxWADBytes = 768 << 20
)

// Search says where textures may be.
type Search struct {
	// Paths are tried in order.
	Paths []*assets.Path
	// Dir is the folder that WADs and external maps are named from, or "" for a source that has none.
	Dir string
}

// found is a file's content, and its place among the paths.
type found struct {
	data  []byte
	path  int
	layer assets.Layer
	// generated files are what an earlier compile wrote.
	generated bool
}

// compare is negative if f wins. The paths count in order, except that built-in
// files come after them all, and generated ones last, as they may be stale copies.
func (f found) compare(other found) int {
	class := func(f found) int {
		switch {
		case f.layer == assets.BuiltIn:
			return 1
		case f.generated:
			return 2
		}
		return 0
	}
	return cmp.Or(cmp.Compare(class(f), class(other)), cmp.Compare(f.path, other.path), cmp.Compare(other.layer, f.layer))
}

// find returns the one that wins among some rival files.
func (s Search) find(names ...string) (best found, err error) {
	err = fs.ErrNotExist
	for i, files := range s.Paths {
		for _, file := range files.Find(names...) {
			data, failed := files.ReadFile(file.Name)
			f := found{data, i, file.Layer, Generated(data)}
			if failed != nil || !f.generated && f.layer != assets.BuiltIn {
				return f, failed
			}
			if err != nil || f.compare(best) < 0 {
				best, err = f, nil
			}
		}
	}
	return best, err
}

func (s Search) read(names ...string) ([]byte, error) {
	f, err := s.find(names...)
	return f.data, err
}

// openWADs lists the last of the key's WADs first, since it wins, as in editors.
func (l *Library) openWADs(key string, line int) {
	var seen []string
	size := 0
	for _, entry := range slices.Backward(strings.Split(key, ";")) {
		names := picture.WADNames(entry)
		if len(names) == 0 || slices.Contains(seen, entry) {
			continue
		}
		seen = append(seen, entry)
		if len(seen) > maxWADs || size > maxWADBytes {
			l.job.Warnf(line, "WADs past the limit of %d, or %d MiB in all, are left out", maxWADs, maxWADBytes>>20)
			return
		}
		data, err := l.search.readWAD(entry, names[0])
		size += len(data)
		var wad *picture.WAD
		if err == nil {
			wad, err = picture.ParseWAD(data)
		}
		switch {
		case errors.Is(err, fs.ErrNotExist):
			l.job.Warnf(line, "WAD %q was not found; put it beside the source or add its folder with --game", names[0])
		case err != nil:
			l.job.Warnf(line, "WAD %q: %v", names[0], err)
		default:
			l.wads = append(l.wads, wad)
		}
	}
}

// readWAD looks where the wad key says, and then for the bare name.
func (s Search) readWAD(entry, name string) ([]byte, error) {
	dir, _ := path.Split(slashed(entry))
	return s.ReadNamed(dir+name, strings.TrimLeft(dir, "./")+name, name, "wads/"+name, "gfx/"+name, "textures/"+name)
}

// ReadNamed reads a file whose path a source gives from its own folder, or else
// one of some names on the Paths. It never follows a source onto a network share.
func (s Search) ReadNamed(given string, otherwise ...string) ([]byte, error) {
	given = slashed(given)
	if s.Dir != "" && !strings.HasPrefix(given, "//") && !strings.Contains(given, "?") {
		dir := filepath.FromSlash(path.Dir(given))
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(s.Dir, dir)
		}
		folder := assets.NewPath()
		folder.AddFS(dir, os.DirFS(dir))
		if data, err := folder.ReadFile(path.Base(given)); err == nil {
			return data, nil
		}
	}
	return s.read(otherwise...)
}

func slashed(name string) string { return strings.ReplaceAll(strings.TrimSpace(name), `\`, "/") }
