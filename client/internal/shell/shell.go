// Package shell is the game without its window: the console, the listen server,
// and the session with whichever server is being played on.
package shell

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"footfall/assets/library"
	"footfall/client/internal/addressbook"
	"footfall/client/session"
	"footfall/client/session/palette"
	"footfall/net/console"
	"footfall/net/link"
	"footfall/net/sim"
	"footfall/net/wire"
)

// Options are what a Shell is made from.
type Options struct {
	Library *library.Library
	Classes []sim.Class
	// Home is the folder for keys, bans, downloads and demos. Without one there
	// are no downloads or demos, and no host is remembered.
	Home string
	// Listen is the address to host on. Without one, no port is open until the command host.
	Listen string
	// Output gets a copy of everything that the console prints.
	Output io.Writer
}

// LineKind says what a line of the console's output is.
type LineKind uint8

// The kinds of line.
const (
	PlainLine LineKind = iota
	FailureLine
	// LogLine is a warning for makers, which players need not be shown.
	LogLine
)

// Shell belongs to the goroutine that calls Update.
type Shell struct {
	Console *console.Console
	// OnLine, if set, takes each line of the console's output.
	OnLine func(line string, kind LineKind)
	// Left says why the last connection ended or failed, unless the player chose
	// to leave. It is cleared by the next attempt.
	Left error
	// Remembered says that the game on the search path is from an earlier run, and not from the
	// command line. If its first map fails, the player must be able to choose another.
	Remembered bool

	options Options
	// secret is what tickets are made from, and spectator asks the next host for a place to watch from.
	secret    []byte
	spectator bool
	// startup runs the command line, and chores the Shell's own commands.
	startup, chores *console.Queue
	// vital is set while the command line waits for its first map or host, without
	// which there is no game to stay in.
	vital bool
	// optional is set while that map is one which a Remembered game starts with.
	optional bool
	quit     bool
	fatal    error

	connection
	next     *replacement
	question *Question
	// forwarded names the server's commands that are in Console, out of adopted.
	forwarded   []string
	adopted     []wire.CommandHelp
	visit       visit
	finder      finder
	prober      prober
	addressBook *addressbook.Book // nil until book is called
	forwarding  forwarding
	demos       demos

	player    wire.Player
	character string
	view      session.Options
	spoil     link.Conditions
}

// New returns a Shell that is neither hosting nor connected.
func New(options Options) *Shell {
	s := &Shell{Console: console.New(), options: options,
		player: wire.Player{Name: "Player"}, view: session.Options{Bob: true, Kick: true, Flashes: true}}
	s.startup, s.chores = s.NewQueue(), s.NewQueue()
	s.startup.Caller = startupCaller
	s.Console.Add(slices.Concat(s.commands(), s.hostCommands(), s.joinCommands(), s.addressCommands(), s.demoCommands())...)
	s.Console.Define(s.variables()...)
	return s
}

// startupCaller marks the commands that came from the command line.
const startupCaller = 1

// NewQueue returns a queue of commands that prints to the console. Its owner runs it.
func (s *Shell) NewQueue() *console.Queue {
	return &console.Queue{Console: s.Console, Print: s.Print, Fail: s.Fail}
}

// Print writes a line to the console.
func (s *Shell) Print(line string) { s.write(line, PlainLine) }

// Log writes a LogLine to the console.
func (s *Shell) Log(line string) { s.write(line, LogLine) }

// Fail writes an error to the console.
func (s *Shell) Fail(err error) {
	if s.vital && s.optional {
		s.vital, s.optional = false, false
		s.chores.Add("disconnect")
	}
	if s.vital {
		s.quit, s.fatal = true, cmp.Or(s.fatal, err)
		return
	}
	s.write(err.Error(), FailureLine)
}

func (s *Shell) write(line string, kind LineKind) {
	line = console.Clean(line)
	if s.options.Output != nil {
		fmt.Fprintln(s.options.Output, line)
	}
	if s.OnLine != nil {
		s.OnLine(line, kind)
	}
}

