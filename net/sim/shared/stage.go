package shared

import (
	"footfall/anim"
	"footfall/assets/defs"
	"footfall/assets/profile"
	"footfall/net/sim/collide"
)

// Stage is what a World and a client that predicts it have in common. It holds
// working space too, so each goroutine needs its own.
type Stage struct {
	Map       *collide.Map
	Profile   *profile.Profile
	Catalogue *defs.Catalogue
	// Rig returns the skeleton of a character model. It is never nil.
	Rig      func(model uint16) *anim.Rig
	AnimMode anim.Mode

	pose  anim.Pose
	posed posed
	floor FloorProbe
	sized profile.Profile
}

// ProfileOf returns the map's rules for a character with a body. The next call
// may overwrite them.
func (s *Stage) ProfileOf(body defs.Body) *profile.Profile {
	if body == (defs.Body{}) {
		return s.Profile
	}
	// It crouches by the same share of its height as the map's players.
	p, usual := &s.sized, s.Profile
	*p = *usual
	p.HalfWidth, p.Height, p.EyeHeight = float32(body.HalfWidth), float32(body.Height), float32(body.Eye)
	p.CrouchHeight, p.CrouchLift = usual.CrouchHeight/usual.Height*p.Height, usual.CrouchLift/usual.Height*p.Height
	p.CrouchEyeHeight = usual.CrouchEyeHeight / usual.EyeHeight * p.EyeHeight
	return p
}
