package server

import (
	"fmt"
	"slices"
	"strings"

	"footfall/assets/builtin"
	"footfall/assets/library"
	"footfall/assets/model"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// maxModels bounds the characters that are in play at once.
const maxModels = 64

// models are the characters that the server has. Strides and hitboxes come from
// them, so clients may only choose among these. An entity's Model is an index
// here, which keeps its meaning for shots into the past after a character is
// withdrawn.
type models struct {
	list []modelSlot
}

type modelSlot struct {
	*model.Model
	// withdrawn is set once it is out of play. Then nothing of it leaves the
	// machine, not even its name.
	withdrawn bool
	// A character that nobody wears stays in play if the host offered it, or
	// until the end of the level in which a script or the catalogue named it.
	offered  bool
	neededBy *level
	// monster is set while only the catalogue has brought it into play. A player who
	// could choose it might be a wasp, and far harder to hit.
	monster bool
}

func (m *models) start(lib *library.Library) {
	first, err := lib.LoadModel(builtin.Character)
	if err != nil {
		first = lib.StandIn()
	}
	m.list = []modelSlot{{Model: first, offered: true}}
}

// index returns the place of a character that is in play, or -1.
func (m *models) index(hash string) int {
	return slices.IndexFunc(m.list, func(slot modelSlot) bool { return !slot.withdrawn && library.ModelHash(slot.Model) == hash })
}

// named is index by name. The newest of a name wins.
func (m *models) named(name string) int {
	for i, slot := range slices.Backward(m.list) {
		if !slot.withdrawn && strings.EqualFold(library.ModelName(slot.Model), name) {
			return i
		}
	}
	return -1
}

func (m *models) message() wire.Message {
	assets := make([]wire.Asset, len(m.list))
	for i, slot := range m.list {
		if !slot.withdrawn {
			assets[i] = wire.Asset{Name: library.ModelName(slot.Model), Hash: library.ModelHash(slot.Model), Monster: slot.monster}
		}
	}
	return wire.Message{Models: assets}
}

// withdrawUnusedModels takes out of play the characters that nobody wears any more.
func (s *Server) withdrawUnusedModels() {
	if len(s.models.list) == 1 {
		return
	}
	var worn [maxModels]bool
	worn[s.settings.model] = true
	for _, c := range s.clients {
		if c.player.Model != "" {
			worn[s.modelOf(c)] = true
		}
	}
	if s.level != nil {
		for i := range s.level.states {
			if state := &s.level.states[i]; state.Kind == shared.KindCharacter && state.Model < maxModels {
				worn[state.Model] = true
			}
		}
	}
	changed := false
	for i := range s.models.list {
		slot := &s.models.list[i]
		if slot.neededBy != s.level {
			slot.neededBy = nil
		}
		if !slot.withdrawn && !worn[i] && !slot.offered && slot.neededBy == nil {
			slot.withdrawn, changed = true, true
			s.reloader.models = slices.DeleteFunc(s.reloader.models, func(w *watchedModel) bool { return w.index == i })
		}
	}
	if changed {
		s.broadcast(s.models.message())
	}
}

// modelOf returns the model that a client chose, or else the default.
func (s *Server) modelOf(c *client) uint16 {
	if i := s.models.index(c.player.Model); i >= 0 && !s.models.list[i].monster {
		return uint16(i)
	}
	return s.settings.model
}

// addModel brings a character into play for anybody, and returns its index.
func (s *Server) addModel(m *model.Model) (uint16, error) { return s.addSlot(modelSlot{Model: m}) }

// addSlot takes a withdrawn character's place only when there is no other.
func (s *Server) addSlot(added modelSlot) (uint16, error) {
	list := &s.models.list
	i := slices.IndexFunc(*list, func(slot modelSlot) bool { return slot.Hash == added.Hash })
	switch {
	case i >= 0 && !(*list)[i].withdrawn && (added.monster || !(*list)[i].monster):
		return uint16(i), nil
	case i >= 0 && !(*list)[i].withdrawn:
		added.neededBy = (*list)[i].neededBy
	case i < 0 && len(*list) < maxModels:
		i, *list = len(*list), append(*list, modelSlot{})
	case i < 0:
		i = slices.IndexFunc(*list, func(slot modelSlot) bool { return slot.withdrawn })
	}
	if i < 0 {
		return 0, fmt.Errorf("%d characters are in play already, which is the most: unoffer one", maxModels)
	}
	(*list)[i] = added
	s.broadcast(s.models.message())
	return uint16(i), nil
}

// SetModel makes a loaded character the default for players and NPCs.
func (s *Server) SetModel(m *model.Model) error {
	i, err := s.addModel(m)
	if err != nil {
		return err
	}
	s.settings.model = i
	s.applyRules()
	for _, c := range s.clients {
		s.dress(c)
	}
	return nil
}
