package server

import (
	"cmp"
	"crypto/subtle"
	"errors"
	"fmt"
	"image/color"
	"slices"
	"strings"
	"time"

	"golang.org/x/time/rate"

	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// What a client may ask of the server.
const (
	// maxConnections includes those that have yet to say hello, within helloTime.
	maxConnections = 2 * MaxPlayers
	helloTime      = 10 * time.Second
	// packetsPerTick bounds the time spent on one client. The rest waits or is dropped.
	packetsPerTick = 32
	// A guest who sends more messages than these, or a longer one, is dropped.
	messagesPerSecond = 20
	messageBurst      = 100
	maxGuestMessage   = 16 << 10
)

// client is one connection.
type client struct {
	conn link.Conn
	// number is the client's in status, and its commands' Caller.
	number int
	since  time.Time
	// It is welcomed from its greeting until it is dropped.
	welcomed, dropped bool
	schema            wire.Schema
	player            wire.Player
	// wantedName is a new name that waits until it may be announced, or "".
	wantedName string

	// ticket is the secret that it may come back with, and heardAt when its last packet was read.
	ticket  string
	heardAt time.Time
	// watching is set for a spectator, and team is what it played for in the last map.
	watching bool
	team     uint8
	// It may not change sides before settledAt, nor call a vote before nextMotion.
	settledAt, nextMotion time.Time

	messages, chat *rate.Limiter
	commands       console.Queue
	// asked counts the commands received, and reply holds what is yet to be
	// sent of their output.
	asked int
	reply wire.Reply

	// admin is the remote console's password, once the client has given it.
	admin    string
	transfer *transfer
	// uploadDebt is by how many bytes the last list of files overran the client's share.
	uploadDebt int

	pacer    pacer
	verdicts verdicts
	// view is nil until the client has loaded the level.
	view *view
	// carried is what the player brings from the last map, if anything.
	carried *game.Inventory
	// place is where a reload found the player, until they are back there.
	place *standing
	// saved is their body in a game that has been loaded, until they enter it.
	saved *sim.Entity
}

func (s *Server) accept(conn link.Conn) {
	if len(s.clients) >= maxConnections || !s.admission.mayConnect(conn.Peer().Addr(), s.now) {
		conn.Close("the server is busy: try again in a moment")
		return
	}
	s.joined++
	c := &client{conn: conn, number: s.joined, since: s.now,
		messages: rate.NewLimiter(messagesPerSecond, messageBurst), chat: rate.NewLimiter(1, 5)}
	c.commands = console.Queue{Console: s.console, Guest: true, Caller: c.number, Print: c.print,
		Fail: func(err error) { c.reply.Errors = append(c.reply.Errors, console.Shorten(err.Error(), longestLine/4)) }}
	s.clients = append(s.clients, c)
}

func (c *client) isHost() bool { return !c.commands.Guest }

func (c *client) send(m wire.Message) { c.conn.SendMessage(m.Encode()) }

// longestLine is the most bytes in a line of console output.
const longestLine = 2000

func (c *client) print(line string) {
	c.reply.Lines = append(c.reply.Lines, line[:min(len(line), longestLine)])
}

// flushReply sends console output, in pieces that fit a message however they are escaped.
// Each piece counts as one of a guest's own, since a short command can ask for many.
func (c *client) flushReply(now time.Time) {
	const linesPerMessage = 16
	for len(c.reply.Lines) > linesPerMessage {
		if c.admin == "" {
			c.messages.ReserveN(now, 1)
		}
		c.send(wire.Message{Reply: &wire.Reply{Lines: c.reply.Lines[:linesPerMessage], Done: c.reply.Done}})
		c.reply.Lines = c.reply.Lines[linesPerMessage:]
	}
	if done := c.asked - c.commands.Len(); done > c.reply.Done || len(c.reply.Lines)+len(c.reply.Errors) > 0 {
		c.reply.Done = max(c.reply.Done, done)
		c.send(wire.Message{Reply: &c.reply})
		c.reply.Lines, c.reply.Errors = nil, nil
	}
}

// receive takes what a client has sent. Anything unreadable ends its connection.
func (s *Server) receive(c *client) {
	if !c.welcomed && s.now.Sub(c.since) > helloTime {
		c.conn.Close("no greeting came")
	}
	if c.dropped {
		return
	}
	for range packetsPerTick {
		packet, ok := c.conn.Receive()
		if !ok {
			return
		}
		c.heardAt = s.now
		var err error
		if packet.Reliable {
			err = s.receiveMessage(c, packet.Data)
		} else if c.view != nil {
			err = s.receiveInputs(c, packet)
		}
		if err != nil && !errors.Is(err, wire.ErrStale) {
			c.conn.Close(err.Error())
			return
		}
	}
}

func (s *Server) receiveMessage(c *client, data []byte) error {
	if !c.isHost() && (!c.messages.AllowN(s.now, 1) || len(data) > maxGuestMessage) {
		return errors.New("too many messages, or one too long")
	}
	m, err := wire.DecodeMessage(data)
	switch {
	case err != nil:
		return err
	case !c.welcomed:
		return s.welcome(c, m.Hello)
	case m.Player != nil:
		s.setPlayer(c, *m.Player)
	case m.Ready != nil && s.level != nil && m.Ready.Level == s.level.number && c.view == nil:
		return s.enter(c)
	case m.Command != nil:
		c.asked++
		c.commands.Add(m.Command.Words...)
	case m.Fetch != nil:
		s.fetch(c, *m.Fetch)
	}
	return nil
}

func (s *Server) welcome(c *client, hello *wire.Hello) error {
	if hello == nil {
		return errors.New("the first message was no greeting")
	}
	token := []byte(s.config.Token)
	c.commands.Guest = len(token) == 0 || subtle.ConstantTimeCompare(token, []byte(hello.Token)) == 0
	c.watching = hello.Spectator
	s.takeTicket(c, hello.Ticket)
	if err := s.admit(c, hello.Password); err != nil {
		return err
	}
	c.schema = hello.Schema
	s.setPlayer(c, hello.Player)
	if !c.isHost() {
		s.announce(shared.NoticeLine, c.player.Name+" joined")
	}
	c.welcomed = true
	s.config.Log.Info("joined", "name", c.player.Name, "address", c.conn.Peer())

	welcome := wire.Welcome{Version: wire.Version, Schema: wire.LocalSchema(), Host: c.isHost(), Commands: s.commandHelp()}
	c.send(wire.Message{Welcome: &welcome})
	c.send(s.models.message())
	if s.level != nil {
		c.send(s.level.message())
	}
	return nil
}

// players returns the clients that have been welcomed.
func (s *Server) players() []*client {
	return slices.DeleteFunc(slices.Clone(s.clients), func(c *client) bool { return !c.welcomed })
}

func (s *Server) setPlayer(c *client, p wire.Player) {
	c.wantedName, p.Name = cmp.Or(console.Shorten(p.Name, wire.MaxName), "Player"), c.player.Name
	if p.Colour == [3]uint8{} {
		p.Colour = playerColour(c.number - 1)
	}
	c.player = p
	s.rename(c)
	s.dress(c)
}

// rename gives a client the name that it wants, as soon as everybody can be told.
// So nobody speaks under a new name unnoticed.
func (s *Server) rename(c *client) {
	if c.wantedName == "" {
		return
	}
	name := s.freeName(c, c.wantedName)
	if c.welcomed && name != c.player.Name {
		if !c.chat.AllowN(s.now, 1) {
			return
		}
		s.announce(shared.NoticeLine, c.player.Name+" is now "+name)
	}
	c.player.Name, c.wantedName = name, ""
	s.dress(c)
}

// dress gives a client's character the look that its player asked for.
func (s *Server) dress(c *client) {
	if c.view != nil {
		s.level.world.SetPlayer(c.view.body, c.player.Name, c.colour(), s.modelOf(c))
	}
}

func (c *client) colour() color.RGBA {
	return color.RGBA{c.player.Colour[0], c.player.Colour[1], c.player.Colour[2], 255}
}

// freeName numbers a name that another client has, or the operator.
func (s *Server) freeName(c *client, wanted string) string {
	name := wanted
	taken := func(other *client) bool { return other != c && other.player.Name == name }
	for n := 2; strings.EqualFold(name, operatorName) || slices.ContainsFunc(s.clients, taken); n++ {
		name = fmt.Sprintf("%s %d", console.Shorten(wanted, wire.MaxName-4), n)
	}
	return name
}

// playerColour returns one of eight colours that are easy to tell apart.
func playerColour(n int) [3]uint8 {
	colours := [...][3]uint8{
		{232, 110, 40}, {50, 140, 230}, {90, 190, 80}, {225, 60, 90},
		{240, 200, 50}, {160, 100, 225}, {40, 195, 190}, {240, 140, 190},
	}
	return colours[n%len(colours)]
}

// dropEnded removes the clients whose connections have ended.
func (s *Server) dropEnded() {
	for i := len(s.clients) - 1; i >= 0; i-- {
		c := s.clients[i]
		err := c.conn.Err()
		if err == nil {
			continue
		}
		s.clients = slices.Delete(s.clients, i, i+1)
		s.drop(c, err.Error())
	}
}

// drop takes a client out of the game. It stays in the list until its connection has ended.
func (s *Server) drop(c *client, reason string) {
	reason = console.Shorten(reason, wire.MaxChat)
	if !c.welcomed {
		if !c.dropped {
			s.config.Log.Info("refused", "address", c.conn.Peer(), "reason", reason)
		}
		return
	}
	s.noteDeparture(c)
	if c.view != nil {
		s.level.world.RemovePlayer(c.view.body)
	} else if c.saved != nil {
		s.level.setAside(c.saved)
	}
	name := c.player.Name
	c.welcomed, c.dropped, c.view, c.saved, c.player.Name, c.wantedName = false, true, nil, nil, "", ""
	s.config.Log.Info("left", "name", name, "address", c.conn.Peer(), "reason", reason)
	s.announce(shared.NoticeLine, name+" left")
}
