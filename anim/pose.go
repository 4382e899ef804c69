package anim

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"footfall/anim/internal/body"
	"footfall/anim/internal/fit"
	"footfall/anim/internal/geom"
	"footfall/anim/internal/kernel"
	"footfall/anim/surface"
)

// Matrix is a [12]float32 holding three rows of four, so that
// x' = m[0]*x + m[1]*y + m[2]*z + m[3], and so on. Its methods Point and Vector
// transform a position and a direction.
type Matrix = geom.Matrix

// Capsule is every point within Radius of the line from A to B.
type Capsule struct {
	A, B   mgl32.Vec3
	Radius float32
	Part   Part
}

// Pose is a posed body, and the memory for working it out. The zero Pose is
// ready for Rig.Pose, by one goroutine, with any Rig. What its methods return
// lasts until it is posed again.
type Pose struct {
	rig    *Rig
	locals []kernel.Block
	// total is the weight of the clips added to locals so far, and hips the sum of
	// their yaws times their weights.
	total, hips float32
	world       []Matrix
	// skin and capsules are empty until they are asked for.
	skin     []Matrix
	capsules []Capsule
	tracer   surface.Tracer
	// aim is where a model with no hand points a weapon.
	aim geom.Quat
}

func resize[T any](s []T, n int) []T { return slices.Grow(s[:0], n)[:n] }

func (p *Pose) begin(r *Rig) {
	p.rig, p.total, p.hips = r, 0, 0
	p.locals, p.world = resize(p.locals, len(r.whole)), resize(p.world, len(r.whole)*kernel.Lanes)
	p.skin, p.capsules = slices.Grow(p.skin[:0], r.Bones()), slices.Grow(p.capsules[:0], len(r.hitboxes))
}

// add takes a clip into the weighted mean of those added before.
func (p *Pose) add(c *clip, phase, weight float32) {
	if weight <= 0 {
		return
	}
	if p.total == 0 {
		clear(p.locals)
	}
	p.total, p.hips = p.total+weight, p.hips+weight*c.yaw
	p.cover(c, phase, weight/p.total, p.rig.whole)
}

// cover lays a clip over the joints in mask.
func (p *Pose) cover(c *clip, phase, weight float32, mask []kernel.Row) {
	if weight > 0 && c != nil {
		from, to, f := c.at(phase)
		kernel.Mix(p.locals, from, to, mask, f, weight)
	}
}

// addGait adds a blend space's clips: gaits by Phase, and idles by IdlePhase.
func (p *Pose) addGait(space *blendSpace, s *State, weight float32) {
	phase := func(c *clip) float32 {
		if c.stride > 0 {
			return s.Phase
		}
		return s.IdlePhase
	}
	slower, faster, f := space.at(s.Speed)
	p.add(slower, phase(slower), weight*(1-f))
	p.add(faster, phase(faster), weight*f)
}

// compose takes the mixed clips to model space. The upper body is not attached.
func (p *Pose) compose() body.Pose {
	parents := p.rig.body.Parents
	kernel.Compose(p.world, p.locals)
	p.world[0] = geom.Identity()
	kernel.Gather(p.world[1:], p.world, parents[1:], p.world[1:])
	return body.Pose{Body: p.rig.body, World: p.world[:len(parents)]}
}

// Skin returns the matrices that vertices' Bones index. They include the
// model's scale, so a normal must be normalised after them.
func (p *Pose) Skin() []Matrix {
	if r := p.rig; len(p.skin) == 0 {
		p.skin = p.skin[:r.Bones()]
		kernel.Gather(p.skin, p.world, r.boneJoints, r.inverseBinds)
	}
	return p.skin
}

// Joint returns the position of a joint, from 0 up to the Rig's Joints.
func (p *Pose) Joint(i int) mgl32.Vec3 { return geom.Origin(&p.world[i+1]).Array() }

// Node returns the position of one of the figure's nodes, even one that moves no
// vertex and so is no joint.
func (p *Pose) Node(i int) mgl32.Vec3 {
	n := &p.rig.nodes[i]
	return geom.Apply(&p.world[n.joint], n.offset).Array()
}

// Capsules returns the hitboxes, in the same order for every pose of a Rig.
func (p *Pose) Capsules() []Capsule {
	if len(p.capsules) == 0 {
		for i := range p.rig.hitboxes {
			h := &p.rig.hitboxes[i]
			m := &p.world[h.joint]
			p.capsules = append(p.capsules, Capsule{geom.Apply(m, h.A).Array(), geom.Apply(m, h.B).Array(), h.Radius * geom.Stretch(m), h.part})
		}
	}
	return p.capsules
}

// Ray returns how far along a unit direction the first capsule is met, and its
// part. Where there is none within reach it returns reach and PartNone.
func (p *Pose) Ray(from, direction mgl32.Vec3, reach float32) (float32, Part) {
	nearest, part := float64(reach), PartNone
	for _, c := range p.Capsules() {
		shape := fit.Capsule{A: geom.From(c.A), B: geom.From(c.B), Radius: c.Radius}
		if t := shape.Ray(geom.From(from), geom.From(direction)); t < nearest {
			nearest, part = t, c.Part
		}
	}
	return float32(nearest), part
}

func (s *sphere) place(world []Matrix) (centre geom.Vec, radius float32) {
	m := &world[s.joint]
	return geom.Apply(m, s.centre), s.radius * geom.Stretch(m)
}

// Bounds returns a box round the mesh and the capsules.
func (p *Pose) Bounds() (lo, hi mgl32.Vec3) {
	lo, hi = mgl32.Vec3{farthest, farthest, farthest}, mgl32.Vec3{-farthest, -farthest, -farthest}
	grow := func(centre mgl32.Vec3, radius float32) {
		for k, x := range centre {
			if x-radius < lo[k] {
				lo[k] = x - radius
			}
			if x+radius > hi[k] {
				hi[k] = x + radius
			}
		}
	}
	for i := range p.rig.extents {
		centre, radius := p.rig.extents[i].place(p.world)
		grow(centre.Array(), radius+1e-3)
	}
	for _, c := range p.Capsules() {
		grow(c.A, c.Radius)
		grow(c.B, c.Radius)
	}
	return lo, hi
}

// Hand returns the frame of a prop held in the right hand: the grip at the
// origin, the muzzle along +X and Z up. While Stance is 1 it points along the
// aim, but for recoil.
func (p *Pose) Hand() Matrix {
	m := geom.Mul(&p.world[p.rig.hand], &p.rig.grip)
	if p.rig.hand == 0 {
		return geom.Rigid(p.aim, geom.Vec{}, geom.Origin(&m))
	}
	return m
}
