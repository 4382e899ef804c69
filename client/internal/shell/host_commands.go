package shell

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"footfall/net/console"
	"footfall/net/sim/shared"
)

func (s *Shell) hostCommands() []console.Command {
	return []console.Command{
		{Name: "host", Usage: "[name TEXT] [mode coop|deathmatch|tdm|ctf|MODE] [friendlyfire on|off] [players COUNT] [password TEXT] [router on|off]",
			Help: "Open your game to the network, and list it there. With router on, ask the router to let friends beyond it in.", Run: s.open},
		{Name: "unhost", Help: "Close your game to the network again, and send its guests away.", Run: s.shut},
	}
}

// routerSetting is among the results of hostSettings, but is no variable of the server.
const routerSetting = "router"

// hostSettings turns the arguments of host into the server's variables and their values.
// modes are those that the game offers.
func hostSettings(args, modes []string) (settings [][2]string, err error) {
	if len(args)%2 != 0 {
		return nil, console.ErrUsage
	}
	for pair := range slices.Chunk(args, 2) {
		name := map[string]string{"name": "hostname", "mode": "gamemode", "friendlyfire": "friendlyfire", "players": "maxplayers", "password": "sv_password",
			"router": routerSetting}[strings.ToLower(pair[0])]
		value := pair[1]
		if name == "gamemode" {
			value = strings.Replace(strings.ToLower(value), "co-op", "coop", 1)
		}
		if name == "" || name == "gamemode" && !slices.Contains(append(shared.ModeNames(), modes...), value) {
			return nil, console.ErrUsage
		}
		settings = append(settings, [2]string{name, value})
	}
	return settings, nil
}

// lockEarly sets the first password that the command line will come to. With
// --listen the game is open already, while earlier commands take their time.
func (h *host) lockEarly(commands [][]string, modes []string) {
	for _, words := range commands {
		var settings [][2]string
		if len(words) > 1 && strings.EqualFold(words[0], "host") {
			settings, _ = hostSettings(words[1:], modes) // a mistake is reported in its turn
		} else if len(words) > 1 {
			settings = [][2]string{{strings.ToLower(words[0]), strings.Join(words[1:], " ")}}
		}
		for _, setting := range settings {
			if setting[0] == "sv_password" {
				h.server.Do(func() { _ = h.server.Console().Set(setting[0], setting[1]) }) // any text will do
				return
			}
		}
	}
}

// open makes the settings first, so that the game is never open without its password.
func (s *Shell) open(call *console.Call) error {
	settings, err := hostSettings(call.Args, s.options.Library.Modes())
	router := s.forwarding.on
	settings = slices.DeleteFunc(settings, func(setting [2]string) bool {
		if setting[0] == routerSetting {
			err = cmp.Or(err, console.Bool("", "", &router).Set(setting[1]))
		}
		return setting[0] == routerSetting
	})
	switch {
	case router && s.Confined():
		return errors.New("--listen keeps this game off the network, so the router is not asked")
	case err != nil:
		return err
	case s.host == nil && s.inGame():
		return errors.New("you are a guest in this game: disconnect first, to host your own")
	case s.host == nil:
		if err := s.startHosting(""); err != nil {
			return err
		}
		s.chores.Add("map", s.options.Library.Manifest().Map)
	}
	h, usual := s.host, s.player.Name+"'s game"
	s.onServer(call, func() error {
		variables := h.server.Console()
		if name, _ := variables.Variable("hostname"); name.Get() == name.Default {
			settings = slices.Insert(settings, 0, [2]string{name.Name, usual})
		}
		for _, setting := range settings {
			if err := variables.Set(setting[0], setting[1]); err != nil {
				return err
			}
		}
		return h.server.CheckBans()
	}, func() error {
		if h.listener == nil {
			if err := s.openPort(h); err != nil {
				return err
			}
		}
		s.publish()
		s.forwardPort(router)
		return nil
	})
	return nil
}

func (s *Shell) shut(call *console.Call) error {
	h := s.host
	if h == nil || !h.open.Load() {
		return errors.New("you are not hosting an open game")
	}
	if s.options.Listen != "" && !h.listener.Addr().Addr().IsLoopback() {
		return errors.New("--listen keeps this game open: set sv_password, or start without that flag")
	}
	s.onServer(call, func() error {
		h.server.Dismiss("the host closed the game to guests")
		return nil
	}, func() error {
		s.forwardPort(false)
		h.open.Store(false)
		h.addresses = nil
		call.Printf("the game is closed to the network")
		if s.options.Listen == "" {
			h.closePort()
		}
		return nil
	})
	return nil
}

// onServer holds a queue while there runs on the listen server's goroutine and
// then, unless it failed, here runs on the Shell's.
func (s *Shell) onServer(call *console.Call, there, here func() error) {
	h, result := s.host, make(chan error, 1)
	h.server.Do(func() { result <- there() })
	call.Until(func() (bool, error) {
		if s.host != h {
			return true, nil
		}
		select {
		case err := <-result:
			if err != nil {
				return true, err
			}
			return true, here()
		default:
			return false, nil
		}
	})
}
