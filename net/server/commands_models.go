package server

import (
	"errors"
	"fmt"
	"strings"

	"footfall/assets/library"
	"footfall/assets/model"
	"footfall/net/console"
)

// modelCommands are those about the characters in play.
func (s *Server) modelCommands() []console.Command {
	return []console.Command{
		{Name: "model", Usage: "[NAME|FILE]", Help: "Set the character that players and NPCs have by default, or add a file of clips to it.", Run: s.modelCommand},
		{Name: "offer", Usage: "NAME|FILE", Help: "Let guests download and choose a character, though nobody wears it.", Run: s.offer},
		{Name: "unoffer", Usage: "NAME", Help: "Take back an offer. The character stays while somebody wears it.", Run: s.unoffer},
	}
}

func (s *Server) modelCommand(call *console.Call) error {
	if len(call.Args) > 0 {
		s.loadModel(call, s.SetModel)
		return nil
	}
	var names []string
	for _, slot := range s.models.list {
		if !slot.withdrawn && !slot.monster {
			names = append(names, library.ModelName(slot.Model))
		}
	}
	call.Printf("the default character is %s, of: %s", library.ModelName(s.models.list[s.settings.model].Model), strings.Join(names, ", "))
	return nil
}

func (s *Server) offer(call *console.Call) error {
	if len(call.Args) == 0 {
		return console.ErrUsage
	}
	s.loadModel(call, func(m *model.Model) error {
		i, err := s.addModel(m)
		if err == nil {
			s.models.list[i].offered = true
		}
		return err
	})
	return nil
}

func (s *Server) unoffer(call *console.Call) error {
	switch i := s.models.named(call.Text()); {
	case len(call.Args) == 0:
		return console.ErrUsage
	case i == 0:
		return errors.New("the built-in character is always on offer")
	case i < 0:
		return fmt.Errorf("no character %q is in play", call.Text())
	default:
		s.models.list[i].offered = false
		return nil
	}
}

// loadModel holds a queue until the character that a call names has loaded and been used.
// A file of clips stands for the default character with those added.
func (s *Server) loadModel(call *console.Call, use func(*model.Model) error) {
	name := call.Text()
	usual := s.models.list[s.settings.model].Model
	var onlyClips bool // the job's until it is done
	job := library.Start(func() (m *model.Model, err error) {
		m, onlyClips, err = s.config.Library.LoadOnto(usual, name)
		return m, err
	})
	call.Until(func() (bool, error) {
		if !job.Done() {
			return false, nil
		}
		m, err := job.Wait()
		if err != nil {
			return true, err
		}
		for _, warning := range m.Warnings {
			s.tellHost(warning)
		}
		if !onlyClips {
			defer s.watchModel(m, name)
		}
		return true, use(m)
	})
}
