package server

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"footfall/assets/library"
	"footfall/net/console"
	"footfall/net/wire"
)

// adminCommands are those about who may play, and who may give orders.
func (s *Server) adminCommands() []console.Command {
	return []console.Command{
		{Name: "kick", Usage: "PLAYER [REASON]", Help: "Drop a guest, by name or by the number that status shows.", Run: s.kick},
		{Name: "ban", Usage: "[PLAYER|ADDRESS|NETWORK/BITS]", Help: "Drop a guest and keep their address out for good, or list the bans.", Run: s.ban},
		{Name: "unban", Usage: "PLAYER|ADDRESS|NETWORK/BITS", Help: "Lift a ban.", Run: s.unban},
		{Name: "rcon_password", Usage: "PASSWORD", Public: true, Run: s.rconPassword,
			Help: `As the host, set the remote console's password, or "" for none. As a guest, give it.`},
		{Name: "rcon", Usage: "COMMAND ...", Help: "Run one of the host's commands, after rcon_password.", Public: true, Run: s.rcon},
	}
}

// guest finds the guest that the first of some words name, and returns the rest.
// A name may have spaces in it, so the longest that fits wins.
func (s *Server) guest(words []string) (*client, []string, error) {
	if len(words) == 0 {
		return nil, nil, console.ErrUsage
	}
	players := s.players()
	for n := len(words); n > 0; n-- {
		name := strings.Join(words[:n], " ")
		// A number comes first, so that nobody can hide behind another's by taking it as a name.
		for _, matches := range []func(*client) bool{
			func(c *client) bool { return strconv.Itoa(c.number) == words[0] && n == 1 },
			func(c *client) bool { return c.player.Name == name },
			func(c *client) bool { return strings.EqualFold(c.player.Name, name) },
		} {
			if i := slices.IndexFunc(players, matches); i >= 0 && players[i].isHost() {
				return nil, nil, fmt.Errorf("%s is the host", players[i].player.Name)
			} else if i >= 0 {
				return players[i], words[n:], nil
			}
		}
	}
	return nil, nil, fmt.Errorf("nobody here is called %q: status lists the players", words[0])
}

func (s *Server) kick(call *console.Call) error {
	c, rest, err := s.guest(call.Args)
	if err != nil {
		return err
	}
	reason := "the host kicked you out"
	if len(rest) > 0 {
		reason += ": " + strings.Join(rest, " ")
	}
	c.conn.Close(console.Shorten(reason, wire.MaxChat))
	return nil
}

func (s *Server) ban(call *console.Call) error {
	if len(call.Args) == 0 {
		for _, each := range s.admission.bans.list {
			call.Printf("%s", each)
		}
		call.Printf("Bans: %d.", len(s.admission.bans.list))
		return nil
	}
	network, ok := parseNetwork(call.Text())
	added := ban{network: network}
	if !ok {
		c, _, err := s.guest(call.Args)
		if err != nil {
			return err
		}
		added = ban{alone(c.conn.Peer().Addr()), c.player.Name}
	}
	awaitSaving(call, s.admission.bans.set(added.network, added))
	s.config.Log.Info("banned", "network", added.network, "name", added.note)
	call.Printf("banned %s", added)
	for _, c := range s.clients {
		if !c.isHost() && s.admission.bans.covers(c.conn.Peer().Addr()) {
			c.conn.Close(errBanned.Error())
		}
	}
	return nil
}

func (s *Server) unban(call *console.Call) error {
	if len(call.Args) == 0 {
		return console.ErrUsage
	}
	network, _ := parseNetwork(call.Text())
	i := slices.IndexFunc(s.admission.bans.list, func(b ban) bool { return b.network == network || strings.EqualFold(b.note, call.Text()) })
	if i < 0 {
		return fmt.Errorf("%q is not banned: ban lists those who are", call.Text())
	}
	lifted := s.admission.bans.list[i]
	awaitSaving(call, s.admission.bans.set(lifted.network))
	s.config.Log.Info("unbanned", "network", lifted.network)
	call.Printf("lifted the ban on %s", lifted)
	return nil
}

func awaitSaving(call *console.Call, saving *library.Job[struct{}]) {
	call.Until(func() (bool, error) {
		if !saving.Done() {
			return false, nil
		}
		if _, err := saving.Wait(); err != nil {
			return true, fmt.Errorf("that lasts only until the server stops: %w", err)
		}
		return true, nil
	})
}

func (s *Server) rconPassword(call *console.Call) error {
	if len(call.Args) == 0 {
		return console.ErrUsage
	}
	if !call.Guest {
		s.settings.rconPassword = console.Shorten(call.Text(), wire.MaxPassword)
		return nil
	}
	c := s.caller(call)
	if s.settings.rconPassword == "" {
		return errors.New("this game has no remote console")
	}
	right, err := s.admission.admins.try(call.Text(), s.settings.rconPassword, c.conn.Peer().Addr(), s.now)
	if err != nil {
		return err
	}
	s.config.Log.Info("rcon login", "name", c.player.Name, "address", c.conn.Peer(), "accepted", right)
	if !right {
		return errors.New("that is not the remote console's password")
	}
	c.admin = s.settings.rconPassword
	call.Printf("the remote console is open: type rcon COMMAND")
	return nil
}

// rcon runs a command with the host's rights. A new password shuts out all who
// gave the old one.
func (s *Server) rcon(call *console.Call) error {
	c := s.caller(call)
	switch {
	case len(call.Args) == 0:
		return console.ErrUsage
	case c == nil:
		return errors.New("this is the host's console already: leave out rcon")
	case call.Guest && (c.admin == "" || c.admin != s.settings.rconPassword):
		return errors.New("first give the remote console's password: rcon_password PASSWORD")
	case strings.EqualFold(strings.TrimPrefix(call.Args[0], "/"), "rcon"):
		return console.ErrUsage
	}
	// Its arguments stay out of the log, since one may be a password.
	s.config.Log.Info("rcon", "name", c.player.Name, "address", c.conn.Peer(), "command", console.Shorten(call.Args[0], wire.MaxName))
	queue := &console.Queue{Console: s.console, Caller: c.number, Print: c.commands.Print, Fail: c.commands.Fail}
	queue.Add(call.Args...)
	call.Until(func() (bool, error) {
		queue.Run(s.now)
		return queue.Len() == 0, nil
	})
	return nil
}
