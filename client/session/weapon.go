package session

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
	"footfall/render"
)

// scopeCovers is how far a scope is raised when its picture takes the place of the weapon.
const scopeCovers = 0.7

// hand returns where a character grips its weapon.
func (l *level) hand(s *shared.State) mgl32.Vec3 {
	l.stage.Rig(s.Model).Pose(s.Anim, &l.pose)
	hand := l.pose.Hand()
	return s.Origin.Add(hand.Point(mgl32.Vec3{}).Mul(l.bsp.Profile.UnitsPerMetre))
}

// grip returns where the weapon in view is held, and its angles.
func (l *level) grip() (at, angles mgl32.Vec3) {
	c, body := &l.camera, &l.player.drawn
	side, dip := stride(&body.Anim)
	// In metres: ahead of the eye, to its right, and below it.
	ahead, right, below := 0.44-0.06*c.recoil, 0.29+0.008*side, 0.345+0.006*dip+0.2*c.lowered+0.02*body.Anim.Land
	hold := l.weapon(body.Weapon).Hold
	ahead, right, below = ahead+hold[0], right+hold[1], below+hold[2]
	// A scope comes to the eye, a roll tucks the weapon away, and a swing carries it across.
	raised, tuck, sweep := ease(c.scope), body.Anim.Roll.Tuck(), body.Anim.Gesture.Sweep()
	var swung float32
	if g := body.Anim.Gesture; g.Kind == anim.GestureSwing {
		swung = ease(g.Phase/0.12) * ease((1-g.Phase)/0.6)
	}
	ahead, right, below = ahead-0.15*raised+0.08*swung, right*(1-raised)-0.0045*sweep, below-0.18*raised+0.2*tuck-0.11*swung
	// A taller view would show more of it, so there it is held nearer the eye.
	const usualSlope = 0.67 // 100 degrees across 16:9
	ahead += mgl32.Clamp(0.6*(usualSlope/cmp.Or(l.session.Options.ViewSlope, usualSlope)-1), -0.3, 1)
	offset := move.Direction(c.yaw, c.pitch).Mul(ahead).Add(move.Direction(c.yaw-90, 0).Mul(right)).Add(move.Direction(c.yaw, c.pitch+90).Mul(below))
	return c.origin.Add(offset.Mul(l.bsp.Profile.UnitsPerMetre)), mgl32.Vec3{c.pitch + c.sway[1] - 6*c.recoil + 30*(c.lowered+tuck) - 12*swung, c.yaw + c.sway[0] + 1 + sweep, -0.6 * sweep}
}

// showWeapon adds the player's weapon and hands, over the world.
func (l *level) showWeapon(s *shared.State) {
	hands := builtin.PropHands
	if l.showCastingHand(s) {
		hands = builtin.PropHandRight
	}
	if s.Weapon == 0 || l.camera.scope > scopeCovers {
		return
	}
	at, angles := l.grip()
	for _, prop := range [...]defs.PropID{l.weapon(s.Weapon).Prop, l.content.Props.Find(string(hands))} {
		if m := l.content.Prop(prop); m != nil {
			l.scene.Figures = append(l.scene.Figures, render.Figure{Model: m, Origin: at, Angles: angles, Tint: l.colourOf(s), View: render.InHand})
		}
	}
	muzzle, aim := l.muzzle(s)
	l.effects.DrawMuzzleFlash(&l.scene, s.Handle.Slot, muzzle, aim, true)
}

// muzzle returns the end of a character's barrel as it is drawn, and the way that it points.
func (l *level) muzzle(s *shared.State) (at, aim mgl32.Vec3) {
	ahead, above := l.weapon(s.Weapon).Muzzle[0], l.weapon(s.Weapon).Muzzle[1]
	grip, angles := l.grip()
	if !l.seenFromInside(s) {
		grip, angles = l.hand(s), mgl32.Vec3{s.Anim.Pitch, s.Anim.Yaw, 0}
	}
	aim = move.Direction(angles[1], angles[0])
	return grip.Add(aim.Mul(ahead).Add(move.Direction(angles[1], angles[0]-90).Mul(above)).Mul(l.bsp.Profile.UnitsPerMetre)), aim
}

// leaveMuzzle returns where a shot is seen to leave from, though it left the eye.
func (l *level) leaveMuzzle(shot *shared.Event) mgl32.Vec3 {
	shooter := wire.Find(l.drawn, shot.Source)
	if shooter == nil || shooter.Kind != shared.KindCharacter || shot.To.Sub(shot.At).Len() < 1 {
		return shot.At
	}
	muzzle, _ := l.muzzle(shooter)
	return muzzle
}
