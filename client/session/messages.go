package session

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"footfall/assets/defs"
	"footfall/net/console"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// How much of what a host sends is kept.
const (
	longestText  = 2000
	longestWord  = 40
	mostLines    = 16
	mostCommands = 1000
	mostScores   = 256
	mostCapsules = 2000
	mostPortals  = shared.MaxEntities // it takes an entity to close one
	// Text is counted in bytes, and each line as lineCost more. The burst is room
	// for a list of every entity.
	textPerSecond = 16 << 10
	textBurst     = 2 << 20
	lineCost      = 100
)

// cleanError is an error that may quote a stranger.
type cleanError struct{ error }

func (e cleanError) Error() string { return console.Shorten(e.error.Error(), wire.MaxChat) }
func (e cleanError) Unwrap() error { return e.error }

// receiveMessage is the one entrance for a host's text, and cleans all of it.
func (s *Session) receiveMessage(data []byte) error {
	m, err := wire.DecodeMessage(data)
	switch {
	case err != nil:
		return err
	case s.welcome == nil && m.Welcome == nil:
		return errors.New("the host did not begin with a welcome")
	case s.welcome == nil:
		s.takeWelcome(m.Welcome)
	case m.Level != nil:
		s.load(*m.Level)
	case m.Models != nil:
		s.cast.offer(m.Models)
	case m.Commands != nil:
		s.welcome.Commands = m.Commands
		s.takeWelcome(s.welcome)
	case m.Scores != nil:
		s.takeScores(*m.Scores)
	case m.Rescore != nil:
		m.Rescore.Changed, m.Rescore.Gone = atMost(m.Rescore.Changed, mostScores), atMost(m.Rescore.Gone, mostScores)
		s.takeScores(s.scores.With(*m.Rescore))
	case m.Overlay != nil && s.level != nil:
		s.level.takeOverlay(m.Overlay.Widgets)
	case m.Notice != nil:
		s.takeNotice(*m.Notice)
	case m.Saved != nil && s.welcome.Host:
		s.saved = wire.Saved{Name: console.Shorten(m.Saved.Name, wire.MaxChat), Asked: m.Saved.Asked}
		if s.level != nil {
			s.level.unsaved = unsaved{}
		}
	case m.Reply != nil:
		s.takeReply(m.Reply)
	case m.Log != "" && s.hasRoomFor(m.Log):
		s.config.Log(console.Clean(m.Log[:min(len(m.Log), longestText)]))
	case m.Manifest != nil || m.Chunk != nil:
		s.downloads.take(&m)
	case m.Scenery != nil && s.level != nil:
		s.level.takeScenery(m.Scenery)
	case m.SceneryChange != nil && s.level != nil:
		s.level.changeScenery(m.SceneryChange)
	case m.Rewound != nil && s.level != nil:
		s.level.rewound = wire.Sketch{Capsules: atMost(m.Rewound.Capsules, mostCapsules), Marks: atMost(m.Rewound.Marks, defs.MaxPellets)}
	case m.Outlines != nil && s.level != nil:
		s.level.takeOutlines(m.Outlines)
	}
	return nil
}

func atMost[T any](list []T, limit int) []T { return list[:min(len(list), limit)] }

func (s *Session) takeWelcome(w *wire.Welcome) {
	if len(w.Commands) > mostCommands {
		s.config.Print(fmt.Sprintf("the host has %d commands, of which only the first %d can be used", len(w.Commands), mostCommands))
	}
	w.Commands = atMost(w.Commands, mostCommands)
	for i, c := range w.Commands {
		w.Commands[i] = wire.CommandHelp{Name: console.Shorten(c.Name, longestWord),
			Usage: console.Shorten(c.Usage, wire.MaxChat), Help: console.Shorten(c.Help, wire.MaxChat)}
	}
	s.welcome = w
}

func (l *level) takeScenery(scenery *wire.Scenery) {
	l.leak = atMost(scenery.Leak, longestLeak)
	l.patterns, l.closedPortals = atMost(scenery.Styles, shared.LightStyles), atMost(scenery.ClosedPortals, mostPortals)
}

// changeScenery leaves the old patterns as they are, since a recorder may hold them.
func (l *level) changeScenery(change *wire.SceneryChange) {
	patterns := slices.Clone(l.patterns)
	for _, style := range change.Styles {
		for len(patterns) <= int(style.Style) {
			patterns = append(patterns, "")
		}
		patterns[style.Style] = style.Pattern
	}
	l.patterns, l.closedPortals = patterns, atMost(change.ClosedPortals, mostPortals)
}

func (s *Session) takeScores(scores wire.Scores) {
	scores.OwnMode = console.Shorten(scores.OwnMode, defs.MaxName)
	scores.Players, scores.Result = atMost(scores.Players, mostScores), console.Shorten(scores.Result, wire.MaxChat)
	for i := range scores.Players {
		scores.Players[i].Name = console.Shorten(scores.Players[i].Name, wire.MaxName)
	}
	scores.Objective, scores.Debrief.Title = console.Shorten(scores.Objective, shared.MaxObjective), console.Shorten(scores.Debrief.Title, wire.MaxChat)
	scores.Debrief.Ending = cleanLines(scores.Debrief.Ending, mostLines*shared.MaxMessage)
	scores.Vote.Question = console.Shorten(scores.Vote.Question, wire.MaxChat)
	for i := range scores.Vote.Choices {
		scores.Vote.Choices[i].Text = console.Shorten(scores.Vote.Choices[i].Text, wire.MaxChat)
	}
	s.scores = scores
}

func (l *level) takeOverlay(widgets []shared.Widget) {
	l.overlay = nil
	for _, w := range atMost(widgets, shared.MaxWidgets) {
		w.Text, w.Value = console.Shorten(w.Text, shared.MaxWidgetText), console.Shorten(w.Value, shared.MaxWidgetText)
		w.Fill = min(max(w.Fill, 0), 1)
		l.overlay = append(l.overlay, w)
	}
}

// hasRoomFor reports whether a line of the host's may be shown. Whatever floods
// the console would also fill the disk of a player who keeps a log.
func (s *Session) hasRoomFor(line string) bool {
	now := s.epoch.Add(s.now)
	s.muted = s.muted && s.text.TokensAt(now) < textPerSecond
	if !s.muted && !s.text.AllowN(now, min(len(line), longestText)+lineCost) {
		s.muted = true
		s.config.Print("the host sends too much text: some is left out")
	}
	return !s.muted
}

func (s *Session) takeNotice(n wire.Notice) {
	if !s.hasRoomFor(n.Text) {
		return
	}
	if n.Kind == shared.NoticeCentre {
		n.Text = cleanLines(n.Text, longestText)
	} else {
		n.Text = console.Shorten(n.Text, longestText)
	}
	s.notices = append(s.notices, n)
	s.config.Print(console.Clean(n.Text))
}

// cleanLines keeps up to mostLines of a text, which share so many characters.
func cleanLines(text string, limit int) string {
	lines := strings.SplitN(text, "\n", mostLines)
	for i := range lines {
		lines[i] = console.Shorten(lines[i], limit/len(lines))
	}
	return strings.Join(lines, "\n")
}

func (s *Session) takeReply(r *wire.Reply) {
	for _, line := range r.Lines {
		if s.hasRoomFor(line) {
			s.config.Print(console.Clean(line[:min(len(line), longestText)]))
		}
	}
	for _, text := range r.Errors {
		if s.hasRoomFor(text) {
			s.config.Fail(errors.New(console.Shorten(text, longestText)))
		}
	}
	s.answered = r.Done
}
