package menu

import (
	"fmt"
	"slices"
	"strconv"
	"time"

	"footfall/client/internal/ui"
	"footfall/client/session"
)

// Demo is a recorded game.
type Demo struct {
	Name string
	Made time.Time
	// Size is in bytes.
	Size int64
}

func (m *Menu) demosPage(list *ui.Rect) {
	f := &m.form
	if m.now.Watching != nil {
		m.playbackRows(list, m.now.Watching)
	} else if m.now.Playing {
		m.recordRow(list)
	}
	f.Section(list, "Recorded")
	demos := m.Game.Demos()
	for _, demo := range demos {
		row := list.CutTop(ui.RowHeight)
		s := f.Control(row)
		f.Highlight(row, s)
		row = row.Inset(14, 0)
		if f.Shows(row) {
			f.Text(row.CutRight(84), ui.Body, ui.End, ui.Mist, fmt.Sprintf("%.1f MB", max(float64(demo.Size)/1e6, 0.1)))
			f.Text(row.CutRight(160), ui.Body, ui.End, ui.Mist, demo.Made.Format("2 Jan 2006, 15:04"))
			f.Text(row, ui.Strong, ui.Start, ui.Sand, demo.Name)
		}
		if s.Chosen {
			m.Game.Start([]string{"playdemo", demo.Name})
		}
	}
	if len(demos) == 0 {
		f.Note(list, ui.Mist, "None yet. A demo is a recording of a game, to watch again from anywhere.")
	}
}

func (m *Menu) recordRow(list *ui.Rect) {
	row := buttons(list)
	if m.now.Recording == "" {
		if m.button(&row, "Record this game", true) {
			m.Game.Start([]string{"record"})
		}
		return
	}
	if m.button(&row, "Stop recording", true) {
		m.Game.Run([]string{"stop"})
	}
	m.form.Text(row.Inset(6, 0), ui.Body, ui.Start, ui.Mist, m.now.Recording)
}

func (m *Menu) playbackRows(list *ui.Rect, p *session.Playback) {
	f := &m.form
	at, length := float32(p.Position.Seconds()), float32(max(p.Length.Seconds(), 1))
	to := f.Slider(list, "Time, of "+ui.Clock(p.Length), at, ui.Range{High: length, Step: max(length/50, 1)}, ui.Clock(p.Position))
	// A handle that is held still must not seek again in every frame.
	if to != at && (to != m.sought || !m.in.Dragging || m.in.Clicked()) {
		m.sought = to
		m.Game.Run([]string{"demo_seek", decimal(to)})
	}
	speeds := []float32{0.1, 0.25, 0.5, 1, 2, 4, 8}
	chosen, known := slices.BinarySearch(speeds, p.Speed)
	if !known {
		speeds = slices.Insert(speeds, chosen, p.Speed)
	}
	captions := make([]string, len(speeds))
	for i, speed := range speeds {
		captions[i] = decimal(speed) + "×"
	}
	if next := f.Choice(list, "Speed", captions, chosen); next != chosen {
		m.Game.Run([]string{"demo_speed", decimal(speeds[next])})
	}
	if f.Switch(list, "Paused", p.Paused) != p.Paused {
		m.Game.Run([]string{"demo_pause"})
	}
	if f.Switch(list, "Free camera", p.FreeCamera) != p.FreeCamera {
		m.Game.Run([]string{"demo_freecam"})
	}
	m.peeking = f.FocusSince(0)
	if row := buttons(list); m.button(&row, "Stop watching", false) {
		m.Game.Run([]string{"disconnect"})
	}
}

func decimal(n float32) string { return strconv.FormatFloat(float64(n), 'f', -1, 32) }
