package server

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"footfall/assets/library"
	"footfall/assets/saves"
	"footfall/net/console"
	"footfall/net/script"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/wire"
)

// savedLevel is what the server keeps in a save, beside the game.
type savedLevel struct {
	scripts []*script.Saved
	store   script.Store
	// host is the body of the host's own player, if they were there.
	host   *sim.Entity
	absent map[string]*standing
}

// saving is the server's saves.
type saving struct {
	// last names the one that this game wrote or loaded last.
	last string
	// writing lists those on their way to the disk, oldest first.
	writing []*writing
}

type writing struct {
	name string
	job  *library.Job[struct{}]
	// asked is set where a command waits to report on it.
	asked bool
}

var errNoHome = errors.New("this game has no folder to keep saves in")

func (s *Server) saveCommands() []console.Command {
	return []console.Command{
		{Name: "save", Usage: "NAME", Help: "Save the game.", Run: s.saveCommand},
		{Name: "load", Usage: "[NAME]", Help: "Load a saved game. The default is the last save.", Run: s.loadCommand},
		{Name: "saves", Help: "List the saved games, newest first.", Run: s.listSaves},
	}
}

func (s *Server) listSaves(call *console.Call) error {
	if s.config.Home == "" {
		return errNoHome
	}
	job := library.Start(func() ([]saves.Entry, error) { return saves.In(s.config.Home).List(), nil })
	call.Until(func() (bool, error) {
		if !job.Done() {
			return false, nil
		}
		entries, err := job.Wait()
		for _, e := range entries {
			call.Printf("%-24s %-20s %s", e.Name, console.Shorten(e.Map, 40), e.Made.Local().Format("2 Jan 2006, 15:04"))
		}
		call.Printf("Saves: %d.", len(entries))
		return true, err
	})
	return nil
}

func (s *Server) saveCommand(call *console.Call) error {
	name, err := saves.Clean(call.Text())
	switch {
	case len(call.Args) == 0:
		return console.ErrUsage
	case err != nil:
		return err
	case s.level == nil:
		return errNoMap
	case s.config.Home == "":
		return errNoHome
	case s.level.debrief != nil:
		return errors.New("the map is over: the next one is saved as it starts")
	case s.aloneAndDead():
		return errors.New("you cannot save while you are dead")
	}
	w, lost := s.save(name, saves.Asked)
	w.asked = true
	call.Until(func() (bool, error) {
		if !w.job.Done() {
			return false, nil
		}
		if _, err := w.job.Wait(); err != nil {
			return true, fmt.Errorf("%s was not saved: %w", name, err)
		}
		call.Printf("Saved %s.", name)
		for _, what := range lost {
			call.Printf("It does not keep %s.", what)
		}
		return true, nil
	})
	return nil
}

// aloneAndDead reports whether a save would replace a good one by a lost game.
func (s *Server) aloneAndDead() bool {
	body := s.bodyOf(s.hostClient())
	return body != nil && body.Dead() && len(s.players()) == 1 && !s.level.game.Rules().Deathmatch
}

func (s *Server) hostClient() *client {
	if i := slices.IndexFunc(s.clients, func(c *client) bool { return c.welcomed && c.isHost() }); i >= 0 {
		return s.clients[i]
	}
	return nil
}

// autosave saves a co-op map as its first player enters it. One that was merely
// started never replaces one that was reached by playing.
func (s *Server) autosave() {
	l := s.level
	if l.occasion == "" || s.config.Home == "" || l.game.Rules().Deathmatch {
		return
	}
	name := "start"
	if l.occasion == saves.Arrived {
		name, _ = saves.Clean("auto-" + l.bsp.Name)
	}
	s.save(cmp.Or(name, "auto"), l.occasion)
	l.occasion = ""
}

// save takes the game's state now, and leaves the disk to a Job.
func (s *Server) save(name string, occasion saves.Occasion) (w *writing, lost []string) {
	l := s.level
	kept := &savedLevel{store: s.scripts.store, host: s.bodyOf(s.hostClient()), absent: maps.Clone(l.absent)}
	for _, c := range s.players() {
		if c.view == nil && c.saved == nil && c.carried != nil {
			kept.absent[c.player.Name] = &standing{inventory: *c.carried}
		}
	}
	for _, one := range s.scripts.running {
		state, without := one.Save()
		kept.scripts, lost = append(kept.scripts, state), append(lost, without...)
	}
	state, without := game.Save(l.game, kept)
	header, folder, earlier := s.describeSave(occasion), saves.In(s.config.Home), s.lastWrite()
	w = &writing{name: name, job: library.Start(func() (none struct{}, err error) {
		earlier()
		return none, folder.Write(name, header, state)
	})}
	s.saving.writing = append(s.saving.writing, w)
	return w, append(lost, without...)
}

// lastWrite returns a function, for any goroutine, that waits until all saves so far are written.
func (s *Server) lastWrite() func() {
	if len(s.saving.writing) == 0 {
		return func() {}
	}
	job := s.saving.writing[len(s.saving.writing)-1].job
	return func() { _, _ = job.Wait() } // finishSaves or its command reports it
}

func (s *Server) describeSave(occasion saves.Occasion) saves.Header {
	l := s.level
	h := saves.Header{Occasion: occasion, Made: time.Now().UTC(), Map: l.bsp.Name, MapHash: library.MapHash(l.bsp),
		Tick: int64(s.tick - 1), Played: l.world.Time(), Example: s.scripts.example, Mode: l.ownMode}
	if l.files.file == l.source {
		h.File, _ = filepath.Abs(l.source) // without it, the name must do
	}
	for _, m := range s.models.message().Models {
		h.Characters = append(h.Characters, saves.Character{Name: m.Name, Hash: m.Hash})
	}
	return h
}

// finishSaves tells the host's player of each save that has been written.
func (s *Server) finishSaves() {
	for list := &s.saving.writing; len(*list) > 0 && (*list)[0].job.Done(); *list = (*list)[1:] {
		w := (*list)[0]
		if _, err := w.job.Wait(); err == nil {
			s.noteLastSave(wire.Saved{Name: w.name, Asked: w.asked})
		} else if !w.asked {
			s.alarmHost(fmt.Errorf("the game could not be saved: %w", err))
		}
	}
}

func (s *Server) noteLastSave(saved wire.Saved) {
	s.saving.last = saved.Name
	if c := s.hostClient(); c != nil {
		c.send(wire.Message{Saved: &saved})
	}
}
