package sim

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/net/sim/collide"
)

// ShotReach is how far a bullet flies, in units.
const ShotReach = 8192

// Hit is where a ray ended.
type Hit struct {
	// Struck is false where the ray met nothing within its reach.
	Struck bool
	// Handle is the entity that was struck, or zero for the map itself.
	Handle Handle
	// Part is PartNone for all but characters.
	Part          anim.Part
	Point, Normal mgl32.Vec3
	Distance      float32
	Contents      bsp.Contents
	Surface       bsp.SurfaceFlags
}

// Sky reports whether the ray was lost in the sky.
func (h Hit) Sky() bool { return h.Contents&bsp.Sky != 0 || h.Surface&bsp.SurfaceSky != 0 }

// Trace follows a ray along a unit direction through the map and the Moment's
// States: solid brushes and props, and the capsules of living characters other
// than the shooter. It poses only those near the ray, and does not allocate.
func (m *Moment) Trace(stage *Stage, shooter Handle, from, direction mgl32.Vec3, reach float32) Hit {
	ray := collide.Sweep{Start: from, End: from.Add(direction.Mul(reach)), Mask: collide.MaskShot}
	hit := Hit{Point: ray.End, Distance: reach}
	meet := func(h Handle, t collide.Trace) {
		if distance := t.Fraction * reach; t.Hit() && distance < hit.Distance {
			hit = Hit{true, h, anim.PartNone, t.End, t.Normal, distance, t.Contents, t.Surface}
		}
	}
	meet(Handle{}, stage.Map.Trace(0, collide.Placement{}, ray))
	for i := range m.States {
		switch s := &m.States[i]; {
		case s.Handle == shooter:
		case s.Kind == KindBrush && s.Solid:
			meet(s.Handle, stage.Map.Trace(int(s.Model), collide.Placement{Origin: s.Origin, Angles: s.Angles}, ray))
		case s.Kind == KindProp && s.Solid:
			meet(s.Handle, collide.TraceBox(propBox(s.Size, s.Origin), ray))
		case s.Kind == KindCharacter && s.Flags&Dead == 0:
			if distance, part := stage.traceBody(s, from, direction, hit.Distance); part != anim.PartNone {
				hit = Hit{
					Struck: true, Handle: s.Handle, Part: part, Distance: distance,
					Point: from.Add(direction.Mul(distance)), Normal: direction.Mul(-1),
				}
			}
		}
	}
	return hit
}

// traceBody tests a ray against one character. Limbs leave the movement box, so
// it is the reach of the rig that decides whether to pose it.
func (s *Stage) traceBody(body *State, from, direction mgl32.Vec3, reach float32) (float32, anim.Part) {
	rig, scale := s.Rig(body.Model), s.Profile.UnitsPerMetre
	if !nearRay(body.Origin, rig.Radius()*scale, from, direction, reach) {
		return 0, anim.PartNone
	}
	rig.Pose(body.Anim, &s.pose)
	metres, part := s.pose.Ray(from.Sub(body.Origin).Mul(1/scale), direction, reach/scale)
	return metres * scale, part
}

func nearRay(point mgl32.Vec3, radius float32, from, direction mgl32.Vec3, reach float32) bool {
	to := point.Sub(from)
	gap := to.Sub(direction.Mul(mgl32.Clamp(to.Dot(direction), 0, reach)))
	return gap.Dot(gap) <= radius*radius
}

// TraceShot follows a ray through the world as it is now: see Moment.Trace. The
// shooter, which it passes through, may be nil.
func (w *World) TraceShot(shooter *Entity, from, direction mgl32.Vec3, reach float32) Hit {
	if !finite(from) || !finite(direction.Mul(reach)) {
		return Hit{Point: from}
	}
	var present Moment
	wall := present.Trace(&w.stage, Handle{}, from, direction, reach)
	limbs := w.stage.Rig(w.rules.Model).Radius()
	for _, p := range w.players {
		limbs = max(limbs, w.stage.Rig(p.model).Radius())
	}
	w.found = w.index.Append(w.found[:0], grow(swept(bsp.Box{}, from, wall.Point), limbs*w.stage.Profile.UnitsPerMetre), layerAny)
	present.States = w.inLine[:0]
	for _, slot := range w.found {
		e := w.slots[slot]
		if e == shooter || !e.blocks() && e.character == nil {
			continue
		}
		if e.character == nil || nearRay(e.at.Origin, w.stage.Rig(e.model).Radius()*w.stage.Profile.UnitsPerMetre, from, direction, wall.Distance) {
			present.States = append(present.States, e.State())
		}
	}
	if w.inLine = present.States; len(w.inLine) == 0 {
		return wall
	}
	return present.Trace(&w.stage, Handle{}, from, direction, reach)
}

// rewind returns what a player saw as they fired, or nil. Those who have since
// died or teleported are left out, and solid props, which hardly move, are added.
func (w *World) rewind(shooter *Entity) *Moment {
	m := &w.moment
	*m = Moment{States: m.States[:0]}
	if !shooter.IsPlayer() || shooter.player.bot || !w.host.Rewind(shooter.handle, m) ||
		!finite(m.Eye) || !finite(mgl32.Vec3{m.Yaw, m.Pitch}) {
		return nil
	}
	// The host's slice may be its own history, so the result goes in another.
	seen := Moment{Eye: m.Eye, Yaw: m.Yaw, Pitch: m.Pitch, States: w.seen.States[:0]}
	for _, s := range m.States {
		e := w.Entity(s.Handle)
		if s.Kind == KindBrush || s.Kind == KindCharacter && e != nil && !e.dead && e.warps == s.Warps {
			seen.States = append(seen.States, s)
		}
	}
	for _, e := range w.slots {
		if e != nil && e.blocks() && e.kind != KindBrush && e.character == nil {
			seen.States = append(seen.States, e.State())
		}
	}
	w.seen = seen
	return &w.seen
}
