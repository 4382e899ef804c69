// Package menu is the menus that lie over the running game. They act only by
// running console commands, which they give as words and never as a line, so
// that nothing the user types into them can become a command.
package menu

import (
	"strings"

	"footfall/assets/saves"
	"footfall/client/internal/input"
	"footfall/client/internal/ui"
	"footfall/net/console"
)

// Page is one of the menu's pages.
type Page uint8

// The pages, in the order of the side bar.
const (
	NoPage Page = iota
	Play
	Load
	Host
	Join
	Character
	Demos
	Settings
	Vote
	leaveGame
	quit
)

// Names lists the pages as the menu command takes them, in order from Play.
func Names() []string {
	return []string{"play", "load", "host", "join", "character", "demos", "settings", "vote"}
}

func (p Page) title() string {
	return [...]string{"Resume", "Play", "Load", "Host", "Join", "Character", "Demos", "Settings", "Vote", "Leave game", "Quit"}[p]
}

const (
	// The side bar is narrower where that leaves a page too little.
	barWidth, narrowBarWidth = 210, 150
	roomyPageWidth           = 590
	pageWidth                = 720
)

// Menu is the side bar and the page beside it. Set the exported fields before use.
type Menu struct {
	Game    Game
	Console *console.Console
	Binds   *input.Binds
	Layout  input.Layout
	// Version is shown at the foot of the side bar.
	Version string

	open      bool
	page      Page
	bar, form ui.Form
	now       Situation
	in        *input.Frame

	browsing   browsing
	characters []string
	saves      []saves.Entry
	// previewed is the character that is shown and not worn, or "".
	previewed string
	rules     rules
	hosting   hosting
	joining   joining
	tab       int
	// sought is the second of a demo that was last asked for.
	sought float32
	// peeking lets the game show through, while it is being adjusted.
	peeking bool
	// binding is the commands that the next key will be bound to, or "".
	binding string
}

// IsOpen reports whether the menu is showing.
func (m *Menu) IsOpen() bool { return m.open }

// IsTyping reports whether a text is being edited.
func (m *Menu) IsTyping() bool { return m.open && m.form.Editing() }

// IsBinding reports whether the next key, whichever it is, is to be bound.
func (m *Menu) IsBinding() bool { return m.open && m.binding != "" }

// Page returns the page that is showing, or was when the menu closed.
func (m *Menu) Page() Page { return m.page }

// Open shows the menu at a page.
func (m *Menu) Open(page Page) {
	now := m.Game.Situation()
	if !m.open {
		m.hosting.router = now.Router != nil
	}
	if now.Hosting && !m.open {
		m.rules.follow(&now)
		m.hosting.follow(now.Listing)
	}
	m.open = true
	m.turnTo(page)
	m.bar.Focus(int(page))
}

// Rejoin shows the Join page after a game was lost, ready for a password if that
// was the cause. The user did not ask for the page, so it sends nothing unbidden.
func (m *Menu) Rejoin(forPassword bool) {
	searching := m.joining.searching
	m.Open(Join)
	m.joining.searching = searching
	if forPassword {
		m.askPassword()
	}
}

// Close hides the menu.
func (m *Menu) Close() { m.open = false }

func (m *Menu) turnTo(page Page) {
	m.page, m.binding, m.previewed = page, "", ""
	m.form.Reset()
	m.bar.Active, m.form.Active = page == NoPage, page != NoPage
	switch page {
	case Play:
		m.ShowFolder(m.browsing.folder)
		m.saves = m.Game.Saves()
	case Load:
		m.saves = m.Game.Saves()
	case Character:
		m.characters = m.Game.Characters()
	case Join:
		m.joining.searching = true
	}
}

// Update takes a frame's input and draws the menu. It reports whether a control
// was operated, and returns the part of the screen that is left uncovered.
func (m *Menu) Update(c *ui.Canvas, in *input.Frame) (used bool, uncovered ui.Rect) {
	m.now, m.in = m.Game.Situation(), in
	if m.binding != "" {
		m.captureKey(in)
	}
	uncovered = c.Screen()
	bar := uncovered.CutLeft(min(max(uncovered.W-roomyPageWidth, narrowBarWidth), barWidth))
	onBar := m.bar.Active
	if m.page != NoPage {
		m.drawPage(c, uncovered.CutLeft(min(uncovered.W, pageWidth)))
		used = m.form.Used
	}
	if m.form.Active && (onBar || m.form.Leaving) {
		m.bar.Active, m.form.Active = !onBar, onBar
		in.Drain()
	}
	m.drawBar(c, bar)
	if in.Struck(input.Escape, input.PadB) {
		m.back()
	} else if in.Clicked() && uncovered.Holds(in.Pointer.Mul(1/c.Scale())) {
		m.open = !m.now.Playing
	}
	return used || m.bar.Used, uncovered
}

func (m *Menu) back() {
	if page := m.page; page != NoPage {
		m.Game.Dismiss()
		m.turnTo(NoPage)
		m.bar.Focus(int(page))
		return
	}
	m.open = !m.now.Playing
}

