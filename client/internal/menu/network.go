package menu

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"footfall/client/internal/ui"
)

const (
	maxAddress  = 260
	maxPassword = 64
)

// Listing is a game that was found on the LAN.
type Listing struct {
	Name, Map, Address  string
	Players, MaxPlayers int
	Ping                time.Duration
	// Locked says that it takes a password.
	Locked bool
}

// hosting is what the Host page has been told.
type hosting struct {
	name, password string
	// limit is the most players, or 0 for the usual.
	limit int
}

func (m *Menu) hostPage(list *ui.Rect) {
	f, h := &m.form, &m.hosting
	if len(m.now.Addresses) > 0 {
		m.drawAddresses(list)
	}
	h.name, _ = f.Field(list, ui.Field{Label: "Name", Placeholder: m.gameName(), Limit: 40}, h.name)
	m.modeRows(list)
	if h.limit == 0 {
		h.limit = 8
	}
	h.limit = int(f.Slider(list, "Most players", float32(h.limit), ui.Range{Low: 2, High: 64, Step: 1}, strconv.Itoa(h.limit)))
	h.password, _ = f.Field(list, ui.Field{Label: "Password", Placeholder: "None", Limit: maxPassword, Secret: true}, h.password)
}

func (m *Menu) gameName() string { return m.get("name") + "'s game" }

func (m *Menu) drawAddresses(list *ui.Rect) {
	f, addresses := &m.form, m.now.Addresses
	box := list.CutTop(78 + float32(len(addresses)-1)*ui.Mono.Leading())
	list.CutTop(10)
	f.Round(box, ui.Radius, ui.Night.Fade(0.7))
	box = box.Inset(14, 10)
	f.Text(box.CutTop(22), ui.Label, ui.Start, ui.Mist, "Open: friends on your network will see it, or can type")
	f.Text(box.CutTop(36), ui.Heading, ui.Start, ui.Amber, addresses[0])
	for _, other := range addresses[1:] {
		f.Text(box.CutTop(ui.Mono.Leading()), ui.Mono, ui.Start, ui.Mist, other)
	}
}

// joining is what the Join page has been told.
type joining struct{ address, password string }

func (m *Menu) joinPage(list *ui.Rect) {
	f, j := &m.form, &m.joining
	var byAddress, byPassword bool
	j.address, byAddress = f.Field(list, ui.Field{Label: "Address", Placeholder: "A name, or an IPv4 or IPv6 address", Limit: maxAddress}, j.address)
	j.password, byPassword = f.Field(list, ui.Field{Label: "Password", Placeholder: "If the game has one", Limit: maxPassword, Secret: true}, j.password)
	row := buttons(list)
	if (m.button(&row, "Join", true) || byAddress || byPassword) && strings.TrimSpace(j.address) != "" {
		m.join(strings.TrimSpace(j.address))
	}
	if m.now.Guest && m.button(&row, "Leave this game", false) {
		m.Game.Run([]string{"disconnect"})
	}

	f.Section(list, "On your network")
	games := m.Game.Games()
	for _, game := range games {
		if m.drawListing(list.CutTop(ui.RowHeight), game) {
			j.address = game.Address
			m.join(game.Address)
		}
	}
	if len(games) == 0 {
		f.Note(list, ui.Mist, "Looking for games. A friend opens theirs with Host.")
	}
}

func (m *Menu) join(address string) { m.Game.Start([]string{"connect", address}) }

func (m *Menu) drawListing(row ui.Rect, game Listing) (chosen bool) {
	f := &m.form
	s := f.Control(row)
	f.Highlight(row, s)
	row = row.Inset(14, 0)
	f.Text(row.CutRight(64), ui.Body, ui.End, ui.Mist, fmt.Sprintf("%d ms", game.Ping.Milliseconds()))
	f.Text(row.CutRight(84), ui.Body, ui.End, ui.Sand, fmt.Sprintf("%d of %d", game.Players, game.MaxPlayers))
	f.Text(row.CutRight(row.W*0.34), ui.Body, ui.Start, ui.Mist, game.Map)
	if lock := row.CutRight(32); game.Locked {
		f.Icon(ui.IconLock, lock.Middle(), 16, ui.Amber)
	}
	f.Text(row, ui.Strong, ui.Start, ui.Sand, game.Name)
	return s.Chosen
}
