// Package session is a client without a window: the connection, prediction of
// the player, and interpolation of everybody else, which together make a
// render.Scene. The game, the tests and the benchmarks all play through it.
package session

import (
	"errors"
	"time"

	"golang.org/x/time/rate"

	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/client/session/palette"
	"footfall/net/link"
	"footfall/net/sim/move"
	"footfall/net/wire"
)

// Config is what a Session is made from. Only Library is required.
type Config struct {
	Library *library.Library
	Player  wire.Player
	// Token makes a listen server take this player for its host.
	Token string
	// Password is for a server that asks for one.
	Password string
	// Ticket and Spectator are as in wire.Hello.
	Ticket    string
	Spectator bool
	// Downloads is the folder that caches the host's maps, music and characters. Without
	// one, nothing is downloaded.
	Downloads string
	// Print takes lines for the console, and Fail the errors of commands and
	// loads. Both have been cleaned of control characters.
	Print func(line string)
	Fail  func(error)
	// Log takes the warnings that are meant for makers. Without it they go to Print.
	Log func(line string)
}

// Options say how the game is shown. They may be changed between frames.
type Options struct {
	ThirdPerson bool
	// LocalGait works out others' gaits from their positions, and ignores the server's.
	LocalGait bool
	// Bob sways the view with each step.
	Bob bool
	// Kick lets a shot lift the view for a moment.
	Kick bool
	// Flashes allows whatever is sudden and bright: see r_flashes.
	Flashes bool
	// Palette colours teams, flags and keys.
	Palette palette.Palette
	// ViewSlope is the tangent of half the picture's view from top to bottom, by
	// which the weapon keeps its place in it. 0 stands for the usual.
	ViewSlope float32
}

// Controls are what the player does during one frame. A button that is down for
// a single frame is never lost.
type Controls struct {
	Forward, Right float32
	Buttons        move.Buttons
	// Weapon is one to change to, or 0.
	Weapon defs.WeaponID
	// Spell is one to cast, or 0.
	Spell defs.SpellID
	// Melee strikes a blow, whatever weapon is in hand.
	Melee bool
	// Yaw and Pitch are how far the view turns in this frame, in degrees:
	// positive to the left, and down.
	Yaw, Pitch float32
}

// Phase is how far a Session has got.
type Phase uint8

// The phases.
const (
	// Greeting lasts until the server answers.
	Greeting Phase = iota
	// Waiting is for a server that has no map yet.
	Waiting
	// Loading lasts until the first snapshot of a map.
	Loading
	Playing
	// Ended is final. Err says why.
	Ended
)

// Session is one connection to a server. It belongs to one goroutine, and every
// slice that it returns is valid until the next Update.
type Session struct {
	Options Options

	config Config
	conn   link.Conn
	err    error
	// epoch is local time zero, and now the local time of this frame.
	epoch time.Time
	now   time.Duration

	welcome *wire.Welcome
	cast    cast
	loading *loading
	level   *level
	scores  wire.Scores
	notices []wire.Notice
	saved   wire.Saved
	// asked and answered count commands for the server.
	asked, answered int
	traffic         traffic
	// waited is how long the host has kept the player from playing.
	waited time.Duration
	// text limits what the host may print, and muted is set while it is over.
	text  *rate.Limiter
	muted bool

	fetcher *library.Fetcher
	// hostSounds is fetching the music of this level, or of an earlier one.
	hostSounds *library.Job[*library.Soundscape]
	downloads  *downloads
	recorder   *recorder
	// replay is set where a demo takes the server's place.
	replay *replay
}

// New greets the server at the other end of conn, which the Session now owns.
func New(conn link.Conn, config Config) *Session {
	if config.Print == nil {
		config.Print = func(string) {}
	}
	if config.Log == nil {
		config.Log = config.Print
	}
	if config.Fail == nil {
		config.Fail = func(err error) { config.Print(err.Error()) }
	}
	s := &Session{config: config, conn: conn, downloads: newDownloads(), text: rate.NewLimiter(textPerSecond, textBurst)}
	s.fetcher = &library.Fetcher{Library: config.Library, Cache: config.Downloads, Report: s.downloads.report}
	if config.Downloads != "" {
		s.fetcher.Supplier = s.downloads
	}
	s.cast = cast{library: config.Library, fetcher: s.fetcher}
	s.send(wire.Message{Hello: &wire.Hello{Version: wire.Version, Schema: wire.LocalSchema(), Player: config.Player,
		Token: config.Token, Password: config.Password, Ticket: config.Ticket, Spectator: config.Spectator}})
	return s
}

