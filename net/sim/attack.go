package sim

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// Attack makes an attack from e's eye, through the world as it is now.
func (e *Entity) Attack(a defs.Attack, yaw, pitch float32) {
	if !e.alive || !geom.Finite(mgl32.Vec3{yaw, pitch}) {
		return
	}
	if c := e.character; c != nil {
		c.Gait.Play(anim.RoleFire)
	}
	e.attack(a, nil, e.Eye(), yaw, pitch)
}

// fireWeapon is a shot that Arms let off.
func (e *Entity) fireWeapon(in shared.Input) {
	arms := &e.character.Arms
	a, seen := e.world.Catalogue().Weapons.At(arms.Weapon).Attack, e.world.rewind(e, 0)
	if seen == nil {
		e.attack(a, nil, e.Eye(), in.Yaw, in.Pitch)
	} else {
		arms.Reload = uint8(max(int(arms.Reload)-max(seen.Late, 0), 0))
		e.attack(a, seen, seen.Eye, seen.Yaw, seen.Pitch)
	}
	e.world.observe(func(o *Observer) {
		if o.Fire != nil {
			o.Fire(e, a.Weapon)
		}
	})
}

// attack traces through seen, or through the present where that is nil.
func (e *Entity) attack(a defs.Attack, seen *shared.Moment, from mgl32.Vec3, yaw, pitch float32) {
	w := e.world
	a = w.mode.Attack(e, a)
	if a.Reach == 0 {
		a.Reach = defs.ShotReach
	}
	shot := shared.Event{Kind: shared.EventShot, Weapon: a.Weapon, Sound: a.Sound, At: from}
	if a.Weapon == 0 {
		shot.Kind = shared.EventSound
	}
	var hits [defs.MaxPellets]shared.Hit
	pellets := min(max(a.Pellets, 1), defs.MaxPellets)
	if a.Projectile != 0 {
		shot.To, pellets = from.Add(move.Direction(yaw, pitch).Mul(64)), 0
		if seen != nil {
			e.launch(a, from, seen.Pellet(&a, 0, e.handle), seen.Number, seen.Late)
		} else {
			e.launch(a, from, shared.Pellet(&a, 0, w.now, e.handle, yaw, pitch), 0, 0)
		}
	}
	for i := range pellets {
		if seen != nil {
			hits[i] = seen.Trace(&w.stage, e.handle, from, seen.Pellet(&a, i, e.handle), a.Reach)
		} else {
			hits[i] = w.TraceShot(e, from, shared.Pellet(&a, i, w.now, e.handle, yaw, pitch), a.Reach)
		}
		shot.To = hits[0].Point
	}
	e.Emit(shot)
	if i := slices.IndexFunc(hits[:pellets], func(h shared.Hit) bool { return h.Part != anim.PartNone }); i >= 0 && a.IsBlow() && e.player != nil {
		e.Emit(shared.Event{Kind: shared.EventSound, At: hits[i].Point, Sound: w.SoundID(builtin.SoundStrike)})
	}
	e.land(a, from, hits[:pellets])
	w.noise(e, from)
}

// land deals the damage of some pellets. Those that share a victim count as one
// blow, so that they can gib it together and cause one flinch.
func (e *Entity) land(a defs.Attack, from mgl32.Vec3, hits []shared.Hit) {
	sound := e.world.SoundID(builtin.SoundImpact)
	for i, hit := range hits {
		if !hit.Struck || hit.Sky() {
			continue
		}
		if hit.Part == anim.PartNone {
			e.Emit(shared.Event{Kind: shared.EventImpact, At: hit.Point, To: hit.Point.Add(hit.Normal), Weapon: a.Weapon, Sound: sound})
			sound = 0
		}
		victim := e.world.Entity(hit.Handle)
		if victim == nil {
			continue
		}
		d := Damage{Inflictor: e, Attacker: e, Cause: a.Cause, Point: hit.Point, Part: hit.Part, Zone: victim.ZoneAt(hit)}
		amount, rung := float32(0), false
		for j := i; j < len(hits); j++ {
			if other := &hits[j]; other.Handle == hit.Handle {
				other.Handle = shared.Handle{}
				zone := victim.ZoneAt(*other)
				if zone.Armoured() {
					victim.ricochet(other, zone, !rung)
					rung = true
				}
				if zone == defs.ZoneWeak || d.Zone.Armoured() && zone < d.Zone {
					d.Zone, d.Part, d.Point = zone, other.Part, other.Point
				}
				amount += float32(a.Damage) * victim.factor(&a, zone, other.Part)
				d.Kick = d.Kick.Add(geom.Unit(other.Point.Sub(from)).Mul(a.Kick))
			}
		}
		d.Amount = int(amount + 0.5)
		victim.Hurt(d)
	}
}

// partFactor scales a bullet's damage by where it struck.
func partFactor(a *defs.Attack, part anim.Part) float32 {
	switch part {
	case anim.PartHead:
		return cmp.Or(a.Head, defs.UsualHead)
	case anim.PartLeftArm, anim.PartRightArm, anim.PartLeftLeg, anim.PartRightLeg:
		return 0.7
	}
	return 1
}
