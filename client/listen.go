package client

import (
	"time"

	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/assets/library"
	"footfall/client/internal/sound"
	"footfall/client/session"
)

// listen plays the sounds of a session's frame, and captions them. Without a session, loops end.
func (g *game) listen(now time.Time, s *session.Session) {
	if !g.card.Playing() && !g.prefs.captions {
		return
	}
	listener := sound.Listener{UnitsPerMetre: 1}
	var started, loops []session.Sound
	if s != nil && s.Phase() == session.Playing {
		listener.At, listener.Yaw, _ = s.View()
		listener.UnitsPerMetre = s.Map().Profile.UnitsPerMetre
		started, loops = s.Sounds()
	}
	if g.prefs.captions {
		g.caption(now, listener, started)
		g.caption(now, listener, loops)
	}
	if g.card.Playing() {
		g.play(listener, started, loops)
	}
}

func (g *game) play(listener sound.Listener, started, loops []session.Sound) {
	g.mixer.Listen(listener, g.prefs.volume)
	for _, one := range started {
		g.mixer.Play(source(one))
	}
	g.loops = g.loops[:0]
	for _, loop := range loops {
		if loop.IsMusic() {
			loop.Volume *= g.prefs.music * g.prefs.music
		}
		// Music that is turned off is not worth decoding.
		if !loop.IsMusic() || g.prefs.music > 0 {
			g.loops = append(g.loops, source(loop))
		}
	}
	g.mixer.Loop(g.loops)
}

// caption shows those of others' sounds that matter, and that could be heard.
func (g *game) caption(now time.Time, listener sound.Listener, sounds []session.Sound) {
	for _, s := range sounds {
		if s.Caption != "" && !s.Own && listener.Hears(source(s)) {
			g.hud.Caption(now, s.Caption, s.At, listener.At)
		}
	}
}

func source(s session.Sound) sound.Source {
	return sound.Source{Sound: s.Sound, At: s.At, Local: s.Own, Softness: 1 - s.Volume, ID: int(s.Slot), Radius: s.Radius, Muffling: s.Muffling}
}

func menuSound(lib *library.Library) *library.Sound {
	file := builtin.SoundMenu.File()
	data, _ := lib.Files().ReadFile(file) // the mixer reports one that is not a sound
	return &library.Sound{Sound: &defs.Sound{File: file}, Data: data}
}
