package server

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"footfall/assets/library"
	"footfall/net/console"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// operatorName signs the chat that is typed at the server's own console.
const operatorName = "Server"

var errNoMap = errors.New("no map is running: start one with map NAME")

// sessionCommands are those about the game as a whole.
func (s *Server) sessionCommands() []console.Command {
	return []console.Command{
		{Name: "map", Usage: "NAME|FILE", Help: "Play a map.", Run: s.mapCommand},
		{Name: "newgame", Help: "Start the game on the search path from its first map, in its first mode.", Run: s.newGame},
		{Name: "maps", Help: "List the maps on the search path.", Run: s.maps},
		{Name: "restart", Help: "Start the map again.", Run: s.restart},
		{Name: "nextmap", Help: "Go on to the next map of maprotation.", Run: s.nextMap},
		{Name: "pause", Help: "Stop or start time, in a game with one player.", Run: s.pause},
		{Name: "say", Usage: "TEXT", Help: "Send a line of chat to everybody.", Public: true, Literal: true, Run: s.say},
		{Name: "status", Usage: "[json]", Help: "Show the map and who is playing.", Public: true, Run: s.status},
		{Name: "quit", Help: "End the game.", Run: func(*console.Call) error {
			s.quitting = true
			s.operator.Clear()
			return nil
		}},
	}
}

// caller returns the client that ran a command, or nil for the operator.
func (s *Server) caller(call *console.Call) *client {
	if i := slices.IndexFunc(s.clients, func(c *client) bool { return c.number == call.Caller }); i >= 0 {
		return s.clients[i]
	}
	return nil
}

func (s *Server) mapCommand(call *console.Call) error {
	if len(call.Args) == 0 {
		return console.ErrUsage
	}
	s.changeLevel(call.Text()).awaitedBy(call)
	return nil
}

func (s *Server) restart(call *console.Call) error {
	if s.level == nil {
		return errNoMap
	}
	s.changeLevel(s.level.source).awaitedBy(call)
	return nil
}

func (c *levelChange) awaitedBy(call *console.Call) {
	call.Until(func() (bool, error) { return c.ended, c.err })
}

// whenDone holds a command's queue until a Job has ended, and then finishes the command with its result.
func whenDone[T any](call *console.Call, job *library.Job[T], finish func(T) error) {
	call.Until(func() (bool, error) {
		if !job.Done() {
			return false, nil
		}
		result, err := job.Wait()
		if err == nil {
			err = finish(result)
		}
		return true, err
	})
}

func (s *Server) maps(call *console.Call) error {
	job := library.Start(func() ([]string, error) { return s.config.Library.Maps(), nil })
	whenDone(call, job, func(names []string) error {
		call.PrintList(names)
		return nil
	})
	return nil
}

func (s *Server) pause(call *console.Call) error {
	if s.level == nil {
		return errNoMap
	}
	if !s.level.paused && len(s.players()) > 1 {
		return errors.New("only a game with one player can be paused")
	}
	s.level.paused = !s.level.paused
	if s.level.paused {
		call.Printf("paused")
	}
	return nil
}

func (s *Server) say(call *console.Call) error {
	name := operatorName
	if c := s.caller(call); c != nil {
		name = c.player.Name
	}
	text, err := s.chatLine(call)
	if text != "" {
		s.announce(shared.NoticeChat, name+": "+text)
	}
	return err
}

// chatLine returns what a call says, or "" if it is not to be heard.
func (s *Server) chatLine(call *console.Call) (string, error) {
	text := console.Shorten(call.Text(), wire.MaxChat)
	switch c := s.caller(call); {
	case text == "":
		return "", console.ErrUsage
	case c != nil && !c.isHost() && !c.chat.AllowN(s.now, 1):
		return "", errors.New("too much chat: wait a moment")
	case !s.allowChat(call, text):
		return "", nil
	}
	return text, nil
}

// statusReport is the answer to "status json".
type statusReport struct {
	Map      string    `json:"map"`
	Tick     wire.Tick `json:"tick"`
	Players  int       `json:"players"`
	NPCs     int       `json:"npcs"`
	Entities int       `json:"entities"`
	Bots     int       `json:"bots"`
}

func (s *Server) status(call *console.Call) error {
	report := statusReport{Tick: s.tick, Players: len(s.players())}
	if l := s.level; l != nil {
		report.Map, report.NPCs, report.Entities = l.bsp.Name, len(l.game.NPCs()), l.world.SlotsInUse()
		report.Bots = len(bots(l.world))
		report.Players += report.Bots
	}
	switch strings.ToLower(call.Text()) {
	case "json":
		line, err := json.Marshal(report)
		call.Printf("%s", line)
		return err
	case "":
	default:
		return console.ErrUsage
	}
	call.Printf("map %s, tick %d: %d players, %d NPCs, %d entities", report.Map, report.Tick, report.Players, report.NPCs, report.Entities)
	for _, c := range s.players() {
		where := "" // a player's address is for the host's eyes
		if !call.Guest {
			where = c.conn.Peer().String()
		}
		if n := c.verdicts.count; n > 0 {
			where += fmt.Sprintf("  shots moved or lost: %d", n)
		}
		call.Printf("%4d  %-*s %4d ms  %s", c.number, wire.MaxName, c.player.Name, c.conn.Stats().RTT.Milliseconds(), where)
	}
	return nil
}
