package library

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/assets/profile"
)

// What one map may ask for. The rest is left out.
const (
	maxSpeakers   = 1024
	maxSoundBytes = 128 << 20
)

// Soundscape is a map's own music and ambient sounds.
type Soundscape struct {
	// Music is nil where the map has none, or its file is missing. Combat, unless it is nil,
	// plays in step with it, and takes its place in a fight.
	Music, Combat *Sound
	// Outdoors and Indoors are the catalogue's loops that are heard under the sky and under a roof, or 0.
	Outdoors, Indoors defs.SoundID
	Speakers          []Speaker
	// OneShots holds the target_speakers that have their files, by their places among the map's Entities.
	OneShots map[int]Speaker
	// Missing names the files that it asks for in vain.
	Missing []string
	// files holds each one that was read, the music first.
	files []*Sound
}

// Speaker is an ambient_sound that names a file, a volume or a radius.
type Speaker struct {
	At mgl32.Vec3
	// Sound is nil where the file is missing. One that has a StandIn then plays its loop from the catalogue.
	Sound   *Sound
	StandIn bool
	// Volume is from 0 to 1, and Radius in map units, or 0 for the loop's own reach. Everywhere overrides Radius.
	Volume, Radius float32
	Everywhere     bool
	// Once is set for an ambient_sound whose file does not loop, and so plays whenever it is switched on.
	Once bool
}

// soundReader reads each of one map's sound files once.
type soundReader struct {
	files *assets.Path
	scape *Soundscape
	read  map[string]*Sound
	bytes int
}

// LoadSoundscape reads the sound files that a map names, by themselves or through the catalogue's music.
func (l *Library) LoadSoundscape(m *bsp.Map, c *defs.Catalogue) *Soundscape {
	return readSoundscape(l.soundPath(m), m, c)
}

// soundPath returns where a map's sound files are sought. One that was fetched came without them.
func (l *Library) soundPath(m *bsp.Map) *assets.Path {
	if m.Fetched {
		return l.files
	}
	return cmp.Or(m.Files(), l.files)
}

func readSoundscape(files *assets.Path, m *bsp.Map, c *defs.Catalogue) *Soundscape {
	r := soundReader{files: files, scape: &Soundscape{OneShots: map[int]Speaker{}}, read: map[string]*Sound{}}
	translator := m.Profile.Translator()
	for number, dict := range m.Entities {
		ours := dict.Translated(translator)
		switch class := ours.Class(); {
		case class == "worldspawn":
			r.music(ours.Get("music"), c)
			r.scape.Outdoors, r.scape.Indoors = c.Loop(ours.Get("ambience")), c.Loop(ours.Get("ambience_indoors"))
		case class == "ambient_sound" && ours.Get("file")+ours.Get("volume")+ours.Get("radius") != "" && len(r.scape.Speakers) < maxSpeakers:
			r.scape.Speakers = append(r.scape.Speakers, r.speaker(ours, m.Profile.Name))
		case class == "target_speaker" && len(r.scape.OneShots) < maxSpeakers:
			if s := r.speaker(ours, m.Profile.Name); s.Sound != nil {
				r.scape.OneShots[number] = s
			}
		}
	}
	return r.scape
}

// music reads an entry of the catalogue, or else a file.
func (r *soundReader) music(name string, c *defs.Catalogue) {
	piece := c.Music.At(c.Music.Find(strings.ToLower(name)))
	// Quake II's tracks are often named by their number alone.
	r.scape.Music = r.sound(cmp.Or(piece.Calm, name), strings.Replace(name, "/track", "/", 1))
	if piece.Combat != piece.Calm {
		r.scape.Combat = r.sound(piece.Combat)
	}
}

func (r *soundReader) speaker(dict bsp.Dict, game string) Speaker {
	number := func(key string, usual float64) float32 { return float32(append(bsp.Numbers(dict.Get(key)), usual)[0]) }
	at, file := append(bsp.Numbers(dict.Get("origin")), 0, 0, 0), strings.TrimPrefix(dict.Get("file"), "*")
	s := Speaker{
		At: mgl32.Vec3{float32(at[0]), float32(at[1]), float32(at[2])}, Sound: r.sound(file, "sound/"+file), StandIn: dict.Get("sound") != "none",
		Volume: mgl32.Clamp(number("volume", 1), 0, 1), Radius: number("radius", 0),
	}
	switch {
	case s.Sound != nil:
		s.Radius = number("radius", 1000)
	case file != "":
		s.Volume, s.Radius = 1, 0 // They were chosen for the file, and not for its stand-in.
	}
	s.Everywhere = s.Radius < 0
	// There, only a file with a cue point loops.
	s.Once = game == profile.GoldSrc && s.Sound != nil && bytes.HasPrefix(s.Sound.Data, []byte("RIFF")) && !bytes.Contains(s.Sound.Data, []byte("cue "))
	return s
}

// sound reads the first of some names that there is, in any format, or returns nil.
func (r *soundReader) sound(names ...string) *Sound {
	sound, tried := r.read[names[0]]
	if tried || names[0] == "" {
		return sound
	}
	var rivals []string
	for _, name := range names {
		for _, extension := range [...]string{".ogg", ".wav", ".mp3"} {
			rivals = append(rivals, strings.TrimSuffix(name, path.Ext(name))+extension)
		}
	}
	if found := r.files.Find(rivals...); len(found) > 0 && r.bytes < maxSoundBytes {
		data, err := r.files.ReadFile(found[0].Name)
		r.bytes += len(data)
		if err == nil && r.bytes <= maxSoundBytes {
			sound = &Sound{Sound: &defs.Sound{File: found[0].Name}, Name: found[0].Name, Data: data, Of: r.scape}
			r.scape.files = append(r.scape.files, sound)
		}
	}
	if sound == nil {
		r.scape.Missing = append(r.scape.Missing, names[0])
	}
	r.read[names[0]] = sound
	return sound
}
