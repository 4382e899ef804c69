package shared

import (
	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/assets/bsp"
	"footfall/net/sim/collide"
)

// Moment is what somebody saw as they fired.
type Moment struct {
	Eye        mgl32.Vec3
	Yaw, Pitch float32
	// States holds the characters near the line of fire and the solid brush
	// entities, as they were drawn.
	States []State
}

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
			meet(s.Handle, collide.TraceBox(PropBox(s.Size, s.Origin), ray))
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
	if !NearRay(body.Origin, rig.Radius()*scale, from, direction, reach) {
		return 0, anim.PartNone
	}
	rig.Pose(body.Anim, &s.pose)
	metres, part := s.pose.Ray(from.Sub(body.Origin).Mul(1/scale), direction, reach/scale)
	return metres * scale, part
}

// NearRay reports whether a ray passes within a radius of a point.
func NearRay(point mgl32.Vec3, radius float32, from, direction mgl32.Vec3, reach float32) bool {
	to := point.Sub(from)
	gap := to.Sub(direction.Mul(mgl32.Clamp(to.Dot(direction), 0, reach)))
	return gap.Dot(gap) <= radius*radius
}
