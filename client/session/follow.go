package session

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// followed returns the character that a spectator follows, if that is drawn.
func (l *level) followed() *shared.State {
	if slot := l.player.own.Status.Follows; slot != 0 {
		if s := wire.Find(l.drawn, slot); s != nil && s.Kind == shared.KindCharacter {
			return s
		}
	}
	return nil
}

// chase puts a spectator's camera over the shoulder of whom they follow.
func (l *level) chase(elapsed time.Duration) {
	s, c := l.followed(), &l.camera
	if s == nil {
		return
	}
	p := l.stage.ProfileOf(s.Body)
	c.yaw, c.pitch = s.Anim.Yaw, mgl32.Clamp(s.Anim.Pitch, -steepestPitch, steepestPitch)
	c.eye = s.Origin.Add(mgl32.Vec3{0, 0, p.EyeHeight * (1 - max(s.Anim.Crouch, s.Anim.Seat.Weight)/2)})
	c.pullBack(l, elapsed)
}