// Update runs one frame: it takes what has come from the server, sends the
// inputs that are due, and works out where everything is at now.
func (s *Session) Update(now time.Time, controls Controls) {
	if s.epoch.IsZero() {
		s.epoch = now
	}
	elapsed := max(now.Sub(s.epoch)-s.now, 0)
	s.now += elapsed
	s.notices, s.saved.Asked = s.notices[:0], false
	if s.err != nil {
		return
	}
	s.receive()
	s.cast.poll(s.config.Fail)
	s.finishLoading()
	s.serveDownloads()
	if s.replay != nil {
		s.replay.update(s, elapsed, controls)
	} else if s.level != nil {
		s.level.update(elapsed, controls)
	}
	s.record(elapsed)
	s.checkPatience(elapsed)
}

// patience is how long a host may leave a greeting, a loaded map or a command unanswered.
const patience = 30 * time.Second

// checkPatience leaves a host whose link is up, but which does not let the player in.
func (s *Session) checkPatience(elapsed time.Duration) {
	if waiting := s.welcome == nil || s.level != nil && !s.playing(); !waiting || s.replay != nil {
		s.waited = 0
	} else if s.waited += min(elapsed, time.Second); s.waited > patience {
		s.end(errors.New("the host is connected, but does not answer"))
	}
}

func (s *Session) receive() {
	// The budget, in bytes, keeps a flood from holding up the frame. A sample can
	// be a few bits long and much work.
	const budget, packetCost, sampleCost = 2 << 20, 4 << 10, 128
	ended := s.conn.Err()
	for spent := 0; spent < budget; spent += packetCost {
		packet, ok := s.conn.Receive()
		if !ok {
			break
		}
		var err error
		if packet.Reliable {
			err = s.receiveMessage(packet.Data)
			spent += len(packet.Data)
		} else if s.level != nil {
			err = s.level.receive(packet)
			spent += sampleCost * len(s.level.snapshot.Samples)
		}
		if err != nil && !errors.Is(err, wire.ErrStale) {
			ended = err
			break
		}
	}
	if ended != nil {
		s.end(ended)
	}
}

func (s *Session) end(err error) {
	if s.err == nil {
		s.err, s.level, s.loading = cleanError{err}, nil, nil
		s.conn.Close(s.err.Error())
		s.downloads.close()
		s.finishRecording()
	}
}

// Close leaves the game.
func (s *Session) Close() { s.end(link.ClosedError{Reason: "disconnected"}) }

// Saved returns the last save of the player's own game, whose Name is "" for none.
// Asked is set only in the frame in which it was written.
func (s *Session) Saved() wire.Saved { return s.saved }

// Err says why the Session has Ended, and is nil until then.
func (s *Session) Err() error { return s.err }

// Phase returns how far the Session has got.
func (s *Session) Phase() Phase {
	switch {
	case s.err != nil:
		return Ended
	case s.welcome == nil:
		return Greeting
	case s.playing():
		return Playing
	case s.level == nil && s.loading == nil:
		return Waiting
	}
	return Loading
}

func (s *Session) playing() bool { return s.level != nil && s.level.player.started }

func (s *Session) send(m wire.Message) { s.conn.SendMessage(m.Encode()) }

// SetPlayer changes how the player appears. It also looks again for any of the
// server's characters that could not be found, in case one has been loaded since.
func (s *Session) SetPlayer(player wire.Player) {
	s.config.Player = player
	s.send(wire.Message{Player: &player})
	s.cast.retry()
}

// Command sends a console command to the server. The function that it returns
// reports whether the command has taken effect, or never will.
func (s *Session) Command(words ...string) (done func() bool) {
	s.send(wire.Message{Command: &wire.Command{Words: words}})
	s.asked++
	number, asked := s.asked, s.now
	// One's own server is waited for, however long it takes.
	overdue := func() bool { return s.config.Token == "" && s.now-asked > patience }
	return func() bool { return s.answered >= number || s.err != nil || overdue() }
}

// Commands lists the server's commands and variables.
func (s *Session) Commands() []wire.CommandHelp {
	if s.welcome == nil {
		return nil
	}
	return s.welcome.Commands
}

// IsHost reports whether the server lets this player change the world.
func (s *Session) IsHost() bool { return s.welcome != nil && s.welcome.Host }

// Notices returns the texts that came in this frame.
func (s *Session) Notices() []wire.Notice { return s.notices }

// Scores returns the scoreboard.
func (s *Session) Scores() wire.Scores { return s.scores }
