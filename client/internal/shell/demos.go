package shell

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"footfall/client/session"
	"footfall/net/console"
)

const (
	demoFolder    = "demos"
	demoExtension = ".demo"
)

// Demo is a recorded game in the home folder.
type Demo struct {
	Name string
	Made time.Time
	Size int64
}

// demos is the Shell's part in recording and playing them.
type demos struct {
	recording string
	list      []Demo
	listed    time.Time
}

func (s *Shell) demoCommands() []console.Command {
	names := func() (names []string) {
		for _, demo := range s.Demos() {
			names = append(names, demo.Name)
		}
		return names
	}
	return append([]console.Command{
		{Name: "record", Usage: "[NAME]", Help: "Start recording a demo, in the home folder's demos.", Run: s.record},
		{Name: "stop", Help: "Finish the demo that is being recorded, or leave the one that is playing.", Run: s.stop},
		{Name: "demos", Help: "List your demos, newest first.", Run: func(call *console.Call) error {
			call.PrintList(names())
			return nil
		}},
		{Name: "playdemo", Usage: "NAME|FILE", Help: "Play a demo, in place of the game.", Run: s.playDemo, Complete: names},
		{Name: "timedemo", Usage: "NAME|FILE", Help: "Draw every 1/60 s of a demo as fast as possible, and print the frame rate.", Run: s.playDemo, Complete: names},
	}, s.playbackCommands()...)
}

// Demos lists those in the home folder, newest first. It looks once a second at most.
func (s *Shell) Demos() []Demo {
	d := &s.demos
	if time.Since(d.listed) < time.Second {
		return d.list
	}
	d.list, d.listed = nil, time.Now()
	entries, _ := os.ReadDir(s.inHome(demoFolder)) // until the first demo there is no folder
	for _, entry := range entries {
		name, isDemo := strings.CutSuffix(entry.Name(), demoExtension)
		if info, err := entry.Info(); isDemo && err == nil && !info.IsDir() {
			d.list = append(d.list, Demo{name, info.ModTime(), info.Size()})
		}
	}
	slices.SortFunc(d.list, func(a, b Demo) int { return cmp.Or(b.Made.Compare(a.Made), cmp.Compare(a.Name, b.Name)) })
	return d.list
}

// Recording returns the name of the demo that is being made, or "".
func (s *Shell) Recording() string {
	if s.session == nil || !s.session.Recording() {
		return ""
	}
	return s.demos.recording
}

func (s *Shell) record(call *console.Call) error {
	name := cmp.Or(strings.TrimSuffix(call.Text(), demoExtension), time.Now().Format("2006-01-02_15.04.05"))
	switch {
	case s.conn == nil:
		return errNotConnected
	case s.Recording() != "":
		return fmt.Errorf("%s is being recorded: stop that first", s.Recording())
	case s.options.Home == "":
		return errors.New("there is no home folder to keep demos in")
	case !filepath.IsLocal(name) || strings.ContainsAny(name, `/\:`):
		return fmt.Errorf("record: %q is a path, and a demo takes only a name", name)
	}
	file, err := createNumbered(s.inHome(demoFolder), name)
	if err != nil {
		return fmt.Errorf("record: %w", err)
	}
	s.session.Record(file)
	s.demos.recording, s.demos.listed = strings.TrimSuffix(filepath.Base(file.Name()), demoExtension), time.Time{}
	call.Printf("recording %s", file.Name())
	return nil
}

// createNumbered adds a number to a name that is taken, so that no demo is lost.
func createNumbered(folder, name string) (*os.File, error) {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return nil, err
	}
	for n, free := 2, name; ; n, free = n+1, fmt.Sprintf("%s-%d", name, n) {
		file, err := os.OpenFile(filepath.Join(folder, free+demoExtension), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if !errors.Is(err, fs.ErrExist) {
			return file, err
		}
	}
}

func (s *Shell) stop(*console.Call) error {
	switch {
	case s.demo != nil:
		s.leave()
		return nil
	case s.Recording() == "":
		return errors.New("no demo is being recorded or played")
	}
	return s.finishRecording()
}

func (s *Shell) finishRecording() error {
	name := s.Recording()
	if name == "" {
		return nil
	}
	s.demos.listed = time.Time{}
	err := s.session.StopRecording()
	if err == nil {
		s.Print("recorded " + name)
	}
	s.discardIfEmpty(err)
	return err
}

// discardIfEmpty removes the last recording if its error says that it would not play.
func (s *Shell) discardIfEmpty(err error) {
	if errors.Is(err, session.ErrNothingRecorded) {
		_ = os.Remove(s.demoPath(s.demos.recording)) // err is the one to report
		s.demos.listed = time.Time{}
	}
}

func (s *Shell) demoPath(name string) string {
	return filepath.Join(s.inHome(demoFolder), strings.TrimSuffix(name, demoExtension)+demoExtension)
}

// findDemo prefers the home folder's to a file of the same name.
func (s *Shell) findDemo(name string) (string, fs.FileInfo, error) {
	for _, path := range []string{s.demoPath(name), name} {
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path, info, nil
		}
	}
	return "", nil, fmt.Errorf("no demo %q: give a file, or one that demos lists", name)
}

func (s *Shell) playDemo(call *console.Call) error {
	if len(call.Args) == 0 {
		return console.ErrUsage
	}
	s.markVital(call)
	path, info, err := s.findDemo(call.Text())
	if err != nil {
		return err
	}
	return s.ask(call, "Play the demo", s.lossesOfLeaving(), func() error {
		// The one that is being recorded has to be finished first.
		if recording, err := os.Stat(s.demoPath(s.Recording())); err == nil && os.SameFile(info, recording) {
			if err := s.finishRecording(); err != nil {
				return err
			}
		}
		return s.openDemo(call, path)
	})
}

// openDemo holds its queue until the picture is up or, for timedemo, until the end.
func (s *Shell) openDemo(call *console.Call, path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	size, err := file.Seek(0, io.SeekEnd)
	replay := session.Replay(io.NewSectionReader(file, 0, size), s.sessionConfig(false))
	if err := cmp.Or(err, replay.Err()); err != nil {
		return errors.Join(fmt.Errorf("cannot play %s: %w", path, err), file.Close())
	}
	replay.SetPlayback(session.Playback{Speed: 1, Timed: call.Name == "timedemo"})
	s.begin(connection{session: replay, demo: file})
	call.Until(func() (bool, error) {
		if replay.Phase() != session.Playing {
			return replay.Phase() == session.Ended, nil
		}
		s.vital = s.vital && call.Caller != startupCaller
		p, _ := replay.Playback()
		if p.Timed && p.Paused {
			s.leave()
		}
		return !p.Timed || p.Paused, nil
	})
	return nil
}
