package menu

import (
	"fmt"
	"slices"
	"strconv"

	"footfall/assets/saves"
	"footfall/client/internal/input"
	"footfall/client/internal/ui"
	"footfall/net/console"
)

// FirstScreen offers what a player comes for, beside the game that is already running.
// Set the exported fields before use.
type FirstScreen struct {
	Menu *Menu
	// Key returns the caption of the key that is bound to some commands, or "".
	Key func(script string) string

	open bool
	step firstStep
	form ui.Form
	// save is the one to continue, if its Name is set.
	save saves.Entry
	// right is the pixel at which the panel ends.
	right float32
}

// firstStep is one list of offers.
type firstStep uint8

const (
	welcome firstStep = iota
	skills
	company
)

// offer is something to choose.
type offer struct {
	title, detail string
	take          func()
}

// IsOpen reports whether it is showing.
func (s *FirstScreen) IsOpen() bool { return s.open }

// Open shows it.
func (s *FirstScreen) Open() {
	s.open = true
	if save, ok := saves.Latest(s.Menu.Game.Saves()); ok && save.Occasion != saves.Started {
		s.save = save
	}
	s.turnTo(welcome, 0)
}

// Close hides it.
func (s *FirstScreen) Close() { s.open = false }

func (s *FirstScreen) turnTo(step firstStep, focus int) {
	s.step, s.form = step, ui.Form{Active: true}
	s.form.Focus(focus)
}

// GiveWay closes it if a frame has any key that is not its own, and leaves that key to the game.
// A click on the game is not a shot.
func (s *FirstScreen) GiveWay(in *input.Frame) {
	for _, key := range slices.Clone(in.Pressed) {
		switch script := s.Menu.Binds.Script(key); key {
		case input.Up, input.Down, input.Left, input.Right, input.Tab, input.Enter, "kp_enter", input.Alt, input.Meta,
			input.PadUp, input.PadDown, input.PadLeft, input.PadRight, input.PadA:
		case input.Mouse1:
			if in.Pointer[0] >= s.right {
				s.open = false
				in.Take(key)
			}
		case input.Escape, input.PadB:
			s.open = s.open && s.step != welcome
		default:
			s.open = s.open && (script == "screenshot" || script == "toggle fullscreen")
		}
	}
}

func (s *FirstScreen) offers() (heading string, offers []offer) {
	m := s.Menu
	page := func(p Page) func() { return func() { s.open = false; m.Open(p) } }
	start := func(skill int) func() {
		return func() { m.Game.Start([]string{"skill", strconv.Itoa(skill)}, []string{"newgame"}) }
	}
	back := offer{title: "Back", take: func() { s.turnTo(welcome, 0) }}
	switch s.step {
	case skills:
		return "New game", []offer{
			{"Easy", "Enemies are slower, and hurt less", start(0)}, {"Normal", "A fair fight", start(1)},
			{"Hard", "They are quicker, and lead their shots", start(2)}, back,
		}
	case company:
		return "Play with friends", []offer{
			{"Host a game", "In co-op, or against each other", page(Host)}, {"Join a game", "On your network, or by its address", page(Join)},
			{"Choose a map", "For a match, with bots if you like", page(Play)}, back,
		}
	}
	if s.save.Name != "" {
		detail := fmt.Sprintf("%s, %s in. %s", console.Shorten(s.save.Map, 16), ui.Clock(s.save.Played), s.save.Made.Local().Format("2 Jan, 15:04"))
		offers = append(offers, offer{"Continue", detail, func() { m.Game.Start([]string{"load", s.save.Name}) }})
	}
	return "", append(offers,
		offer{"New game", "From the first map", func() { s.turnTo(skills, 1) }},
		offer{"Play with friends", "Host or join", func() { s.turnTo(company, 0) }},
		offer{title: "Settings", take: page(Settings)},
		offer{title: "Quit", take: func() { m.Game.Run([]string{"confirm", "Quit"}, []string{"quit"}) }},
	)
}

// Update takes a frame's input and draws the screen. It reports whether a control was operated, and
// returns the part of the screen that is left uncovered.
func (s *FirstScreen) Update(c *ui.Canvas, in *input.Frame) (used bool, uncovered ui.Rect) {
	const width, brandHeight, keysHeight, listHeight = 330, 48, 56, 250
	uncovered = c.Screen()
	box := uncovered.CutLeft(width)
	s.right = width * c.Scale()
	c.Fill(box, ui.Night.Fade(0.88))
	box = box.Inset(22, 16)
	s.drawKeys(c, box.CutBottom(keysHeight).Inset(14, 0))
	spare := max(box.H-brandHeight-listHeight, 0)
	box.CutTop(spare * 0.4)
	brand := box.CutTop(brandHeight).Inset(12, 0)
	c.Icon(ui.IconFootprint, brand.CutLeft(36).Middle(), 40, ui.Amber)
	brand.CutLeft(10)
	c.Text(brand, ui.Title, ui.Start, ui.Sand, "Footfall")
	box.CutTop(min(spare*0.3, 36))

	heading, offers := s.offers()
	s.form.Begin(c, in)
	if heading != "" {
		s.form.Section(&box, heading)
	}
	chosen := -1
	for i, o := range offers {
		if s.drawOffer(&box, o) {
			chosen = i
		}
	}
	s.form.End()
	if chosen >= 0 {
		offers[chosen].take()
	} else if in.Struck(input.Escape, input.PadB) {
		s.turnTo(welcome, 0)
	}
	return chosen >= 0, uncovered
}

func (s *FirstScreen) drawOffer(list *ui.Rect, o offer) (chosen bool) {
	f, height := &s.form, float32(40)
	if o.detail != "" {
		height = 56
	}
	row := list.CutTop(height)
	state := f.Control(row)
	f.Highlight(row, state)
	row = row.Inset(14, 7)
	f.Text(row.CutTop(26), ui.Large, ui.Start, ui.Sand, o.title)
	f.Text(row, ui.Small, ui.Start, ui.Mist, o.detail)
	return state.Chosen
}

// drawKeys says how to go straight to the game.
func (s *FirstScreen) drawKeys(c *ui.Canvas, box ui.Rect) {
	keys := func(row *ui.Rect, use string, captions ...string) {
		for _, caption := range captions {
			if caption != "" {
				c.Key(row, caption, 1)
			}
		}
		row.CutLeft(3)
		c.Run(row, ui.Small, ui.Mist, use, 14)
	}
	row := box.CutTop(box.H / 2)
	keys(&row, "Or just walk in", s.Key("+forward"), s.Key("+moveleft"), s.Key("+back"), s.Key("+moveright"))
	keys(&box, "Menu", "Esc")
	keys(&box, "Console", s.Key("toggleconsole"))
}
