package entities

import (
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

// assaultStage is how far an attack has got.
type assaultStage uint8

const (
	resting assaultStage = iota
	turning
	windingUp
	leaping
)

// assault is the attack in hand.
type assault struct {
	stage assaultStage
	// which is its place among the phase's, and made counts its shots so far.
	which, made int
	// until is the end of the stage, and endedAt that of the last attack.
	until, endedAt time.Duration
	// mark is what it aims at.
	mark mgl32.Vec3
	// dart is a flyer's velocity while it is leaping.
	dart mgl32.Vec3
}

// inHand returns the attack that it has chosen, allowing for a catalogue that has changed since a save.
func (s *soldier) inHand() *defs.MonsterAttack {
	all := s.phase().Attacks
	return all[min(max(s.assault.which, 0), len(all)-1)]
}

// choose takes up one of the attacks that would do now, if there is any.
func (s *soldier) choose(e *sim.Entity) {
	const longestTurn = 1500 * time.Millisecond
	w, all := e.World(), s.phase().Attacks
	s.actAt = w.Time() + lookEvery*move.Tick
	first := w.Rand().IntN(len(all))
	for i := range all {
		if which := (first + i) % len(all); w.Time() >= s.readyAt[which] && s.suits(e, all[which]) {
			s.assault.stage, s.assault.which, s.assault.until = turning, which, w.Time()+longestTurn
			return
		}
	}
	if s.side == 0 {
		s.side = 1
	}
}

func (s *soldier) inRange(e *sim.Entity, a *defs.MonsterAttack) bool {
	far := distance(e, s.enemy)
	return far >= a.Nearest && far <= a.Range
}

func (s *soldier) suits(e *sim.Entity, a *defs.MonsterAttack) bool {
	switch {
	case !s.inRange(e, a):
		return false
	case len(a.Summons) > 0:
		return s.summoner == nil && s.livingBrood() < a.Most
	case a.Shock > 0:
		return mgl32.Abs(s.enemy.Origin()[2]-e.Origin()[2]) < shockRise
	case a.Leap > 0:
		return s.canLeap(e)
	}
	return clearShot(e, s.enemy)
}

// canLeap keeps it from throwing itself at a wall, or over an edge.
func (s *soldier) canLeap(e *sim.Entity) bool {
	const highest = 64
	line := s.enemy.Origin().Sub(e.Origin())
	if s.Flies {
		t := e.World().Trace(collide.Sweep{Box: e.Box(), Start: e.Origin(), End: e.Origin().Add(s.enemy.Centre().Sub(e.Centre())), Mask: collide.MaskMonster}, e)
		return !t.Hit() || t.Slot == s.enemy.Handle().Slot
	}
	short := 1 - min(e.Box().Max[0]/max(line.Len(), 1), 1)
	return e.MoveType() == sim.MoveStep && e.Ground() != nil && !s.lame(e) && mgl32.Abs(line[2]) < highest &&
		s.open(e, line.Vec2().Vec3(0).Mul(short)) && clearShot(e, s.enemy)
}

// attack is a tick of one that has been chosen.
func (s *soldier) attack(e *sim.Entity, c *move.Command) {
	// abeam is the degrees by which it may face off its enemy as it starts to wind up.
	const abeam = 35
	now, a, t := e.World().Time(), s.inHand(), &s.assault
	if t.stage == leaping {
		s.fly(e, a)
		return
	}
	if t.stage == turning || t.made == 0 && now < t.until-difficultyOf(e).commit {
		s.takeAim(e, a)
	}
	s.face(e, c, t.mark)
	yaw, _ := shared.Bearing(t.mark.Sub(e.Eye()))
	switch {
	case t.stage == windingUp && now >= t.until:
		s.strike(e, c, a)
	case t.stage == windingUp:
		if left := t.until - now - swingOf(a); left <= 0 && left > -move.Tick {
			e.Perform(poseOf(a))
		}
	case mgl32.Abs(angleBetween(c.Yaw, yaw)) < abeam || a.Shock > 0 || len(a.Summons) > 0:
		s.windUp(e, a)
	case now >= t.until || !s.inRange(e, a):
		s.breakOff(e)
	}
}

func (s *soldier) takeAim(e *sim.Entity, a *defs.MonsterAttack) {
	const furthest = 1 // seconds ahead
	s.assault.mark = exposed(e, s.enemy)
	if a.Speed > 0 {
		skill := difficultyOf(e)
		flight := min(distance(e, s.enemy)/a.Speed+float32(skill.commit.Seconds()), furthest)
		s.assault.mark = s.assault.mark.Add(s.enemy.Velocity().Vec2().Vec3(0).Mul(skill.lead * flight))
	}
}

// windUp gives the warning.
func (s *soldier) windUp(e *sim.Entity, a *defs.MonsterAttack) {
	length := scaled(a.WindUp, difficultyOf(e).windUp)
	s.assault.stage, s.assault.made, s.assault.until = windingUp, 0, e.World().Time()+length
	e.WindUp(poseOf(a), length-swingOf(a))
	e.Emit(shared.Event{Kind: shared.EventWarning, At: e.Eye(), To: e.Origin(), Sound: a.Warning, Amount: uint16(a.Shock)})
}

// swingOf returns how long before an attack lands its clip starts, so that a blow hurts as it is seen to.
func swingOf(a *defs.MonsterAttack) time.Duration {
	const swing = 150 * time.Millisecond
	if a.Pose != defs.PoseBlow || a.Leap > 0 || a.WindUp < 2*swing {
		return 0
	}
	return swing
}

func poseOf(a *defs.MonsterAttack) anim.Role {
	switch a.Pose {
	case defs.PoseLeap:
		return anim.RoleLeap
	case defs.PoseBlow:
		return anim.RoleBlow
	}
	return anim.RoleFire
}

// strike makes one shot of the attack.
func (s *soldier) strike(e *sim.Entity, c *move.Command, a *defs.MonsterAttack) {
	t := &s.assault
	if swingOf(a) == 0 {
		e.Perform(poseOf(a))
	}
	switch {
	case a.Leap > 0:
		s.leap(e, a)
		return
	case len(a.Summons) > 0:
		s.summon(e, a)
	case a.Shock > 0:
		s.shock(e, a)
	default:
		s.shoot(e, c, a)
	}
	t.made, t.until = t.made+1, e.World().Time()+a.Gap
	if t.made >= a.Burst {
		s.finish(e, a)
	} else if a.Fan == 0 && s.enemy.Vulnerable() {
		s.takeAim(e, a)
	}
}

func harmOf(e *sim.Entity, a *defs.MonsterAttack) int {
	return int(float32(a.Damage)*difficultyOf(e).damage + 0.5)
}

// shoot lets off rays or a projectile at the mark, or as near to it as it has turned.
func (s *soldier) shoot(e *sim.Entity, c *move.Command, a *defs.MonsterAttack) {
	// A blow finds an enemy who has moved less than sweep. An arm reaches play degrees off the body's front.
	const sweep, play = 28, 20
	attack, mark := a.Attack, s.assault.mark
	attack.Damage = harmOf(e, a)
	if now := exposed(e, s.enemy); a.Reach > 0 && now.Sub(mark).Len() < sweep {
		mark = now
	}
	yaw, pitch := aimAt(e, &attack, mark)
	yaw = turnTowards(c.Yaw, yaw, play)
	if a.Burst > 1 {
		yaw += a.Fan * (float32(s.assault.made)/float32(a.Burst-1) - 0.5)
	}
	// An explosive is not let off into a wall or a friend who has come between.
	ahead := e.World().TraceShot(e, e.Eye(), move.Direction(yaw, pitch), a.Radius)
	if a.Radius == 0 || !ahead.Struck || ahead.Handle == s.enemy.Handle() {
		e.Attack(attack, yaw, pitch)
	}
}

// shockRise is how far above or below a monster's feet its shock is felt.
const shockRise = 48

// shock hurts its enemy and any players who have their feet on the floor nearby.
func (s *soldier) shock(e *sim.Entity, a *defs.MonsterAttack) {
	e.Emit(shared.Event{Kind: shared.EventShock, At: e.Origin(), Sound: a.Sound, Amount: uint16(a.Shock)})
	for other := range e.World().Within(around(e.Origin(), a.Shock)) {
		line := other.Origin().Sub(e.Origin())
		if s.foe(other) && other.Character().Move.OnGround && line.Len() < a.Shock && mgl32.Abs(line[2]) < shockRise && e.CanSee(other) {
			s.knock(e, other, a)
		}
	}
}

func (s *soldier) foe(other *sim.Entity) bool { return other == s.enemy || livingPlayer(other) }

// knock deals an attack's damage without a ray, and throws its victim back and a little up.
func (s *soldier) knock(e, victim *sim.Entity, a *defs.MonsterAttack) {
	yaw, _ := shared.Bearing(victim.Origin().Sub(e.Origin()))
	victim.Hurt(sim.Damage{Inflictor: e, Attacker: e, Amount: harmOf(e, a), Cause: a.Cause, Kick: move.Direction(yaw, -25).Mul(a.Kick)})
}

// leap throws it at the mark: a flyer in a straight line, and any other in an arc.
func (s *soldier) leap(e *sim.Entity, a *defs.MonsterAttack) {
	// It goes on for overshoot seconds past the mark.
	const shortest, longest, overshoot = 0.3, 1.2, 0.2
	w, t := e.World(), &s.assault
	line := t.mark.Sub(e.Centre())
	seconds := mgl32.Clamp(line.Len()/a.Leap, shortest, longest)
	t.dart = line.Mul(1 / seconds)
	if !s.Flies {
		t.dart[2] += w.Gravity() * seconds / 2
	}
	e.SetVelocity(t.dart)
	t.stage, t.until = leaping, w.Time()+scaled(time.Second, seconds+overshoot)
}

// fly is a tick of a leap, which hurts the first foe that it meets.
func (s *soldier) fly(e *sim.Entity, a *defs.MonsterAttack) {
	const reach = 4
	for other := range e.World().Within(grown(e.Bounds(), reach, reach, reach)) {
		if s.foe(other) && collide.Touching(grown(e.Bounds(), reach, reach, reach), other.Bounds()) {
			e.Play(a.Sound)
			e.SetVelocity(s.assault.dart.Vec2().Mul(-0.3).Vec3(80))
			s.finish(e, a)
			s.knock(e, other, a)
			return
		}
	}
	if e.World().Time() >= s.assault.until || !s.Flies && e.Ground() != nil {
		s.finish(e, a)
	} else if s.Flies {
		e.SetVelocity(s.assault.dart)
	}
}

// finish ends an attack that has been made.
func (s *soldier) finish(e *sim.Entity, a *defs.MonsterAttack) {
	w, skill := e.World(), difficultyOf(e)
	now := w.Time()
	s.readyAt[min(max(s.assault.which, 0), len(s.readyAt)-1)] = now + scaled(a.Every, skill.rest)
	s.assault = assault{endedAt: now}
	s.stunnedUntil = now + scaled(a.Recover, skill.windUp)
	s.actAt = s.stunnedUntil + scaled(a.Rest, skill.rest*(1+w.Rand().Float32()/2))
	s.side = float32(w.Rand().IntN(3) - 1)
	s.cover.seek(e)
}

// breakOff gives up any attack in hand.
func (s *soldier) breakOff(e *sim.Entity) {
	if s.assault.stage != resting {
		e.WindUp(anim.RoleNone, 0)
		s.assault = assault{endedAt: e.World().Time()}
	}
}

func (s *soldier) livingBrood() int {
	s.brood = slices.DeleteFunc(s.brood, func(child *sim.Entity) bool { return !child.Vulnerable() })
	return len(s.brood)
}

// summon calls one monster to its side, if there is room.
func (s *soldier) summon(e *sim.Entity, a *defs.MonsterAttack) {
	w, kind := e.World(), a.Summons[max(s.assault.made, 0)%len(a.Summons)]
	if s.assault.made == 0 {
		e.Play(a.Sound)
	}
	at, found := roomBeside(e, w.Catalogue().Monsters.At(kind))
	if !found || s.livingBrood() >= a.Most {
		return
	}
	made := create(e, "monster_soldier", at.Add(mgl32.Vec3{0, 0, w.Stage().Profile.SpawnHeight}),
		bsp.Pair{Key: "variant", Value: w.Catalogue().Monsters.Name(kind)}, bsp.Pair{Key: "summoned", Value: "1"})
	if child, ok := sim.As[*soldier](made); ok {
		child.summoner, s.brood = e, append(s.brood, made)
		flash(made)
		child.alert(made, s.enemy)
		child.stunnedUntil = w.Time() + time.Second/2
	}
}

// roomBeside returns where the feet of a monster of some kind may go, near e.
func roomBeside(e *sim.Entity, kind *defs.Monster) (mgl32.Vec3, bool) {
	const ways, margin, step = 8, 32, 24
	w, first := e.World(), e.World().Rand().IntN(ways)
	box := move.Box(w.Stage().ProfileOf(kind.Body), false)
	from, far := e.Origin().Add(mgl32.Vec3{0, 0, step}), 1.5*(e.Box().Max[0]+box.Max[0])+margin
	if kind.Flies {
		from = e.Centre()
	}
	for i := range ways {
		at := from.Add(move.Direction(float32(first+i)*360/ways, 0).Mul(far))
		if t := w.Trace(collide.Sweep{Box: box, Start: from, End: at, Mask: collide.MaskMonster}, e); t.Hit() || t.StartSolid {
			continue
		}
		floor := w.Trace(collide.Sweep{Box: box, Start: at, End: at.Sub(mgl32.Vec3{0, 0, 3 * step}), Mask: collide.MaskMonster}, e)
		if kind.Flies || floor.Hit() && w.Contents(floor.End)&(bsp.Lava|bsp.Slime) == 0 {
			return at, true
		}
	}
	return mgl32.Vec3{}, false
}
