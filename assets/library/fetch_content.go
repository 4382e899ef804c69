package library

import (
	"errors"
	"fmt"
	"path"
	"strconv"
	"strings"

	"footfall/assets"
	"footfall/assets/defs"
)

// Content returns the catalogue that a host named, and fetches it if the search
// path's differs. Where that fails, the search path's own will do if only props or
// sounds differ. With no hash it returns that too.
func (f *Fetcher) Content(textHash, hash string) *Job[*Content] {
	if known := f.Library.knownContent(); known != nil && known.Hash == hash {
		return finished(known)
	}
	return Start(func() (*Content, error) {
		local, err := f.Library.LoadContent()
		if hash == "" || err == nil && local.Hash == hash {
			return local, err
		}
		c, err := f.fetchContent(hash)
		switch {
		case err == nil:
			f.Library.KeepContent(c)
			return c, nil
		case local != nil && local.TextHash == textHash:
			return local, nil
		}
		return nil, fmt.Errorf("cannot get the host's weapons, items and monsters: %w", err)
	})
}

func (f *Fetcher) fetchContent(hash string) (*Content, error) {
	if f.Supplier == nil {
		return nil, errMissing
	}
	f.takeLink()
	defer f.mu.Unlock()
	files, _, err := f.list(hash, maxContentBytes)
	if err != nil {
		return nil, err
	}
	folder, err := f.gather(hash, files, f.report)
	if err != nil {
		return nil, err
	}
	var sources []defs.Source
	for _, file := range files {
		top, name, _ := strings.Cut(file.Name, "/")
		if layer, err := strconv.Atoi(strings.TrimPrefix(top, layerPrefix)); err == nil && path.Ext(name) == ".toml" {
			sources = append(sources, defs.Source{Name: name, Layer: layer, Text: folder[file.Name].Data})
		}
	}
	alone := assets.NewPath()
	alone.AddFS("download", folder)
	c, err := loadContent(sources, alone)
	if err == nil && c.Hash != hash {
		err = errors.New("others were offered in their place")
	}
	return c, err
}
