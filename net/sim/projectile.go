package sim

import (
	"image/color"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim/collide"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/shared"
)

const (
	fuse       = 2500 * time.Millisecond
	flightTime = 8 * time.Second
	// lobShare is the share of its speed that a lobbed projectile gets upwards.
	lobShare = 0.25
	// blastKick is the speed that a blast gives for each point of damage.
	blastKick = 5
)

type projectile struct {
	defs.Attack
	attacker *Entity
}

func (e *Entity) launch(a defs.Attack, from, direction mgl32.Vec3) {
	m, err := e.world.NewEntity("projectile", from)
	if err != nil {
		return // a full world swallows the shot
	}
	Become(m, &projectile{a, e})
	m.SetProp(builtin.Prop(e.world.Catalogue().Props.Name(a.Projectile)))
	m.SetOwner(e)
	m.SetMoveType(MoveMissile)
	m.SetVelocity(direction.Mul(a.Speed))
	m.faceVelocity()
	m.ThinkIn(flightTime)
	if a.Radius > 0 {
		m.Look.Effects = shared.EffectSmokeTrail
	}
	if a.Lobbed {
		m.SetMoveType(MoveBounce)
		m.AddVelocity(geom.Up(a.Speed * lobShare))
		m.SetSpin(mgl32.Vec3{400, 0, 150})
		m.ThinkIn(fuse)
	} else if a.Radius > 0 {
		m.Look.Effects, m.Look.Colour = m.Look.Effects|shared.EffectGlow, color.RGBA{255, 170, 90, 255}
	}
}

func (p *projectile) Touch(e *Entity, t Touch) {
	switch {
	case t.Contents&bsp.Sky != 0 || t.Surface&bsp.SurfaceSky != 0:
		e.Remove()
	case p.Lobbed && (!t.Other.Vulnerable() || t.Other.kind == shared.KindBrush):
		if -e.velocity.Dot(t.Plane.Normal) > restSpeed {
			e.Sound(builtin.SoundBounce)
		}
	default:
		d := p.damage(e)
		d.Kick = geom.Unit(e.velocity).Mul(p.Kick)
		if p.Radius > 0 {
			d.Kick = geom.Unit(e.velocity).Mul(blastKick * float32(p.Damage))
		} else if t.Other.character == nil {
			e.Emit(shared.Event{Kind: shared.EventImpact, At: d.Point, To: d.Point.Add(t.Plane.Normal), Sound: e.world.SoundID(builtin.SoundImpact)})
		}
		t.Other.Hurt(d)
		e.SetOrigin(e.at.Origin.Add(t.Plane.Normal))
		p.explode(e, t.Other)
	}
}

// Think is the end of the fuse, or of the flight.
func (p *projectile) Think(e *Entity) { p.explode(e, nil) }

func (p *projectile) explode(e, spared *Entity) {
	if p.Radius > 0 {
		e.world.explode(p.damage(e), p.Radius, spared)
	}
	e.Remove()
}

func (p *projectile) damage(e *Entity) Damage {
	return Damage{Inflictor: e, Attacker: p.attacker, Amount: p.Damage, Point: e.at.Origin, Cause: p.Cause}
}

// Explode makes a blast at d.Point. Its damage falls from d.Amount to nothing at
// a radius, walls stop it, and it throws characters outwards.
func (w *World) Explode(d Damage, radius float32) { w.explode(d, radius, nil) }

func (w *World) explode(d Damage, radius float32, spared *Entity) {
	if !geom.Finite(d.Point) || !(radius > 0) {
		return
	}
	w.host.Emit(shared.Event{Kind: shared.EventExplosion, At: d.Point, Amount: uint16(min(radius, 4096)), Sound: w.SoundID(builtin.SoundExplosion)})
	for e := range w.Within(geom.Grow(bsp.Box{Min: d.Point, Max: d.Point}, radius)) {
		if !e.Vulnerable() || e == spared {
			continue
		}
		nearest := geom.NearestIn(e.bounds, d.Point)
		share := 1 - nearest.Sub(d.Point).Len()/radius
		if share <= 0 || !w.reaches(d.Point, e.Centre(), collide.MaskShot, e) &&
			!w.reaches(d.Point, e.Eye(), collide.MaskShot, e) && !w.reaches(d.Point, nearest, collide.MaskShot, e) {
			continue
		}
		blow := d
		blow.Amount = int(float32(d.Amount)*share + 0.5)
		blow.Kick = geom.Unit(e.Centre().Sub(d.Point)).Mul(blastKick * float32(min(blow.Amount, 200)))
		blow.Point = nearest
		e.Hurt(blow)
	}
	w.noise(d.Attacker, d.Point)
}
