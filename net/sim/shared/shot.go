package shared

import (
	"cmp"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim"
	"footfall/anim/surface"
	"footfall/assets/bsp"
	"footfall/assets/defs"
	"footfall/net/sim/collide"
	"footfall/net/sim/move"
)

// Moment is what somebody saw as they fired or cast.
type Moment struct {
	// Spell is the one that was cast, or 0 for a shot.
	Spell      defs.SpellID
	Eye        mgl32.Vec3
	Yaw, Pitch float32
	// States holds the characters near the line of fire and the solid brush
	// entities, as they were drawn.
	States []State
	// Number counts the shooter's shots, and turns the pattern of pellets.
	Number uint32
	// Late is how many ticks ago the shot counts as fired, if word of it was held up.
	Late int
	// BothSides is for what flies rather than what was seen: see surface.Ray.
	BothSides bool
}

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
	// Triangle is the one of a character's that was struck, and Material the name of
	// its material in lower case.
	Triangle [3]mgl32.Vec3
	Material string
}

// Sky reports whether the ray was lost in the sky.
func (h Hit) Sky() bool { return h.Contents&bsp.Sky != 0 || h.Surface&bsp.SurfaceSky != 0 }

// Trace follows a ray along a unit direction through the map and the Moment's
// States: solid brushes and props, and the triangles of living characters other
// than the shooter. It poses only those near the ray, and does not allocate.
func (m *Moment) Trace(stage *Stage, shooter Handle, from, direction mgl32.Vec3, reach float32) Hit {
	ray := collide.Sweep{Start: from, End: from.Add(direction.Mul(reach)), Mask: collide.MaskShot}
	hit := Hit{Point: ray.End, Distance: reach}
	meet := func(h Handle, t collide.Trace) {
		if distance := t.Fraction * reach; t.Hit() && distance < hit.Distance {
			hit = Hit{Struck: true, Handle: h, Point: t.End, Normal: t.Normal, Distance: distance, Contents: t.Contents, Surface: t.Surface}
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
		case s.Kind == KindCharacter && s.Flags&(Dead|Bodiless) == 0:
			stage.meetBody(&hit, s, from, direction, m.BothSides)
		}
	}
	return hit
}

// posed is what a Stage's pose was last made from.
type posed struct {
	rig   *anim.Rig
	state anim.State
}

// PoseOf returns a character's pose, in metres from its origin. The next call or trace
// may overwrite it.
func (s *Stage) PoseOf(body *State) *anim.Pose {
	rig := s.Rig(body.Model)
	if s.posed != (posed{rig, body.Anim}) { // as it is for a shot's next pellet
		s.posed = posed{rig, body.Anim}
		rig.Pose(body.Anim, &s.pose)
	}
	return &s.pose
}

// meetBody cuts a ray's hit short where it meets a character. Limbs leave the
// movement box, so it is the reach of the rig that decides whether to pose it.
func (s *Stage) meetBody(hit *Hit, body *State, from, direction mgl32.Vec3, bothSides bool) {
	rig, scale := s.Rig(body.Model), s.Profile.UnitsPerMetre
	if !NearRay(body.Origin, rig.Radius()*scale, from, direction, hit.Distance) {
		return
	}
	ray := surface.Ray{From: from.Sub(body.Origin).Mul(1 / scale), Direction: direction, Reach: hit.Distance / scale, BothSides: bothSides}
	met := s.PoseOf(body).Trace(ray, int(body.Level))
	if met.Part == anim.PartNone {
		return
	}
	distance := met.Distance * scale
	*hit = Hit{Struck: true, Handle: body.Handle, Part: met.Part, Material: met.Material, Distance: distance, Point: from.Add(direction.Mul(distance)), Normal: direction.Mul(-1)}
	for i, corner := range met.Triangle {
		hit.Triangle[i] = body.Origin.Add(corner.Mul(scale))
	}
}

// Pellet returns the direction of one pellet of an attack made at this Moment.
func (m *Moment) Pellet(a *defs.Attack, i int, shooter Handle) mgl32.Vec3 {
	return Pellet(a, i, time.Duration(m.Number)*move.Tick, shooter, m.Yaw, m.Pitch)
}

// AppendHits appends where each pellet of an attack ends. A projectile has none.
func (m *Moment) AppendHits(hits []Hit, stage *Stage, a *defs.Attack, shooter Handle) []Hit {
	if a.Projectile != 0 {
		return hits
	}
	for i := range min(max(a.Pellets, 1), defs.MaxPellets) {
		hits = append(hits, m.Trace(stage, shooter, m.Eye, m.Pellet(a, i, shooter), cmp.Or(a.Reach, defs.ShotReach)))
	}
	return hits
}

// NearRay reports whether a ray passes within a radius of a point.
func NearRay(point mgl32.Vec3, radius float32, from, direction mgl32.Vec3, reach float32) bool {
	to := point.Sub(from)
	gap := to.Sub(direction.Mul(mgl32.Clamp(to.Dot(direction), 0, reach)))
	return gap.Dot(gap) <= radius*radius
}
