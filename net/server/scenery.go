package server

import (
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// toldScenery is what a level's clients have been told of its lights and area portals.
type toldScenery struct {
	revision uint32
	styles   [shared.LightStyles]string
	closed   []int32
}

// scenery is for a client that enters the level.
func (l *level) scenery() wire.Message {
	styles := l.told.styles[:]
	for len(styles) > 0 && styles[len(styles)-1] == "" {
		styles = styles[:len(styles)-1]
	}
	return wire.Message{Scenery: &wire.Scenery{Styles: styles, ClosedPortals: l.told.closed, Leak: l.bsp.LeakPath}}
}

// updateScenery tells clients of the styles that have changed. All of them take
// over 400 bytes, and a script may flicker a light in every tick.
func (s *Server) updateScenery() {
	w, told := s.level.world, &s.level.told
	if w.SceneryRevision() == told.revision {
		return
	}
	now := toldScenery{w.SceneryRevision(), w.LightPatterns(), w.ClosedPortals()}
	change := wire.SceneryChange{ClosedPortals: now.closed}
	for style, pattern := range now.styles {
		if pattern != told.styles[style] {
			change.Styles = append(change.Styles, wire.LightStyle{Style: uint8(style), Pattern: pattern})
		}
	}
	*told = now
	s.broadcast(wire.Message{SceneryChange: &change})
}
