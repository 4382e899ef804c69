package server

import (
	"cmp"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
	"footfall/net/sim/move"
	"footfall/net/wire"
)

// standing is what a player keeps while they have no body: through a reload, or in
// a loaded game that they have yet to join.
type standing struct {
	// placed is set where the next three hold.
	placed   bool
	feet     mgl32.Vec3
	yaw      float32
	moveType sim.MoveType

	inventory     game.Inventory
	frags, deaths int
}

func (l *level) standingOf(body *sim.Entity) *standing {
	p := &standing{placed: !body.Dead() && !body.Bodiless(), feet: body.Origin(), yaw: body.Input().Yaw, moveType: body.MoveType(),
		inventory: game.InventoryOf(body)}
	p.frags, p.deaths = l.game.Score(body)
	return p
}

// enter gives a character to a client that has loaded the level.
func (s *Server) enter(c *client) error {
	l, body := s.level, c.saved
	if body == nil {
		var err error
		if body, err = s.newBody(c); err != nil {
			return err
		}
	}
	c.view, c.saved, c.place = newView(l, body.Handle(), c.schema), nil, nil
	c.watching, l.scoresDue = body.Bodiless(), true
	c.view.inputs.last.input.Pitch = body.Input().Pitch
	s.dress(c)
	c.send(l.scenery())
	c.send(wire.Message{Scores: &l.scores})
	l.paused = false
	s.autosave()
	return nil
}

func (s *Server) newBody(c *client) (*sim.Entity, error) {
	l := s.level
	l.entering = c
	handle, err := l.world.AddPlayer(c.player.Name, c.colour(), s.modelOf(c))
	l.entering = nil
	if err != nil {
		return nil, err
	}
	body := l.world.Entity(handle)
	s.seat(c, body)
	if _, scripted := scriptedMode(s.scripts.running); scripted {
		c.carried, c.place = nil, nil // the script has just chosen their place and arms
	}
	if c.carried != nil {
		game.SetInventory(body, *c.carried)
	}
	if p := cmp.Or(c.place, l.absent[c.player.Name]); p != nil {
		l.putBack(body, p)
		delete(l.absent, c.player.Name)
	}
	return body, nil
}

// putBack returns a player to where they were, unless that is now inside a wall.
func (l *level) putBack(body *sim.Entity, p *standing) {
	game.SetInventory(body, p.inventory)
	l.game.SetScore(body, p.frags, p.deaths)
	if !p.placed || body.Bodiless() {
		return
	}
	feet := p.feet
	if p.moveType != sim.MoveNoclip {
		feet = l.world.Footing(feet)
		box := move.Box(&l.bsp.Profile, true)
		if l.world.Trace(collide.Sweep{Box: box, Start: feet, End: feet, Mask: collide.MaskShot}, body).StartSolid {
			return
		}
	}
	body.SetMoveType(p.moveType)
	body.Teleport(feet, p.yaw)
}
