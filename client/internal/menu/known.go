package menu

import (
	"strconv"
	"strings"

	"footfall/client/internal/shell"
	"footfall/client/internal/ui"
	"footfall/net/link"
)

// knownRows lists the favourite and recent addresses.
func (m *Menu) knownRows(list *ui.Rect) {
	known := m.Game.Known(m.joining.searching)
	if len(known) > 0 {
		m.form.Section(list, "Favourite and recent")
	}
	for _, k := range known {
		row := list.CutTop(ui.RowHeight)
		forget, star := row.CutRight(ui.RowHeight), row.CutRight(ui.RowHeight)
		if m.drawKnown(row, k) {
			m.choose(spoken(k.Address), k.Game != nil && k.Game.Locked)
		}
		if k.Favourite && m.iconButton(star, ui.IconStar, ui.Amber) {
			m.Game.Run([]string{"unfavourite", k.Address})
		} else if !k.Favourite && m.iconButton(star, ui.IconStar, ui.Mist.Fade(0.5)) {
			m.Game.Run([]string{"favourite", k.Address})
		}
		// A favourite is not lost to one stray click.
		if !k.Favourite && m.iconButton(forget, ui.IconClose, ui.Mist) {
			m.Game.Run([]string{"forget", k.Address})
		}
	}
}

func spoken(address string) string {
	return strings.TrimSuffix(address, ":"+strconv.Itoa(link.DefaultPort))
}

func (m *Menu) drawKnown(row ui.Rect, k shell.Known) (chosen bool) {
	if k.Game != nil {
		game := *k.Game
		game.Name = spoken(k.Address)
		return m.drawListing(row, game)
	}
	f := &m.form
	s := f.Control(row)
	f.Highlight(row, s)
	row = row.Inset(14, 0)
	if state := row.CutRight(100); k.Silent {
		f.Text(state, ui.Body, ui.End, ui.Mist, "No answer")
	} else if m.joining.searching && !m.now.Confined {
		f.Text(state, ui.Body, ui.End, ui.Mist, "Asking")
	}
	f.Text(row, ui.Strong, ui.Start, ui.Mist, spoken(k.Address))
	return s.Chosen
}

func (m *Menu) iconButton(box ui.Rect, icon ui.Icon, colour ui.Colour) bool {
	s := m.form.Control(box)
	if s.Focused {
		m.form.Outline(box.Inset(3, 3), ui.Radius, 2, ui.Amber)
	}
	m.form.Icon(icon, box.Middle(), 18, colour)
	return s.Chosen
}
