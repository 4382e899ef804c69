package session

import (
	"errors"
	"fmt"
	"io"
	"math"
	"net/netip"
	"time"

	"footfall/assets/library"
	"footfall/client/session/internal/demo"
	"footfall/client/session/internal/effects"
	"footfall/net/link"
	"footfall/net/wire"
)

const (
	// timedStep is how far each frame takes a timed demo.
	timedStep = time.Second / 60
	// readBudget bounds the decoding in one frame, in about bytes. A longer seek
	// takes several.
	readBudget = 1 << 20
)

// Playback is the state of a demo that is being played.
type Playback struct {
	Position, Length time.Duration
	// Speed is 1 for the pace at which it was recorded.
	Speed  float32
	Paused bool
	// FreeCamera leaves the recorder's eyes, to fly by the Controls.
	FreeCamera bool
	// Timed plays 1/60 s in every frame, however long that takes, and prints the
	// frame rate at the end.
	Timed bool
}

// replay plays a demo in a server's place.
type replay struct {
	Playback
	opening *library.Job[*demo.Demo]
	demo    *demo.Demo
	reader  *demo.Reader
	level   wire.Level
	// Position lies between from and to, where those have been read.
	from, to       demo.Frame
	hasFrom, hasTo bool
	// seeking is set until Position has been reached. What is passed makes no noise.
	seeking bool

	timedFrames int
	timedTime   time.Duration
}

// Replay returns a Session that shows a demo. The file must stay open until the
// Session is closed. A demo is trusted no more than a host is. A file that is no
// demo gives a Session that has Ended already.
func Replay(file *io.SectionReader, config Config) *Session {
	config.Downloads = ""
	s := New(nobody{}, config)
	s.answered = math.MaxInt
	if err := demo.Check(file); err != nil {
		s.end(err)
		return s
	}
	s.replay = &replay{Playback: Playback{Speed: 1}, opening: library.Start(func() (*demo.Demo, error) { return demo.Open(file) })}
	return s
}

// Playback reports false unless the Session shows a demo.
func (s *Session) Playback() (Playback, bool) {
	if s.replay == nil {
		return Playback{}, false
	}
	return s.replay.Playback, true
}

// SetPlayback changes how a demo plays, and seeks if Position is new. Length is ignored.
func (s *Session) SetPlayback(p Playback) {
	r := s.replay
	if r == nil {
		return
	}
	p.Length, p.Position = r.Length, min(max(p.Position, 0), r.Length)
	if p.Position != r.Position {
		r.reader, r.hasFrom, r.hasTo, r.seeking = r.demo.From(p.Position), false, false, true
		if l := s.level; l != nil {
			l.effects = effects.New(l.bsp, &l.stage)
		}
	}
	r.Playback = p
}

func (r *replay) update(s *Session, elapsed time.Duration, controls Controls) {
	if r.demo == nil && !r.open(s) {
		return
	}
	var step time.Duration
	if l := s.level; l != nil {
		l.sounds, l.loops, l.events.due = l.sounds[:0], l.loops[:0], l.events.due[:0]
		step = r.step(s, elapsed)
	}
	r.Position += step
	if r.catchUp(s) && s.level != nil {
		s.level.showFrames(r, step, elapsed, controls)
	}
}

func (r *replay) open(s *Session) bool {
	if !r.opening.Done() {
		return false
	}
	opened, err := r.opening.Wait()
	if err != nil {
		s.end(err)
		return false
	}
	r.demo, r.reader, r.Length = opened, opened.From(0), opened.Length
	s.welcome, s.fetcher.Supplier, s.fetcher.Report = &wire.Welcome{Schema: opened.Schema}, opened, nil
	return true
}

// step returns how much of the demo passes in this frame. It pauses at the end.
func (r *replay) step(s *Session, elapsed time.Duration) time.Duration {
	if r.Paused || r.seeking || !s.playing() {
		return 0
	}
	step := time.Duration(float64(elapsed) * float64(r.Speed))
	if r.Timed {
		step, r.timedFrames, r.timedTime = timedStep, r.timedFrames+1, r.timedTime+elapsed
	}
	r.Paused = step >= r.Length-r.Position
	if r.Paused && r.Timed {
		frames, seconds := float64(r.timedFrames), max(r.timedTime.Seconds(), 1e-9)
		s.config.Print(fmt.Sprintf("%d frames in %.2f s: %.1f a second, %.2f ms each", r.timedFrames, seconds, frames/seconds, 1000*seconds/frames))
	}
	return min(max(step, 0), r.Length-r.Position)
}

// catchUp reads until Position lies between two frames, or is at the last. It
// reports false where a map has to load first, or there is too much to read at once.
func (r *replay) catchUp(s *Session) bool {
	for budget := readBudget; budget > 0 && s.loading == nil && s.err == nil; {
		switch {
		case r.hasTo && r.hasFrom && r.to.At > r.Position:
			r.seeking = false
			return true
		case r.hasTo && r.to.Setting != nil && (r.to.Setting.Level != r.level || s.level == nil):
			r.level, r.hasFrom = r.to.Setting.Level, false
			s.cast.offer(r.to.Setting.Models)
			s.load(r.level)
		case r.hasTo:
			r.from, r.to, r.hasFrom, r.hasTo = r.to, r.from, true, false
			r.pass(s)
		default:
			filled, cost, err := r.reader.Read(&r.to)
			r.hasTo, budget = filled, budget-cost
			if err != nil {
				return r.stop(s, err)
			}
		}
	}
	return false
}

// stop makes the last frame that could be read the demo's end.
func (r *replay) stop(s *Session, why error) bool {
	if !r.hasFrom {
		s.end(errors.New("the demo is damaged"))
		return false
	}
	if r.from.At < r.Length && !errors.Is(why, io.EOF) {
		s.config.Fail(why)
	}
	r.Length = min(r.Length, r.from.At)
	r.Position, r.seeking = min(r.Position, r.Length), false
	return true
}

// pass takes what came with the frame that has just been reached.
func (r *replay) pass(s *Session) {
	l, f := s.level, &r.from
	if f.Setting != nil {
		s.cast.offer(f.Setting.Models)
		s.takeScores(f.Setting.Scores)
		l.takeOverlay(f.Setting.Overlay)
		l.takeScenery(&f.Setting.Scenery)
	}
	if r.seeking {
		return
	}
	const mostEvents = 1024
	l.events.due = atMost(append(l.events.due, f.Events...), mostEvents)
	for _, notice := range f.Notices {
		s.takeNotice(notice)
	}
}

// nobody is the other end of a demo.
type nobody struct{}

func (nobody) SendDatagram([]byte)          {}
func (nobody) SendMessage([]byte)           {}
func (nobody) Receive() (link.Packet, bool) { return link.Packet{}, false }
func (nobody) Stats() link.Stats            { return link.Stats{} }
func (nobody) Peer() netip.AddrPort         { return netip.AddrPort{} }
func (nobody) Close(string)                 {}
func (nobody) Err() error                   { return nil }
