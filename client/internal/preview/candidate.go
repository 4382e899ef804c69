package preview

import (
	"os"
	"slices"
	"time"

	"footfall/assets/library"
	"footfall/assets/model"
)

// checkPeriod is how often a Candidate looks whether its files have been saved.
const checkPeriod = 300 * time.Millisecond

// Candidate is a character that is looked at and not worn. No server hears of it,
// so it reaches no guest and no demo. It is loaded again when it is saved.
type Candidate struct {
	library *library.Library
	name    string
	job     *library.Job[version]
	shown   version
	checked time.Time
}

// version is a character as its files were at some times.
type version struct {
	model *model.Model
	saved []time.Time
	// assembled is set for one that the first file alone would not give again.
	assembled bool
}

// NewCandidate starts to load a character that the user named or, given a hash,
// one that a host did.
func NewCandidate(lib *library.Library, name, hash string) *Candidate {
	c := &Candidate{library: lib, name: name}
	if hash == "" {
		c.job = library.Start(func() (version, error) { return c.load(version{}) })
		return c
	}
	c.name = ""
	c.job = library.Start(func() (version, error) {
		m, err := lib.FindModel(name, hash).Wait()
		return version{model: m}, err
	})
	return c
}

// NewDropped starts to load some files in turn. Those that hold only clips are added
// to the character before them, or to the one that was shown, which may be nil.
func NewDropped(lib *library.Library, shown *model.Model, files []string) *Candidate {
	return &Candidate{library: lib, name: files[0], job: library.Start(func() (version, error) {
		v := version{model: shown}
		for i, file := range files {
			m, onlyClips, err := lib.LoadOnto(v.model, file)
			if err != nil {
				return version{model: v.model, assembled: true}, err
			}
			v = version{model: m, assembled: onlyClips || i > 0}
		}
		return v, nil
	})}
}

// Loading reports whether the first load has yet to be seen to end.
func (c *Candidate) Loading() bool { return c.checked.IsZero() }

// Model returns the last version that loaded, or nil.
func (c *Candidate) Model() *model.Model { return c.shown.model }

// Update moves the loading on, and returns each failure once.
func (c *Candidate) Update(now time.Time) (err error) {
	if c.job.Done() {
		c.shown, err = c.job.Wait()
		c.job, c.checked = nil, now
	}
	if c.job == nil && c.name != "" && c.shown.model != nil && !c.shown.assembled && now.Sub(c.checked) > checkPeriod {
		last := c.shown
		c.job = library.Start(func() (version, error) { return c.load(last) })
	}
	return err
}

// load returns the last version if its files are as they were, or are now broken.
func (c *Candidate) load(last version) (version, error) {
	saved := c.savedAt(last.model)
	if last.model != nil && slices.EqualFunc(saved, last.saved, time.Time.Equal) {
		return last, nil
	}
	m, err := c.library.LoadModel(c.name)
	if err != nil {
		return version{model: last.model, saved: saved}, err
	}
	if last.model == nil {
		saved = c.savedAt(m)
	}
	return version{model: m, saved: saved}, nil
}

func (c *Candidate) savedAt(m *model.Model) (times []time.Time) {
	if m == nil {
		return nil
	}
	for _, part := range library.ModelParts(c.library.ModelFile(c.name), m) {
		if info, err := os.Stat(part); err == nil {
			times = append(times, info.ModTime())
		}
	}
	return times
}
