package session

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
	"footfall/net/wire"
)

// flight is a projectile, predicted as far as the player is.
type flight struct {
	// state is the newest word of it, as of the tick heard. One of the player's own has
	// no Handle until the server has told of it.
	state shared.State
	heard wire.Tick
	// told is how the server says that it ended, if it has. That is silent where no
	// event says where.
	told ending

	// points holds where it is at each tick from heard on, and now the last of those.
	points []mgl32.Vec3
	now    motion

	look flightLook
}

// motion is a flight at the end of one tick.
type motion struct {
	tick             wire.Tick
	origin, velocity mgl32.Vec3
	gravity          float32
	end              ending
}

// ending is where a flight stops. The zero ending is none.
type ending struct {
	// at is the server time.
	at    time.Duration
	point mgl32.Vec3
	// normal is of the wall that it met, and direct is set where it met the player.
	normal mgl32.Vec3
	direct bool
	// silent is set where it leaves no blast, as in the sky, and unsure where it is
	// expected to meet somebody else, who may yet turn aside.
	silent, unsure bool
}

func (e *ending) ends() bool { return e.at != 0 }

// restart takes a flight back to the last word of it.
func (l *level) restart(f *flight) {
	s := &f.state
	f.now = motion{tick: f.heard, gravity: s.Missile.Gravity}
	f.now.origin, f.now.velocity = shared.Course(&s.Trajectory, s.Missile.Gravity, l.worldTime(f.heard.Time()))
	f.points = append(f.points[:0], f.now.origin)
}

// predictFlight takes a flight up to a tick. Player is the frame of that tick, or nil for one
// of which the server has already said what became of the player.
func (l *level) predictFlight(f *flight, tick wire.Tick, player *frame) {
	if tick-f.now.tick > flightPatience { // after a very long frame
		f.now.end = ending{at: f.now.tick.Time(), point: f.now.origin, silent: true}
	}
	for f.now.tick < tick && !f.now.end.ends() {
		f.now = l.advance(f, f.now, player)
		f.points = append(f.points, f.now.origin)
		if player != nil && f.now.tick == tick && f.now.end.ends() {
			l.feelBlast(f, player)
		}
	}
}

// advance returns a flight one tick on, as the server's physics will have it.
func (l *level) advance(f *flight, m motion, player *frame) motion {
	m.tick++
	gone, path := f.told.ends() && m.tick.Time() >= f.told.at, &f.state.Trajectory
	switch {
	case gone && !f.told.silent:
		m.origin, m.end = f.told.point, f.told
	case l.worldTime(m.tick.Time()) >= path.Start+path.Duration:
		m.end = ending{at: m.tick.Time(), point: m.origin}
	default:
		l.travel(f, &m, player)
	}
	if gone && !m.end.ends() {
		m.end = ending{at: m.tick.Time(), point: m.origin, silent: true}
	}
	return m
}

// travel moves a flight through its tick, with any bounces.
func (l *level) travel(f *flight, m *motion, player *frame) {
	const maxContacts = 3
	left := float32(move.Tick.Seconds())
	m.velocity[2] -= m.gravity * left
	for i := 0; i < maxContacts && m.velocity != (mgl32.Vec3{}); i++ {
		reach := m.velocity.Len() * left
		hit := l.meet(f, m, reach, player)
		m.origin, left = hit.Point, left*(1-hit.Distance/reach)
		if !hit.Struck {
			break
		}
		if hit.Sky() || hit.Part != anim.PartNone || m.gravity == 0 {
			direct := hit.Handle == l.player.body.State.Handle
			m.end = ending{at: m.tick.Time() - time.Duration(float64(left)*float64(time.Second)), point: hit.Point, normal: hit.Normal,
				direct: direct, silent: hit.Sky(), unsure: hit.Part != anim.PartNone && !direct}
			break
		}
		var rests bool
		m.velocity, rests = shared.Bounce(m.velocity, hit.Normal)
		if rests {
			m.velocity, m.gravity = mgl32.Vec3{}, 0
		}
	}
}

// meet traces part of a flight's way through a tick.
func (l *level) meet(f *flight, m *motion, reach float32, player *frame) shared.Hit {
	direction := m.velocity.Normalize()
	t := l.airspaceAt(m.tick).Trace(collide.Sweep{Start: m.origin, End: m.origin.Add(direction.Mul(reach)), Mask: collide.MaskShot})
	hit := shared.Hit{Struck: t.Hit(), Point: t.End, Normal: t.Normal, Distance: t.Fraction * reach, Contents: t.Contents, Surface: t.Surface}
	near := shared.Moment{BothSides: true, States: l.targetsOf(f, m, direction, hit.Distance, player)}
	if len(near.States) > 0 {
		if first := near.Trace(&l.stage, shared.Handle{}, m.origin, direction, hit.Distance); first.Struck {
			return first
		}
	}
	return hit
}

// targetsOf returns the props and characters that are near part of a flight's way.
// Of others, only the player's own projectiles are expected to meet anybody.
func (l *level) targetsOf(f *flight, m *motion, direction mgl32.Vec3, reach float32, player *frame) []shared.State {
	a, own := &l.flights, f.state.Missile.Owner == l.player.own.Slot
	a.near = a.near[:0]
	add := func(s *shared.State, origin mgl32.Vec3) {
		radius := sizeReach(s)
		if s.Kind == shared.KindCharacter {
			radius = l.stage.Rig(s.Model).Radius() * l.bsp.Profile.UnitsPerMetre
		}
		if shared.NearRay(origin, radius, m.origin, direction, reach) {
			a.near = append(a.near, *s)
			a.near[len(a.near)-1].Origin = origin
		}
	}
	if !own && player != nil {
		self := l.player.body.State
		self.Anim = player.character.Gait.State
		add(&self, player.character.Move.Origin)
	}
	if f.told.ends() || player == nil {
		return a.near // the server has said, or will have, whom it met
	}
	for i := range a.targets {
		if t := &a.targets[i]; own || t.Kind == shared.KindProp {
			add(&t.State, t.Origin.Add(t.velocity.Mul(float32((m.tick.Time() - t.at).Seconds()))))
		}
	}
	return a.near
}

// feelBlast throws the player as the server will, when a flight ends in their frame's tick.
func (l *level) feelBlast(f *flight, player *frame) {
	c, end, missile := &player.character, &f.now.end, &f.state.Missile
	if end.silent || missile.Radius <= 0 || c.Move.Mode == move.Limp || c.Bodiless {
		return
	}
	if end.direct {
		move.Shove(&c.Move, shared.DirectKick(f.now.velocity, int(missile.Damage)))
		return
	}
	box, blast := c.Box(&l.stage), shared.Blast{At: end.point.Add(end.normal), Damage: int(missile.Damage), Radius: missile.Radius}
	box = bsp.Box{Min: box.Min.Add(c.Move.Origin), Max: box.Max.Add(c.Move.Origin)}
	blow, ok := blast.Strike(box, c.Eye(&l.stage), func(to mgl32.Vec3) bool {
		return !l.airspaceAt(player.tick).Trace(collide.Sweep{Start: blast.At, End: to, Mask: collide.MaskShot}).Hit()
	})
	if ok && blow.Damage > 0 {
		move.Shove(&c.Move, blow.Kick)
	}
}
