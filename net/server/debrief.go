package server

import (
	"cmp"
	"slices"
	"time"

	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/wire"
)

const (
	// tallyTime and endingTime are the longest that each is shown.
	tallyTime  = 6 * time.Second
	endingTime = time.Minute
	// skipAfter keeps one who jumps into the exit from skipping what follows.
	skipAfter = time.Second
)

// debrief is the tally of a co-op map. The world stands still while it is shown.
type debrief struct {
	wire.Debrief
	began time.Time
	// finished holds the clients who have asked to go on.
	finished map[*client]bool
}

// finishMap adds a finished map to its episode, and returns the request with where that goes on.
func (s *Server) finishMap(request game.MapRequest) game.MapRequest {
	l := s.level
	episode := &request.Entrance.Episode
	episode.First, episode.Tally = cmp.Or(l.game.Episode.First, l.source), l.game.Episode.Tally.Add(request.Tally)
	if !request.Seamless {
		l.debrief = &debrief{began: s.now, finished: map[*client]bool{},
			Debrief: wire.Debrief{Title: cmp.Or(l.bsp.Title(), l.bsp.Name), Map: request.Tally, Episode: episode.Tally}}
	}
	if request.Ending {
		l.debrief.Ending = request.Reason
	}
	return request
}

// beginAgain follows an ending with the rotation's next map, or else the episode's first.
func (s *Server) beginAgain(first string) {
	if len(s.settings.maps()) > 0 {
		s.rotate(s.comingMaps())
	} else {
		s.rotate([]string{first, s.level.source})
	}
}

// debriefing reports whether anybody is still reading the tally.
func (s *Server) debriefing() bool {
	if s.level == nil || s.level.debrief == nil {
		return false
	}
	d, longest := s.level.debrief, tallyTime
	if d.Ending != "" {
		longest = endingTime
	}
	return s.now.Sub(d.began) < longest && slices.ContainsFunc(s.clients, func(c *client) bool { return c.view != nil && !d.finished[c] })
}

// hear notes a client's wish to go on.
func (d *debrief) hear(c *client, buttons move.Buttons, now time.Time) {
	if d != nil && buttons&(move.Jump|move.Use) != 0 && now.Sub(d.began) >= skipAfter {
		d.finished[c] = true
	}
}

// shown returns the debrief as clients have it.
func (d *debrief) shown() wire.Debrief {
	if d == nil {
		return wire.Debrief{}
	}
	return d.Debrief
}
