package shell

import (
	"fmt"
	"slices"
	"time"

	"footfall/client/internal/addressbook"
	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/wire"
)

const addressFile = "addresses.txt"

// Known is a favourite or recent address, and what is there now.
type Known struct {
	addressbook.Entry
	// Game is nil unless one has answered, and Silent is set once it is clear that none will.
	Game   *link.Game
	Silent bool
}

// prober asks after the known addresses only while somebody is looking at the list.
type prober struct {
	probe     *link.Probe
	addresses []string
	wanted    time.Time
}

func (p *prober) rest() {
	if time.Since(p.wanted) > time.Second {
		p.close()
	}
}

func (p *prober) close() {
	if p.probe != nil {
		p.probe.Close()
		p.probe, p.addresses = nil, nil
	}
}

func (s *Shell) addressCommands() []console.Command {
	mark := func(favourite bool) func(*console.Call) error {
		return withAddress(func(address string) error { return s.book().SetFavourite(address, favourite) })
	}
	return []console.Command{
		{Name: "addresses", Help: "List your favourite and recent games, and whether each is up.", Run: s.listKnown},
		{Name: "favourite", Usage: "ADDRESS", Help: "Keep a game's address on the Join page.", Run: mark(true), Complete: s.knownAddresses},
		{Name: "unfavourite", Usage: "ADDRESS", Help: "Make a favourite a recent game again.", Run: mark(false), Complete: s.knownAddresses},
		{Name: "forget", Usage: "ADDRESS", Help: "Take a game's address off the Join page.", Complete: s.knownAddresses,
			Run: withAddress(func(address string) error { return s.book().Forget(address) })},
	}
}

func withAddress(run func(address string) error) func(*console.Call) error {
	return func(call *console.Call) error {
		if len(call.Args) != 1 {
			return console.ErrUsage
		}
		return run(link.Canonical(call.Args[0]))
	}
}

// book returns the address book, which is read when it is first needed.
func (s *Shell) book() *addressbook.Book {
	if s.addressBook == nil {
		var err error
		if s.addressBook, err = addressbook.Open(s.inHome(addressFile)); err != nil {
			s.Print(err.Error())
		}
	}
	return s.addressBook
}

func (s *Shell) knownAddresses() (addresses []string) {
	for _, entry := range s.book().Entries() {
		addresses = append(addresses, entry.Address)
	}
	return addresses
}

// Known lists the favourite and recent addresses. With ask it also finds out what
// is at each, as Games does: only for a moment, and never in a Confined copy.
func (s *Shell) Known(ask bool) (known []Known) {
	p, addresses := &s.prober, s.knownAddresses()
	if ask && !s.Confined() {
		p.wanted = time.Now()
		if slices.ContainsFunc(addresses, func(address string) bool { return !slices.Contains(p.addresses, address) }) {
			p.close()
			if probe, err := link.NewProbe(addresses); err == nil {
				p.probe, p.addresses = probe, addresses
			}
		}
	}
	for _, entry := range s.book().Entries() {
		one := Known{Entry: entry}
		if p.probe != nil {
			game, settled := p.probe.Game(entry.Address)
			one.Game, one.Silent = game, settled && game == nil
		}
		known = append(known, one)
	}
	return known
}

func (s *Shell) listKnown(call *console.Call) error {
	const patience = 10 * time.Second // for a name server
	end := time.Now().Add(patience)
	call.Until(func() (bool, error) {
		known := s.Known(true)
		if s.prober.probe != nil && time.Now().Before(end) && slices.ContainsFunc(known, func(k Known) bool { return k.Game == nil && !k.Silent }) {
			return false, nil
		}
		for _, k := range known {
			kind, state := "recent", "not checked"
			if k.Favourite {
				kind = "favourite"
			}
			if k.Game != nil {
				state = describeGame(*k.Game)
			} else if k.Silent {
				state = "no answer"
			}
			call.Printf("%-9s %-21s %s", kind, k.Address, state)
		}
		call.Printf("Addresses: %d.", len(known))
		return true, nil
	})
	return nil
}

func describeGame(g link.Game) string {
	note := ""
	if g.Version != wire.Version {
		note = "  another version"
	} else if g.Locked {
		note = "  password"
	}
	return fmt.Sprintf("%-24s %-12s %d of %d  %d ms%s", g.Name, g.Map, g.Players, g.MaxPlayers, g.Ping.Milliseconds(), note)
}
