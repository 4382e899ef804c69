package courtyard

import (
	. "footfall/assets/builtin/internal/kit"
	. "footfall/assets/builtin/internal/mason"
)

// skill is the lowest at which a monster is met.
type skill int

const (
	easy skill = iota
	normal
	hard
)

// foe is a monster of a fight. Its kind is a class without "monster_", or a variant of the soldier.
type foe struct {
	kind string
	from skill
	at   Place
}

func (s *site) foe(f foe) *Entity {
	var e *Entity
	if f.kind == "hound" || f.kind == "warden" {
		e = s.Monster(f.kind, f.at)
	} else {
		e = s.Monster("soldier", f.at).Text("variant", f.kind)
	}
	switch f.from {
	case normal:
		Harder(e)
	case hard:
		Hardest(e)
	}
	return e
}

// wave is monsters that come when its name is used. It fires any target once they are all down.
func (s *site) wave(name, then string, foes ...foe) {
	var counts [hard + 1]float64
	for _, f := range foes {
		s.foe(f).Text("targetname", name).Flag("trigger_spawn").Text("death_target", name+"_down")
		for at := f.from; at <= hard; at++ {
			counts[at]++
		}
	}
	if then == "" {
		return
	}
	counter := func(at skill) *Entity {
		return s.Counter(name+"_down", counts[at], then).Flag("no_message").Number("delay", 1)
	}
	counter(easy).Flag("not_normal").Flag("not_hard")
	counter(normal).Flag("not_easy").Flag("not_hard")
	Hardest(counter(hard))
}

// stock adds pick-ups where only co-op goes. Its ammunition comes back, since any number may play.
func (s *site) stock(class string, x, y, z float64) *Entity {
	e := s.Point(class, x, y, z+2).Flag("not_deathmatch")
	if class == "item_bullets" || class == "item_shells" {
		e.Flag("respawns")
	}
	return e
}

// pen is a barred recess, which opens with a wave. It returns the place inside.
func (s *site) pen(p Place, wave string) Place {
	s.Room(p.Box(Span(-DoorWidth/2, DoorWidth/2, 0, 112, 0, DoorHeight)), Vault())
	s.Detail(p.Put(Surround()))
	s.Portcullis(p, wave, "")
	s.Glow("light", p.Step(0, 84, 24), 150, "255 110 40").Number("wait", 2)
	return p.Step(0, 68, 0)
}
