package client

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"footfall/assets/library"
	"footfall/assets/model"
	"footfall/client/internal/menu"
	"footfall/client/internal/preview"
	"footfall/client/internal/shell"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/link/keys"
	"footfall/net/wire"
)

// lobby is the game as the menus see it.
type lobby struct {
	game    *game
	errands []errand
	trouble string
	// stranded is why there is no first map, until the menu has opened to say so.
	stranded string
	// left is the shell's reason for leaving a game, once it has been shown.
	left error

	folders  folders
	portrait preview.Portrait
	// worn is the character that is loading, or loaded, for the portrait.
	worn    wire.Asset
	wearing *library.Job[*model.Model]
	// candidate, if set, is shown in its place.
	candidate *preview.Candidate
}

// errand is commands that the menus asked for. Each has its own queue, so that
// one can call off another.
type errand struct {
	queue *console.Queue
	// back is the page to come back to on failure, for an errand that closed the menu.
	back menu.Page
}

func newLobby(g *game) lobby {
	return lobby{game: g, folders: folders{home: g.home, library: g.shell.Library(), shelves: map[string]*library.Job[*preview.Shelf]{}}}
}

func (l *lobby) Run(commands ...[]string) {
	queue := l.game.shell.NewQueue()
	for _, words := range commands {
		queue.Add(words...)
	}
	l.errands, l.trouble = append(l.errands, errand{queue: queue}), ""
}

func (l *lobby) Start(commands ...[]string) {
	l.Run(commands...)
	l.game.first.Close()
	if slices.ContainsFunc(commands, func(words []string) bool { return words[0] == "load" }) {
		l.game.hud.EndHint() // Whoever has a save knows how to play.
	}
	if m := &l.game.menu; m.IsOpen() {
		l.errands[len(l.errands)-1].back = m.Page()
		m.Close()
	}
}

// failed stops the errands, since an error does not say whose it is.
func (l *lobby) failed(why string) {
	if s := l.game.shell.Session(); s != nil && s.IsHost() && s.Map() == nil && len(l.errands) == 0 {
		l.stranded = why
	}
	for _, e := range l.errands {
		e.queue.Clear()
		if e.back != menu.NoPage {
			l.game.menu.Open(e.back)
		}
		l.trouble = why
	}
}

// run runs the errands, and opens the menu when there is nothing else to show.
func (l *lobby) run(now time.Time) {
	g := l.game
	for _, e := range l.errands {
		e.queue.Run(now)
	}
	l.errands = slices.DeleteFunc(l.errands, func(e errand) bool { return e.queue.Len() == 0 })
	l.updateCandidate(now)
	if left := g.shell.Left; left != nil && !errors.Is(left, l.left) {
		l.left, l.trouble = left, console.Clean(left.Error())
		if !g.menu.IsOpen() || g.menu.Page() != menu.Demos {
			g.menu.Rejoin(errors.Is(left, wire.ErrNeedPassword) || errors.Is(left, wire.ErrWrongPassword))
		}
	}
	idle := g.shell.Session() == nil && !g.shell.Connecting() && !g.shell.Starting() && len(l.errands) == 0
	switch {
	case idle && !g.menu.IsOpen():
		g.menu.Open(menu.Play)
		l.trouble, l.stranded = cmp.Or(l.stranded, l.trouble), ""
	case !g.menu.IsOpen():
		l.trouble = ""
	}
}

func (l *lobby) Situation() menu.Situation {
	g, s := l.game, l.game.shell.Session()
	now := menu.Situation{Map: g.title, Trouble: l.trouble, Silent: !g.card.Playing(), Renderer: g.window.Speeds().BackEnd.String()}
	now.Modes = g.shell.Library().Modes()
	now.Crosshair, now.Palette = g.hud.Crosshair, g.shell.Palette()
	now.Playing = s != nil || g.shell.Connecting()
	now.Hosting = s != nil && s.IsHost()
	if s != nil {
		now.Scores = s.Scores()
	}
	if s != nil && s.Phase() == session.Playing {
		now.Self = s.Player().Handle.Slot
	}
	now.Guest = now.Playing && !now.Hosting
	_, now.Joining = g.shell.Replacing()
	now.Addresses, now.Recording = g.shell.Addresses(), g.shell.Recording()
	now.Listing, now.Router, now.Confined = g.shell.Listing(), g.shell.Router(), g.shell.Confined()
	if playback, ok := g.playback(); ok {
		now.Watching = &playback
	}
	if changed, ok := errors.AsType[*keys.ChangedError](g.shell.Left); ok && l.trouble != "" {
		now.Trust = changed.Command()
		now.Trouble = "The key of " + changed.Address + " has changed since you last joined, so it may be an impostor. " +
			"Nothing was sent to it. Trust the new key only if the host's owner expects this."
	}
	return now
}

func (l *lobby) Dismiss() { l.trouble = "" }

func (l *lobby) Games() []link.Game { return l.game.shell.Games() }

func (l *lobby) Known(ask bool) []shell.Known { return l.game.shell.Known(ask) }

func (l *lobby) Demos() (demos []menu.Demo) {
	for _, demo := range l.game.shell.Demos() {
		demos = append(demos, menu.Demo{Name: demo.Name, Made: demo.Made, Size: demo.Size})
	}
	return demos
}
