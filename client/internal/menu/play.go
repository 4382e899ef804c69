package menu

import (
	"cmp"
	"slices"
	"strconv"

	"footfall/client/internal/ui"
	"footfall/net/sim/shared"
)

const usualCaptures = 5

// rules are the choices that take effect when a map is started.
type rules struct {
	mode shared.Mode
	// ownMode, if any, is a mode of the game's own, and takes the place of mode.
	ownMode      string
	friendlyFire bool
	// skill counts from the normal one, so that the zero rules are the usual.
	skill int
	bots  int
	// fragLimit and minutes end a deathmatch, unless they are 0. captures does capture
	// the flag, and counts from usualCaptures.
	fragLimit, captures int
	minutes             float32
}

// follow takes on the rules of the game that the user hosts.
func (r *rules) follow(now *Situation) {
	r.setMode(now.ModeName())
	r.friendlyFire, r.minutes = now.FriendlyFire, float32(now.TimeLimit.Minutes())
	if now.Flags {
		r.captures = now.FragLimit - usualCaptures
	} else {
		r.fragLimit = now.FragLimit
	}
	if now.Deathmatch {
		r.bots = now.Bots()
	}
}

func (r *rules) teams() bool { return r.mode >= shared.TeamDeathmatch }

func (r *rules) modeName() string { return cmp.Or(r.ownMode, shared.ModeNames()[r.mode]) }

// setMode gives a game's own mode the rows of a deathmatch, for its bots.
func (r *rules) setMode(name string) {
	r.mode, r.ownMode = shared.Deathmatch, name
	if i := slices.Index(shared.ModeNames(), name); i >= 0 {
		r.mode, r.ownMode = shared.Mode(i), ""
	}
}

// modeRow offers some modes, or the built-in ones for nil.
func (m *Menu) modeRow(list *ui.Rect, modes []string) {
	if modes == nil {
		modes = shared.ModeNames()
	}
	r, titles := &m.rules, make([]string, len(modes))
	for i, mode := range modes {
		titles[i] = shared.ModeTitle(mode)
	}
	r.setMode(modes[m.form.Choice(list, "Mode", titles, max(slices.Index(modes, r.modeName()), 0))])
	if r.teams() {
		r.friendlyFire = m.form.Switch(list, "Friendly fire", r.friendlyFire)
	}
}

func onOff(on bool) string {
	if on {
		return "on"
	}
	return "off"
}

func (m *Menu) ruleRows(list *ui.Rect) {
	r := &m.rules
	skillRow := func(label string) {
		r.skill = m.form.Choice(list, label, []string{"Easy", "Normal", "Hard"}, r.skill+1) - 1
	}
	m.modeRow(list, m.browsing.modes())
	if r.mode == shared.Coop {
		skillRow("Skill")
		return
	}
	slider := func(label string, value float32, within ui.Range, unit string) float32 {
		caption := "None"
		if value > 0 {
			caption = decimal(value) + unit
		}
		return m.form.Slider(list, label, value, within, caption)
	}
	r.bots = int(slider("Bots", float32(r.bots), ui.Range{High: 12, Step: 1}, ""))
	skillRow("Bot skill")
	if r.mode == shared.CaptureTheFlag {
		r.captures = int(slider("Capture limit", float32(r.captures+usualCaptures), ui.Range{High: 20, Step: 1}, "")) - usualCaptures
	} else if r.ownMode == "" {
		r.fragLimit = int(slider("Frag limit", float32(r.fragLimit), ui.Range{High: 100, Step: 5}, ""))
	}
	r.minutes = slider("Time limit", r.minutes, ui.Range{High: 60, Step: 5}, " min")
}

// start returns the commands that start a map under the rules.
func (m *Menu) start(name string) [][]string {
	r := m.rules
	commands := [][]string{{"gamemode", r.modeName()}, {"skill", strconv.Itoa(r.skill + 1)}, {"map", name}}
	if m.now.Hosting && m.now.Bots() > 0 {
		commands = slices.Insert(commands, 0, []string{"clearbots"}) // or they would come along
	}
	// The limits follow the map, since a lower one would end the match before it.
	limit := []string{"fraglimit", strconv.Itoa(r.fragLimit)}
	if r.mode == shared.CaptureTheFlag {
		limit = []string{"capturelimit", strconv.Itoa(r.captures + usualCaptures)}
	}
	if r.mode != shared.Coop {
		commands = append(commands, limit, []string{"timelimit", decimal(r.minutes)})
	}
	if r.teams() {
		commands = append(commands, []string{"friendlyfire", onOff(r.friendlyFire)})
	}
	if !m.now.Hosting {
		// The rules are the server's variables, and it takes a map to start one.
		if r == (rules{}) && m.browsing.modes() == nil {
			commands = nil
		}
		commands = slices.Concat(leave("Play"), [][]string{{"map", name}}, commands)
	}
	if r.teams() && r.bots > 0 {
		// A bot makes way for each friend who comes, so that the teams stay as large.
		return append(commands, []string{"botfill", strconv.Itoa(r.bots + max(len(m.now.Players)-m.now.Bots(), 1))})
	}
	if r.mode != shared.Coop && r.bots > 0 {
		commands = append(commands, []string{"addbot", strconv.Itoa(r.bots)})
	}
	return commands
}

func (m *Menu) playPage(list *ui.Rect) {
	const columns, caption = 3, 46
	folders := m.Game.Folders()
	m.folderRow(list, folders)
	m.readShelf(list)
	if m.browsing.shelf != nil {
		m.ruleRows(list)
		m.form.Section(list, "Maps")
	}
	width := (list.W - 12) / columns
	var row ui.Rect
	for i, name := range m.browsing.maps {
		if i%columns == 0 {
			row = list.CutTop((width-16)*9/16+16+caption).Inset(6, 0)
		}
		if m.drawCard(row.CutLeft(width), name) {
			m.Game.Start(m.withFolder(m.start(name), folders)...)
		}
	}
	m.folderRows(list, folders.Offered)
}

func (m *Menu) drawCard(box ui.Rect, name string) (chosen bool) {
	f := &m.form
	s := f.Control(box)
	if !f.Shows(box) {
		return s.Chosen
	}
	if s.Focused {
		f.Round(box, ui.Radius, ui.Raised)
		f.Outline(box, ui.Radius, 2, ui.Amber)
	}
	box = box.Inset(8, 8)
	card, frame := m.browsing.shelf.Card(name), box.CutTop(box.W*9/16)
	switch {
	case card.Picture != nil:
		f.Picture(frame, card.Picture)
	case card.Broken:
		f.Fill(frame, ui.Night)
		f.Text(frame, ui.Small, ui.Centre, ui.Mist, "Cannot be read")
	default:
		f.Fill(frame, ui.Night)
		f.Icon(ui.IconFootprint, frame.Middle(), 32, ui.Rule)
	}
	box.CutTop(6)
	title := box.CutTop(22)
	if m.now.Playing && name == m.now.Map {
		f.Text(title.CutRight(f.Width(ui.Label, "Playing")+6), ui.Label, ui.End, ui.Amber, "Playing")
	}
	heading, detail := card.Title, name
	if card.Source {
		heading, detail = name, "Compiled as it starts"
	} else if heading == "" {
		heading, detail = name, ""
	}
	f.Text(title, ui.Strong, ui.Start, ui.Sand, heading)
	f.Text(box.CutTop(18), ui.Small, ui.Start, ui.Mist, detail)
	return s.Chosen
}
