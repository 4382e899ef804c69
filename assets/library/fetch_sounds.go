package library

import (
	"errors"
	"runtime"
	"slices"
	"testing/fstest"

	"footfall/assets/bsp"
	"footfall/assets/defs"
)

// SoundsKey is what a host is asked for, in place of a hash, to get the Soundscape of a map.
func SoundsKey(m *bsp.Map) string { return MapHash(m) + "/sounds" }

// Bundle returns its files, as far as one download may have them. It is slow enough to be run as a Job.
func (s *Soundscape) Bundle() (*Bundle, error) {
	if len(s.files) == 0 {
		return nil, errors.New("the host has none")
	}
	b := &Bundle{}
	for _, sound := range s.files[:min(len(s.files), MaxFiles)] {
		b.add(sound.Name, sound.Data)
	}
	_, err := measure(b.Files, maxSoundBytes)
	return b, err
}

func (s *Soundscape) holds(file File) bool {
	return slices.ContainsFunc(s.files, func(own *Sound) bool { return own.Name == file.Name && digest(own.Data) == file.Hash })
}

// errGaveWay ends a download that nobody waits for, when another needs the link.
var errGaveWay = errors.New("another download came first")

// Soundscape returns a map's with the host's files in place of the local ones, or
// local itself where they are the same. It gives way to every other download, and then
// starts again on the file that it had reached.
func (f *Fetcher) Soundscape(m *bsp.Map, c *defs.Catalogue, local *Soundscape) *Job[*Soundscape] {
	if f.Supplier == nil || len(local.files)+len(local.Missing) == 0 {
		return finished(local)
	}
	return Start(func() (*Soundscape, error) {
		folder, err := f.fetchSounds(SoundsKey(m), local)
		for errors.Is(err, errGaveWay) {
			runtime.Gosched()
			folder, err = f.fetchSounds(SoundsKey(m), local)
		}
		if folder == nil {
			return local, err
		}
		files := f.Library.soundPath(m).Clone()
		files.AddFS("download", folder)
		return readSoundscape(files, m, c), nil
	})
}

// fetchSounds returns nil where local has them all.
func (f *Fetcher) fetchSounds(key string, local *Soundscape) (fstest.MapFS, error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if err := f.giveWay(); err != nil {
		return nil, err
	}
	files, _, err := f.list(key, maxSoundBytes)
	if err != nil || !slices.ContainsFunc(files, func(file File) bool { return !local.holds(file) }) {
		return nil, err
	}
	return f.gather(key, files, func(_, _ int64) error { return f.giveWay() })
}

func (f *Fetcher) giveWay() error {
	if f.waiting.Load() > 0 {
		return errGaveWay
	}
	return nil
}
