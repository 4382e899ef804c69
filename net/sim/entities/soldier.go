package entities

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func soldiers(c *defs.Catalogue) []sim.Class {
	const help = "An enemy. It patrols from its target, if that is a path_corner, until it sees or " +
		"hears a player or is used. When it dies it fires its targets. Deathmatches have none."
	classes := []sim.Class{sim.Define("monster_soldier", help, soldier{variants: &c.Monsters}).With(sim.DefinePart[hearing]("hearing"))}
	for _, m := range c.Monsters.All() {
		if m.Class != "" {
			classes = append(classes, sim.Define(m.Class, help, soldier{Monster: m}))
		}
	}
	return classes
}

const (
	sightRange, hearingRange, shoutRange = 1600, 1000, 400
	// soldierView is how many degrees to either side a soldier sees.
	soldierView = 75
	// lookEvery is the ticks between a soldier's looks.
	lookEvery = 6
	// memory is how long it hunts somebody whom it neither sees nor hears.
	memory = 20 * time.Second
	// soldierSearch is the most places that it considers for one route.
	soldierSearch = 4000
)

type soldier struct {
	// Monster is its kind. Where there are variants, a key chooses it among them.
	*defs.Monster `save:"-"`
	variants      *defs.Table[uint16, defs.Monster] `save:"-"`

	startHealth          int
	deathTarget          string
	alertTarget, holds   string
	ambush, absent, boss bool

	pilot nav.Pilot
	// stop is the path_corner that it is making for, which it leaves at leaveAt.
	stop    *sim.Entity
	leaveAt time.Duration

	// former is whom it was fighting before it turned on enemy.
	enemy, former *sim.Entity
	inSight       bool
	sensedAt      time.Duration
	// shots is what is left of an attack. The next is made at actAt, which is
	// otherwise the earliest start of another attack.
	shots        int
	actAt        time.Duration
	stunnedUntil time.Duration
	flinches     cooldown
	// side is the way in which it edges between attacks: -1, 0 or 1.
	side float32
}

func (s *soldier) Keys(k *sim.KeySet) {
	k.EditorBox(standingBox())
	if s.variants != nil {
		var index int
		k.Choice(&index, "variant", s.variants.Names(), "Its weapon, colour and pace.")
		s.Monster = s.variants.At(uint16(index + 1))
	}
	k.Integer(&s.startHealth, "health", 0, "0 is the variant's own.")
	k.Target(&s.deathTarget, "death_target", "What else it uses when it dies.")
	k.Target(&s.alertTarget, "alert_target", "What it uses on first finding an enemy, or on dying before that.")
	k.Text(&s.holds, "item", "", "The class of an item that it drops when it dies.")
	k.Flag(&s.ambush, "ambush", 1, "Is deaf: it waits until it sees a player.")
	k.Flag(&s.absent, "trigger_spawn", 2, "Is absent until it is used.")
	k.Flag(&s.boss, "boss", 4, "Stands still on top of any liquid. If the map has an event_lightning, only that hurts it.")
	k.Sends("alerted", "It has found an enemy.")
}

func (s *soldier) Spawn(e *sim.Entity) {
	if rulesOf(e).Deathmatch {
		e.Remove()
		return
	}
	s.pilot.Limit = soldierSearch
	e.SetUsable(false)
	s.Restore(e)
}

// Restore opens the world's ears, unless another soldier has.
func (*soldier) Restore(e *sim.Entity) {
	if ears := sim.Shared[hearing](e.World()); !ears.open {
		ears.open = true
		e.World().Observe(sim.Observer{Noise: hear})
	}
}

// PostSpawn waits for the doors and lifts that it may stand on to be in place.
func (s *soldier) PostSpawn(e *sim.Entity) {
	for target := range e.World().Named(e.Targets.Use) {
		if _, ok := sim.As[*corner](target); ok && s.stop == nil {
			s.stop = target
		}
	}
	if !s.absent {
		s.appear(e)
	}
}

func (s *soldier) appear(e *sim.Entity) {
	w := e.World()
	s.absent = false
	e.SetOrigin(w.FootingOf(s.Body, e.Origin().Sub(mgl32.Vec3{0, 0, w.Stage().Profile.SpawnHeight})))
	e.SetMoveType(sim.MoveStep)
	e.SetBody(s.Body)
	e.FindFooting()
	e.SetTeam(s.Team)
	if model, own := game.Of(w).Character(s.Character); own {
		e.SetModel(model)
	}
	e.SetHealth(cmp.Or(max(s.startHealth, 0), s.Health))
	game.GiveWeapon(e, s.Attack.Weapon)
	if s.Colour.A != 0 {
		e.Look.Colour = s.Colour
	}
	switch {
	case s.boss:
		becomeBoss(e)
	case s.Flies:
		e.SetMoveType(sim.MoveFly)
	default:
		e.DropToFloor(256)
	}
}

func (s *soldier) Use(e *sim.Entity, u sim.Use) {
	if s.absent {
		s.appear(e)
		flash(e)
	}
	if s.enemy == nil && livingPlayer(u.Activator) {
		s.alert(e, u.Activator)
	}
}

