package entities

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
)

const (
	// soldierTurn is in degrees a tick.
	soldierTurn = 12
	burstGap    = 150 * time.Millisecond
	// aimLag is the seconds by which its aim trails a moving target, so that
	// keeping on the move is a defence.
	aimLag = 0.08
	// hover is how high a flyer likes to be over whatever it makes for.
	hover = 32
)

// patrol walks from one path_corner to the next.
func (s *soldier) patrol(e *sim.Entity, c *move.Command) {
	w := e.World()
	if s.leaveAt != 0 {
		if w.Time() >= s.leaveAt {
			s.stop, s.leaveAt = w.First(s.stop.Targets.Use), 0
		}
		return
	}
	c.Buttons = move.Walk
	gap := s.stop.Origin().Sub(e.Origin())
	if gap.Vec2().Len() > 16 || mgl32.Abs(gap[2]) > 64 {
		if p := s.travel(e, c, s.stop.Origin(), 1); p == nav.Travelling || p == nav.Planning {
			return
		}
	}
	s.leaveAt = w.Time()
	if at, ok := sim.As[*corner](s.stop); ok && at.wait == sim.Never {
		s.stop, s.leaveAt = nil, 0
	} else if ok {
		s.leaveAt += at.wait
	}
}

// travel heads for a goal at a share of the command's pace, facing the way it goes.
func (s *soldier) travel(e *sim.Entity, c *move.Command, goal mgl32.Vec3, pace float32) nav.Progress {
	h, direct := nav.Heading{}, false
	if s.Flies {
		h, direct = flyTo(e, goal)
	}
	if !direct {
		h = steer(e, &s.pilot, goal)
	}
	if yaw, ok := h.Yaw(); ok {
		c.Yaw = turnTowards(c.Yaw, yaw, soldierTurn)
	}
	s.drive(h, c, pace)
	return h.Progress
}

func (s *soldier) drive(h nav.Heading, c *move.Command, pace float32) {
	if s.Flies {
		// Up and down have keys of their own, so height is kept by the view instead.
		h.Jump, h.Hurry, h.Face = false, false, false
		c.Pitch = mgl32.Clamp(-h.Rise, -60, 60)
	}
	if !h.Hurry {
		h.Along = h.Along.Mul(pace)
	}
	h.Drive(c)
}

// flyTo returns a heading through open air to over a goal, if there is one.
func flyTo(e *sim.Entity, goal mgl32.Vec3) (nav.Heading, bool) {
	for _, height := range [...]float32{hover, 1} {
		end := goal.Add(mgl32.Vec3{0, 0, height})
		t := e.World().Trace(collide.Sweep{Box: e.Box(), Start: e.Origin(), End: end, Mask: collide.MaskShot}, e)
		if gap := end.Sub(e.Origin()); !t.Hit() {
			h := nav.Heading{Along: gap.Vec2().Vec3(0).Mul(1 / max(gap.Vec2().Len(), 1)), Rise: gap[2]}
			if gap.Vec2().Len() < 16 {
				h.Progress = nav.Arrived
			}
			return h, true
		}
	}
	return nav.Heading{}, false
}

// fight closes in on the enemy, and stops to attack whenever it can.
func (s *soldier) fight(e *sim.Entity, c *move.Command) {
	w, far := e.World(), distance(e, s.enemy)
	c.Buttons = move.Sprint
	if s.shots == 0 && s.inSight && far <= s.Range && w.Time() >= s.actAt {
		s.actAt = w.Time() + lookEvery*move.Tick
		if clearShot(e, s.enemy) {
			s.shots, s.actAt = s.Burst, w.Time()+s.WindUp
		} else if s.side == 0 {
			s.side = 1
		}
	}
	if s.shots > 0 {
		s.strike(e, c)
		return
	}
	if !s.inSight || far > s.Keep {
		if p := s.travel(e, c, s.enemy.Origin(), s.Pace); p == nav.Travelling {
			return
		}
	}
	s.face(e, c)
	if s.side != 0 && s.Keep < s.Range/2 {
		aside := move.Direction(c.Yaw, 0).Cross(mgl32.Vec3{0, 0, s.side})
		if s.Flies || waysFor(e).Safe(e.Origin(), aside.Mul(16)) {
			c.Right = s.side * s.Pace / 2
		} else {
			s.side = 0
		}
	}
}

// face turns towards the enemy, and returns the aim that would hit it.
func (s *soldier) face(e *sim.Entity, c *move.Command) (yaw, pitch float32) {
	point := exposed(e, s.enemy)
	if s.Attack.Reach == 0 {
		point = point.Sub(s.enemy.Velocity().Mul(aimLag))
	}
	yaw, pitch = aimAt(e, &s.Attack, point)
	c.Yaw, c.Pitch = turnTowards(c.Yaw, yaw, soldierTurn), pitch
	return yaw, pitch
}

// strike is a tick of an attack that has begun.
func (s *soldier) strike(e *sim.Entity, c *move.Command) {
	w := e.World()
	yaw, pitch := s.face(e, c)
	if w.Time() < s.actAt || mgl32.Abs(angleBetween(c.Yaw, yaw)) > soldierTurn {
		return
	}
	// An explosive is not let off into a wall or a friend who has come between.
	if s.Attack.Radius == 0 || clearShot(e, s.enemy) {
		e.Attack(s.Attack, yaw, pitch)
	}
	s.shots, s.actAt = s.shots-1, w.Time()+burstGap
	if s.shots <= 0 {
		haste := [...]float32{1.5, 1, 0.6}[min(max(game.Of(w).Rules().Skill, 0), 2)]
		s.shots, s.actAt = 0, w.Time()+time.Duration(float32(s.Rest)*haste*(1+w.Rand().Float32()/2))
		s.side = float32(w.Rand().IntN(3) - 1)
	}
}
