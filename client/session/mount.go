package session

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/defs"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

// boarding is the entity that prediction last had the player board. It is left undrawn
// until a local time, by which the picture has caught up with the server.
type boarding struct {
	slot  uint16
	until time.Duration
}

func (l *level) noteBoarding(f *frame) {
	l.player.boarded = boarding{f.character.Mount.Slot, l.session.now + f.tick.Time() - l.view + 4*move.Tick}
}

// hover floats a mount that waits. It reports false for one that the player has just taken.
func (l *level) hover(f *render.Figure, s *shared.State) bool {
	swell := float32(math.Sin(1.7*l.scene.Time.Seconds() + float64(s.Handle.Slot)))
	f.Origin[2] += (anim.SeatHeight + 0.1 + 0.04*swell) * l.bsp.Profile.UnitsPerMetre
	f.Angles[2], f.Shadow = f.Angles[2]+2*float32(math.Sin(1.1*l.scene.Time.Seconds())), true
	return s.Handle.Slot != l.player.boarded.slot || l.session.now >= l.player.boarded.until
}

// showMount draws what a character sits on, from the same state as its pose. As they
// sit down it slides under them.
func (l *level) showMount(s *shared.State) {
	if s.Flags&shared.Mounted == 0 {
		return
	}
	seat, metre := s.Anim.Seat, l.bsp.Profile.UnitsPerMetre
	at := move.Direction(s.Anim.LegYaw, 0).Mul(1 - ease(seat.Weight)).Add(mgl32.Vec3{0, 0, anim.SeatHeight})
	if m := l.content.Prop(l.content.Ridden(s.MountID).Prop); m != nil {
		l.scene.Figures = append(l.scene.Figures, render.Figure{Model: m, Origin: s.Origin.Add(at.Mul(metre)),
			Angles: mgl32.Vec3{seat.Tilt, s.Anim.LegYaw, seat.Bank}, Tint: l.colourOf(s), Shadow: true})
	}
}

// lean returns the degrees by which the picture rolls with a mount or a tumble. That
// leaves its middle where it is.
func (l *level) lean() float32 {
	s := &l.player.drawn
	if !l.session.Options.Bob || !l.seenFromInside(s) {
		return 0
	}
	return 0.3*s.Anim.Seat.Bank - 14*s.Anim.Roll.Tuck()*move.Direction(s.Anim.Roll.Yaw-l.camera.yaw, 0)[1]
}

// MountAtHand returns the mount that the use key would board, or nil.
func (s *Session) MountAtHand() *defs.Mount {
	if !s.playing() || s.replay != nil {
		return nil
	}
	l := s.level
	if c := &l.player.newest().character; c.CanBoard(&l.stage, &l.player.obstacles, l.camera.yaw) {
		return l.content.Mounts.At(c.Mount.ID)
	}
	return nil
}
