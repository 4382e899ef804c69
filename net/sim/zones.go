package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/builtin"
	"footfall/assets/defs"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/shared"
)

// SetTraits gives a character weak spots, armour, a weight and a voice. It keeps the
// pointer, which a save does not: set it again in Restore.
func (e *Entity) SetTraits(t *defs.Traits) {
	if c := e.character; c != nil {
		c.traits = t
	}
}

// Traits returns what SetTraits set, or else a player's. The caller must not change them.
func (e *Entity) Traits() *defs.Traits {
	if e.hasTraits() {
		return e.character.traits
	}
	w := e.world
	if w.flesh.Weight == 0 {
		w.flesh = defs.Traits{Weight: 1, Gib: w.Catalogue().Props.Find(string(builtin.PropGib)), Pain: w.SoundID(builtin.SoundPain), Death: w.SoundID(builtin.SoundDeath)}
	}
	return &w.flesh
}

func (e *Entity) hasTraits() bool { return e.character != nil && e.character.traits != nil }

// ZoneAt returns what a hit on e met.
func (e *Entity) ZoneAt(hit shared.Hit) defs.Zone { return e.Traits().ZoneOf(hit.Material) }

// factor scales a bullet's damage to e. A body with plates has no soft head between
// them, or that would outdo its weak spots.
func (e *Entity) factor(a *defs.Attack, zone defs.Zone, part anim.Part) float32 {
	switch traits := e.Traits(); {
	case zone != defs.ZoneBare:
		return traits.Factor(zone)
	case len(traits.Plates) > 0:
		return min(partFactor(a, part), 1)
	}
	return partFactor(a, part)
}

// AppendWeakSpots appends some points on e's weak spots as it is posed now, hidden or not.
func (e *Entity) AppendWeakSpots(points []mgl32.Vec3) []mgl32.Vec3 {
	if !e.hasTraits() {
		return points
	}
	stage, state, first := &e.world.stage, e.State(), len(points)
	points = stage.PoseOf(&state).AppendSamples(points, func(material string) bool { return e.Traits().ZoneOf(material) == defs.ZoneWeak })
	for i := first; i < len(points); i++ {
		points[i] = state.Origin.Add(points[i].Mul(stage.Profile.UnitsPerMetre))
	}
	return points
}

// meet follows a ray through the map and e alone.
func (e *Entity) meet(from, direction mgl32.Vec3, reach float32) shared.Hit {
	alone := shared.Moment{States: []shared.State{e.State()}, BothSides: true}
	return alone.Trace(&e.world.stage, shared.Handle{}, from, direction, reach)
}

// meetMissile allows for the zone that a projectile has flown into, at d.Point.
func (e *Entity) meetMissile(d *Damage, direction mgl32.Vec3, explodes bool) {
	const margin = 2 // units
	if !e.hasTraits() || e.dead {
		return
	}
	hit := e.meet(d.Point.Sub(direction.Mul(margin)), direction, 2*margin)
	d.Part, d.Zone = hit.Part, e.ZoneAt(hit)
	factor := e.Traits().Factor(d.Zone)
	if explodes {
		factor = blastFactor(factor)
	} else if d.Zone.Armoured() {
		e.ricochet(&hit, d.Zone, true)
	}
	d.Amount = int(float32(d.Amount)*factor + 0.5)
}

// meetBlast allows for any armour that e turns to a blast.
func (e *Entity) meetBlast(d *Damage, from mgl32.Vec3) {
	if !e.hasTraits() {
		return
	}
	line := e.Centre().Sub(from)
	if zone := e.ZoneAt(e.meet(from, geom.Unit(line), line.Len())); zone.Armoured() {
		d.Zone, d.Amount = zone, int(float32(d.Amount)*blastFactor(e.Traits().Factor(zone))+0.5)
	}
}

// blastFactor is for an explosion, to which a zone makes half the difference that it does to a bullet.
func blastFactor(bullet float32) float32 { return (1 + bullet) / 2 }

func (e *Entity) ricochet(hit *shared.Hit, zone defs.Zone, heard bool) {
	event := shared.Event{Kind: shared.EventRicochet, At: hit.Point, To: hit.Point.Add(hit.Normal)}
	switch {
	case heard && zone == defs.ZoneShield:
		event.Sound = e.world.SoundID(builtin.SoundBlocked)
	case heard:
		event.Sound = e.world.SoundID(builtin.SoundRicochet)
	}
	e.Emit(event)
}

func (e *Entity) showWound(d Damage, amount uint16) {
	if d.Zone.Armoured() {
		return
	}
	event := shared.Event{Kind: shared.EventBlood, At: d.Point, To: d.Point.Add(geom.Unit(d.Kick)), Part: e.felt(d), Amount: amount}
	if e.Traits().Metal {
		event.Kind = shared.EventSparks
	}
	if d.Zone == defs.ZoneWeak {
		event.Sound = e.world.SoundID(builtin.SoundWeakSpot)
	}
	e.Emit(event)
}

// felt returns the part that players are told of. A head stands for wherever a hit
// counts most, so a weak spot is one and a helmet is not.
func (e *Entity) felt(d Damage) anim.Part {
	switch {
	case d.Zone == defs.ZoneWeak:
		return anim.PartHead
	case d.Zone.Armoured(), d.Part == anim.PartHead && len(e.Traits().Plates) > 0:
		return anim.PartChest
	}
	return d.Part
}
