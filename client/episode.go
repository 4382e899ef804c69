package client

import "footfall/client/session"

// followEnding greets one who plays alone with the first screen again, once an episode's ending has given way to a map.
func (g *game) followEnding(s *session.Session) {
	scores := s.Scores()
	if g.ending && scores.Debrief.Ending == "" && !scores.Deathmatch {
		g.first.Open()
	}
	_, watching := s.Playback()
	g.ending = scores.Debrief.Ending != "" && s.IsHost() && !watching && len(scores.Players)-scores.Bots() == 1
}
