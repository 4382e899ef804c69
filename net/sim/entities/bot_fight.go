package entities

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

const (
	botSight, botView = 2000, 70
	botMemory         = 4 * time.Second
	// duelRange is the distance within which a bot stops to fight, rather than
	// shoot as it passes.
	duelRange = 600
	// duelPatience is how long it keeps that up without a hit.
	duelPatience = 2500 * time.Millisecond
	// blastRange is the distance within which it uses no explosives.
	blastRange = 200
)

// marksmanship is how well a bot shoots.
type marksmanship struct {
	reaction time.Duration
	// shake is the usual error of its aim in degrees, and lead the share of a
	// target's motion that it allows for.
	shake, lead float32
}

func marksmanshipAt(skill int) marksmanship {
	return [...]marksmanship{
		{600 * time.Millisecond, 4.5, 0.3}, {350 * time.Millisecond, 2.5, 0.7}, {200 * time.Millisecond, 1.2, 1},
	}[min(max(skill, 0), 2)]
}

func hostile(e, other *sim.Entity) bool {
	return other != e && (monster(other) || livingPlayer(other) && rulesOf(e).Deathmatch && !game.Allies(e, other))
}

// look keeps to an enemy who is in sight, or else finds the nearest who is.
func (b *bot) look(e *sim.Entity) {
	w := e.World()
	if b.enemy != nil && (!hostile(e, b.enemy) || w.Time() > b.seenAt+botMemory) {
		b.enemy = nil
	}
	b.inSight = b.enemy != nil && notices(e, b.enemy, botSight, 180)
	if b.inSight {
		b.seenAt, b.lastSeen = w.Time(), b.enemy.Origin()
		if b.enemy.Health() < b.enemyHealth-1 {
			b.hitAt, b.rescue.cutOff = w.Time(), 0
		}
		b.enemyHealth, b.opening = b.enemy.Health(), findOpening(e, b.enemy)
		return
	}
	reach := float32(botSight)
	consider := func(other *sim.Entity) {
		if hostile(e, other) && notices(e, other, reach, botView) {
			reach, b.inSight = distance(e, other), true
			b.notice(e, other)
		}
	}
	if game.Of(w).Rules().Deathmatch {
		for _, other := range w.Players() {
			consider(other)
		}
		return
	}
	for other := range w.Within(around(e.Origin(), botSight/2)) {
		consider(other)
	}
}

func (b *bot) notice(e, enemy *sim.Entity) {
	now := e.World().Time()
	if enemy != b.enemy {
		b.enemyHealth, b.hitAt, b.opening = enemy.Health(), now, opening{}
	}
	b.enemy, b.noticedAt, b.seenAt, b.lastSeen = enemy, now, now, enemy.Origin()
}

func (b *bot) Pain(e *sim.Entity, d sim.Damage) {
	b.hurtAt = e.World().Time()
	if (b.enemy == nil || !b.inSight) && hostile(e, d.Attacker) {
		b.notice(e, d.Attacker)
	}
}

// duels reports whether the bot gives its feet to the fight.
func (b *bot) duels(e *sim.Entity) bool {
	ammo := weaponOf(e).Ammo
	return b.enemy != nil && b.inSight && distance(e, b.enemy) < duelRange &&
		e.World().Time() < b.hitAt+b.patience() && !b.quest.riding() && !hurries(e) &&
		e.Ground() != nil && e.Outcome().Liquid&^bsp.Water == 0 &&
		(e.Health() > sim.FullHealth/3 || b.goal == nil) && (ammo == 0 || e.Arms().Ammo[ammo] > 2)
}

func weaponOf(e *sim.Entity) *defs.Weapon { return e.World().Catalogue().Weapons.At(e.Arms().Weapon) }

// circle strafes about the enemy at the distance that suits the weapon in hand.
func (b *bot) circle(e *sim.Entity) nav.Heading {
	const stride = 40
	w := e.World()
	if w.Time() >= b.dodgeUntil {
		b.dodge = float32(2*w.Rand().IntN(2) - 1)
		b.dodgeUntil = w.Time() + time.Duration(400+w.Rand().IntN(900))*time.Millisecond
	}
	yaw, _ := shared.Bearing(b.enemy.Origin().Sub(e.Origin()))
	keep, pace := weaponOf(e).Keep, float32(0.8)
	if b.opening.flank != 0 {
		keep, pace = b.opening.keep, 1
		b.flank(e)
	}
	closing := mgl32.Clamp((distance(e, b.enemy)-keep)/2, -50, 50)
	for range 2 {
		if along := move.Direction(yaw+b.dodge*(90-closing), 0); waysFor(e).Safe(e.Origin(), along.Mul(stride)) {
			return nav.Heading{Along: along.Mul(pace)}
		}
		b.dodge = -b.dodge
	}
	return nav.Heading{}
}