func (s *soldier) PreThink(e *sim.Entity) {
	if s.absent || e.Dead() {
		return
	}
	now := e.World().Time()
	if (int(now/move.Tick)+int(e.Handle().Slot))%lookEvery == 0 || s.enemy != nil && !s.enemy.Vulnerable() {
		s.look(e)
	}
	c := move.Command{Yaw: e.Input().Yaw}
	switch {
	case now < s.stunnedUntil:
	case s.enemy != nil:
		s.fight(e, &c)
	case s.stop != nil:
		s.patrol(e, &c)
	}
	e.Drive(shared.Input{Command: c})
}

// look keeps track of the enemy, or finds one.
func (s *soldier) look(e *sim.Entity) {
	now := e.World().Time()
	if s.enemy != nil && (!s.enemy.Vulnerable() || now > s.sensedAt+memory) {
		s.enemy, s.former, s.shots, s.sensedAt = s.former, nil, 0, now
		if !s.enemy.Vulnerable() {
			s.enemy = nil
		}
	}
	s.inSight = s.enemy != nil && notices(e, s.enemy, 2*sightRange, 180)
	if s.inSight {
		s.sensedAt = now
		return
	}
	for _, p := range e.World().Players() {
		if !p.Dead() && p != s.enemy && (s.enemy == nil || now > s.sensedAt+time.Second) && notices(e, p, sightRange, soldierView) {
			s.alert(e, p)
			s.inSight = true
			s.shout(e)
			return
		}
	}
}

// alert sets it on an enemy, whom it takes a moment to attack.
func (s *soldier) alert(e, enemy *sim.Entity) {
	now, calm := e.World().Time(), s.enemy == nil
	if s.enemy != enemy {
		s.enemy, s.inSight, s.shots = enemy, false, 0
		s.actAt = max(s.actAt, now+200*time.Millisecond)
	}
	s.sensedAt = now
	if calm {
		e.Sound(builtin.SoundAlert)
		e.Announce("alerted", enemy)
		s.raiseAlarm(e, enemy)
	}
}

func (s *soldier) raiseAlarm(e, activator *sim.Entity) {
	target := s.alertTarget
	s.alertTarget = ""
	e.Fire(sim.Targets{Use: target}, sim.Use{Activator: activator})
}

// shout wakes the soldiers nearby who can see this one.
func (s *soldier) shout(e *sim.Entity) {
	enemy := s.enemy
	for other := range e.World().Within(around(e.Origin(), shoutRange)) {
		if ally, ok := listening(other); ok && ally.enemy == nil && livingPlayer(enemy) && other.CanSee(e) {
			ally.alert(other, enemy)
		}
	}
}

// hearing marks a world whose noises reach its soldiers.
type hearing struct {
	open bool `save:"-"`
}

// hear lets soldiers hear a player's noise. It goes round corners, but not
// through walls to parts of the map that are sealed from view.
func hear(maker *sim.Entity, at mgl32.Vec3) {
	if !livingPlayer(maker) {
		return
	}
	m := maker.World().Map()
	open := m.Visible(m.Leaves[m.LeafAt(at)].Cluster)
	for e := range maker.World().Within(around(at, hearingRange)) {
		s, ok := listening(e)
		if ok && (s.enemy == nil || s.enemy == maker) && e.Eye().Sub(at).Len() < hearingRange &&
			open.Has(m.Leaves[m.LeafAt(e.Eye())].Cluster) {
			s.alert(e, maker)
		}
	}
}

func listening(e *sim.Entity) (*soldier, bool) {
	s, ok := sim.As[*soldier](e)
	return s, ok && !s.absent && !e.Dead() && (!s.ambush || s.enemy != nil)
}

func around(p mgl32.Vec3, reach float32) bsp.Box {
	half := mgl32.Vec3{reach, reach, reach}
	return bsp.Box{Min: p.Sub(half), Max: p.Add(half)}
}

func (s *soldier) Pain(e *sim.Entity, d sim.Damage) {
	const stun, recovery = 350 * time.Millisecond, 1500 * time.Millisecond
	if a := d.Attacker; a != e && a.IsCharacter() && a.Vulnerable() {
		if livingPlayer(s.enemy) && !a.IsPlayer() {
			s.former = s.enemy
		}
		s.alert(e, a)
		s.shout(e)
	}
	// A flinch spoils an attack, but not so often that it can never fight back.
	if d.Amount > s.Grit && s.flinches.ready(e, recovery) {
		s.stunnedUntil, s.shots = e.World().Time()+stun, 0
	}
}

func (s *soldier) Die(e *sim.Entity, d sim.Damage) {
	activator := d.Attacker
	if !activator.IsPlayer() && s.enemy.IsPlayer() {
		// The map goes on for the player, even if something else did the killing.
		activator = s.enemy
	}
	create(e, s.holds, e.Centre())
	s.raiseAlarm(e, activator)
	e.FireTargets(activator)
	e.Fire(sim.Targets{Use: s.deathTarget}, sim.Use{Activator: activator})
}
