package menu

import (
	"fmt"
	"strings"

	"footfall/client/internal/ui"
	"footfall/net/link"
	"footfall/net/wire"
)

const maxAddress = 260

// joining is what the Join page has been told.
type joining struct {
	address, password string
	// told is the address that was last joined, and what password it was given.
	told struct{ address, password string }
	// locked is the address that is known to want a password.
	locked string
	// searching lets the page look for games.
	searching bool
}

func (m *Menu) joinPage(list *ui.Rect) {
	f, j := &m.form, &m.joining
	var byAddress, byPassword bool
	j.address, byAddress = f.Field(list, ui.Field{Label: "Address", Placeholder: "A name or an IP address", Limit: maxAddress}, j.address)
	hint := "If the game has one"
	if j.address != "" && j.address == j.locked {
		hint = "This game needs one"
	}
	j.password, byPassword = f.Field(list, ui.Field{Label: "Password", Placeholder: hint, Limit: maxPassword, Secret: true}, j.password)
	row := buttons(list)
	if (m.button(&row, "Join", true) || byAddress || byPassword) && strings.TrimSpace(j.address) != "" {
		m.join(strings.TrimSpace(j.address))
	}
	if m.now.Trust != nil && m.button(&row, "Trust the new key", false) {
		m.Game.Start(m.now.Trust)
	}
	if m.now.Joining && m.button(&row, "Stop joining", false) {
		m.Game.Run([]string{"disconnect"})
	} else if m.now.Guest && !m.now.Joining && m.button(&row, "Leave this game", false) {
		commands := leave("Leave")
		if m.now.Recording == "" {
			commands = commands[1:] // the button has said all that is lost
		}
		m.Game.Run(commands...)
	}

	m.networkRows(list)
	m.knownRows(list)
}

func (m *Menu) networkRows(list *ui.Rect) {
	f, j := &m.form, &m.joining
	f.Section(list, "On your network")
	if m.now.Confined {
		f.Note(list, ui.Mist, "This copy was started with --listen on loopback, so it does not look for games.")
		return
	}
	if !j.searching {
		row := buttons(list)
		j.searching = m.button(&row, "Look for games", false)
		return
	}
	games := m.Game.Games()
	for _, game := range games {
		if m.drawListing(list.CutTop(ui.RowHeight), game) {
			m.choose(game.Address, game.Locked)
		}
	}
	if len(games) == 0 {
		f.Note(list, ui.Mist, "Looking for games. A friend opens theirs with Host.")
	}
}

// choose joins a listed game, unless it has a padlock and there is no password for it.
func (m *Menu) choose(address string, locked bool) {
	j := &m.joining
	j.address = address
	if locked && (j.password == "" || j.password == j.told.password && address != j.told.address) {
		m.askPassword()
		return
	}
	m.join(address)
}

func (m *Menu) askPassword() {
	m.joining.password = "" // it is hidden, so a mistake in it cannot be mended
	m.joining.told.password, m.joining.locked = "", m.joining.address
	m.form.Focus(1)
}

// leave returns the commands that leave somebody else's game, after asking.
func leave(action string) [][]string {
	return [][]string{{"confirm", action}, {"disconnect"}}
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
