package menu

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"footfall/client/internal/ui"
	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/link/portmap"
	"footfall/net/sim/shared"
)

const (
	maxPassword = 64
	usualLimit  = 8
)

// hosting is what the Host page has been told.
type hosting struct {
	name, password string
	// limit is the most players, or 0 for usualLimit.
	limit int
	// unknown is set while the game has a password that this page did not give it.
	unknown bool
	// router asks the router to open the port. It is never saved, so each evening's host chooses it.
	router bool
}

// follow takes on what the console may have set, once the game is open.
func (h *hosting) follow(listing *link.Game) {
	if listing == nil {
		return
	}
	h.name, h.limit = listing.Name, listing.MaxPlayers
	if !listing.Locked {
		h.password = ""
	}
	h.unknown = listing.Locked && h.password == ""
}

func (m *Menu) hostPage(list *ui.Rect) {
	f, h := &m.form, &m.hosting
	if len(m.now.Addresses) > 0 {
		m.drawAddresses(list)
	}
	if m.now.Router != nil {
		m.drawRouter(list, *m.now.Router)
	}
	h.name, _ = f.Field(list, ui.Field{Label: "Name", Placeholder: m.gameName(), Limit: 40}, h.name)
	m.modeRow(list, m.hostedModes())
	h.limit = cmp.Or(h.limit, usualLimit)
	h.limit = int(f.Slider(list, "Most players", float32(h.limit), ui.Range{Low: 2, High: 64, Step: 1}, strconv.Itoa(h.limit)))
	password := ui.Field{Label: "Password", Placeholder: "None", Limit: maxPassword, Secret: true}
	if h.unknown {
		password.Placeholder = "As set in the console"
	}
	h.password, _ = f.Field(list, password, h.password)
	h.unknown = h.unknown && h.password == ""
	if !m.now.Confined {
		h.router = f.Switch(list, "Friends beyond the LAN", h.router)
	}
	switch {
	case h.router && h.password == "" && !h.unknown:
		f.Note(list, ui.Mist, "This asks your router to open the port. Without a password, anybody who finds the address can join.")
	case h.router:
		f.Note(list, ui.Mist, "This asks your router to open the port.")
	}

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
	case m.now.Hosting && m.rules.modeName() != m.now.ModeName():
		f.Note(list, ui.Mist, "A change of mode starts the map again.")
	}
	if open {
		m.guestRows(list)
	}
}

// hostedModes lists the modes of the game on the search path, and any other that the console has chosen.
func (m *Menu) hostedModes() []string {
	if playing := m.now.ModeName(); m.now.Hosting && m.now.Modes != nil && !slices.Contains(m.now.Modes, playing) {
		return append([]string{playing}, m.now.Modes...)
	}
	return m.now.Modes
}

// guestRows lists the guests, in the order of their joining so that no row moves
// from under the pointer as the scores change.
func (m *Menu) guestRows(list *ui.Rect) {
	f := &m.form
	guests := slices.DeleteFunc(slices.Clone(m.now.Players), func(s shared.Score) bool { return s.Bot || s.Slot == m.now.Self })
	slices.SortFunc(guests, func(a, b shared.Score) int { return cmp.Compare(a.Client, b.Client) })
	f.Section(list, "Guests")
	if len(guests) == 0 {
		f.Note(list, ui.Mist, "Nobody has joined yet.")
	}
	for _, guest := range guests {
		row := list.CutTop(ui.RowHeight).Inset(14, 3)
		actions := row.CutRight(2 * 84)
		for _, action := range [...]string{"Kick", "Ban"} {
			if f.Button(actions.CutLeft(84).Inset(4, 0), action, false) {
				m.Game.Run([]string{strings.ToLower(action), strconv.Itoa(guest.Client)})
			}
		}
		f.Text(row.CutRight(76).Inset(8, 0), ui.Body, ui.End, ui.Mist, fmt.Sprintf("%d ms", guest.Ping))
		f.Text(row, ui.Strong, ui.Start, ui.Sand, guest.Name)
	}
	if len(guests) > 0 {
		f.Note(list, ui.Mist, "A kicked guest can come back. A ban lasts until unban NAME in the console.")
	}
}

// host returns the commands that open the game as the page describes it.
func (m *Menu) host() (commands [][]string) {
	h := m.hosting
	if m.now.Guest {
		commands = leave("Host")
	}
	open := []string{"host", "name", cmp.Or(strings.TrimSpace(h.name), m.gameName()),
		"mode", m.rules.modeName(), "players", strconv.Itoa(h.limit)}
	if m.rules.teams() {
		open = append(open, "friendlyfire", onOff(m.rules.friendlyFire))
	}
	if !h.unknown {
		open = append(open, "password", h.password)
	}
	if h.router {
		open = append(open, "router", "on")
	} else if m.now.Router != nil {
		open = append(open, "router", "off")
	}
	commands = append(commands, open)
	if m.now.Hosting && m.rules.modeName() != m.now.ModeName() {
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
	f.Text(box.CutTop(22), ui.Label, ui.Start, ui.Mist, "Friends nearby see it, or can type")
	f.Text(box.CutTop(36), ui.Heading, ui.Start, ui.Amber, addresses[0])
	for _, other := range addresses[1:] {
		f.Text(box.CutTop(ui.Mono.Leading()), ui.Mono, ui.Start, ui.Mist, other)
	}
}

func (m *Menu) drawRouter(list *ui.Rect, status portmap.Status) {
	f := &m.form
	switch {
	case status.Err != nil:
		f.Note(list, ui.Red, "Friends beyond your network cannot join. "+sentence(console.Clean(status.Err.Error())))
	case !status.Address.IsValid():
		f.Note(list, ui.Mist, "Asking the router to open the port.")
	default:
		box := list.CutTop(78)
		f.Round(box, ui.Radius, ui.Night.Fade(0.7))
		box = box.Inset(14, 10)
		f.Text(box.CutTop(22), ui.Label, ui.Start, ui.Mist, "Friends anywhere can type")
		f.Text(box, ui.Heading, ui.Start, ui.Amber, link.Spoken(status.Address))
	}
	list.CutTop(10)
}
