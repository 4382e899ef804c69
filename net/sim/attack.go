package sim

import (
	"math"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/net/sim/move"
)

// Attack is one shot or blow. Weapon.Attack gives those of the weapons, and a
// monster or a trap may make up its own.
type Attack struct {
	// Weapon, if any, flashes its muzzle.
	Weapon Weapon
	// Cause names the attack in the kill feed.
	Cause string
	Sound builtin.Sound
	// Damage is for each pellet, or at the centre of a blast. Kick is the speed,
	// in units a second, that each pellet gives its victim.
	Damage int
	Kick   float32

	// Pellets is the number of rays, which stray by up to Spread degrees and
	// reach so many units. Zero Reach is ShotReach.
	Pellets       int
	Spread, Reach float32

	// Projectile, if any, flies at Speed units a second in place of rays. A
	// Lobbed one falls and bounces. With a Radius it explodes.
	Projectile builtin.Prop
	Speed      float32
	Lobbed     bool
	Radius     float32
}

// maxPellets bounds Attack.Pellets.
const maxPellets = 32

// Pellet returns the direction of pellet i of an attack that is made at a time
// on the world's clock. The pellets fill the cone evenly, in a pattern that only
// turns from shot to shot, so a client can repeat it and luck counts for little.
func (a Attack) Pellet(i int, at time.Duration, shooter Handle, yaw, pitch float32) mgl32.Vec3 {
	forward := move.Direction(yaw, pitch)
	if a.Spread == 0 {
		return forward
	}
	const goldenAngle = 2.399963229728653
	noise := (uint64(at/move.Tick)<<16 | uint64(shooter.Slot)) * 0x9e3779b97f4a7c15
	noise = (noise ^ noise>>29) * 0xbf58476d1ce4e5b9
	turn, depth := float64(noise>>48)/(1<<16), float64(noise>>32&0xffff)/(1<<16)
	sin, cos := math.Sincos(2*math.Pi*turn + goldenAngle*float64(i))
	radius := math.Tan(float64(a.Spread)*math.Pi/180) * math.Sqrt((float64(i)+depth)/float64(max(a.Pellets, 1)))
	side, top := move.Direction(yaw+90, 0), move.Direction(yaw, pitch-90)
	return unit(forward.Add(side.Mul(float32(radius * cos))).Add(top.Mul(float32(radius * sin))))
}

// Attack makes an attack from e's eye, through the world as it is now.
func (e *Entity) Attack(a Attack, yaw, pitch float32) {
	if !e.alive || !finite(mgl32.Vec3{yaw, pitch}) {
		return
	}
	if c := e.character; c != nil {
		c.Gait.Play(anim.RoleFire)
	}
	e.attack(a, nil, e.Eye(), yaw, pitch)
}

// fireWeapon is a shot that Arms let off.
func (e *Entity) fireWeapon(in Input) {
	a := e.character.Arms.Weapon.Attack()
	if a.Projectile == builtin.PropNone {
		if seen := e.world.rewind(e); seen != nil {
			e.attack(a, seen, seen.Eye, seen.Yaw, seen.Pitch)
			return
		}
	}
	e.attack(a, nil, e.Eye(), in.Yaw, in.Pitch)
}

// attack traces through seen, or through the present where that is nil.
func (e *Entity) attack(a Attack, seen *Moment, from mgl32.Vec3, yaw, pitch float32) {
	w := e.world
	if e.HasPowerUp(QuadDamage) {
		a.Damage *= 4
	}
	if a.Reach == 0 {
		a.Reach = ShotReach
	}
	shot := Event{Kind: EventShot, Weapon: a.Weapon, Sound: a.Sound, At: from}
	if a.Weapon == NoWeapon {
		shot.Kind = EventSound
	}
	var hits [maxPellets]Hit
	pellets := min(max(a.Pellets, 1), maxPellets)
	if a.Projectile != builtin.PropNone {
		shot.To, pellets = from.Add(move.Direction(yaw, pitch).Mul(64)), 0
		e.launch(a, from, a.Pellet(0, w.now, e.handle, yaw, pitch))
	}
	for i := range pellets {
		direction := a.Pellet(i, w.now, e.handle, yaw, pitch)
		if seen != nil {
			hits[i] = seen.Trace(&w.stage, e.handle, from, direction, a.Reach)
		} else {
			hits[i] = w.TraceShot(e, from, direction, a.Reach)
		}
		shot.To = hits[0].Point
	}
	e.Emit(shot)
	e.land(a, from, hits[:pellets])
	w.noise(e, from)
}

// land deals the damage of some pellets. Those that share a victim count as one
// blow, so that they can gib it together and cause one flinch.
func (e *Entity) land(a Attack, from mgl32.Vec3, hits []Hit) {
	sound := builtin.SoundImpact
	for i, hit := range hits {
		if !hit.Struck || hit.Sky() {
			continue
		}
		if hit.Part == anim.PartNone {
			e.Emit(Event{Kind: EventImpact, At: hit.Point, To: hit.Point.Add(hit.Normal), Weapon: a.Weapon, Sound: sound})
			sound = builtin.SoundNone
		}
		victim := e.world.Entity(hit.Handle)
		if victim == nil {
			continue
		}
		d := Damage{Inflictor: e, Attacker: e, Cause: a.Cause, Point: hit.Point, Part: hit.Part}
		amount := float32(0)
		for j := i; j < len(hits); j++ {
			if other := &hits[j]; other.Handle == hit.Handle {
				other.Handle = Handle{}
				amount += float32(a.Damage) * partFactor(other.Part)
				d.Kick = d.Kick.Add(unit(other.Point.Sub(from)).Mul(a.Kick))
			}
		}
		d.Amount = int(amount + 0.5)
		victim.Hurt(d)
	}
}

// partFactor scales a bullet's damage by where it struck.
func partFactor(part anim.Part) float32 {
	switch part {
	case anim.PartHead:
		return 2.5
	case anim.PartLeftArm, anim.PartRightArm, anim.PartLeftLeg, anim.PartRightLeg:
		return 0.7
	}
	return 1
}