// shoot turns the view towards the enemy, and fires once it is near enough.
func (b *bot) shoot(e *sim.Entity, in *shared.Input) {
	// handLag is the seconds by which turnView trails a steady motion.
	const handLag, steadiness, spread = 0.06, 0.92, 0.39
	w, arms, far := e.World(), e.Arms(), distance(e, b.enemy)
	skill := marksmanshipAt(game.Of(w).Rules().Skill)
	gun := bestWeapon(w.Catalogue(), arms, far)
	if best := cmp.Or(sidearm(w.Catalogue(), arms, gun, far), gun); best != arms.Weapon && arms.Reload <= 1 {
		in.Weapon = best
	}
	if w.Time() < b.noticedAt+skill.reaction/2 {
		return
	}
	attack, point := weaponOf(e).Attack, exposed(e, b.enemy)
	if weaponOf(e).Zoom > 1 {
		// A scope steadies the hand, and shows the head.
		in.Buttons, skill.shake = in.Buttons|move.Scope, skill.shake/3
		if skill.lead == 1 {
			point = b.enemy.Eye()
		}
	}
	if b.opening.found {
		point = b.enemy.Origin().Add(b.opening.offset)
	}
	ahead := b.enemy.Velocity().Sub(e.Velocity()).Mul(handLag)
	if attack.Speed > 0 {
		ahead = ahead.Add(b.enemy.Velocity().Vec2().Vec3(0).Mul(min(far/attack.Speed, 0.6)))
	}
	yaw, pitch := aimAt(e, &attack, point.Add(ahead.Mul(skill.lead)))
	// The error wanders rather than jumps, and is about shake degrees in the long run.
	jolt := mgl32.Vec2{float32(w.Rand().NormFloat64()), float32(w.Rand().NormFloat64()) / 2}
	b.tremor = b.tremor.Mul(steadiness).Add(jolt.Mul(spread * skill.shake))
	yaw, pitch = yaw+b.tremor[0], pitch+b.tremor[1]
	turnView(&in.Command, yaw, pitch)

	onTarget := mgl32.Abs(angleBetween(in.Yaw, yaw))+mgl32.Abs(in.Pitch-pitch) < 4+1000/max(far, 50)
	if onTarget && w.Time() >= b.noticedAt+skill.reaction {
		in.Spell = b.chooseSpell(e, far)
	}
	if onTarget && arms.Reload <= 1 && w.Time() >= b.noticedAt+skill.reaction && in.Weapon == 0 && (!b.opening.shut || attack.Radius > 0) &&
		(attack.Reach == 0 || far < attack.Reach) && clearShot(e, b.enemy) && (attack.Radius == 0 || roomForBlast(e, in)) {
		in.Buttons |= move.Fire
	}
}

func roomForBlast(e *sim.Entity, in *shared.Input) bool {
	return !e.World().TraceShot(e, e.Eye(), move.Direction(in.Yaw, in.Pitch), blastRange*0.75).Struck
}

// bestWeapon chooses for a distance. The ranges overlap in favour of the weapon
// in hand, so that a bot at a boundary does not keep changing.
func bestWeapon(c *defs.Catalogue, arms *shared.Arms, far float32) defs.WeaponID {
	inRange := func(id defs.WeaponID, w *defs.Weapon) bool {
		margin := float32(0)
		if id == arms.Weapon {
			margin = 60
		}
		return far >= w.Range[0]-margin && far <= w.Range[1]+margin
	}
	safe := func(_ defs.WeaponID, w *defs.Weapon) bool { return w.Attack.Radius == 0 }
	if best := cmp.Or(arms.Best(c, inRange), arms.Best(c, safe)); best != 0 {
		return best
	}
	// With nothing else, it waits for ammunition that comes back by itself.
	for id, w := range c.Weapons.All() {
		if arms.Has(id) && c.Ammo.At(w.Ammo).Spare > 0 {
			return id
		}
	}
	return arms.Weapon
}
