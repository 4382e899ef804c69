package model

import (
	"bytes"
	"errors"
	"io/fs"
	"slices"
	"sync"
)

// Cache loads characters, and builds one again only when its files have changed. The
// zero Cache is ready, and is safe for concurrent use.
type Cache struct {
	mu      sync.Mutex
	entries map[string]*cacheEntry
	lender  lenderSource
}

// cacheEntry is the last character that was loaded by a name. It is locked during a load.
type cacheEntry struct {
	sync.Mutex
	model *Model
	from  *recorder
}

// Load is the package's Load.
func (c *Cache) Load(files Files, name string) (*Model, error) {
	e := c.entry(name)
	e.Lock()
	defer e.Unlock()
	if e.model != nil && e.from.matches(files) {
		return e.model, nil
	}
	from := &recorder{files: files}
	m, err := load(from, name, name, characterWith(c.lender))
	if err == nil {
		e.model, e.from = m, from
	}
	return m, err
}

func (c *Cache) entry(name string) *cacheEntry {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.entries == nil {
		c.entries, c.lender = map[string]*cacheEntry{}, sync.OnceValues(readLender)
	}
	if c.entries[name] == nil {
		c.entries[name] = &cacheEntry{}
	}
	return c.entries[name]
}

// recorder is Files that notes every answer that it gives, since those are all that
// a load depends on. A file that is missing counts, such as a character's settings.
type recorder struct {
	files Files
	reads []recordedRead
	lists []recordedList
}

type recordedRead struct {
	name string
	data []byte
	err  error
}

type recordedList struct {
	dir   string
	names []string
}

func (r *recorder) ReadFile(name string) ([]byte, error) {
	data, err := r.files.ReadFile(name)
	r.reads = append(r.reads, recordedRead{name, data, err})
	return data, err
}

func (r *recorder) List(dir string) []string {
	names := list(r.files, dir)
	r.lists = append(r.lists, recordedList{dir, names})
	return names
}

// matches reports whether some files give the same answers.
func (r *recorder) matches(files Files) bool {
	for _, before := range r.reads {
		data, err := files.ReadFile(before.name)
		stillMissing := errors.Is(err, fs.ErrNotExist) && errors.Is(before.err, fs.ErrNotExist)
		if !stillMissing && (err != nil || before.err != nil || !bytes.Equal(data, before.data)) {
			return false
		}
	}
	return !slices.ContainsFunc(r.lists, func(before recordedList) bool { return !slices.Equal(list(files, before.dir), before.names) })
}