func (m *Menu) drawBar(c *ui.Canvas, box ui.Rect) {
	c.Fill(box, ui.Night.Fade(0.96))
	const gap, tallestEntry = 14, 42
	pages := m.pages()
	entries := float32(len(pages))
	box = box.Inset(14, 20)
	brand := box.CutTop(44).Inset(10, 0)
	c.Icon(ui.IconFootprint, brand.CutLeft(24).Middle(), 26, ui.Amber)
	brand.X += 8
	if c.Width(ui.Wordmark, "Footfall") <= brand.W {
		c.Text(brand, ui.Wordmark, ui.Start, ui.Sand, "Footfall")
		c.Text(box.CutBottom(18).Inset(14, 0), ui.Small, ui.Start, ui.Mist.Fade(0.7), m.Version)
	}
	box.CutTop(min(max(box.H-2*gap-entries*tallestEntry, 0), 26))
	height := min((box.H-2*gap)/entries, tallestEntry)

	f := &m.bar
	f.Begin(c, m.in)
	if m.form.Editing() {
		m.in.PointerMoved = false
	}
	for _, page := range pages {
		if page == Play || page == leaveGame || page == quit && !m.now.Playing {
			box.CutTop(gap)
		}
		m.drawEntry(box.CutTop(height), page)
	}
	f.End()
	if f.Active {
		m.form.Active = false
	}
}

// pages lists the side bar's entries. Those that come and go are after the last that does not.
func (m *Menu) pages() (pages []Page) {
	for page := NoPage; page <= quit; page++ {
		if (page != Vote || m.now.Deathmatch && m.now.Watching == nil) && (page != leaveGame || m.now.Playing) {
			pages = append(pages, page)
		}
	}
	return pages
}

func (m *Menu) drawEntry(row ui.Rect, page Page) {
	f := &m.bar
	s := f.Control(row)
	f.Highlight(row, s)
	colour := ui.Sand
	if page == NoPage && !m.now.Playing {
		colour = ui.Rule
	} else if page != NoPage && page == m.page {
		colour = ui.Amber
	}
	label, title := row.Inset(14, 0), page.title()
	if f.Width(ui.Large, title) > label.W {
		title, _, _ = strings.Cut(title, " ")
	}
	f.Text(label, ui.Large, ui.Start, colour, title)
	entered := s.Focused && page != NoPage && page < leaveGame && m.in.Struck(input.Right, input.PadRight)
	switch {
	case !s.Chosen && !entered:
	case page == NoPage:
		m.open = !m.now.Playing
	case page == leaveGame:
		m.Game.Run(append(leave("Leave"), []string{"menu", "play"})...)
	case page == quit:
		m.Game.Run([]string{"confirm", "Quit"}, []string{"quit"})
	default:
		m.Game.Dismiss()
		m.turnTo(page)
	}
}

func (m *Menu) drawPage(c *ui.Canvas, box ui.Rect) {
	ground := ui.Slate.Fade(0.95)
	if m.peeking {
		ground, m.peeking = ui.Slate.Fade(0.72), false
	}
	c.Fill(box, ground)
	box = box.Inset(22, 20)
	c.Text(box.CutTop(44).Inset(14, 0), ui.Heading, ui.Start, ui.Sand, m.page.title())
	box.CutTop(8)
	if m.now.Trouble != "" {
		drawTrouble(c, &box, m.now.Trouble)
	}
	m.form.Begin(c, m.in)
	if m.page == Settings {
		m.tab = m.form.Tabs(&box, []string{"Controls", "Keys", "Video", "Interface", "Sound"}, m.tab)
		box.CutTop(8)
	}
	list := m.form.Scroll(box)
	switch m.page {
	case Play:
		m.continueRow(&list)
		m.playPage(&list)
	case Load:
		m.continueRow(&list)
		m.loadPage(&list)
	case Host:
		m.hostPage(&list)
	case Join:
		m.joinPage(&list)
	case Character:
		m.characterPage(&list, box.H)
	case Demos:
		m.demosPage(&list)
	case Settings:
		m.settingsPage(&list)
	case Vote:
		m.votePage(&list)
	}
	m.form.EndScroll(list)
	m.form.End()
}

func drawTrouble(c *ui.Canvas, page *ui.Rect, text string) {
	const mostLines = 4
	text = sentence(text)
	box := page.CutTop(float32(min(c.Lines(ui.Body, text, page.W-28), mostLines))*ui.Body.Leading() + 20)
	page.CutTop(10)
	c.Round(box, ui.Radius, ui.Red.Fade(0.16))
	c.Round(ui.Rect{X: box.X, Y: box.Y + 8, W: 3, H: box.H - 16}, 1, ui.Red)
	box = box.Inset(14, 10)
	defer c.Unclip(c.Clip(box))
	c.Paragraph(&box, ui.Body, ui.Start, ui.Sand, text)
}

// sentence turns an error's text into one. A first word that may be the name of a
// file or a command is left as it is.
func sentence(text string) string {
	if word, _, _ := strings.Cut(text, " "); word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
		text = strings.ToUpper(text[:1]) + text[1:]
	}
	if !strings.ContainsAny(text[len(text)-1:], ".?!") {
		text += "."
	}
	return text
}

// buttons cuts a row off a list for buttons, which button takes from its left.
func buttons(list *ui.Rect) ui.Rect {
	list.CutTop(8)
	return list.CutTop(44).Inset(14, 4)
}

func (m *Menu) button(row *ui.Rect, label string, primary bool) bool {
	box := row.CutLeft(max(m.form.Width(ui.Strong, label)+40, 110))
	row.CutLeft(8)
	return m.form.Button(box, label, primary)
}