// Start queues the command line's commands. Unless one of them joins a game or
// plays a demo, the Shell hosts; and unless one names a map or an earlier save, it plays the game's first.
func (s *Shell) Start(commands [][]string) error {
	has := func(name string) bool {
		return slices.ContainsFunc(commands, func(words []string) bool { return len(words) > 0 && strings.EqualFold(words[0], name) })
	}
	watches := (has("playdemo") || has("timedemo")) && !has("record")
	if !has("connect") && !has("trust") && !watches {
		if !has("map") && !has("newgame") && (!has("load") || has("save")) {
			commands, s.optional = s.withFirstMap(commands), s.Remembered
		}
		if err := s.startHosting(openingMap(commands)); err != nil {
			return err
		}
		s.host.lockEarly(commands, s.options.Library.Modes())
	}
	for _, words := range commands {
		s.startup.Add(words...)
	}
	return nil
}

// withFirstMap puts the game's first map before some commands, but after any
// gamemode that they open with, which a map must start in.
func (s *Shell) withFirstMap(commands [][]string) [][]string {
	return slices.Insert(slices.Clone(commands), afterModes(commands), []string{"map", s.options.Library.Manifest().Map})
}

// afterModes returns the place of the first command that is not a gamemode.
func afterModes(commands [][]string) (at int) {
	for at < len(commands) && len(commands[at]) > 1 && strings.EqualFold(commands[at][0], "gamemode") {
		at++
	}
	return at
}

// openingMap returns the map that some commands open with, or "". It can load while the window opens.
func openingMap(commands [][]string) string {
	if rest := commands[afterModes(commands):]; len(rest) > 0 && len(rest[0]) == 2 && strings.EqualFold(rest[0][0], "map") {
		return rest[0][1]
	}
	return ""
}

// Update runs one frame.
func (s *Shell) Update(now time.Time, controls session.Controls) {
	s.tend()
	if s.next != nil {
		controls = session.Controls{}
	}
	greeting := s.greeting()
	switch err := s.advance(&s.connection, now, controls); {
	case err != nil && s.next != nil: // it was being left anyway
		s.promoteNext()
	case err != nil:
		s.leave()
		s.lose(err)
	case s.session != nil:
		s.adoptCommands(s.session.Commands())
		if greeting && !s.greeting() {
			s.welcomed()
		}
	}
	if s.next != nil {
		s.advanceNext(now)
	}
	// The server's commands are unknown until it has answered.
	if !s.Connecting() && !s.quit {
		s.chores.Run(now)
		if s.chores.Len() == 0 {
			s.startup.Run(now)
		}
	}
}

// tend looks after the work that goes on beside the game.
func (s *Shell) tend() {
	s.finder.rest()
	s.prober.rest()
	s.reportRouter()
	if s.addressBook == nil {
		return
	}
	if err := s.addressBook.Err(); err != nil {
		s.Print(err.Error())
	}
}

// SetViewSlope sets the session's Options.ViewSlope.
func (s *Shell) SetViewSlope(slope float32) { s.view.ViewSlope = slope }

// Palette returns the player's choice of colours.
func (s *Shell) Palette() palette.Palette { return s.view.Palette }

// SetAway says whether a menu hides the game. That pauses it for a host who is
// alone, as does a question, or the wait for another game.
func (s *Shell) SetAway(away bool) {
	away = (away || s.next != nil || s.question != nil) && s.host != nil
	if away != s.player.Away {
		s.player.Away = away
		s.sendPlayer()
	}
}

// Library returns the maps and characters.
func (s *Shell) Library() *library.Library { return s.options.Library }

// Session returns the present connection, or nil.
func (s *Shell) Session() *session.Session { return s.session }

// Connecting reports whether a server has been called and has yet to answer, or
// a game has yet to replace the present one.
func (s *Shell) Connecting() bool { return s.greeting() || s.next != nil }

// Starting reports whether the command line has commands yet to finish.
func (s *Shell) Starting() bool { return s.startup.Len() > 0 }

// Quit reports whether the program should end, and with what error.
func (s *Shell) Quit() (bool, error) { return s.quit, s.fatal }

// Close leaves the game, and ends it if this is its host.
func (s *Shell) Close() {
	s.leave()
	s.finder.close()
	s.prober.close()
	if s.addressBook != nil {
		_ = s.addressBook.Flush() // there is nobody left to tell
	}
	s.forwarding.mapping.Wait()
}
