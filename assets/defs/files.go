package defs

import (
	"cmp"
	"strings"
)

// Prop is a model that is not a character.
type Prop struct {
	// File is its name on the search path.
	File string
	// Flame scales the fire that it carries when it burns.
	Flame float32
	// Place is the file and line that declare it, for messages.
	Place string
}

func (p *Prop) read(r *reader) {
	p.Place = r.place
	p.File = r.file("models/props/"+r.name+".glb", ".glb", ".gltf")
	p.Flame = r.number("flame", 1, 0.1, 10)
}

// Sound is something to hear.
type Sound struct {
	// File is its name on the search path.
	File string
	// Reach is the distance in metres at which it has died away.
	Reach float32
	// Varies bends its pitch a little each time, for one that comes again and again.
	Varies bool
	// Caption is what a player who has captions on reads, or "" for one that does not matter.
	Caption string
	// Combat marks one that tells of a fight, which the music then follows.
	Combat bool
	// Place is the file and line that declare it, for messages.
	Place string
}

func (s *Sound) read(r *reader) {
	s.Place = r.place
	s.File = r.file("sounds/"+r.name+".wav", ".wav")
	s.Reach = r.number("reach", 40, 1, 1000)
	s.Varies = r.flag("varies", false)
	s.Caption = r.title("caption", "")
	s.Combat = r.flag("combat", false)
}

// Loop returns the ambient sound that a map means by a name: loop_NAME, or else NAME, or else 0.
func (c *Catalogue) Loop(name string) SoundID {
	name = strings.ToLower(strings.TrimSpace(name))
	return cmp.Or(c.Sounds.Find("loop_"+name), c.Sounds.Find(name))
}
