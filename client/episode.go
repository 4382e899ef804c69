package client

import (
	"footfall/client/internal/menu"
	"footfall/client/session"
)

// followEnding takes one who plays alone back to the menu, once an episode's ending has been shown.
func (g *game) followEnding(s *session.Session) {
	scores := s.Scores()
	_, watching := s.Playback()
	showing := scores.Debrief.Ending != "" && s.IsHost() && !watching && len(scores.Players)-scores.Bots() == 1
	if g.ending && scores.Debrief.Ending == "" {
		g.menu.Open(menu.Play)
	}
	g.ending = showing
}
