package sim

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim/internal/geom"
	"footfall/net/sim/shared"
)

// TraceShot follows a ray through the world as it is now: see Moment.Trace. The
// shooter, which it passes through, may be nil.
func (w *World) TraceShot(shooter *Entity, from, direction mgl32.Vec3, reach float32) shared.Hit {
	if !geom.Finite(from) || !geom.Finite(direction.Mul(reach)) {
		return shared.Hit{Point: from}
	}
	present := shared.Moment{BothSides: true}
	wall := present.Trace(&w.stage, shared.Handle{}, from, direction, reach)
	limbs := w.stage.Rig(w.model).Radius()
	for _, p := range w.players {
		limbs = max(limbs, w.stage.Rig(p.model).Radius())
	}
	w.found = w.index.Append(w.found[:0], geom.Grow(geom.Swept(bsp.Box{}, from, wall.Point), limbs*w.stage.Profile.UnitsPerMetre), layerAny)
	present.States = w.inLine[:0]
	for _, slot := range w.found {
		e := w.slots[slot]
		if e == shooter || !e.blocks() && e.character == nil {
			continue
		}
		if e.character == nil || shared.NearRay(e.at.Origin, w.stage.Rig(e.model).Radius()*w.stage.Profile.UnitsPerMetre, from, direction, wall.Distance) {
			present.States = append(present.States, e.State())
		}
	}
	w.inLine = present.States
	if len(w.inLine) == 0 {
		return wall
	}
	return present.Trace(&w.stage, shared.Handle{}, from, direction, reach)
}

// rewind returns what a player saw as they cast a spell or, for 0, fired. It may be nil. Those who
// have since died or teleported are left out, and solid props, which hardly move, are added.
func (w *World) rewind(shooter *Entity, spell defs.SpellID) *shared.Moment {
	m := &w.moment
	*m = shared.Moment{Spell: spell, States: m.States[:0]}
	if !shooter.IsPlayer() || shooter.player.bot || !w.host.Rewind(shooter.handle, m) ||
		!geom.Finite(m.Eye) || !geom.Finite(mgl32.Vec3{m.Yaw, m.Pitch}) {
		return nil
	}
	// The host's slice may be its own history, so the result goes in another.
	seen := *m
	seen.States = w.seen.States[:0]
	for _, s := range m.States {
		e := w.Entity(s.Handle)
		if s.Kind == shared.KindBrush || s.Kind == shared.KindCharacter && e != nil && !e.dead && e.warps == s.Warps {
			seen.States = append(seen.States, s)
		}
	}
	w.each(geom.Grow(bsp.Box{}, math.MaxFloat32), layerProp, func(e *Entity) bool {
		seen.States = append(seen.States, e.State())
		return true
	})
	w.seen = seen
	return &w.seen
}
