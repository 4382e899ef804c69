package server

import (
	"fmt"
	"slices"
	"strings"

	"footfall/assets/builtin"
	"footfall/assets/library"
	"footfall/assets/model"
	"footfall/net/console"
	"footfall/net/wire"
)

// maxModels bounds the characters that one server offers.
const maxModels = 64

// models are the characters that the server has. Strides and hitboxes come from
// them, so clients may only choose among these. An entity's Model is an index
// here, and so none is ever removed.
type models struct {
	list []*model.Model
}

func (m *models) start(lib *library.Library) {
	first, err := lib.LoadModel(builtin.Character)
	if err != nil {
		first = lib.StandIn()
	}
	m.list = []*model.Model{first}
}

func (m *models) index(hash string) int {
	return slices.IndexFunc(m.list, func(known *model.Model) bool { return library.ModelHash(known) == hash })
}

func (m *models) message() wire.Message {
	var assets []wire.Asset
	for _, known := range m.list {
		assets = append(assets, wire.Asset{Name: library.ModelName(known), Hash: library.ModelHash(known)})
	}
	return wire.Message{Models: assets}
}

// modelOf returns the model that a client chose, or else the default.
func (s *Server) modelOf(c *client) uint16 {
	if i := s.models.index(c.player.Model); i >= 0 {
		return uint16(i)
	}
	return s.settings.rules.Model
}

// addModel returns a character's index, which is new unless the server has it.
func (s *Server) addModel(m *model.Model) (uint16, error) {
	i := s.models.index(library.ModelHash(m))
	if i < 0 {
		if i = len(s.models.list); i == maxModels {
			return 0, fmt.Errorf("the server already has %d characters: restart it to load others", maxModels)
		}
		s.models.list = append(s.models.list, m)
		s.broadcast(s.models.message())
	}
	return uint16(i), nil
}

// SetModel makes a loaded character the default for players and NPCs.
func (s *Server) SetModel(m *model.Model) error {
	i, err := s.addModel(m)
	if err != nil {
		return err
	}
	s.settings.rules.Model = i
	s.applyRules()
	for _, c := range s.clients {
		s.dress(c)
	}
	return nil
}

func (s *Server) modelCommand(call *console.Call) error {
	if len(call.Args) == 0 {
		var names []string
		for _, m := range s.models.list {
			names = append(names, library.ModelName(m))
		}
		call.Printf("the default character is %s, of: %s", names[s.settings.rules.Model], strings.Join(names, ", "))
		return nil
	}
	name := call.Text()
	job := library.Start(func() (*model.Model, error) { return s.config.Library.LoadModel(name) })
	call.Until(func() (bool, error) {
		if !job.Done() {
			return false, nil
		}
		m, err := job.Wait()
		if err != nil {
			return true, err
		}
		for _, warning := range m.Warnings {
			call.Printf("%s", warning)
		}
		defer s.watchModel(m, name)
		return true, s.SetModel(m)
	})
	return nil
}
