package anim

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

// windUpHold is the seconds for which a finished wind-up waits for its attack.
const windUpHold = 0.5

func (r Role) isWindUp() bool { return r >= RoleWindUpFire && r <= RoleWindUpLeap }

// isAttack reports whether an action takes the whole body, even one that holds a weapon.
func (r Role) isAttack() bool { return r.isWindUp() || r == RoleBlow || r == RoleLeap }

// attack returns the one that a wind-up warns of.
func (r Role) attack() Role { return [...]Role{RoleFire, RoleBlow, RoleLeap}[r-RoleWindUpFire] }

// WindUp warns of an attack, which is RoleFire, RoleBlow or RoleLeap, over some time.
// The body then waits for Play, for half a second at most. Any other role calls a
// warning off.
func (a *Animator) WindUp(attack Role, d time.Duration) {
	for windUp := RoleWindUpFire; windUp <= RoleWindUpLeap; windUp++ {
		if windUp.attack() == attack {
			a.windUpTime = float32(d.Seconds())
			a.windUpLeft = a.windUpTime + windUpHold
			a.Play(windUp)
			return
		}
	}
	if a.action().isWindUp() {
		a.windUpTime, a.windUpLeft = 0, 0 // so that it ends even if a crossfade is in the way
		a.begin(RoleNone)
	}
}

// holdsAction reports whether an action that has run its course stays in its last frame.
func (a *Animator) holdsAction(r *Rig) bool {
	s := &a.State
	return s.Action.isWindUp() && a.windUpLeft > 0 || s.Action == RoleLeap && s.Air == 1 && r.plan != Flyer
}

// splitBlow takes a figure's own blow, or its attack that is no shot, and where it
// has no wind-up makes one of the start of that, in which animators draw the arm back.
func (b *builder) splitBlow() {
	const drawn = 0.3
	blow := b.sources[RoleBlow]
	if !b.shoots {
		blow = cmp.Or(blow, b.sources[RoleFire])
	}
	b.sources[RoleBlow] = blow
	if blow == nil || b.sources[RoleWindUpBlow] != nil {
		return
	}
	part := func(from, to float32) *source {
		return &source{blow.seconds * (to - from), func(phase float32) []mgl64.Mat4 { return blow.at(mix(from, to, phase)) }}
	}
	b.sources[RoleWindUpBlow], b.sources[RoleBlow] = part(0, drawn), part(drawn, 1)
}

// lunge is a key of an attack that is made up. Lengths are in heights, and angles in degrees.
type lunge struct {
	forward, drop float32
	// lean and twist turn the trunk, and nod the head.
	lean, twist, nod float32
	// arm swings the right arm forwards and up, and splay stretches four legs out.
	arm, splay float32
}

func (a lunge) mix(b lunge, f float32) lunge {
	f = geom.Ease(f)
	return lunge{
		mix(a.forward, b.forward, f), mix(a.drop, b.drop, f), mix(a.lean, b.lean, f), mix(a.twist, b.twist, f),
		mix(a.nod, b.nod, f), mix(a.arm, b.arm, f), mix(a.splay, b.splay, f),
	}
}

// makeUpAttacks fills in blows and leaps. A shot's wind-up needs no clip.
func (b *builder) makeUpAttacks() {
	drawn := lunge{forward: -0.06, drop: 0.05, lean: -16, twist: -30, nod: -14, arm: 165}
	struck := lunge{forward: 0.1, drop: 0.08, lean: 26, twist: 25, nod: 12, arm: 55}
	coiled := lunge{forward: -0.08, drop: 0.17, lean: 32, nod: -12, arm: -45}
	rising, diving := lunge{lean: -30, arm: 140, splay: 55}, lunge{lean: 24, arm: 80, splay: 35}
	for _, c := range []struct {
		role Role
		at   func(phase float32) lunge
	}{
		{RoleWindUpBlow, func(phase float32) lunge { return lunge{}.mix(drawn, 1.4*phase) }},
		{RoleBlow, func(phase float32) lunge { return drawn.mix(struck, 4*phase).mix(lunge{}, 2*phase-1) }},
		{RoleWindUpLeap, func(phase float32) lunge { return lunge{}.mix(coiled, 1.4*phase) }},
		{RoleLeap, func(phase float32) lunge { return coiled.mix(rising, 4*phase).mix(diving, 1.5*phase-0.5) }},
	} {
		if b.clips[c.role] == nil {
			b.clips[c.role] = b.bake(8, 0.5*b.slowness(), func(phase float32) body.Pose { return b.lunging(c.at(phase)) })
		}
	}
}

func (b *builder) lunging(l lunge) body.Pose {
	p, by := b.stand(), geom.V(l.forward, 0, -l.drop).Mul(b.height)
	if p.Head != 0 {
		p.Rotate(p.Head, geom.Pitch(l.nod))
	}
	if b.plan != Biped || len(p.Spine) == 0 {
		if b.plan == Quadruped { // its neck does what another's arm would
			b.paws.splay(p, l.splay)
			if b.paws.neck != 0 {
				p.Rotate(b.paws.neck, geom.Pitch(1.5*l.nod))
			}
			by.X *= 1.5
		}
		p.Move(0, geom.Pitch(0.4*l.lean), b.middle, b.middle.Add(by))
		return p
	}
	if arm := p.Arms[body.Right].Root; arm != 0 {
		p.Rotate(arm, geom.Pitch(-l.arm))
	}
	b.lower(p, by)
	p.Attach(0, l.twist, l.lean)
	return p
}
