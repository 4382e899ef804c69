package server

import (
	"errors"
	"slices"
	"strings"

	"footfall/net/console"
)

func (v *settings) maps() []string { return strings.Fields(strings.ReplaceAll(v.rotation, ",", " ")) }

// comingMaps moves the rotation on, and returns all of its maps from the next
// one. The present map comes last, for when none of those will load.
func (s *Server) comingMaps() []string {
	maps := s.settings.maps()
	if s.level == nil {
		return maps
	}
	present := func(name string) bool { return strings.EqualFold(name, s.level.bsp.Name) || name == s.level.source }
	// A map may be listed twice, so its name alone does not say where we are.
	if s.turn >= len(maps) || !present(maps[s.turn]) {
		s.turn = slices.IndexFunc(maps, present)
	}
	s.turn = (s.turn + 1) % max(len(maps), 1)
	return slices.Concat(maps[s.turn:], maps[:s.turn], []string{s.level.source})
}

// rotate changes to the first of some maps that will load.
func (s *Server) rotate(maps []string) {
	if len(maps) > 0 {
		change := s.changeLevel(maps[0])
		change.unasked, change.fallbacks = true, maps[1:]
	}
}

func (s *Server) nextMap(call *console.Call) error {
	if len(s.settings.maps()) == 0 {
		return errors.New("there is no next map: list some in maprotation")
	}
	before := s.level
	s.rotate(s.comingMaps())
	call.Until(func() (bool, error) {
		if s.change == nil && s.level == before {
			return true, errors.New("no map of maprotation could be loaded")
		}
		return s.change == nil, nil
	})
	return nil
}
