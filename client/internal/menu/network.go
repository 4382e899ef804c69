package menu

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"footfall/client/internal/ui"
	"footfall/net/link"
	"footfall/net/wire"
)

const (
	maxAddress  = 260
	maxPassword = 64
	usualLimit  = 8
)

// hosting is what the Host page has been told.
type hosting struct {
	name, password string
	// limit is the most players, or 0 for usualLimit.
	limit int
}

func (m *Menu) hostPage(list *ui.Rect) {
	f, h := &m.form, &m.hosting
	if len(m.now.Addresses) > 0 {
		m.drawAddresses(list)
	}
	h.name, _ = f.Field(list, ui.Field{Label: "Name", Placeholder: m.gameName(), Limit: 40}, h.name)
	m.modeRow(list)
	h.limit = cmp.Or(h.limit, usualLimit)
	h.limit = int(f.Slider(list, "Most players", float32(h.limit), ui.Range{Low: 2, High: 64, Step: 1}, strconv.Itoa(h.limit)))
	h.password, _ = f.Field(list, ui.Field{Label: "Password", Placeholder: "None", Limit: maxPassword, Secret: true}, h.password)

	row, open, label := buttons(list), len(m.now.Addresses) > 0, "Open to the network"
	if open {
		label = "Apply"
	}
	if m.button(&row, label, true) {
		m.Game.Run(m.host()...)
	}
	if open && m.button(&row, "Close to the network", false) {
		m.Game.Run([]string{"unhost"})
	}
	switch {
	case m.now.Guest:
		f.Note(list, ui.Mist, "Hosting leaves the game that you are in.")
	case m.now.Hosting && m.rules.deathmatch != m.now.Deathmatch:
		f.Note(list, ui.Mist, "A change of mode starts "+m.now.Map+" again.")
	}
}

// host returns the commands that open the game as the page describes it.
func (m *Menu) host() (commands [][]string) {
	h := m.hosting
	if m.now.Guest {
		commands = append(commands, []string{"disconnect"})
	}
	commands = append(commands, []string{"host", "name", cmp.Or(strings.TrimSpace(h.name), m.gameName()),
		"mode", [...]string{"coop", "deathmatch"}[m.rules.mode()], "players", strconv.Itoa(h.limit), "password", h.password})
	if m.now.Hosting && m.rules.deathmatch != m.now.Deathmatch {
		commands = append(commands, []string{"restart"})
	}
	return commands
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
type joining struct {
	address, password string
	// told is the address that was last joined, and what password it was given.
	told struct{ address, password string }
	// searching lets the page look for games.
	searching bool
}

func (m *Menu) joinPage(list *ui.Rect) {
	f, j := &m.form, &m.joining
	var byAddress, byPassword bool
	j.address, byAddress = f.Field(list, ui.Field{Label: "Address", Placeholder: "A name, or an IPv4 or IPv6 address", Limit: maxAddress}, j.address)
	j.password, byPassword = f.Field(list, ui.Field{Label: "Password", Placeholder: "If the game has one", Limit: maxPassword, Secret: true}, j.password)
	row := buttons(list)
	if (m.button(&row, "Join", true) || byAddress || byPassword) && strings.TrimSpace(j.address) != "" {
		m.join(strings.TrimSpace(j.address))
	}
	if m.now.Trust != nil && m.button(&row, "Trust the new key", false) {
		m.Game.Start(m.now.Trust)
	}
	if m.now.Guest && m.button(&row, "Leave this game", false) {
		m.Game.Run([]string{"disconnect"})
	}

	f.Section(list, "On your network")
	if !j.searching {
		row := buttons(list)
		j.searching = m.button(&row, "Look for games", false)
		return
	}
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

// join never gives one host the password that was left in the field for another.
func (m *Menu) join(address string) {
	j := &m.joining
	if j.password == j.told.password && address != j.told.address {
		j.password = ""
	}
	j.told.address, j.told.password = address, j.password
	m.Game.Start([]string{"password", j.password}, []string{"connect", address})
}

func (m *Menu) drawListing(row ui.Rect, game link.Game) (chosen bool) {
	f := &m.form
	s := f.Control(row)
	f.Highlight(row, s)
	row = row.Inset(14, 0)
	f.Text(row.CutRight(64), ui.Body, ui.End, ui.Mist, fmt.Sprintf("%d ms", game.Ping.Milliseconds()))
	f.Text(row.CutRight(84), ui.Body, ui.End, ui.Sand, fmt.Sprintf("%d of %d", game.Players, game.MaxPlayers))
	if level := row.CutRight(row.W * 0.34); game.Version == wire.Version {
		f.Text(level, ui.Body, ui.Start, ui.Mist, game.Map)
	} else {
		f.Text(level, ui.Body, ui.Start, ui.Red, "Other version")
	}
	if lock := row.CutRight(32); game.Locked {
		f.Icon(ui.IconLock, lock.Middle(), 16, ui.Amber)
	}
	f.Text(row, ui.Strong, ui.Start, ui.Sand, game.Name)
	return s.Chosen
}
