package texture

import (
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
	// Dir is the folder that WADs are named from, or "" for a source that has none.
	Dir string
}

func imageNames(stem string) []string {
	return []string{stem + ".png", stem + ".tga", stem + ".jpg", stem + ".jpeg", stem + ".bmp", stem + ".pcx"}
}

// read returns the first of the named files. What an earlier compile wrote
// comes last, as it may be a stale copy.
func (s Search) read(names ...string) ([]byte, error) {
	var copied []byte
	for _, files := range s.Paths {
		for _, name := range names {
			switch data, err := files.ReadFile(name); {
			case errors.Is(err, fs.ErrNotExist):
			case err != nil || !Generated(data):
				return data, err
			case copied == nil:
				copied = data
			}
		}
	}
	if copied == nil {
		return nil, fs.ErrNotExist
	}
	return copied, nil
}

func (l *Library) openWADs(key string, line int) {
	var seen []string
	size := 0
	for entry := range strings.SplitSeq(key, ";") {
		names := picture.WADNames(entry)
		if len(names) == 0 || slices.Contains(seen, names[0]) {
			continue
		}
		if seen = append(seen, names[0]); len(seen) > maxWADs || size > maxWADBytes {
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

// readWAD looks where the wad key says, and then for the bare name. It never
// follows a source onto a network share.
func (s Search) readWAD(entry, name string) ([]byte, error) {
	entry = strings.ReplaceAll(strings.TrimSpace(entry), `\`, "/")
	if s.Dir != "" && !strings.HasPrefix(entry, "//") && !strings.Contains(entry, "?") {
		dir := filepath.FromSlash(path.Dir(entry))
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(s.Dir, dir)
		}
		folder := assets.NewPath()
		folder.AddFS(dir, os.DirFS(dir))
		if data, err := folder.ReadFile(name); err == nil {
			return data, nil
		}
	}
	return s.read(path.Join(path.Dir(strings.TrimLeft(entry, "./")), name), name, "wads/"+name, "gfx/"+name, "textures/"+name)
}
