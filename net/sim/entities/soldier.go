package entities

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/collide"
	"footfall/net/sim/game"
	"footfall/net/sim/internal/nav"
	"footfall/net/sim/move"
	"footfall/net/sim/shared"
)

func soldiers(c *defs.Catalogue) []sim.Class {
	const help = " It patrols from its target, if that is a path_corner, until it sees or " +
		"hears a player or is used. When it dies it fires its targets. Deathmatches have none."
	classes := []sim.Class{sim.Define("monster_soldier", "An enemy."+help, soldier{variants: &c.Monsters}).With(sim.DefinePart[garrison]("hearing"))}
	for _, m := range c.Monsters.All() {
		// An entry that is like another has its class too, and must not take that over.
		if m.Class != "" && !slices.ContainsFunc(classes, func(other sim.Class) bool { return other.Name == m.Class }) {
			classes = append(classes, sim.Define(m.Class, m.Help+help, soldier{Monster: m}))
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

// soldier is the mind of every monster.
type soldier struct {
	// Monster is its kind. Where there are variants, a key chooses it among them.
	*defs.Monster `save:"-"`
	variants      *defs.Table[uint16, defs.Monster] `save:"-"`

	startHealth          int
	deathTarget          string
	alertTarget, holds   string
	ambush, absent, boss bool
	compact              bool
	// phaseTargets are used as each phase begins.
	phaseTargets [defs.MaxPhases]string
	// phaseAt is the place of the present one in Phases.
	phaseAt int
	// extraPlayers is how many besides the first its health is scaled for.
	extraPlayers int
	// summoner is the monster that called it, and brood those that it has called.
	summoner *sim.Entity
	brood    []*sim.Entity

	pilot nav.Pilot
	// stop is the path_corner that it is making for, which it leaves at leaveAt.
	stop    *sim.Entity
	leaveAt time.Duration

	// former is whom it was fighting before it turned on enemy.
	enemy, former *sim.Entity
	inSight       bool
	sensedAt      time.Duration
	assault       assault
	// actAt is the earliest start of another attack, and readyAt that of each of the phase's.
	actAt                   time.Duration
	readyAt                 [defs.MaxAttacks]time.Duration
	stunnedUntil, lameUntil time.Duration
	flinches                cooldown
	cover                   cover
	// side is the way in which it edges between attacks: -1, 0 or 1.
	side float32
}

func (s *soldier) Keys(k *sim.KeySet) {
	if s.variants != nil {
		var index int
		k.Choice(&index, "variant", s.variants.Names(), "Its kind, from the catalogue.")
		s.Monster = s.variants.At(uint16(index + 1))
	}
	k.EditorBox(editorBox(s.Body))
	k.Integer(&s.startHealth, "health", 0, "0 is the variant's own.")
	k.Target(&s.deathTarget, "death_target", "What else it uses when it dies.")
	k.Target(&s.alertTarget, "alert_target", "What it uses on first finding an enemy, or on dying before that.")
	k.Text(&s.holds, "item", "", "The class of an item that it drops when it dies.")
	k.Flag(&s.ambush, "ambush", 1, "Is deaf: it waits until it sees a player.")
	k.Flag(&s.absent, "trigger_spawn", 2, "Is absent until it is used.")
	k.Flag(&s.boss, "boss", 4, "Stands still on top of any liquid. If the map has an event_lightning, only that hurts it.")
	k.Flag(&s.compact, "compact", 8, "Moves in a box no larger than a player's, as it does anyway where its own does not fit.")
	for i := 1; i < len(s.Phases); i++ {
		k.Target(&s.phaseTargets[i], fmt.Sprintf("phase%d_target", i+1), fmt.Sprintf("What it uses at %.0f%% of its health.", 100*s.Phases[i].Below))
	}
	k.Sends("alerted", "It has found an enemy.")
	if len(s.Phases) > 1 {
		k.Sends("phase", "It has begun another phase.")
	}
	k.Call("throe", s.throe)
}

// editorBox returns a body's about its origin in a map, which is as high as a player's.
func editorBox(body defs.Body) bsp.Box {
	box := standingBox()
	if half := float32(body.HalfWidth); half > 0 {
		box = bsp.Box{Min: mgl32.Vec3{-half, -half, box.Min[2]}, Max: mgl32.Vec3{half, half, box.Min[2] + float32(body.Height)}}
	}
	return box
}

// KindTitle is what the kill feed calls it.
func (s *soldier) KindTitle() string { return s.Title }

// phase returns the present one, allowing for a catalogue that has changed since a save.
func (s *soldier) phase() *defs.Phase { return &s.Phases[min(max(s.phaseAt, 0), len(s.Phases)-1)] }

func (s *soldier) Spawn(e *sim.Entity) {
	if rulesOf(e).Deathmatch {
		e.Remove()
		return
	}
	s.pilot.Limit = soldierSearch
	e.SetUsable(false)
	s.Restore(e)
}

// Restore joins the garrison, and has that listen unless another soldier has.
func (s *soldier) Restore(e *sim.Entity) {
	all := sim.Shared[garrison](e.World())
	if !all.listens {
		all.listens = true
		e.World().Observe(sim.Observer{Noise: hear})
	}
	if s.Bar {
		all.great = append(slices.DeleteFunc(all.great, func(other *sim.Entity) bool { return !other.Alive() }), e)
	}
	e.SetTraits(&s.phase().Traits)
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
	body, feet := s.fit(w, e.Origin().Sub(mgl32.Vec3{0, 0, w.Stage().Profile.SpawnHeight}))
	e.SetOrigin(feet)
	e.SetMoveType(sim.MoveStep)
	e.SetBody(body)
	e.SetTraits(&s.phase().Traits)
	e.FindFooting()
	e.SetTeam(s.Team)
	if model, own := game.Of(w).Character(s.Character); own {
		e.SetOwnModel(model)
	}
	e.SetHealth(s.fullHealth())
	game.GiveWeapon(e, s.Weapon)
	e.Look.Loop = builtin.Sound(w.Catalogue().Sounds.Name(s.Loop))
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

func (s *soldier) fullHealth() int {
	return int(float64(cmp.Or(max(s.startHealth, 0), s.Health)) * float64(1+s.PerPlayer*float32(max(s.extraPlayers, 0))))
}

// matchParty scales its health to the players, living or dead, and keeps the share that
// it has left. So one who joins or leaves in a fight moves neither its bar nor its phase.
func (s *soldier) matchParty(e *sim.Entity) {
	extra := -1
	for _, p := range e.World().Players() {
		if !p.Bodiless() {
			extra++
		}
	}
	if extra < 0 || extra == s.extraPlayers {
		return
	}
	left := float64(e.Health()) / float64(s.fullHealth())
	s.extraPlayers = extra
	e.SetHealth(int(math.Round(left * float64(s.fullHealth()))))
}

// fit returns a box that there is room for at about a place, and where. That is its own,
// or else one that is no larger than a player's.
func (s *soldier) fit(w *sim.World, feet mgl32.Vec3) (defs.Body, mgl32.Vec3) {
	body, at := s.Body, w.FootingOf(s.Body, feet)
	room := collide.Sweep{Box: move.Box(w.Stage().ProfileOf(body), false), Start: at, End: at, Mask: collide.MaskShot}
	if !s.compact && (s.boss || !w.Trace(room, nil).StartSolid) {
		return body, at
	}
	player := w.Stage().Profile
	body = defs.Body{HalfWidth: min(body.HalfWidth, uint8(player.HalfWidth)), Height: min(body.Height, uint8(player.Height)), Eye: min(body.Eye, uint8(player.EyeHeight))}
	return body, w.FootingOf(body, feet)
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
	if s.PerPlayer > 0 {
		s.matchParty(e)
	}
	now := e.World().Time()
	if (int(now/move.Tick)+int(e.Handle().Slot))%lookEvery == 0 || s.enemy != nil && !s.enemy.Vulnerable() {
		s.look(e)
	}
	c := move.Command{Yaw: e.Input().Yaw}
	switch {
	case now < s.stunnedUntil:
		c.Pitch = e.Input().Pitch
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
		s.enemy, s.former, s.cover, s.sensedAt = s.former, nil, cover{}, now
		s.breakOff(e)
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
		s.enemy, s.inSight, s.cover = enemy, false, cover{}
		s.breakOff(e)
		s.actAt = max(s.actAt, now+200*time.Millisecond)
	}
	s.sensedAt = now
	if calm {
		e.Play(s.Alert)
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

// garrison is what a world's soldiers have in common.
type garrison struct {
	// listens is set once the world's noises reach them.
	listens bool `save:"-"`
	// great lists those that have a health bar.
	great []*sim.Entity `save:"-"`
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
