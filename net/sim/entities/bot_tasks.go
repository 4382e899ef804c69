package entities

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/net/sim"
	"footfall/net/sim/game"
)

// This file works out, from a map's entities and their targets, what a player
// could do to get further.

// deed is what is to be done to an entity.
type deed uint8

const (
	noDeed deed = iota
	touchIt
	shootIt
	rideIt
)

// task is something to do, and where from.
type task struct {
	deed   deed
	target *sim.Entity
	stand  mgl32.Vec3
	// carrier is a mover that the deed sets off, and that is then to be ridden.
	carrier *sim.Entity
}

// How likely a deed is to lead on, as marks against it.
const (
	certain    = -6
	likely     = 0
	worthATry  = 2
	farFetched = 4
)

// deedFor returns what player e could do now to another entity, and how likely that is to help.
func deedFor(e, other *sim.Entity) (deed, int) {
	shot := other.Vulnerable() && !other.Invulnerable()
	switch it, _ := sim.As[any](other); it := it.(type) {
	case *exit:
		return when(it.brush && !rulesOf(e).Deathmatch, touchIt), certain
	case *item:
		return when(other.Solidity() == sim.SolidTrigger && (it.vital() || !it.fired && len(effectsOf(other)) > 0), touchIt), likely
	case *button:
		if it.out && !it.toggle || it.holds(other) {
			return noDeed, 0
		}
		return touchOrShoot(shot), oddsOf(other, farFetched)
	case *trigger:
		usable := !it.off && !it.holds(other) && (shot || !it.noTouch && !it.notPlayers)
		return when(usable && len(effectsOf(other)) > 0, touchOrShoot(shot)), oddsOf(other, farFetched)
	case *door:
		return doorDeed(e, it)
	case *secretDoor:
		return when(shot && it.step == 0, shootIt), oddsOf(other, worthATry)
	case *breakable:
		return when(shot, shootIt), oddsOf(other, worthATry)
	case *soldier:
		return when(shot && (it.holds != "" || it.Bar || len(effectsOf(other)) > 0), shootIt), likely
	case *barrel:
		return when(shot, shootIt), oddsOf(other, farFetched)
	case *train:
		return when(it.running && roomy(other), rideIt), farFetched
	}
	return when(shot && !other.IsPlayer() && len(effectsOf(other)) > 0, shootIt), likely
}

func doorDeed(e *sim.Entity, d *door) (deed, int) {
	switch {
	case d.way == nil || d.water || d.way.locked():
		return noDeed, 0
	case d.out:
		return when(d.wait != sim.Never && !d.toggle && !d.way.automatic() && carries(d.self), rideIt), worthATry
	case d.way.keys != 0:
		return when(game.DoorKeys(e)&d.way.keys == d.way.keys, touchIt), certain
	case d.way.health > 0:
		return shootIt, oddsOf(d.self, worthATry)
	case d.way.automatic() && carries(d.self):
		return rideIt, worthATry
	}
	return when(d.way.automatic() && len(effectsOf(d.self)) > 0, touchIt), worthATry
}

func when(possible bool, d deed) deed {
	if !possible {
		return noDeed
	}
	return d
}

func touchOrShoot(shot bool) deed {
	if shot {
		return shootIt
	}
	return touchIt
}

// oddsOf is likely for what has an effect other than to set off a crusher.
func oddsOf(e *sim.Entity, otherwise int) int {
	if len(slices.DeleteFunc(effectsOf(e), crushes)) > 0 {
		return likely
	}
	return otherwise
}

// chainFrom returns e and all that it uses, by way of relays, counters and the like.
func chainFrom(e *sim.Entity) []*sim.Entity {
	const longest = 256
	chain := []*sim.Entity{e}
	for i := 0; i < len(chain); i++ {
		for _, targets := range firedBy(chain[i]) {
			for next := range e.World().Named(targets.Use) {
				if len(chain) < longest && !slices.Contains(chain, next) {
					chain = append(chain, next)
				}
			}
		}
	}
	return chain
}

// effectsOf returns all that e's targets could yet change of where a player can go.
func effectsOf(e *sim.Entity) (effects []*sim.Entity) {
	for i, link := range chainFrom(e) {
		if i > 0 && changesWays(link) {
			effects = append(effects, link)
		}
		effects = slices.AppendSeq(effects, e.World().Named(link.Targets.Kill))
	}
	return effects
}

func firedBy(e *sim.Entity) []sim.Targets {
	switch it, _ := sim.As[any](e); it := it.(type) {
	case *manager:
		return it.targets
	case *corner:
		return []sim.Targets{e.Targets, {Use: it.fires}}
	case *door:
		return []sim.Targets{e.Targets, {Use: it.closeTarget}}
	case *soldier:
		fired := []sim.Targets{e.Targets, {Use: it.deathTarget}, {Use: it.alertTarget}}
		for _, name := range it.phaseTargets[1:len(it.Phases)] {
			fired = append(fired, sim.Targets{Use: name})
		}
		return fired
	}
	return []sim.Targets{e.Targets}
}

// changesWays reports whether using e may open a way, or end the level.
func changesWays(e *sim.Entity) bool {
	switch it, _ := sim.As[any](e); it := it.(type) {
	case *door:
		return !it.out || it.toggle || it.wait != sim.Never
	case *secretDoor:
		return it.step == 0
	case *plat:
		return it.held || it.toggle || it.restsLow
	case *wall:
		return it.toggle || it.off
	case *item:
		return it.absent
	case *exit, *ending, *multisource, *teleportTarget, *pushTarget, *breakable, *lightning, *elevator:
		return true
	}
	return !e.IsCharacter() && e.Solidity() != sim.SolidNone
}

// crushes reports whether e is a door that comes and goes, and kills what it catches.
func crushes(e *sim.Entity) bool {
	d, ok := sim.As[*door](e)
	return ok && d.damage >= sim.FullHealth/2 && !d.swings && (d.toggle || d.wait != sim.Never)
}

// roomy reports whether there is room to stand on e.
func roomy(e *sim.Entity) bool {
	const least = 28
	size := e.Box().Max.Sub(e.Box().Min)
	return e.Solidity() == sim.SolidBSP && min(size[0], size[1]) >= least
}

// stopsOf returns the origins at which a mover may be boarded.
func stopsOf(e *sim.Entity) (stops []mgl32.Vec3) {
	const most = 64
	switch it, _ := sim.As[any](e); it := it.(type) {
	case *door:
		return []mgl32.Vec3{it.home.Origin, it.away.Origin}
	case *plat:
		return []mgl32.Vec3{it.home.Origin, it.away.Origin}
	case *train:
		for c := it.next; c != nil && len(stops) < most && (c != it.next || stops == nil); c = cornerAfter(c) {
			stops = append(stops, it.stopAt(e, c))
		}
	}
	return stops
}

// carries reports whether e is a mover that could take a rider somewhere.
func carries(e *sim.Entity) bool {
	const shortest, narrowest = 40, 44
	stops, size := stopsOf(e), e.Box().Max.Sub(e.Box().Min)
	_, isDoor := sim.As[*door](e)
	return roomy(e) && len(stops) > 1 && (!isDoor || stops[0].Sub(stops[1]).Len() > shortest && min(size[0], size[1]) >= narrowest)
}
