package entities

import (
	"cmp"
	"slices"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/builtin"
	"footfall/net/sim"
	"footfall/net/sim/game"
	"footfall/net/sim/shared"
)

// doorway is a set of doors that open as one. What any of them asks for, in a
// name, health, a key or a message, holds for all.
type doorway struct {
	leaves  []*door
	keys    shared.DoorKeys
	health  int
	message string
	// remote is set where something else in the map is meant to open it.
	remote, useOnly bool
	refusal, sensed cooldown
}

// doorTeams lists the doors of each team that have yet to join a doorway.
type doorTeams map[string][]*door

// joinDoorway makes the doorway that a door belongs to.
func joinDoorway(first *door) {
	way := &doorway{leaves: []*door{first}}
	first.way = way
	bounds := first.self.Bounds()
	for i := 0; i < len(way.leaves); i++ {
		d := way.leaves[i]
		for _, other := range d.partners() {
			if other.way == nil {
				other.way, way.leaves = way, append(way.leaves, other)
			}
		}
		way.absorb(d)
		bounds = enclose(bounds, d.self.Bounds())
	}
	for _, d := range way.leaves {
		d.settle()
		if way.health > 0 {
			d.self.SetHealth(way.health)
		}
	}
	if way.automatic() {
		reach := first.reachAbout(bounds)
		first.feel(first.self, bounds.Min.Sub(reach), bounds.Max.Add(reach))
	}
}

// reachAbout returns how far from a doorway's box, along each axis, it notices people.
func (d *door) reachAbout(bounds bsp.Box) (reach mgl32.Vec3) {
	if d.reach <= 0 {
		return mgl32.Vec3{60, 60, 8}
	}
	size := bounds.Max.Sub(bounds.Min)
	reach[slices.Index(size[:], slices.Min(size[:]))] = d.reach
	return reach
}

// partners returns the doors of d's team, or without one those that it touches.
func (d *door) partners() (partners []*door) {
	w := d.self.World()
	if d.team != "" {
		teams := *sim.Shared[doorTeams](w)
		defer delete(teams, d.team)
		return teams[d.team]
	}
	if d.dontLink {
		return nil
	}
	margin := mgl32.Vec3{0.5, 0.5, 0.5}
	for e := range w.Within(bsp.Box{Min: d.self.Bounds().Min.Sub(margin), Max: d.self.Bounds().Max.Add(margin)}) {
		if other, ok := sim.As[*door](e); ok && !other.dontLink && other.team == "" && other.swings == d.swings {
			partners = append(partners, other)
		}
	}
	return partners
}

// PreSpawn enrols the door in its team.
func (d *door) PreSpawn(e *sim.Entity) {
	if teams := sim.Shared[doorTeams](e.World()); d.team != "" {
		if *teams == nil {
			*teams = doorTeams{}
		}
		(*teams)[d.team] = append((*teams)[d.team], d)
	}
}

func enclose(a, b bsp.Box) bsp.Box {
	for i := range 3 {
		a.Min[i], a.Max[i] = min(a.Min[i], b.Min[i]), max(a.Max[i], b.Max[i])
	}
	return a
}

func (way *doorway) absorb(d *door) {
	if d.goldKey {
		way.keys |= shared.GoldKey
	}
	if d.silverKey {
		way.keys |= shared.SilverKey
	}
	way.health, way.message = max(way.health, d.health), cmp.Or(way.message, d.self.Targets.Message)
	way.remote, way.useOnly = way.remote || d.self.Name() != "" || d.water, way.useOnly || d.useOnly
}

// automatic reports whether it opens for whoever comes near.
func (way *doorway) automatic() bool {
	return !way.remote && !way.useOnly && way.health == 0 && way.keys == 0
}

func (way *doorway) locked() bool {
	return slices.ContainsFunc(way.leaves, func(d *door) bool { return d.holds(d.self) })
}

func (way *doorway) sense(other *sim.Entity) {
	first := way.leaves[0]
	switch {
	case !livingPlayer(other) && (!monster(other) || first.noMonsters):
	case way.locked():
		way.refuse(other, way.message)
	case !first.toggle:
		way.open(other)
	default:
		// A toggle turns once for each visit.
		if way.sensed.ready(other, 0) {
			first.Use(first.self, sim.Use{Other: other, Activator: other})
		}
		way.sensed.until = other.World().Time() + time.Second
	}
}

// admits reports whether a player may open it in person. It takes their key, or
// tells them why not.
func (way *doorway) admits(player *sim.Entity) bool {
	switch {
	case way.locked():
		way.refuse(player, way.message)
	case way.keys != 0 && !game.TakeDoorKeys(player, way.keys):
		way.refuse(player, cmp.Or(way.message, "You need "+keyName(way.keys)+"."))
	case way.keys != 0:
		way.keys, way.remote = 0, true
		player.Sound(builtin.SoundKey)
		return true
	case way.useOnly || !way.remote && way.health == 0:
		return true
	case way.message != "":
		way.refuse(player, way.message)
	}
	return false
}

func keyName(keys shared.DoorKeys) string {
	return [...]string{"no key", "the silver key", "the gold key", "both keys"}[keys&3]
}

func (way *doorway) refuse(player *sim.Entity, why string) {
	if player.IsPlayer() && way.refusal.ready(player, 2*time.Second) {
		player.Sound(builtin.SoundLocked)
		if why != "" {
			player.Tell(shared.NoticeCentre, why)
		}
	}
}

func (way *doorway) open(activator *sim.Entity) {
	way.message = ""
	for _, d := range way.leaves {
		d.open(activator)
	}
}

func (way *doorway) close() {
	for _, d := range way.leaves {
		d.close()
	}
}
