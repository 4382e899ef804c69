package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/assets/profile"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Body returns a character's own box and eye. It is zero for one that has those
// of the map's players, and for anything else.
func (e *Entity) Body() defs.Body { return e.Character().Body }

// SetBody gives a character a movement box and an eye height of its own. On a map
// with clip hulls and no brushes, walls meet the hull that is nearest in size.
func (e *Entity) SetBody(body defs.Body) {
	usable := body.HalfWidth > 0 && body.Eye > 0 && body.Eye <= body.Height
	if c := e.character; c != nil && (usable || body == defs.Body{}) {
		c.Body = body
		e.box = c.Box(&e.world.stage)
		e.link()
	}
}

// Team returns a character's team. It is 0 for none, and for anything else.
func (e *Entity) Team() uint8 {
	if e == nil || e.character == nil {
		return 0
	}
	return e.character.team
}

// SetTeam changes a character's team. What that means is up to the Mode.
func (e *Entity) SetTeam(team uint8) {
	if c := e.character; c != nil {
		c.team = team
	}
}

// Arms returns a character's weapons, to be read or changed, and nil for anything else.
func (e *Entity) Arms() *shared.Arms {
	if !e.IsCharacter() {
		return nil
	}
	return &e.character.Arms
}

// Bodiless reports whether e is a player who only watches.
func (e *Entity) Bodiless() bool { return e.IsCharacter() && e.character.Bodiless }

// Disembody leaves a player an eye that flies through everything. Nothing sees,
// touches or hurts it, until Respawn gives it a body again.
func (e *Entity) Disembody() {
	if e.IsPlayer() {
		e.Respawn(e.at.Origin, e.character.input.Yaw)
		e.character.Bodiless, e.mortal = true, false
		e.SetMoveType(MoveNoclip)
		e.SetSolidity(SolidNone)
	}
}

// FootingOf is Footing for a character with a body of its own.
func (w *World) FootingOf(body defs.Body, feet mgl32.Vec3) mgl32.Vec3 {
	return w.footing(feet, w.stage.ProfileOf(body), collide.MaskShot, nil)
}

// FindFooting moves a character out of any clip brush that it is slightly inside.
func (e *Entity) FindFooting() {
	if c, w := e.character, e.world; c != nil {
		mask := c.Mask() & (collide.MaskShot | bsp.PlayerClip | bsp.MonsterClip)
		if w.Trace(collide.Sweep{Box: e.box, Start: e.at.Origin, End: e.at.Origin, Mask: mask}, e).StartSolid {
			e.Teleport(w.footing(e.at.Origin, w.stage.ProfileOf(c.Body), mask, e), e.at.Angles[1])
		}
	}
}

// Footing returns the nearest place to feet, at most a character's height above
// and its width aside, at which a character is clear of walls and floors. Where
// there is none it returns feet. Mappers often sink a marker into the floor.
func (w *World) Footing(feet mgl32.Vec3) mgl32.Vec3 {
	return w.footing(feet, w.stage.Profile, collide.MaskShot, nil)
}

func (w *World) footing(feet mgl32.Vec3, p *profile.Profile, mask bsp.Contents, skip *Entity) mgl32.Vec3 {
	for _, aside := range [...]float32{0, 1, p.HalfWidth / 2, p.HalfWidth + 1, 2 * p.HalfWidth} {
		for _, rise := range [...]float32{0.125, 1, p.StepHeight / 2, p.StepHeight, p.SpawnHeight + 1, p.Height, -p.StepHeight} {
			for _, way := range [...]mgl32.Vec2{{1, 0}, {-1, 0}, {0, 1}, {0, -1}, {1, 1}, {-1, 1}, {1, -1}, {-1, -1}} {
				at := feet.Add(way.Mul(aside).Vec3(rise))
				s := collide.Sweep{Box: move.Box(p, false), Start: at, End: at, Mask: mask}
				if !w.Trace(s, skip).StartSolid {
					return at
				}
				if aside == 0 {
					break
				}
			}
		}
	}
	return feet
}
