package session

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/builtin"
	"footfall/net/sim/shared"
)

// facing counts the times that the game has set the player's view, last to a yaw.
type facing struct {
	turns uint8
	yaw   float32
}

// faceAsPredicted sets the view when a frame says that the game has: at once for a
// teleport that is predicted, and not again when the server agrees. If the server does
// not, the turn is taken back. It reports whether the view changed.
func (l *level) faceAsPredicted() bool {
	p, c := &l.player, &l.camera
	now := p.newest().facing
	switch {
	case now == p.faced:
		return false
	case int8(now.turns-p.faced.turns) < 0:
		c.yaw, p.turnedBy = c.yaw-p.turnedBy, 0
	default:
		p.turnedBy = now.yaw - c.yaw
		c.yaw, c.pitch = now.yaw, 0
	}
	p.faced = now
	return true
}

// showTeleport flashes at both ends of a teleport that prediction has made.
func (l *level) showTeleport(from, to *frame) {
	for _, f := range [...]*frame{from, to} {
		middle := f.character.Move.Origin.Add(mgl32.Vec3{0, 0, f.character.Box(&l.stage).Max[2] / 2})
		l.foresee(shared.Event{Kind: shared.EventTeleport, Source: l.player.own.Slot, At: middle, Sound: l.soundID(builtin.SoundTeleport)})
	}
}
