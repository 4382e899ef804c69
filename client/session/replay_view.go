package session

import (
	"cmp"
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/interp"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// flightSpeed is the free camera's, in metres a second.
const flightSpeed = 8

// showFrames draws a demo between two of its frames. Of the time that elapsed,
// step has passed in the demo.
func (l *level) showFrames(r *replay, step, elapsed time.Duration, controls Controls) {
	from, to, fraction := &r.from, &r.from, float32(0)
	if r.hasTo && r.to.At > from.At && (r.to.Setting == nil || r.to.Setting.Level == r.level) {
		to, fraction = &r.to, mgl32.Clamp(float32(r.Position-from.At)/float32(r.to.At-from.At), 0, 1)
	}
	before := l.view
	l.view = from.World + time.Duration(float64(to.World-from.World)*float64(fraction))
	l.placeRecorded(from.Samples, to.Samples, fraction)

	p := &l.player
	p.started, p.own, p.drawn = true, wire.Own{Slot: from.Own.Slot, Status: from.Own.Status}, shared.State{}
	if body := wire.Find(l.drawn, p.own.Slot); body != nil {
		p.drawn = *body
	}
	p.obstacles.Reset(&l.stage, l.brushes, p.drawn.Handle, l.view)
	if r.FreeCamera {
		l.fly(controls, elapsed)
	} else {
		if from.Own.Status.Turns != to.Own.Status.Turns {
			fraction = 0
		}
		settling := cmp.Or(step, elapsed) // the weapon and the boom come to rest in a pause too
		l.look(turnBetween(from.Yaw, to.Yaw, fraction), from.Pitch+(to.Pitch-from.Pitch)*fraction, from.Eye+(to.Eye-from.Eye)*fraction, settling)
		l.chase(settling)
	}
	l.releaseEvents()
	if step > 0 {
		l.listen(elapsed)
		l.effects.Step(min(max(l.view-before, 0), step), l.drawn)
	}
}

func turnBetween(from, to, fraction float32) float32 {
	return from + float32(math.Remainder(float64(to-from), 360))*fraction
}

// placeRecorded fills drawn and brushes. Both lists of samples are in slot order.
func (l *level) placeRecorded(from, to []wire.Sample, fraction float32) {
	l.drawn, l.brushes = l.drawn[:0], l.brushes[:0]
	for i := range from {
		span := interp.Span[shared.State]{From: &from[i], To: &from[i], Fraction: fraction}
		slot := from[i].State.Handle.Slot
		for len(to) > 0 && to[0].State.Handle.Slot < slot {
			to = to[1:]
		}
		if len(to) > 0 && to[0].State.Handle.Slot == slot && to[0].Epoch == from[i].Epoch {
			span.To = &to[0]
		}
		switch s := &from[i].State; {
		case s.Kind == shared.KindCharacter || s.Kind == shared.KindProp || s.Kind == shared.KindOrnament:
			state, _ := wire.Blend(span, nil, l.stage.Rig)
			l.drawn = append(l.drawn, state)
			l.proxy(slot).seen.Time = l.view
		case s.Kind == shared.KindBrush && s.Model != 0 && int(s.Model) < len(l.bsp.Models):
			state := blendBrush(span)
			l.drawn, l.brushes = append(l.drawn, state), append(l.brushes, state)
		}
	}
}

func blendBrush(span interp.Span[shared.State]) shared.State {
	s, to := span.From.State, span.To.State.Trajectory.Base
	at := s.Trajectory.Base
	at.Origin = at.Origin.Add(to.Origin.Sub(at.Origin).Mul(span.Fraction))
	for i := range at.Angles {
		at.Angles[i] = turnBetween(at.Angles[i], to.Angles[i], span.Fraction)
	}
	s.Origin, s.Angles, s.Trajectory = at.Origin, at.Angles, move.Trajectory{Base: at}
	return s
}

// look puts the camera where the recorder's was.
func (l *level) look(yaw, pitch, height float32, elapsed time.Duration) {
	c := &l.camera
	c.turn(Controls{Yaw: turnBetween(c.yaw, yaw, 1) - c.yaw, Pitch: pitch - c.pitch})
	c.follow(l, height, elapsed)
	for _, e := range l.events.due {
		if e.Kind == shared.EventShot && e.Source == l.player.own.Slot {
			c.kick(l.weapon(e.Weapon), false) // the recorded view has its own
		}
	}
}

// fly moves the free camera, which nothing stops. The recorder is seen from outside.
func (l *level) fly(controls Controls, elapsed time.Duration) {
	c := &l.camera
	c.turn(controls)
	way := move.Direction(c.yaw, c.pitch).Mul(controls.Forward).Add(move.Direction(c.yaw-90, 0).Mul(controls.Right))
	if controls.Buttons&move.Jump != 0 {
		way[2]++
	}
	if controls.Buttons&move.Crouch != 0 {
		way[2]--
	}
	if controls.Buttons&move.Sprint != 0 {
		way = way.Mul(3)
	}
	c.origin = c.origin.Add(way.Mul(flightSpeed * l.bsp.Profile.UnitsPerMetre * float32(elapsed.Seconds())))
	c.eye, c.boom, c.scope = c.origin, 1, 0
	// Until it has left the recorder's head, the camera would see the inside of that.
	l.session.Options.ThirdPerson = c.origin.Sub(l.player.drawn.Origin.Add(mgl32.Vec3{0, 0, c.height})).Len() > l.bsp.Profile.UnitsPerMetre/2
}
