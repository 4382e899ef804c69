package server

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"footfall/net/console"
	"footfall/net/sim"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// sideChangePeriod is the least time between a guest's changes of team, each of which is a fresh body.
const sideChangePeriod = 5 * time.Second

// matchCommands are those by which players take part in a match.
func (s *Server) matchCommands() []console.Command {
	return []console.Command{
		{Name: "team", Usage: "[red|blue]", Help: "Play for a team. The default is the other one.", Public: true, Run: s.asPlayer(s.chooseTeam)},
		{Name: "spectate", Help: "Watch without a body, or play again.", Public: true, Run: s.asPlayer(s.spectate)},
		{Name: "ready", Help: "Say that the warm-up may end, or take that back.", Public: true, Run: s.asPlayer(s.ready)},
		{Name: "say_team", Usage: "TEXT", Help: "Send a line of chat to your team.", Public: true, Literal: true, Run: s.asPlayer(s.sayTeam)},
		{Name: "callvote", Usage: "map NAME|mode MODE|kick PLAYER|restart", Help: "Put a question to the players.",
			Public: true, Run: s.asPlayer(s.callVote)},
		{Name: "vote", Usage: "yes|no|1..4", Help: "Answer the question that is being asked.", Public: true, Run: s.asPlayer(s.vote)},
	}
}

// withScriptsFirst lets scripts that start have any name of matchCommands for a command of their own.
func (s *Server) withScriptsFirst(start func()) {
	for _, command := range s.matchCommands() {
		s.console.Remove(command.Name)
	}
	start()
	for _, command := range s.matchCommands() {
		if _, taken := s.console.Find(command.Name); !taken {
			s.console.Add(command)
		}
	}
	s.broadcast(wire.Message{Commands: s.commandHelp()})
}

// asPlayer makes a command of a function that needs a client who is in the map.
func (s *Server) asPlayer(run func(*console.Call, *client, *sim.Entity) error) func(*console.Call) error {
	return func(call *console.Call) error {
		c := s.caller(call)
		body := s.bodyOf(c)
		if body == nil {
			return errors.New("only a player can do that")
		}
		return run(call, c, body)
	}
}

// mayChangeSides counts a change of team, or to or from watching.
func (s *Server) mayChangeSides(c *client) error {
	if !c.isHost() && s.now.Before(c.settledAt) {
		return errors.New("you have just changed sides: wait five seconds")
	}
	c.settledAt = s.now.Add(sideChangePeriod)
	return nil
}

func (s *Server) chooseTeam(call *console.Call, c *client, body *sim.Entity) error {
	g := s.level.game
	team := map[string]uint8{"red": shared.Red, "blue": shared.Blue}[strings.ToLower(call.Text())]
	switch {
	case !g.Rules().Teams:
		return errors.New("this mode has no teams")
	case team == 0 && len(call.Args) > 0:
		return console.ErrUsage
	case team == 0 && body.Bodiless():
		team = g.Weaker(body)
	case team == 0:
		team = shared.Rival(body.Team())
	case team == body.Team():
		return nil
	}
	if !g.HasRoom(team, body) {
		return fmt.Errorf("%s would have too many players", shared.TeamName(team))
	}
	if err := s.takePlace(c); err != nil {
		return err
	}
	g.SetTeam(body, team)
	s.announce(shared.NoticeLine, c.player.Name+" plays for "+shared.TeamName(team))
	return nil
}

// takePlace has a client play, if there is a place for one who was watching.
func (s *Server) takePlace(c *client) error {
	if c.watching && !c.isHost() {
		if err := s.room(false); err != nil {
			return err
		}
	}
	if err := s.mayChangeSides(c); err != nil {
		return err
	}
	c.watching = false
	return nil
}

func (s *Server) spectate(call *console.Call, c *client, body *sim.Entity) error {
	if body.Bodiless() {
		if err := s.takePlace(c); err != nil {
			return err
		}
		s.level.game.Respawn(body)
		call.Printf("You are back in the game.")
		return nil
	}
	if err := s.room(true); err != nil && !c.isHost() {
		return err
	}
	if err := s.mayChangeSides(c); err != nil {
		return err
	}
	c.watching = true
	s.level.game.Spectate(body)
	call.Printf("You are watching. Type spectate again to play.")
	return nil
}

func (s *Server) ready(_ *console.Call, _ *client, body *sim.Entity) error {
	s.level.game.SetReady(body, !s.level.game.Ready(body))
	return nil
}

// sayTeam is say for a team, or among spectators. Without either it is say itself.
func (s *Server) sayTeam(call *console.Call, c *client, body *sim.Entity) error {
	if !s.level.game.Rules().Teams && !body.Bodiless() {
		return s.say(call)
	}
	text, err := s.chatLine(call)
	if text == "" {
		return err
	}
	for _, other := range s.clients {
		if mate := s.bodyOf(other); mate != nil && mate.Team() == body.Team() && mate.Bodiless() == body.Bodiless() {
			other.send(wire.Message{Notice: &wire.Notice{Kind: shared.NoticeTeamChat, Text: "[Team] " + c.player.Name + ": " + text}})
		}
	}
	return nil
}
