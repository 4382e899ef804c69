package server

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"footfall/net/console"
	"footfall/net/sim"
	"footfall/net/sim/entities"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

const maxBots = 64

func bots(w *sim.World) []*sim.Entity {
	return slices.DeleteFunc(slices.Clone(w.Players()), func(p *sim.Entity) bool { return !p.IsBot() })
}

func (s *Server) addBots(c worldCall) (string, error) {
	name, count := console.Shorten(c.Text(), wire.MaxName), 1
	if n, err := strconv.Atoi(name); err == nil {
		name, count = "", n
	}
	if room := maxBots - len(bots(c.game.World)); count < 1 || count > room {
		return "", fmt.Errorf("addbot: there is room for %d more", room)
	}
	var names []string
	for range count {
		bot, err := entities.AddBot(c.game.World, name, s.settings.model)
		if err != nil {
			return "", err
		}
		names = append(names, c.game.Entity(bot).PlayerName())
	}
	if s.fillsWithBots() {
		people, _ := s.headcount()
		s.settings.botFill = min(people+len(bots(c.game.World)), maxBots) // or they would leave again
	}
	s.announce(shared.NoticeLine, strings.Join(names, ", ")+" joined")
	return "", nil
}

func (s *Server) clearBots(c worldCall) (string, error) {
	s.settings.botFill = 0
	leaving := bots(c.game.World)
	for _, bot := range leaving {
		c.game.RemovePlayer(bot.Handle())
	}
	return fmt.Sprintf("Bots removed: %d.", len(leaving)), nil
}

func (s *Server) carryBots(from, to *sim.World) {
	for _, bot := range bots(from) {
		if _, err := entities.AddBot(to, bot.PlayerName(), s.settings.model); err != nil {
			s.tellHost(err.Error())
		}
	}
}

func (s *Server) fillsWithBots() bool {
	return s.settings.botFill > 0 && s.level.game.Rules().Deathmatch
}

// fillWithBots adds a bot for an empty place, or takes one out for a person.
func (s *Server) fillWithBots() {
	const everyTicks = 4
	if !s.fillsWithBots() || s.tick%everyTicks != 0 {
		return
	}
	g := s.level.game
	people, _ := s.headcount()
	switch wanted, have := max(s.settings.botFill-people, 0), len(bots(g.World)); {
	case have < wanted:
		_, _ = entities.AddBot(g.World, "", s.settings.model) // a world that is full has no empty place
	case have > wanted:
		g.RemovePlayer(g.SpareBot().Handle())
	}
}
