package entities

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// ways is a navigation graph, kept in step with the entities that shape it.
type ways struct {
	*nav.Graph
	world     *sim.World
	forPlayer bool
	// These are the entities behind the graph's lists of them.
	fixtures, hazards, portals []*sim.Entity
	// crushers are the doors that travellers had better wait for.
	crushers  []*sim.Entity
	refreshAt time.Duration
}

// allWays is the graphs of a world. None exists until somebody needs it.
type allWays struct {
	graphs map[traveller]*ways `save:"cache"`
}

// traveller is all that decides which ways are open.
type traveller struct {
	body   defs.Body
	player bool
}

// waysFor returns the graph that suits a character.
func waysFor(e *sim.Entity) *ways {
	all := sim.Shared[allWays](e.World())
	if all.graphs == nil {
		all.graphs = map[traveller]*ways{}
	}
	who := traveller{e.Body(), e.IsPlayer()}
	y := all.graphs[who]
	if y == nil {
		y = &ways{}
		y.chart(e.World(), who)
		all.graphs[who] = y
	}
	if now := y.world.Time(); now >= y.refreshAt {
		y.refreshAt = now + 4*move.Tick
		y.refresh()
	}
	return y
}

// steer returns a character's heading for a goal in this tick.
func steer(e *sim.Entity, pilot *nav.Pilot, goal mgl32.Vec3) nav.Heading {
	state := e.Character().Move
	return pilot.Steer(waysFor(e).Graph, tickOf(e), &state, goal)
}

func tickOf(e *sim.Entity) int64 { return int64(e.World().Time() / move.Tick) }

func (y *ways) chart(w *sim.World, who traveller) {
	y.world, y.forPlayer = w, who.player
	p := new(*w.Stage().ProfileOf(who.body))
	l := nav.Layout{
		Solid: w.Stage().Map, MaxDrop: 2.5 * p.Height,
		Rules: move.Rules{Profile: p, Gravity: w.Gravity() / p.Gravity, Mask: collide.MaskMonster},
	}
	if who.player {
		l.Rules.Mask, l.MaxDrop = collide.MaskPlayer, 24*p.Height
	}
	for e := range w.All() {
		if crushes(e) {
			y.crushers = append(y.crushers, e)
		}
		_, hurts := sim.As[*hurt](e)
		if d, ok := sim.As[*door](e); ok && y.opens(d) {
			l.Gates = append(l.Gates, nav.Gate{Bounds: d.home.Bounds(e.Box()), Shut: func() bool { return e.Alive() && shut(d) }})
		} else if send := y.sender(e); send != nil {
			l.Portals = append(l.Portals, nav.Portal{Bounds: e.Bounds(), Send: send})
			y.portals = append(y.portals, e)
		} else if e.Hazard || hurts {
			y.hazards = append(y.hazards, e)
		} else if state := e.State(); e.Handle().Slot != 0 && !e.IsCharacter() && (state.Solid || isWall(e)) {
			y.fixtures = append(y.fixtures, e)
		}
	}
	l.Fixtures, l.Hazards = make([]nav.Fixture, len(y.fixtures)), make([]nav.Hazard, len(y.hazards))
	y.Graph = nav.New(l)
}

// stings reports whether e is a trigger_hurt that a player can live through for some seconds.
func stings(e *sim.Entity) bool {
	const mostASecond = 20
	h, ok := sim.As[*hurt](e)
	return ok && float64(h.damage) <= mostASecond*h.wait.Seconds()
}

func sparesPlayers(e *sim.Entity) bool {
	h, ok := sim.As[*hurt](e)
	return ok && h.notPlayers
}

// isWall reports whether e is of a class that may become solid later.
func isWall(e *sim.Entity) bool {
	_, comes := sim.As[*wall](e)
	_, breaks := sim.As[*breakable](e)
	return comes || breaks
}

