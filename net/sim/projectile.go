package sim

import (
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// projectile flies until it meets something or its fuse ends. It moves after everything
// else in each tick, so that clients can predict whom it throws.
type projectile struct {
	defs.Attack
	attacker *Entity
	// course and missile are what clients are told.
	course  move.Trajectory
	missile shared.Missile
}

// launch fires the projectile of a shot with a number. One that is late by some ticks
// makes them up at once, to be where its shooter has drawn it.
func (e *Entity) launch(a defs.Attack, from, direction mgl32.Vec3, number uint32, late int) {
	w := e.world
	m, err := w.NewEntity("projectile", from)
	if err != nil {
		return // a full world swallows the shot
	}
	lateness := time.Duration(late) * move.Tick
	s := shared.Launch(&a, from, direction, w.now-lateness, w.Gravity())
	s.Missile.Owner, s.Missile.Shot = e.handle.Slot, uint8(number)
	p := &projectile{a, e, s.Trajectory, s.Missile}
	Become(m, p)
	m.SetProp(builtin.Prop(w.Catalogue().Props.Name(a.Projectile)))
	m.SetOwner(e)
	m.SetMoveType(MoveMissile)
	if a.Lobbed {
		m.SetMoveType(MoveBounce)
	}
	m.SetAngles(s.Angles)
	m.SetVelocity(p.course.Velocity)
	m.SetSpin(p.course.Spin)
	m.ThinkIn(p.course.Duration - lateness)
	m.Look.Effects, m.Look.Colour = s.Effects, s.Colour
	for i := 0; i < late && m.alive; i++ {
		m.runPhysics()
	}
	p.PostThink(m)
}

// PostThink begins a new course where a bounce, or anything else, has taken the
// projectile off the last.
func (p *projectile) PostThink(e *Entity) {
	const tolerance = 0.25 // units, and units a second
	w, gravity := e.world, float32(0)
	if p.Lobbed && e.ground == nil {
		gravity = w.Gravity()
	}
	origin, velocity := shared.Course(&p.course, p.missile.Gravity, w.now)
	if gravity != p.missile.Gravity || origin.Sub(e.at.Origin).Len() > tolerance || velocity.Sub(e.velocity).Len() > tolerance {
		p.course = move.Trajectory{Base: e.at, Velocity: e.velocity, Spin: e.spin, Start: w.now, Duration: e.thinkAt - w.now}
		p.missile.Gravity = gravity
	}
}

func (p *projectile) Touch(e *Entity, t Touch) {
	switch {
	case t.Contents&bsp.Sky != 0 || t.Surface&bsp.SurfaceSky != 0:
		e.Remove()
	case p.Lobbed && (!t.Other.Vulnerable() || t.Other.kind == shared.KindBrush):
		if -e.velocity.Dot(t.Plane.Normal) > shared.RestSpeed {
			e.Sound(builtin.SoundBounce)
		}
	default:
		d := p.damage(e)
		d.Kick = geom.Unit(e.velocity).Mul(p.Kick)
		if p.Radius > 0 {
			d.Kick = shared.DirectKick(e.velocity, p.Damage)
		} else if t.Other.character == nil {
			e.Emit(shared.Event{Kind: shared.EventImpact, At: d.Point, To: d.Point.Add(t.Plane.Normal), Sound: e.world.SoundID(builtin.SoundImpact)})
		}
		t.Other.meetMissile(&d, geom.Unit(e.velocity), p.Radius > 0)
		t.Other.Hurt(d)
		e.SetOrigin(e.at.Origin.Add(t.Plane.Normal))
		p.explode(e, t.Other)
	}
}

// Think is the end of the fuse, or of the flight.
func (p *projectile) Think(e *Entity) { p.explode(e, nil) }

func (p *projectile) explode(e, spared *Entity) {
	if p.Radius > 0 {
		e.world.explode(p.damage(e), p.Radius, e.handle.Slot, spared)
	}
	e.Remove()
}

func (p *projectile) damage(e *Entity) Damage {
	return Damage{Inflictor: e, Attacker: p.attacker, Amount: p.Damage, Point: e.at.Origin, Cause: p.Cause}
}

// Explode makes a blast at d.Point. Its damage falls from d.Amount to nothing at
// a radius, walls stop it, and it throws characters outwards.
func (w *World) Explode(d Damage, radius float32) { w.explode(d, radius, 0, nil) }

// explode names as its source the slot of a projectile, whose flight it ends.
func (w *World) explode(d Damage, radius float32, source uint16, spared *Entity) {
	if !geom.Finite(d.Point) || !(radius > 0) {
		return
	}
	w.host.Emit(shared.Event{Kind: shared.EventExplosion, Source: source, At: d.Point, Amount: uint16(min(radius, 4096)), Sound: w.SoundID(builtin.SoundExplosion)})
	blast := shared.Blast{At: d.Point, Damage: d.Amount, Radius: radius}
	for e := range w.Within(geom.Grow(bsp.Box{Min: d.Point, Max: d.Point}, radius)) {
		if !e.Vulnerable() || e == spared {
			continue
		}
		blow, ok := blast.Strike(e.bounds, e.Eye(), func(to mgl32.Vec3) bool { return w.reaches(d.Point, to, collide.MaskShot, e) })
		if ok {
			dealt := d
			dealt.Amount, dealt.Kick, dealt.Point = blow.Damage, blow.Kick, blow.Point
			e.meetBlast(&dealt, d.Point)
			e.Hurt(dealt)
		}
	}
	w.noise(d.Attacker, d.Point)
}
