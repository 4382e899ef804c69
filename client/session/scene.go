package session

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/move"
	"footfall/net/wire"
	"footfall/render"
)

// Scene returns this frame's picture, or nil unless Playing. The caller may
// change it, and sets the field of view.
func (s *Session) Scene() *render.Scene {
	if !s.playing() {
		return nil
	}
	l := s.level
	scene, c := &l.scene, &l.camera
	*scene = render.Scene{
		Map: l.bsp, Time: max(l.worldTime(l.view), 0), ClosedPortals: l.closedPortals,
		Camera: render.Camera{Origin: c.origin, Angles: mgl32.Vec3{c.pitch, c.yaw, 0}, FOV: 90},
		Styles: scene.Styles[:0], Brushes: scene.Brushes[:0], Figures: scene.Figures[:0],
		Lights: scene.Lights[:0], Sprites: scene.Sprites[:0], Lines: scene.Lines[:0],
	}
	for _, pattern := range l.patterns {
		scene.Styles = append(scene.Styles, sim.Brightness(pattern, scene.Time))
	}
	for i := range l.drawn {
		l.show(&l.drawn[i])
	}
	l.effects.Draw(scene, s.Options.Flashes)
	l.washInLiquid()
	if s.config.Player.Hitboxes {
		l.showHitboxes()
	}
	l.showOutlines()
	l.showLeak()
	return scene
}

func (l *level) show(s *sim.State) {
	l.effects.DrawAttached(&l.scene, s)
	if s.Effects&sim.EffectInvisible != 0 {
		return
	}
	switch s.Kind {
	case sim.KindBrush:
		l.scene.Brushes = append(l.scene.Brushes, render.Brush{
			Model: int(s.Model), Origin: s.Origin, Angles: s.Angles, Fade: float32(s.Fade) / 255,
			Additive: s.Effects&sim.EffectAdditive != 0, Alternate: s.Effects&sim.EffectAlternate != 0})
	case sim.KindProp:
		l.showProp(s)
	case sim.KindCharacter:
		l.showCharacter(s)
	}
}

func tint(s *sim.State) color.RGBA {
	c := s.Colour
	if c.R|c.G|c.B != 0 {
		c.A = 255
	}
	return c
}

func (l *level) showProp(s *sim.State) {
	figure := render.Figure{Model: l.session.config.Library.Prop(builtin.Prop(s.Model)), Origin: s.Origin, Angles: s.Angles, Tint: tint(s), Shadow: s.Solid}
	if figure.Model == nil {
		return
	}
	if s.Effects&sim.EffectSpin != 0 {
		turns := math.Mod(l.scene.Time.Seconds()/4+float64(s.Handle.Slot)*0.37, 1)
		figure.Angles[1] += float32(turns * 360)
		figure.Origin[2] += float32(0.3+0.06*math.Sin(turns*4*math.Pi)) * l.bsp.Profile.UnitsPerMetre
		figure.Shadow = true
	}
	l.scene.Figures = append(l.scene.Figures, figure)
}

func (l *level) showCharacter(s *sim.State) {
	character, loaded := l.session.cast.model(s.Model)
	figure := render.Figure{Model: character, Origin: s.Origin, State: s.Anim, Tint: tint(s), Shadow: true}
	if !loaded {
		figure.State = anim.State{Yaw: s.Anim.Yaw, LegYaw: s.Anim.Yaw}
	} else if s.Flags&sim.Dead == 0 {
		figure.Held = l.session.config.Library.Prop(s.Weapon.Prop())
	}
	// With the boom pushed right in, the camera is inside the head.
	const leastBoom = 0.2
	if s.Handle.Slot == l.player.own.Slot && (!l.session.Options.ThirdPerson || l.camera.boom < leastBoom) {
		if s.Flags&sim.Dead != 0 {
			return
		}
		l.showWeapon(s)
		const stepBack = 0.18 // metres, so that the legs show below the chest
		figure.View, figure.Held = render.OwnBody, nil
		figure.Origin = figure.Origin.Sub(move.Direction(l.camera.yaw, 0).Mul(stepBack * l.bsp.Profile.UnitsPerMetre))
	}
	// A figure cannot be faint, so one that is nearly invisible leaves only its weapon.
	if s.Fade > 128 {
		if figure.Held != nil {
			hand := l.hand(s)
			l.scene.Figures = append(l.scene.Figures, render.Figure{Model: figure.Held, Origin: hand, Angles: mgl32.Vec3{s.Anim.Pitch, s.Anim.Yaw, 0}})
		}
		return
	}
	l.scene.Figures = append(l.scene.Figures, figure)
}

// hand returns where a character grips its weapon.
func (l *level) hand(s *sim.State) mgl32.Vec3 {
	l.stage.Rig(s.Model).Pose(s.Anim, &l.pose)
	hand := l.pose.Hand()
	return s.Origin.Add(hand.Point(mgl32.Vec3{}).Mul(l.bsp.Profile.UnitsPerMetre))
}

// grip returns where the weapon in view is held.
func (l *level) grip() mgl32.Vec3 {
	c := &l.camera
	side, dip := stride(&l.player.drawn.Anim)
	// In metres: ahead of the eye, to its right, and below it.
	ahead, right, below := 0.6-0.08*c.recoil, 0.27+0.01*side, 0.38+0.008*dip+0.25*c.lowered+0.03*l.player.drawn.Anim.Land
	offset := move.Direction(c.yaw, c.pitch).Mul(ahead).Add(move.Direction(c.yaw-90, 0).Mul(right)).Add(move.Direction(c.yaw, c.pitch+90).Mul(below))
	return c.origin.Add(offset.Mul(l.bsp.Profile.UnitsPerMetre))
}

func (l *level) showWeapon(s *sim.State) {
	c := &l.camera
	if weapon := l.session.config.Library.Prop(s.Weapon.Prop()); weapon != nil {
		angles := mgl32.Vec3{c.pitch + c.sway[1] - 6*c.recoil + 30*c.lowered, c.yaw + c.sway[0] + 1, 0}
		l.scene.Figures = append(l.scene.Figures, render.Figure{Model: weapon, Origin: l.grip(), Angles: angles, Tint: tint(s), View: render.InHand})
	}
}

// muzzle returns where a shot is seen to leave from, though it was traced from the eye.
func (l *level) muzzle(shot *sim.Event) mgl32.Vec3 {
	const barrel = 0.62 // metres from the grip
	shooter, aim := wire.Find(l.drawn, shot.Source), shot.To.Sub(shot.At)
	if shooter == nil || shooter.Kind != sim.KindCharacter || aim.Len() < 1 {
		return shot.At
	}
	grip := l.grip()
	if shot.Source != l.player.own.Slot || l.session.Options.ThirdPerson {
		grip = l.hand(shooter)
	}
	return grip.Add(aim.Normalize().Mul(barrel).Add(mgl32.Vec3{0, 0, 0.07}).Mul(l.bsp.Profile.UnitsPerMetre))
}

func (l *level) washInLiquid() {
	if l.scene.Wash.A > 64 {
		return
	}
	switch inside := l.player.obstacles.Contents(l.camera.origin); {
	case inside&bsp.Lava != 0:
		l.scene.Wash = color.NRGBA{255, 80, 0, 160}
	case inside&bsp.Slime != 0:
		l.scene.Wash = color.NRGBA{30, 110, 20, 140}
	case inside&bsp.Water != 0:
		l.scene.Wash = color.NRGBA{30, 90, 130, 100}
	}
}
