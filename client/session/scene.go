package session

import (
	"image/color"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/defs"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/render"
)

const (
	// With less of its boom than leastBoom, the camera is in a character's head.
	leastBoom = 0.2
	// faintest is the most Fade at which a character is drawn.
	faintest = 128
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
		Map: l.bsp, Time: max(l.worldTime(l.view), 0), Steady: !s.Options.Flashes, ClosedPortals: l.closedPortals,
		Camera: render.Camera{Origin: c.origin, Angles: mgl32.Vec3{c.pitch, c.yaw, l.lean()}, FOV: 90},
		Styles: scene.Styles[:0], Brushes: scene.Brushes[:0], Figures: scene.Figures[:0],
		Lights: scene.Lights[:0], Sprites: scene.Sprites[:0], Lines: scene.Lines[:0], Marks: scene.Marks[:0],
		Ornaments: scene.Ornaments[:0],
	}
	for _, pattern := range l.patterns {
		scene.Styles = append(scene.Styles, l.brightness(pattern))
	}
	l.effects.NoFlashes = !s.Options.Flashes
	for i := range l.drawn {
		l.show(&l.drawn[i])
	}
	l.effects.Draw(scene)
	if !s.Options.Flashes {
		fadeLargeSprites(scene)
	}
	l.addFlashes()
	if s.config.Player.Hitboxes {
		l.showHitboxes()
	}
	l.showOutlines()
	l.showLeak()
	return scene
}

func (l *level) show(s *shared.State) {
	if s.Kind == shared.KindProp {
		s.Colour = l.session.Options.Palette.Recolour(s.Colour)
	}
	l.effects.DrawAttached(&l.scene, s)
	if s.Effects&shared.EffectInvisible != 0 || s.Flags&shared.Bodiless != 0 {
		return
	}
	switch s.Kind {
	case shared.KindBrush:
		l.scene.Brushes = append(l.scene.Brushes, render.Brush{
			Model: int(s.Model), Origin: s.Origin, Angles: s.Angles, Fade: float32(s.Fade) / 255,
			Additive: s.Effects&shared.EffectAdditive != 0, Alternate: s.Effects&shared.EffectAlternate != 0})
	case shared.KindProp:
		l.showProp(s)
	case shared.KindCharacter:
		l.showCharacter(s)
	case shared.KindOrnament:
		l.scene.Ornaments = append(l.scene.Ornaments, render.Ornament{
			Number: int(s.Model), Origin: s.Origin, Angles: s.Angles, Span: s.Trajectory.Velocity, Since: s.Trajectory.Start,
			Colour: color.NRGBA{s.Colour.R, s.Colour.G, s.Colour.B, 255 - s.Fade}})
	}
}

func tint(s *shared.State) color.RGBA {
	c := s.Colour
	if c.R|c.G|c.B != 0 {
		c.A = 255
	}
	return c
}

func (l *level) showProp(s *shared.State) {
	figure := render.Figure{Model: l.content.Prop(defs.PropID(s.Model)), Origin: s.Origin, Angles: s.Angles, Tint: tint(s), Shadow: s.Solid}
	if figure.Model == nil || s.Effects&shared.EffectHover != 0 && !l.hover(&figure, s) {
		return
	}
	if s.Scale != (mgl32.Vec3{}) {
		for i, scale := range s.Scale {
			figure.Scale[i] = mgl32.Clamp(scale, shared.MinScale, shared.MaxScale)
		}
	}
	if s.Effects&shared.EffectSpin != 0 {
		turns := math.Mod(l.scene.Time.Seconds()/4+float64(s.Handle.Slot)*0.37, 1)
		figure.Angles[1] += float32(turns * 360)
		figure.Origin[2] += float32(0.3+0.06*math.Sin(turns*4*math.Pi)) * l.bsp.Profile.UnitsPerMetre
		figure.Shadow = true
	}
	l.scene.Figures = append(l.scene.Figures, figure)
}

func (l *level) showCharacter(s *shared.State) {
	character, loaded := l.session.cast.model(s.Model)
	figure := render.Figure{Model: character, Origin: s.Origin, State: s.Anim, Tint: l.colourOf(s), Shadow: true}
	l.wearTeam(&figure, s)
	if s == l.followed() && l.camera.boom < leastBoom {
		return
	}
	l.showMount(s)
	l.showCasting(s)
	if !l.seenFromInside(s) {
		l.showCarriedFlag(s)
	}
	if loaded {
		figure.Level = &l.proxies[s.Handle.Slot].level
	}
	if !loaded {
		figure.State = anim.State{Yaw: s.Anim.Yaw, LegYaw: s.Anim.Yaw}
	} else if s.Flags&shared.Dead == 0 {
		figure.Held = l.content.Prop(l.weapon(s.Weapon).Prop)
	}
	if l.seenFromInside(s) {
		if s.Flags&shared.Dead != 0 {
			return
		}
		l.showWeapon(s)
		if s.Anim.Roll.Phase > 0 {
			return // it would tumble through the view
		}
		l.ownBody(&figure)
	} else if figure.Held != nil && l.effects.Firing(s.Handle.Slot) {
		muzzle, aim := l.muzzle(s)
		l.effects.DrawMuzzleFlash(&l.scene, s.Handle.Slot, muzzle, aim, false)
	}
	// A figure cannot be faint, so one that is nearly invisible leaves only its weapon.
	if s.Fade > faintest {
		if figure.Held != nil && figure.View != render.OwnBody {
			hand := l.hand(s)
			l.scene.Figures = append(l.scene.Figures, render.Figure{Model: figure.Held, Origin: hand, Angles: mgl32.Vec3{s.Anim.Pitch, s.Anim.Yaw, 0}})
		}
		return
	}
	l.scene.Figures = append(l.scene.Figures, figure)
}

// seenFromInside reports whether the camera is in a character's head, as it also
// is in the third person with the boom pushed right in.
func (l *level) seenFromInside(s *shared.State) bool {
	return s.Handle.Slot == l.player.own.Slot && (!l.session.Options.ThirdPerson || l.camera.boom < leastBoom)
}

// ownBody leans the player's figure back from its feet, so that looking down
// shows the legs rather than the top of the waist.
func (l *level) ownBody(f *render.Figure) {
	const stepBack, lean = 0.1, 15 // metres, and degrees
	yaw, crouch := l.camera.yaw, f.State.Crouch
	f.View = render.OwnBody
	afoot := 1 - f.State.Seat.Weight // a rider's legs are out in front already
	f.Origin = f.Origin.Sub(move.Direction(yaw, 0).Mul(stepBack * afoot * (1 + crouch) * l.bsp.Profile.UnitsPerMetre))
	f.Angles, f.State.Yaw, f.State.LegYaw = mgl32.Vec3{-lean * afoot, yaw, 0}, f.State.Yaw-yaw, f.State.LegYaw-yaw
}
