package shell

import (
	"fmt"
	"slices"
	"strings"

	"footfall/assets/library"
	"footfall/assets/model"
	"footfall/net/console"
	"footfall/net/wire"
)

// Characters lists the names that the player can choose among: a guest has only
// those of the server.
func (s *Shell) Characters() []string {
	var names []string
	for _, asset := range s.offered() {
		names = append(names, console.Shorten(asset.Name, wire.MaxChat))
	}
	if s.session == nil || s.session.IsHost() {
		names = append(names, s.options.Library.Characters()...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// HashOf returns the hash of the server's character of a name, for a guest, who
// may have no file of it. Otherwise it returns "".
func (s *Shell) HashOf(name string) string {
	offered := s.offered()
	if i := slices.IndexFunc(offered, func(a wire.Asset) bool { return strings.EqualFold(a.Name, name) }); i >= 0 && s.host == nil {
		return offered[i].Hash
	}
	return ""
}

func (s *Shell) offered() []wire.Asset {
	if s.session == nil {
		return nil
	}
	return slices.DeleteFunc(s.session.Models(), func(a wire.Asset) bool { return a.Hash == "" || a.Monster })
}

// wearCharacter chooses the character of the settings, where the game has it.
func (s *Shell) wearCharacter() {
	if s.session != nil && s.character != "" && (s.session.IsHost() || slices.Contains(s.Characters(), s.character)) {
		s.chores.Add("model", s.character)
	}
}

func (s *Shell) model(call *console.Call) error {
	name := call.Text()
	if name == "" {
		call.PrintList(s.Characters())
		return nil
	}
	if s.host != nil {
		s.choose("") // the server's default, which this is about to set
		return s.forward(call)
	}
	if hash := s.HashOf(name); hash != "" {
		s.choose(hash)
		return nil
	}
	job := library.Start(func() (*model.Model, error) { return s.options.Library.LoadModel(name) })
	call.Until(func() (bool, error) {
		if !job.Done() {
			return false, nil
		}
		m, err := job.Wait()
		if err != nil {
			return true, err
		}
		hash := library.ModelHash(m)
		if s.session != nil && !slices.ContainsFunc(s.offered(), func(a wire.Asset) bool { return a.Hash == hash }) {
			return true, fmt.Errorf("the host does not have %s: choose among %s", name, strings.Join(s.Characters(), ", "))
		}
		s.choose(hash)
		return true, nil
	})
	return nil
}

func (s *Shell) choose(hash string) {
	s.player.Model = hash
	s.sendPlayer()
}

func (s *Shell) sendPlayer() {
	if s.session != nil {
		s.session.SetPlayer(s.player)
	}
}
