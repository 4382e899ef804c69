// Package sound mixes the game's sounds by where they are, and plays the mix
// on the sound card if there is one.
package sound

import (
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/library"
)

const (
	// Rate is the mix's frames a second. A frame is two float32 samples.
	Rate       = 48000
	frameBytes = 8
	// maxVoices is the most sounds that play at once. The quietest give way.
	maxVoices = 48
	// glide is the share of a change of volume that is made in each frame: it
	// takes about 10 ms, too slow to click.
	glide   = 1.0 / 480
	silence = 1e-4
)

// mostClips is more than one catalogue has. Past it, those of earlier ones are let go.
const mostClips = 1024

// Mixer holds the sounds that are playing. Read may be called from the sound
// card's goroutine, and the other methods from one other.
type Mixer struct {
	warn  func(error)
	clips map[*library.Sound]*clip // nil for a sound that failed to load
	ofMap *mapClips
	pitch uint32 // the state of the generator that varies it

	mu       sync.Mutex
	listener Listener
	volume   float32
	voices   []voice
	mix      []float32
}

// NewMixer returns a Mixer at full volume. It tells warn, once each, of sounds
// that it cannot load.
func NewMixer(warn func(error)) *Mixer {
	return &Mixer{warn: warn, clips: map[*library.Sound]*clip{}, volume: 1, listener: Listener{UnitsPerMetre: 1}}
}

// Listen moves the listener, and sets the volume from 0 to 1.
func (m *Mixer) Listen(l Listener, volume float32) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.listener, m.volume = l, volume*volume // A square is close to how loudness is heard.
}

// Play starts a sound.
func (m *Mixer) Play(s Source) {
	c := m.load(s.Sound)
	if c == nil && s.Sound != nil && s.Sound.Of != nil {
		m.ofMap.await(s)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if c != nil {
		m.start(voice{Source: s, clip: c, step: c.rate / Rate * m.vary(s), gain: m.listener.gains(s), muffled: s.Muffling})
	}
}

// Loop makes these the sounds that go round and round. One with the same ID and
// Sound as last time carries on; others fade in or out.
func (m *Mixer) Loop(sources []Source) {
	m.playAwaited()
	for _, s := range sources {
		m.load(s.Sound)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	for i := range m.voices {
		m.voices[i].ending = m.voices[i].loop
	}
	for _, s := range sources {
		c := m.load(s.Sound)
		if c == nil || loudness(m.listener.gains(s)) < silence {
			continue
		}
		if i := slices.IndexFunc(m.voices, func(v voice) bool { return v.loop && v.ID == s.ID && v.Sound == s.Sound }); i >= 0 {
			m.voices[i].Source, m.voices[i].ending = s, false
			continue
		}
		m.start(voice{Source: s, clip: c, loop: true, step: c.rate / Rate, at: m.entrance(s, c), muffled: s.Muffling})
	}
}

// entrance returns where in its clip a loop begins. A layer of music falls in with the other.
// Anything else has its own place, or a row of torches would beat together.
func (m *Mixer) entrance(s Source, c *clip) float64 {
	if !s.Sound.IsMusic() {
		return float64(uint(s.ID) * 7919 % uint(len(c.samples)))
	}
	for i := range m.voices {
		if v := &m.voices[i]; v.Sound.IsMusic() && v.Sound.Of == s.Sound.Of {
			return v.at * c.rate / v.clip.rate
		}
	}
	return 0
}

func (m *Mixer) start(v voice) {
	level := loudness(m.listener.gains(v.Source))
	if level < silence {
		return
	}
	if len(m.voices) < maxVoices {
		m.voices = append(m.voices, v)
		return
	}
	if v.Sound.IsMusic() {
		level = math.MaxFloat32
	}
	quietest := -1
	for i := range m.voices {
		if m.voices[i].Sound.IsMusic() {
			continue // It would lose its place.
		}
		if other := loudness(m.listener.gains(m.voices[i].Source)); other < level || other == level && quietest < 0 && !v.loop {
			quietest, level = i, other
		}
	}
	if quietest >= 0 {
		m.voices[quietest] = v
	}
}

// vary bends the pitch of sounds that come again and again, by up to 4%.
func (m *Mixer) vary(s Source) float64 {
	if s.Sound.Varies {
		m.pitch = m.pitch*1664525 + 1013904223
		return 0.96 + 0.08*float64(m.pitch)/math.MaxUint32
	}
	return 1
}

func (m *Mixer) load(s *library.Sound) *clip {
	if s != nil && s.Of != nil {
		return m.loadOfMap(s)
	}
	c, tried := m.clips[s]
	if tried || s == nil {
		return c
	}
	if len(m.clips) == mostClips {
		clear(m.clips)
	}
	c, err := decodeWave(s.Data, false)
	if err != nil {
		m.warn(fmt.Errorf("%s: %w", s.File, err))
	}
	m.clips[s] = c
	return c
}

// Read fills p with the next frames of the mix. It never ends or fails.
func (m *Mixer) Read(p []byte) (int, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	samples := len(p) / frameBytes * 2
	m.mix = slices.Grow(m.mix[:0], samples)[:samples]
	clear(m.mix)
	playing := m.voices[:0]
	for _, v := range m.voices {
		var target [2]float32
		if !v.ending {
			target = m.listener.gains(v.Source)
		}
		if v.add(m.mix, target) {
			playing = append(playing, v)
		}
	}
	m.voices = playing
	for i, sample := range m.mix {
		binary.LittleEndian.PutUint32(p[4*i:], math.Float32bits(limit(sample*m.volume)))
	}
	return 4 * samples, nil
}

// limit leaves quiet samples be, and bends loud ones so that they never clip.
func limit(sample float32) float32 {
	const knee = 0.7
	over := mgl32.Abs(sample) - knee
	if over <= 0 {
		return sample
	}
	return float32(math.Copysign(float64(knee+(1-knee)*over/(over+1-knee)), float64(sample)))
}