// opens reports whether these travellers can open a door by going up to it.
func (y *ways) opens(d *door) bool {
	if d.way == nil || d.passable || d.startOpen {
		return false
	}
	if y.forPlayer {
		return d.way.health == 0 && (!d.way.remote || d.way.useOnly || d.way.keys != 0 || sensedFromBothSides(d))
	}
	return d.way.automatic() && !d.noMonsters
}

// shut reports whether such a door is closed to everyone for now. A bot with its
// key must first go and unlock it, or others would set out to pass it in vain.
func shut(d *door) bool {
	holder := func(e *sim.Entity) bool { return !e.IsBot() && game.DoorKeys(e)&d.way.keys == d.way.keys }
	return !d.out && (d.way.locked() || d.way.keys != 0 && !slices.ContainsFunc(d.self.World().Players(), holder))
}

// portal returns what e does to those who enter it, if it sends them somewhere.
func (y *ways) portal(e *sim.Entity) func(*move.State) {
	if t, ok := sim.As[*teleporter](e); ok && e.Name() == "" && t.takes(y.forPlayer) {
		exit := destination(e)
		if exit == nil {
			return nil
		}
		p := y.world.Stage().Profile
		feet := y.world.Footing(exit.Origin().Sub(mgl32.Vec3{0, 0, p.SpawnHeight}))
		return func(s *move.State) {
			if *s = (move.State{Origin: feet}); y.forPlayer {
				move.Shove(s, move.Direction(exit.Angles()[1], 0).Mul(p.ExitSpeed))
			}
		}
	}
	if pad, ok := sim.As[*push](e); ok && !pad.off && !pad.once {
		return func(s *move.State) {
			if pad.wind {
				s.Wind = pad.launch(e)
				return
			}
			s.Velocity = mgl32.Vec3{}
			move.Shove(s, pad.launch(e))
		}
	}
	if j, ok := sim.As[*monsterJump](e); ok && !y.forPlayer {
		return func(s *move.State) {
			velocity := j.direction.Mul(j.speed)
			if velocity[2] = s.Velocity[2]; s.OnGround {
				velocity[2] = j.height
			}
			s.Velocity = mgl32.Vec3{}
			move.Shove(s, velocity)
		}
	}
	return nil
}

func (y *ways) refresh() {
	for i, e := range y.fixtures {
		y.SetFixture(i, y.fixture(e))
	}
	for i, e := range y.portals {
		if !e.Alive() {
			y.RemovePortal(i)
		}
	}
	for i, e := range y.hazards {
		if e.Alive() && e.Hazard && (!y.forPlayer || !sparesPlayers(e)) {
			y.SetHazard(i, nav.Hazard{Bounds: e.Bounds(), Mild: y.forPlayer && stings(e)})
		} else {
			y.SetHazard(i, nav.Hazard{})
		}
	}
}

// fixture describes e as it is now. Whatever is on the move counts as absent,
// except a lift that these travellers can ride.
func (y *ways) fixture(e *sim.Entity) nav.Fixture {
	if !e.Alive() || e.Solidity() < sim.SolidBox {
		return nav.Fixture{}
	}
	state := e.State()
	if p, ok := sim.As[*plat](e); ok && y.forPlayer && !p.held && !p.toggle && (!p.restsLow || e.Name() == "") && p.wait != sim.Never {
		return nav.Fixture{
			Model: int(state.Model), At: p.home, Bounds: p.home.Bounds(e.Box()),
			Rise: p.away.Origin[2] - p.home.Origin[2], Raised: e.Origin()[2] - p.home.Origin[2],
		}
	}
	switch {
	case e.Moving():
		return nav.Fixture{}
	case state.Kind != shared.KindBrush:
		return nav.Fixture{Bounds: e.Bounds()}
	}
	return nav.Fixture{Model: int(state.Model), At: collide.Placement{Origin: e.Origin(), Angles: e.Angles()}, Bounds: e.Bounds()}
}
