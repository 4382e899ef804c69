package client

import (
	"cmp"
	"image/color"
	"time"

	"footfall/assets/builtin"
	"footfall/assets/library"
	"footfall/assets/model"
	"footfall/client/internal/menu"
	"footfall/client/internal/preview"
	"footfall/client/session"
	"footfall/net/console"
	"footfall/net/wire"
)

func (l *lobby) Characters() []string { return l.game.shell.Characters() }

func (l *lobby) Preview(name string) {
	l.candidate = preview.NewCandidate(l.game.shell.Library(), name, l.game.shell.HashOf(name))
}

// updateCandidate ends a preview when nothing shows it any more.
func (l *lobby) updateCandidate(now time.Time) {
	g := l.game
	if !g.viewer.IsOpen() && (!g.menu.IsOpen() || g.menu.Page() != menu.Character) {
		l.candidate = nil
	}
	if l.candidate == nil {
		return
	}
	if err := l.candidate.Update(now); err != nil {
		g.shell.Fail(err)
		l.trouble = console.Clean(err.Error())
	}
}

// character returns the one that is being previewed, or else what the server has
// dressed the player in or, outside a game, what they have chosen. It is nil until
// that has loaded.
func (l *lobby) character() (*model.Model, color.RGBA) {
	g := l.game
	chosen, _ := g.shell.Console.Variable("cl_model")
	worn, tint := wire.Asset{Name: cmp.Or(chosen.Get(), builtin.Character)}, menu.Tint(g.shell.Console)
	if s := g.shell.Session(); s != nil && s.Phase() == session.Playing {
		if player := s.Player(); int(player.Model) < len(s.Models()) {
			worn, tint = s.Models()[player.Model], player.Colour
			tint.A = 0xff
		}
	}
	if l.candidate != nil {
		return l.candidate.Model(), tint
	}
	if store := g.shell.Library(); worn != l.worn && worn.Hash != "" {
		l.worn, l.wearing = worn, store.FindModel(worn.Name, worn.Hash)
	} else if worn != l.worn {
		l.worn, l.wearing = worn, library.Start(func() (*model.Model, error) { return store.LoadModel(worn.Name) })
	}
	if !l.wearing.Done() {
		return nil, tint
	}
	character, _ := l.wearing.Wait() // the console has already said why it failed
	return character, tint
}

func (l *lobby) Portrait(width, height int) menu.Portrait {
	character, tint := l.character()
	if character == nil {
		return menu.Portrait{}
	}
	picture := l.portrait.Draw(character, tint, l.game.window.Input.Elapsed, width, height)
	return menu.Portrait{Name: library.ModelName(character), Picture: picture}
}
