package session

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

// showCasting lights the hand of a character that is casting a spell.
func (l *level) showCasting(s *shared.State) {
	if s.Flags&shared.Cast == 0 || l.content.Spells.Name(s.SpellID) == "" {
		return
	}
	inside := l.seenFromInside(s)
	hand, _ := l.castingHand(s)
	if !inside {
		l.stage.Rig(s.Model).Pose(s.Anim, &l.pose)
		hand = s.Origin.Add(l.pose.LeftHand().Mul(l.bsp.Profile.UnitsPerMetre))
	}
	l.effects.DrawCasting(&l.scene, s, hand, inside)
}

// castingHand returns where the player's left hand is in view while it gestures, and its angles.
func (l *level) castingHand(s *shared.State) (at, angles mgl32.Vec3) {
	c := &l.camera
	weight, to := s.Anim.Gesture.Reach()
	// In metres from the eye. It comes up from under the picture.
	ahead, left, above := 0.3+0.33*to[0], 0.28+0.25*to[1], -0.26+0.28*to[2]-0.4*(1-weight)
	offset := move.Direction(c.yaw, c.pitch).Mul(ahead).Add(move.Direction(c.yaw+90, 0).Mul(left)).Add(move.Direction(c.yaw, c.pitch-90).Mul(above))
	return c.origin.Add(offset.Mul(l.bsp.Profile.UnitsPerMetre)), mgl32.Vec3{c.pitch - 30*to[2], c.yaw, 0}
}

// showCastingHand adds that hand, and reports whether it has left the weapon.
func (l *level) showCastingHand(s *shared.State) bool {
	weight, _ := s.Anim.Gesture.Reach()
	m := l.content.Prop(l.content.Props.Find(string(builtin.PropHandCasting)))
	if weight == 0 || m == nil {
		return false
	}
	at, angles := l.castingHand(s)
	l.scene.Figures = append(l.scene.Figures, render.Figure{Model: m, Origin: at, Angles: angles, Tint: l.colourOf(s), View: render.InHand})
	return true
}
