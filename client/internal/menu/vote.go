package menu

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"footfall/client/internal/ui"
	"footfall/net/sim/shared"
)

// votePage casts a vote on the question that is being put, or else calls one.
func (m *Menu) votePage(list *ui.Rect) {
	if vote := m.now.Vote; vote.Question != "" {
		m.form.Section(list, vote.Question)
		for i, choice := range vote.Choices {
			if choice.Text != "" {
				m.voteRow(list, choice.Text, fmt.Sprintf("%d so far", choice.Votes), "vote", strconv.Itoa(i+1))
			}
		}
		return
	}
	m.form.Note(list, ui.Mist, "Choose what to put to the other players. Your own vote counts as a yes.")
	m.form.Section(list, "This map")
	m.voteRow(list, "Start again", "", "callvote", "restart")
	modes := m.now.Modes
	if modes == nil || !m.now.Hosting { // A guest does not know the host's own.
		modes = shared.ModeNames()
	}
	for _, mode := range modes {
		if mode != shared.ModeNames()[shared.Coop] && mode != m.now.ModeName() {
			m.voteRow(list, shared.ModeTitle(mode), "", "callvote", "mode", mode)
		}
	}
	m.removalRows(list)
	m.form.Section(list, "Another map, if the host has it")
	if shelf, _ := m.Game.Shelf(m.Game.Folders().Playing); shelf != nil { // The Play page tells of a folder that cannot be read.
		for _, name := range shelf.Maps() {
			if name != m.now.Map {
				m.voteRow(list, name, "", "callvote", "map", name)
			}
		}
	}
}

// removalRows lists the other people in the order of their joining, so that no row moves as the scores change.
func (m *Menu) removalRows(list *ui.Rect) {
	others := slices.DeleteFunc(slices.Clone(m.now.Players), func(s shared.Score) bool { return s.Bot || s.Slot == m.now.Self })
	slices.SortFunc(others, func(a, b shared.Score) int { return cmp.Compare(a.Client, b.Client) })
	if len(others) > 0 {
		m.form.Section(list, "Remove a player")
	}
	for _, other := range others {
		m.voteRow(list, other.Name, "", "callvote", "kick", strconv.Itoa(other.Client))
	}
}

func (m *Menu) voteRow(list *ui.Rect, label, detail string, command ...string) {
	f, row := &m.form, list.CutTop(ui.RowHeight)
	s := f.Control(row)
	f.Highlight(row, s)
	row = row.Inset(14, 0)
	f.Text(row.CutRight(f.Width(ui.Body, detail)), ui.Body, ui.End, ui.Mist, detail)
	f.Text(row, ui.Body, ui.Start, ui.Sand, label)
	if s.Chosen {
		m.Game.Start(command)
	}
}
