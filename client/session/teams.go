package session

import (
	"image/color"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/model"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

// onTeam reports whether a character is of Red or Blue, in a team mode.
func (l *level) onTeam(s *shared.State) bool {
	return l.session.scores.Teams && (s.Team == shared.Red || s.Team == shared.Blue)
}

// colourOf returns a character's team's colour, or else its own.
func (l *level) colourOf(s *shared.State) color.RGBA {
	if l.onTeam(s) {
		return l.session.Options.Palette.Team(s.Team)
	}
	return tint(s)
}

// wearTeam dyes a team's figure all over, if it has no material that takes a colour.
func (l *level) wearTeam(f *render.Figure, s *shared.State) {
	if l.onTeam(s) {
		f.Dyed = f.Model != nil && !slices.ContainsFunc(f.Model.Meshes, func(m model.Mesh) bool { return m.Material.Tinted })
	}
}

// showCarriedFlag draws any flag that a character has on its back, so that it moves exactly as that does.
func (l *level) showCarriedFlag(s *shared.State) {
	const behind, above, lean = 0.18, 0.45, -14 // metres, and degrees
	for i, flag := range l.session.scores.FlagStatus {
		if flag.Carrier == 0 || flag.Carrier != s.Handle.Slot {
			continue
		}
		scale := l.bsp.Profile.UnitsPerMetre
		at := s.Origin.Sub(move.Direction(s.Anim.Yaw, 0).Mul(behind * scale)).Add(mgl32.Vec3{0, 0, above * (1 - s.Anim.Crouch) * scale})
		l.scene.Figures = append(l.scene.Figures, render.Figure{Model: l.content.Prop(l.content.Props.Find(string(builtin.PropFlag))),
			Origin: at, Angles: mgl32.Vec3{lean, s.Anim.Yaw, 0}, Tint: l.session.Options.Palette.Team(shared.Red + uint8(i))})
	}
}

// NameTag is a player's name, and the point over their head that it stands on.
type NameTag struct {
	shared.Score
	Head mgl32.Vec3
}

// NameTags returns the tags of whoever is under the crosshair, and then of team-mates,
// who in co-op are everybody. A spectator has every player's.
func (s *Session) NameTags() []NameTag {
	if !s.playing() {
		return nil
	}
	l := s.level
	own, aimed := s.scores.Line(l.player.own.Slot), l.underCrosshair()
	l.tags = l.tags[:0]
	for i := range l.drawn {
		state := &l.drawn[i]
		if state.Kind != shared.KindCharacter || state.Flags&shared.Dead != 0 || state.Handle.Slot == l.player.own.Slot {
			continue
		}
		line := s.scores.Line(state.Handle.Slot)
		tag := NameTag{line, state.Origin.Add(mgl32.Vec3{0, 0, anim.Height * l.bsp.Profile.UnitsPerMetre})}
		switch mate := own.Spectator || !s.scores.Deathmatch || own.Team != 0 && own.Team == line.Team; {
		case line.Slot == 0 || state == l.followed():
		case state.Handle == aimed && (mate || state.Fade <= faintest):
			l.tags = slices.Insert(l.tags, 0, tag)
		case mate:
			l.tags = append(l.tags, tag)
		}
	}
	return l.tags
}

// underCrosshair returns what a bullet through the middle of the picture would strike.
func (l *level) underCrosshair() shared.Handle {
	const reach = 8192
	if len(l.session.scores.Players) < 2 {
		return shared.Handle{}
	}
	seen := shared.Moment{States: l.drawn}
	return seen.Trace(&l.stage, l.player.drawn.Handle, l.camera.origin, move.Direction(l.camera.yaw, l.camera.pitch), reach).Handle
}
