package entities

import (
	"strconv"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim"
	"footfall/net/sim/shared"
)

// This file holds what wounds and death do to a monster.

func (s *soldier) Pain(e *sim.Entity, d sim.Damage) {
	const stun, recovery = 350 * time.Millisecond, 1500 * time.Millisecond
	now := e.World().Time()
	if a := d.Attacker; s.resents(e, a) {
		if livingPlayer(s.enemy) && !a.IsPlayer() {
			s.former = s.enemy
		}
		s.alert(e, a)
		s.shout(e)
	}
	if (d.Part == anim.PartLeftLeg || d.Part == anim.PartRightLeg) && !d.Zone.Armoured() && !s.Flies {
		s.lameUntil = now + s.Limp
	}
	// A flinch spoils an attack, but not so often that it can never fight back.
	if d.Amount > s.Grit && s.flinches.ready(e, recovery) {
		s.stunnedUntil = max(s.stunnedUntil, now+stun)
		s.breakOff(e)
		e.Perform(anim.RolePain)
		s.cover.seek(e)
	}
	s.advance(e, d.Attacker)
}

// resents reports whether it turns on somebody who has hurt it. It keeps to an attack that
// it has begun, and a great monster and its brood keep to the players.
func (s *soldier) resents(e, attacker *sim.Entity) bool {
	if attacker == e || !attacker.IsCharacter() || !attacker.Vulnerable() || s.assault.stage > turning && attacker != s.enemy {
		return false
	}
	return attacker.IsPlayer() || !s.Bar && s.summoner == nil
}

// advance begins each phase that its health has fallen to.
func (s *soldier) advance(e, activator *sim.Entity) {
	for s.phaseAt >= 0 && s.phaseAt+1 < len(s.Phases) && float32(e.Health()) <= s.Phases[s.phaseAt+1].Below*float32(s.fullHealth()) {
		s.phaseAt++
		if !e.Dead() {
			s.beginPhase(e)
		}
		e.Announce("phase", activator)
		e.Fire(sim.Targets{Use: s.phaseTargets[s.phaseAt]}, sim.Use{Activator: activator})
	}
}

func (s *soldier) beginPhase(e *sim.Entity) {
	p := s.phase()
	s.breakOff(e)
	s.readyAt, s.stunnedUntil = [defs.MaxAttacks]time.Duration{}, e.World().Time()+p.Pause
	e.SetTraits(&p.Traits)
	e.SetShed(p.Shed)
	e.Perform(anim.RolePain)
	e.Play(p.Sound)
	if p.Shed > s.Phases[s.phaseAt-1].Shed {
		e.Emit(shared.Event{Kind: shared.EventSparks, At: chest(e), Part: anim.PartHead, Amount: 200, Sound: e.World().SoundID(builtin.SoundScrap)})
	}
}

func (s *soldier) Die(e *sim.Entity, d sim.Damage) {
	activator := d.Attacker
	if !activator.IsPlayer() && s.enemy.IsPlayer() {
		// The map goes on for the player, even if something else did the killing.
		activator = s.enemy
	}
	e.Look.Loop = builtin.SoundNone
	s.drop(e)
	s.raiseAlarm(e, activator)
	s.advance(e, activator)
	e.FireTargets(activator)
	e.Fire(sim.Targets{Use: s.deathTarget}, sim.Use{Activator: activator})
	for _, child := range s.brood {
		child.Hurt(sim.Damage{Inflictor: e, Attacker: e, Fatal: true, Direct: true})
	}
	s.stunnedUntil = e.World().Time() + s.Throes
	s.throe(e, nil)
	if s.Blast > 0 && d.Zone == defs.ZoneWeak {
		e.World().Explode(sim.Damage{Inflictor: e, Attacker: d.Attacker, Amount: s.Blast, Point: e.Centre(), Cause: s.Title + "'s blast"}, s.BlastRadius)
		e.Burst()
	}
}

// drop leaves what the map gave it to hold, or else perhaps one of its kind's. The
// summoned always leave something, so that a long fight does not leave players unarmed.
func (s *soldier) drop(e *sim.Entity) {
	w := e.World()
	if s.holds != "" || len(s.Drops) == 0 {
		create(e, s.holds, e.Centre())
		return
	}
	if s.summoner != nil || w.Rand().Float32() < s.DropChance*difficultyOf(e).drops {
		id := s.Drops[w.Rand().IntN(len(s.Drops))]
		amount := max(int(float32(w.Catalogue().Items.At(id).Amount)*s.DropShare), 1)
		create(e, w.Catalogue().Items.Name(id), e.Centre(), bsp.Pair{Key: "amount", Value: strconv.Itoa(amount)})
	}
}

// throe lets off one harmless explosion in its corpse, and others until it lies still.
func (s *soldier) throe(e, _ *sim.Entity) {
	const gap, radius = 350 * time.Millisecond, 80
	w, size := e.World(), e.Box().Max
	left := s.stunnedUntil - w.Time()
	if left <= 0 || s.Throes == 0 {
		return
	}
	within := func() float32 { return size[0] * (2*w.Rand().Float32() - 1) }
	at := e.Origin().Add(mgl32.Vec3{within(), within(), size[2] * (0.15 + 0.7*float32(left)/float32(s.Throes))})
	e.Emit(shared.Event{Kind: shared.EventExplosion, At: at, Amount: radius, Sound: w.SoundID(builtin.SoundExplosion)})
	e.CallAfter(gap, "throe", nil)
}

// HealthBars returns those of the great monsters that are fighting near a player.
func HealthBars(player *sim.Entity) (bars []shared.Widget) {
	const most = 3
	if !player.Alive() {
		return nil
	}
	for _, e := range sim.Shared[garrison](player.World()).great {
		s, ok := sim.As[*soldier](e)
		if !ok || !e.Vulnerable() || s.enemy == nil || distance(e, player) > 2*sightRange || len(bars) == most {
			continue
		}
		bar := shared.Widget{Place: shared.AtTop, Text: s.Label, Colour: [3]uint8{255, 140, 60}, HasBar: true, Fill: float32(e.Health()) / float32(s.fullHealth())}
		if !e.Invulnerable() {
			bar.Value = s.phase().Hint
		}
		bars = append(bars, bar)
	}
	return bars
}
