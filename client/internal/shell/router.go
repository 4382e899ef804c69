package shell

import (
	"footfall/net/link"
	"footfall/net/link/portmap"
)

// forwarding is the router's part in the player's own game.
type forwarding struct {
	// mapping is the last that was asked for, and is still wanted while on is set.
	mapping *portmap.Mapping
	on      bool
	told    string
}

// forwardPort starts or stops having the router forward the game's port.
func (s *Shell) forwardPort(on bool) {
	f := &s.forwarding
	switch {
	case on == f.on:
	case on:
		f.mapping = portmap.Open(s.host.listener.Addr(), f.mapping)
		s.Print("asking the router to open the port")
	default:
		f.mapping.Close()
	}
	f.on, f.told = on, ""
}

// Router says how the request to the router stands, and is nil unless the host has made one.
func (s *Shell) Router() *portmap.Status {
	if !s.forwarding.on {
		return nil
	}
	return new(s.forwarding.mapping.Status())
}

// reportRouter prints each new outcome.
func (s *Shell) reportRouter() {
	var news string
	switch status := s.Router(); {
	case status == nil:
	case status.Err != nil:
		news = "friends beyond your network cannot join: " + status.Err.Error()
	case status.Address.IsValid():
		news = "friends beyond your network can join at " + link.Spoken(status.Address)
	}
	if news != "" && news != s.forwarding.told {
		s.forwarding.told = news
		s.Print(news)
	}
}
