package shell

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"footfall/client/session"
	"footfall/net/console"
)

// playbackCommands are those for the demo that is playing.
func (s *Shell) playbackCommands() []console.Command {
	return []console.Command{
		{Name: "demo_pause", Usage: "[0|1]", Help: "Pause a demo, or play on. At its end, play it again.", Run: s.onPlayback(pause)},
		{Name: "demo_speed", Usage: "0.05..16", Help: "Play a demo slower or faster.", Run: s.onPlayback(func(text string, p *session.Playback) error {
			return console.Float("", "", &p.Speed, 0.05, 16).Set(text)
		})},
		{Name: "demo_seek", Usage: "[+|-][MINUTES:]SECONDS", Help: "Go to a time in a demo, or forward or back by one.", Run: s.onPlayback(seek)},
		{Name: "demo_freecam", Usage: "[0|1]", Help: "Fly about in a demo, or go back to its recorder's eyes.",
			Run: s.onPlayback(func(text string, p *session.Playback) error { return flip(&p.FreeCamera, text) })},
	}
}

func (s *Shell) onPlayback(change func(text string, p *session.Playback) error) func(*console.Call) error {
	return func(call *console.Call) error {
		if s.demo == nil {
			return errors.New("no demo is playing: start one with playdemo NAME")
		}
		p, _ := s.session.Playback()
		if err := change(call.Text(), &p); err != nil {
			return fmt.Errorf("%s: %w", call.Name, err)
		}
		s.session.SetPlayback(p)
		return nil
	}
}

// flip sets a switch, or turns it over where text is empty.
func flip(value *bool, text string) error {
	if text == "" {
		*value = !*value
		return nil
	}
	return console.Bool("", "", value).Set(text)
}

func pause(text string, p *session.Playback) error {
	err := flip(&p.Paused, text)
	if !p.Paused && p.Position == p.Length {
		p.Position = 0
	}
	return err
}

func seek(text string, p *session.Playback) error {
	const longest = 1e7 // seconds
	var seconds float64
	for part := range strings.SplitSeq(strings.TrimLeft(text, "+-"), ":") {
		n, err := strconv.ParseFloat(part, 64)
		seconds = 60*seconds + n
		if err != nil || !(n >= 0 && seconds < longest) {
			return console.ErrUsage
		}
	}
	p.Paused = p.Paused && p.Position < p.Length // the pause at the end was not the viewer's
	switch by := time.Duration(seconds * float64(time.Second)); text[0] {
	case '+':
		p.Position += by
	case '-':
		p.Position -= by
	default:
		p.Position = by
	}
	return nil
}
