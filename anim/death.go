package anim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
)

const deathCount = 5

// deaths returns the roles in which a body dies. RoleDeath is the fall backwards.
func deaths() [deathCount]Role {
	return [...]Role{RoleDeath, RoleDeathForward, RoleDeathLeft, RoleDeathRight, RoleDeathHead}
}

func (r Role) isDeath() bool { return r == RoleDeath || r >= RoleDeathForward && r <= RoleDeathHead }

// death returns the role whose clip plays for RoleDeath.
func (s *State) death() Role {
	if s.Death.isDeath() {
		return s.Death
	}
	return RoleDeath
}

// ChooseDeath says how a body is to fall once a Motion has it Dead: by the part that was
// hit, or else along the push, which is on the world's axes.
func (a *Animator) ChooseDeath(part Part, push mgl32.Vec2) {
	s := &a.State
	switch way := arc(0, s.pushOf(push)); {
	case s.Action == RoleDeath:
	case part == PartHead:
		s.Death = RoleDeathHead
	case part == PartLeftLeg || part == PartRightLeg || geom.Abs(way) < 50:
		s.Death = RoleDeathForward
	case geom.Abs(way) > 130:
		s.Death = RoleDeath
	case way > 0:
		s.Death = RoleDeathLeft
	default:
		s.Death = RoleDeathRight
	}
}

// corpse is the patch of floor on which a death ends: its middle, and how far it
// reaches from there along X and Y.
type corpse struct{ middle, reach geom.Vec }

func (c corpse) ends() (one, other geom.Vec) {
	long := geom.V(c.reach.X, 0, 0)
	if c.reach.Y > c.reach.X {
		long = geom.V(0, c.reach.Y, 0)
	}
	return c.middle.Add(long), c.middle.Sub(long)
}

// lieDown moves Feet, Slope and Bank towards the plane of the ground under a corpse.
// One that has come to rest is left alone, and costs no probes.
func (s *State) lieDown(r *Rig, was *State, g Ground, atRest bool, dt float32) {
	if was.Action == RoleDeath && was.ActionPhase == 1 && atRest {
		return
	}
	var height, slope, cant float32
	if g != nil {
		floor := turnedGround{g, geom.Yaw(s.LegYaw)}
		if was.Action != RoleDeath {
			s.findRoom(r, floor)
		}
		all := deaths()
		height, slope, cant = floor.plane(r.corpses[slices.Index(all[:], s.death())])
	}
	s.Feet[0], s.Feet[1] = approach(s.Feet[0], height, 3*dt), approach(s.Feet[1], height, 3*dt)
	s.Slope, s.Bank = approach(s.Slope, slope, 5*dt), approach(s.Bank, geom.Heading(geom.Sqrt(1+slope*slope), cant), 240*dt)
	if s.ActionFade == 0 { // the death has the legs to itself
		s.Held, s.Pivot, s.Lift, s.Fore = [2][2]float32{}, [2]float32{}, [2]float32{}, Forefeet{}
	}
}

// findRoom changes a death that would end in a wall, or over a drop, for one that would not.
func (s *State) findRoom(r *Rig, floor turnedGround) {
	all := deaths()
	chosen := slices.Index(all[:], s.death())
	height, slope, cant := floor.plane(corpse{reach: geom.V(0.4, 0.4, 0)})
	// On a slope, the end of a long body may be out of a probe's reach with nothing in its way.
	free := func(end geom.Vec) bool {
		_, found := floor.height(end)
		return found || geom.Abs(height+slope*end.X+cant*end.Y) > 0.9*mostStep
	}
	for n := range all {
		i := (chosen + n) % len(all)
		if one, other := r.corpses[i].ends(); free(one) && free(other) {
			s.Death = all[i]
			return
		}
	}
}

// turnedGround is a Ground along the hips' axes.
type turnedGround struct {
	ground Ground
	yaw    geom.Quat
}

func (g turnedGround) height(at geom.Vec) (float32, bool) {
	return probe(g.ground, g.yaw.Rotate(at).Array().Vec2())
}

// plane returns the height at the origin of the ground under a corpse, and its gradients
// along X and Y. On a steep slope the ends are out of a probe's reach, so it tries nearer.
func (g turnedGround) plane(c corpse) (height, slope, cant float32) {
	for _, share := range [...]float32{0.8, 0.4, 0.15} {
		middle, reach := c.middle.Mul(share), c.reach.Mul(share)
		var h [4]float32
		found := true
		for i, way := range [...]geom.Vec{{X: reach.X}, {X: -reach.X}, {Y: reach.Y}, {Y: -reach.Y}} {
			if found {
				h[i], found = g.height(middle.Add(way))
			}
		}
		if found {
			slope, cant = geom.Clamp((h[0]-h[1])/(2*reach.X), -1, 1), geom.Clamp((h[2]-h[3])/(2*reach.Y), -1, 1)
			height = max(h[0]+h[1], h[2]+h[3])/2 - slope*middle.X - cant*middle.Y
			return geom.Clamp(height, -mostStep, mostStep), slope, cant
		}
	}
	return 0, 0, 0
}

// lay tilts a body, by weight, on to the plane that lieDown found.
func (r *Rig) lay(p body.Pose, s *State, weight float32) {
	if height := (s.Feet[0] + s.Feet[1]) / 2; weight > 0 && (height != 0 || s.Slope != 0 || s.Bank != 0) {
		tilt := geom.Pitch(-geom.Heading(1, s.Slope) * weight).Mul(geom.About(geom.Forward(), s.Bank*weight))
		p.Move(0, tilt, geom.Vec{}, geom.V(0, 0, height*weight))
	}
}
