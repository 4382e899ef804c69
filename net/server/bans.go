package server

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"net/netip"
	"path/filepath"
	"slices"
	"strings"

	"footfall/assets/home"
	"footfall/assets/library"
	"footfall/assets/textfile"
)

const (
	bansFile   = "bans.txt"
	bansHeader = "// Addresses and networks that may not join, each with an optional note.\nversion 1\n"
)

var errBanned = errors.New("you are banned from this game")

// ban shuts out one address, or a network.
type ban struct {
	network netip.Prefix
	note    string
}

func (b ban) String() string {
	if b.network.IsSingleIP() {
		return strings.TrimSpace(b.network.Addr().String() + " " + b.note)
	}
	return strings.TrimSpace(b.network.String() + " " + b.note)
}

// bans are kept in the file at path, unless that is empty.
type bans struct {
	path   string
	list   []ban
	saving *library.Job[struct{}]
}

func parseNetwork(text string) (netip.Prefix, bool) {
	if addr, err := netip.ParseAddr(text); err == nil {
		return alone(addr), true
	}
	network, err := netip.ParsePrefix(text)
	return network.Masked(), err == nil
}

func alone(addr netip.Addr) netip.Prefix {
	return netip.PrefixFrom(addr.Unmap(), addr.Unmap().BitLen())
}

// load takes every line that it understands, and reports the first that it does not.
func (b *bans) load(folder string) error {
	if folder == "" {
		return nil
	}
	b.path = filepath.Join(folder, bansFile)
	b.list = nil
	text, err := home.ReadText(b.path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	for _, words := range home.Records(text) {
		if network, ok := parseNetwork(words[0]); ok {
			b.list = append(b.list, ban{network, strings.Join(words[1:], " ")})
		} else if line := strings.Join(words, " "); line != "version 1" && err == nil {
			err = fmt.Errorf("%s: %.60q is not an address or a network", b.path, line)
		}
	}
	return err
}

func (b *bans) covers(addr netip.Addr) bool {
	return slices.ContainsFunc(b.list, func(each ban) bool { return each.network.Contains(addr.WithZone("")) })
}

// set lifts any ban on a network and adds others. The file's other lines stay
// as they are. Its Job ends once that has been saved.
func (b *bans) set(network netip.Prefix, added ...ban) *library.Job[struct{}] {
	b.list = append(slices.DeleteFunc(b.list, func(each ban) bool { return each.network == network }), added...)
	change := func(text string) string {
		lines := slices.DeleteFunc(textfile.Lines(cmp.Or(text, bansHeader)), func(line string) bool {
			first, _, _ := strings.Cut(strings.Join(strings.Fields(line), " "), " ")
			listed, _ := parseNetwork(first)
			return listed == network
		})
		for _, each := range added {
			lines = append(lines, each.String())
		}
		return strings.Join(lines, "\n") + "\n"
	}
	earlier := b.saving
	b.saving = library.Start(func() (none struct{}, err error) {
		if earlier != nil {
			_, _ = earlier.Wait() // its own command reports it
		}
		if b.path != "" {
			err = home.Rewrite(b.path, change)
		}
		return none, err
	})
	return b.saving
}
