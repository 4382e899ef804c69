package defs

import (
	"time"

	"footfall/anim"
)

// Mount is something to fly on. Its entity class is mount_ and its name.
type Mount struct {
	// Title is its name within a sentence.
	Title string
	// Prop has the place that is sat on at its origin.
	Prop PropID
	Seat anim.SeatStyle
	// Speed and Sprint are in map units a second. Response is how long it takes to gain or lose either.
	Speed, Sprint float32
	Response      time.Duration
	// Sound is heard as it is boarded, and Loop while it is ridden.
	Sound, Loop SoundID
}

func (m *Mount) read(r *reader) {
	c := r.catalogue
	m.Title = r.title("title", r.spokenName())
	m.Prop = refer(r, "prop", "prop", &c.Props, c.Props.Find(r.name))
	m.Seat = anim.SeatCrossLegged
	if r.flag("astride", false) {
		m.Seat = anim.SeatAstride
	}
	m.Speed = r.number("speed", 320, 1, 2000)
	m.Sprint = r.number("sprint", 1.4*m.Speed, 1, 2800)
	m.Response = r.seconds("response", 700*time.Millisecond, 50*time.Millisecond, 10*time.Second)
	m.Sound = refer(r, "sound", "sound", &c.Sounds, 0)
	m.Loop = refer(r, "loop", "sound", &c.Sounds, 0)
	if m.Prop == 0 {
		r.lacks("a prop to be drawn as")
	}
}

// Ridden returns the mount that a number shows under a rider. A script may give
// any number, and one that names none stands for the first.
func (c *Catalogue) Ridden(id MountID) *Mount {
	if c.Mounts.Name(id) == "" {
		id = 1
	}
	return c.Mounts.At(id)
}
