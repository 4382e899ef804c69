package entities

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

const (
	// longestCircling is how long after an attack one that circles comes nearer, if it has found no other to make.
	longestCircling = 4 * time.Second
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
	yaw, moving := h.Yaw()
	if s.inSight && s.ponderous() && h.Progress == nav.Travelling {
		s.face(e, c, chest(s.enemy))
	} else if moving {
		s.turn(e, c, yaw)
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
	now, far := e.World().Time(), distance(e, s.enemy)
	c.Buttons = move.Sprint
	if s.assault.stage == resting && s.inSight && now >= s.actAt && !s.cover.sought() {
		s.choose(e)
	}
	switch {
	case s.assault.stage != resting:
		s.attack(e, c)
	case s.useCover(e, c):
	case s.Circles && s.inSight && far < 2*s.Keep && now < s.assault.endedAt+longestCircling && s.circle(e, c):
	case (!s.inSight || far > s.Keep || s.Circles) && s.approach(e, c):
	default:
		s.face(e, c, exposed(e, s.enemy))
		s.edge(e, c)
	}
}

// approach reports whether there is a way nearer to the enemy.
func (s *soldier) approach(e *sim.Entity, c *move.Command) bool {
	touching := collide.Touching(grown(e.Bounds(), 8, 8, 8), s.enemy.Bounds())
	return !touching && s.travel(e, c, s.enemy.Origin(), s.pace(e)) == nav.Travelling
}

// pace returns its present share of a sprint.
func (s *soldier) pace(e *sim.Entity) float32 {
	const lameShare = 0.45
	if s.lame(e) {
		return lameShare * s.phase().Pace
	}
	return s.phase().Pace
}

func (s *soldier) lame(e *sim.Entity) bool { return e.World().Time() < s.lameUntil }

// turn moves the view a tick's worth towards a yaw.
func (s *soldier) turn(e *sim.Entity, c *move.Command, yaw float32) {
	c.Yaw = turnTowards(c.Yaw, yaw, s.phase().Turn*difficultyOf(e).turn*float32(move.Tick.Seconds()))
}

// ponderous reports whether it turns so slowly that a player can run round it.
func (s *soldier) ponderous() bool { return s.phase().Turn < 180 }

func (s *soldier) face(e *sim.Entity, c *move.Command, point mgl32.Vec3) {
	yaw, pitch := shared.Bearing(point.Sub(e.Eye()))
	s.turn(e, c, yaw)
	c.Pitch = pitch
}

// edge steps aside, for one that fights from afar.
func (s *soldier) edge(e *sim.Entity, c *move.Command) {
	if s.side == 0 || s.Keep >= s.phase().Attacks[0].Range/2 || s.ponderous() {
		return
	}
	if s.open(e, move.Direction(c.Yaw, 0).Cross(mgl32.Vec3{0, 0, s.side}).Mul(16)) {
		c.Right = s.side * s.pace(e) / 2
	} else {
		s.side = 0
	}
}

// open reports whether it can go straight along a level displacement.
func (s *soldier) open(e *sim.Entity, along mgl32.Vec3) bool {
	if !s.Flies {
		return waysFor(e).Safe(e.Origin(), along)
	}
	return !e.World().Trace(collide.Sweep{Box: e.Box(), Start: e.Origin(), End: e.Origin().Add(along), Mask: collide.MaskMonster}, e).Hit()
}

// circle goes round the enemy, facing the way that it goes. It reports whether there is room.
func (s *soldier) circle(e *sim.Entity, c *move.Command) bool {
	const stride, orbit, swell = 40, 72, 24
	line := s.enemy.Origin().Sub(e.Origin())
	yaw, _ := shared.Bearing(line)
	closing := mgl32.Clamp((line.Vec2().Len()-s.Keep)/2, -60, 60)
	s.side = cmp.Or(s.side, 1)
	for range 2 {
		way := yaw + s.side*(90-closing)
		if h := (nav.Heading{Along: move.Direction(way, 0)}); s.open(e, h.Along.Mul(stride)) {
			h.Rise = line[2] + orbit + swell*move.Direction(3*yaw, 0)[0]
			s.turn(e, c, way)
			s.drive(h, c, s.pace(e))
			return true
		}
		s.side = -s.side
	}
	return false
}
