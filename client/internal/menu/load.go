package menu

import (
	"fmt"
	"time"

	"footfall/assets/saves"
	"footfall/client/internal/ui"
	"footfall/net/console"
)

// continueRow offers the latest save, if the user has got anywhere.
func (m *Menu) continueRow(list *ui.Rect) {
	save, ok := saves.Latest(m.saves)
	if !ok || save.Occasion == saves.Started {
		return
	}
	row := buttons(list)
	if m.button(&row, "Continue", true) {
		m.load(save)
	}
	m.form.Text(row.Inset(6, 0), ui.Body, ui.Start, ui.Mist, describeSave(save))
}

func (m *Menu) loadPage(list *ui.Rect) {
	const pictureHeight, margin = 72, 6
	f := &m.form
	if m.now.Hosting && m.now.Playing {
		if row := buttons(list); m.button(&row, "Save this game", false) {
			m.Game.Start([]string{"save", time.Now().Format("2006-01-02 150405")})
		}
	}
	f.Section(list, "Saved")
	for _, save := range m.saves {
		row := list.CutTop(pictureHeight + 2*margin)
		s := f.Control(row)
		f.Highlight(row, s)
		if f.Shows(row) {
			m.drawSave(row.Inset(14, margin), save)
		}
		if s.Chosen {
			m.load(save)
		}
	}
	if len(m.saves) == 0 {
		f.Note(list, ui.Mist, "None yet. A co-op game saves itself as you enter each map.")
	}
}

func (m *Menu) drawSave(row ui.Rect, save saves.Entry) {
	f, frame := &m.form, row.CutLeft(row.H*saves.PictureWidth/saves.PictureHeight)
	if picture := m.Game.SavePicture(save); picture != nil {
		f.Picture(frame, picture)
	} else {
		f.Fill(frame, ui.Night)
	}
	row = row.Inset(14, 12)
	title := save.Name
	switch save.Occasion {
	case saves.Arrived:
		title = "On arriving"
	case saves.Started:
		title = "At the start"
	}
	f.Text(row.CutTop(row.H/2), ui.Strong, ui.Start, ui.Sand, title)
	f.Text(row, ui.Body, ui.Start, ui.Mist, describeSave(save))
}

func describeSave(save saves.Entry) string {
	return fmt.Sprintf("%s, %s in. %s", console.Shorten(save.Map, 40), ui.Clock(save.Played), save.Made.Local().Format("2 Jan 2006, 15:04"))
}

// load keeps a host's guests, but has to leave somebody else's game.
func (m *Menu) load(save saves.Entry) {
	commands := [][]string{{"load", save.Name}}
	if !m.now.Hosting {
		commands = append(leave("Load"), commands...)
	}
	m.Game.Start(commands...)
}
