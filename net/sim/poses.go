package sim

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
)

// WindUp has a character warn of an attack, which is anim.RoleFire, anim.RoleBlow or
// anim.RoleLeap, for some time. Its next Attack then shows as that one. Any other role
// calls a warning off.
func (e *Entity) WindUp(attack anim.Role, d time.Duration) {
	if c := e.character; c != nil {
		c.Gait.WindUp(attack, d)
	}
}

// Perform has a character play an action, such as anim.RoleBlow, anim.RoleLeap as it
// takes off, or anim.RolePain for a stagger. It ends a wind-up, and hurts nobody.
func (e *Entity) Perform(action anim.Role) {
	if c := e.character; c != nil {
		c.Gait.Play(action)
	}
}

// SetShed takes off a character, for shots as for the eye, whatever hangs from its
// model's joints named shed1 up to that number.
func (e *Entity) SetShed(count uint8) {
	if c := e.character; c != nil {
		c.Gait.State.Shed = count
	}
}

// wayOf returns the way across the floor in which a blow travelled, or zero if that is not known.
func (e *Entity) wayOf(d Damage) mgl32.Vec2 {
	if d.Kick.Vec2() != (mgl32.Vec2{}) || d.Inflictor == nil {
		return d.Kick.Vec2()
	}
	return e.Centre().Sub(d.Inflictor.Centre()).Vec2()
}
