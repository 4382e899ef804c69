package kit

import . "footfall/assets/builtin/internal/mason"

// What is here stages a co-op game: its starts, goals, monsters and rewards.

// Starts adds a start for each of four players, about a place.
func (s *Site) Starts(p Place) {
	s.Marker("info_player_start", p)
	for _, at := range []Place{p.Step(-64, 16, 0), p.Step(64, 16, 0), p.Step(0, 56, 0)} {
		s.Marker("info_player_coop", at)
	}
}

// Objective states a goal once its name is used.
func (s *Site) Objective(name, goal string) {
	s.Brushes("target_objective").Text("targetname", name).Text("message", goal)
}

// Trip fires a target when a player first enters a box.
func (s *Site) Trip(b Box, target string) *Entity {
	return s.Brushes("trigger_once", Volume(b)).Text("target", target)
}

// Advice is shown to a player who is in a box, and again if they are there half a minute later.
func (s *Site) Advice(b Box, message string) {
	s.Brushes("trigger_multiple", Volume(b)).Text("message", message).Number("wait", 30)
}

// Counter fires a target once its name has been used so many times.
func (s *Site) Counter(name string, count float64, target string) *Entity {
	return s.Brushes("trigger_counter").Text("targetname", name).Number("count", count).Text("target", target)
}

// Secret counts as found when a player enters a box.
func (s *Site) Secret(b Box) { s.Brushes("trigger_secret", Volume(b)) }

// Item adds pick-ups that are taken once, in a row that runs right from a place on the floor.
func (s *Site) Item(p Place, classes ...string) {
	for i, class := range classes {
		s.Stand(class, p.Step(36*float64(i), 0, 2))
	}
}

// Monster stands on a place. Its kind is its class without "monster_".
func (s *Site) Monster(kind string, p Place) *Entity { return s.Marker("monster_"+kind, p) }

// Lurker is a monster that is absent until its name is used.
func (s *Site) Lurker(kind string, p Place, name string) *Entity {
	return s.Monster(kind, p).Text("targetname", name).Flag("trigger_spawn")
}

// Harder leaves an entity out at the lowest skill.
func Harder(e *Entity) *Entity { return e.Flag("not_easy") }

// Hardest keeps an entity for the highest skill.
func Hardest(e *Entity) *Entity { return Harder(e).Flag("not_normal") }
