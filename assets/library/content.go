package library

import (
	"bytes"
	"fmt"
	"slices"

	"footfall/assets"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/assets/model"
)

// Content is a catalogue with the props and sounds that it names. Nothing changes
// it once it is loaded.
type Content struct {
	*defs.Catalogue
	// Hash identifies all of its files, and TextHash its declarations alone.
	Hash, TextHash string
	Warnings       []string

	// props and sounds are by ID.
	props  []*model.Model
	sounds []*Sound
	bundle Bundle
}

// Sound is a sound's entry, and its file.
type Sound struct {
	*defs.Sound
	Name string
	Data []byte
	// Of is the Soundscape that it belongs to, or nil for one of the catalogue's.
	Of *Soundscape
}

// IsMusic reports whether it is a layer of a map's music.
func (s *Sound) IsMusic() bool { return s.Of != nil && (s == s.Of.Music || s == s.Of.Combat) }

// Prop returns a prop's model, or nil for an ID that names none.
func (c *Content) Prop(id defs.PropID) *model.Model {
	if int(id) >= len(c.props) {
		return nil
	}
	return c.props[id]
}

// Sound returns a sound, or nil for an ID that names none.
func (c *Content) Sound(id defs.SoundID) *Sound {
	if int(id) >= len(c.sounds) {
		return nil
	}
	return c.sounds[id]
}

// Bundle returns all that it was made from.
func (c *Content) Bundle() (*Bundle, error) {
	_, err := measure(c.bundle.Files, maxContentBytes)
	return &c.bundle, err
}

const (
	// maxContentBytes bounds a catalogue's files as they travel.
	maxContentBytes = 256 << 20
	// In a Bundle, each declaration's name follows layerPrefix, its layer and a slash.
	layerPrefix = "layer"
)

// declarations reads the search path's. A game with a manifest need not write one for each prop and sound.
func (l *Library) declarations() ([]defs.Source, error) {
	sources, err := defs.Find(l.files)
	var games []*assets.Path
	for _, game := range l.plan().games {
		if game.isGame() {
			games = append(games, game.files)
		}
	}
	return defs.WithImplied(sources, games), err
}

// LoadCatalogue reads the catalogue of the search path, without the files that it names.
func (l *Library) LoadCatalogue() (*defs.Catalogue, error) {
	sources, err := l.declarations()
	if err != nil {
		return nil, err
	}
	return defs.Parse(sources)
}

// LoadContent reads the catalogue of the search path, with its props and sounds.
func (l *Library) LoadContent() (*Content, error) {
	sources, err := l.declarations()
	if err != nil {
		return nil, err
	}
	if last := l.knownContent(); last != nil && last.isCurrent(sources, l.files) {
		return last, nil
	}
	c, err := loadContent(sources, l.files)
	if err == nil {
		l.KeepContent(c)
	}
	return c, err
}

// KeepContent lets a Fetcher find the catalogue that is in play.
func (l *Library) KeepContent(c *Content) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.lastContent = c
}

func (l *Library) knownContent() *Content {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.lastContent
}

// isCurrent reports whether loading again would give the same.
func (c *Content) isCurrent(sources []defs.Source, files *assets.Path) bool {
	if text := bundleSources(sources); text.hash() != c.TextHash {
		return false
	}
	for i := len(sources); i < len(c.bundle.Files); i++ {
		if data, err := files.ReadFile(c.bundle.Files[i].Name); err != nil || !bytes.Equal(data, c.bundle.Contents[i]) {
			return false
		}
	}
	return true
}

func bundleSources(sources []defs.Source) (b Bundle) {
	for _, source := range sources {
		b.add(fmt.Sprintf("%s%d/%s", layerPrefix, source.Layer, source.Name), source.Text)
	}
	return b
}

func (b *Bundle) hash() string { return digest(fmt.Append(nil, b.Files)) }

func loadContent(sources []defs.Source, files *assets.Path) (*Content, error) {
	catalogue, err := defs.Parse(sources)
	if err != nil {
		return nil, err
	}
	c := &Content{Catalogue: catalogue, bundle: bundleSources(sources), props: []*model.Model{nil}, sounds: []*Sound{nil}}
	c.TextHash = c.bundle.hash()
	memory := 0
	for _, prop := range c.Props.All() {
		m, err := c.loadProp(prop, files)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", prop.Place, err)
		}
		c.props = append(c.props, m)
		memory += footprint(m)
		if memory > maxCastMemory {
			return nil, fmt.Errorf("%s: the props up to this one take over the limit of %d MB of memory", prop.Place, maxCastMemory>>20)
		}
	}
	for id, sound := range c.Sounds.All() {
		data, err := gatherer{&c.bundle, files}.ReadFile(sound.File)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", sound.Place, err)
		}
		c.sounds = append(c.sounds, &Sound{Sound: sound, Name: c.Sounds.Name(id), Data: data})
	}
	c.Hash = c.bundle.hash()
	return c, nil
}

// loadProp lets our own file stand in where a game folder replaces it by a broken one.
func (c *Content) loadProp(prop *defs.Prop, files model.Files) (*model.Model, error) {
	before := c.bundle
	m, err := model.LoadProp(gatherer{&c.bundle, files}, prop.File)
	if err == nil {
		return m, nil
	}
	c.bundle = before
	ours, missing := model.LoadProp(gatherer{&c.bundle, model.FS(builtin.FS())}, prop.File)
	if missing != nil {
		return nil, err
	}
	c.Warnings = append(c.Warnings, err.Error()+"; the built-in one stands in")
	return ours, nil
}

// gatherer adds to a Bundle each file that is read through it, once.
type gatherer struct {
	bundle *Bundle
	files  model.Files
}

func (g gatherer) ReadFile(name string) ([]byte, error) {
	clean, _ := assets.Clean(name)
	if i := slices.IndexFunc(g.bundle.Files, func(f File) bool { return f.Name == clean }); i >= 0 {
		return g.bundle.Contents[i], nil
	}
	data, err := g.files.ReadFile(name)
	if err == nil {
		g.bundle.add(clean, data)
	}
	return data, err
}
