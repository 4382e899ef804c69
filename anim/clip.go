package anim

import (
	"github.com/go-gl/mathgl/mgl64"

	"footfall/anim/internal/body"
	"footfall/anim/internal/geom"
	"footfall/anim/internal/kernel"
	"footfall/anim/skeleton"
)

// farthest bounds, in metres, where a sound model puts anything.
const farthest = 1e4

// clip is an animation resampled at even steps, ready to mix.
type clip struct {
	// frames holds steps+1 poses of blocks each, so a loop ends on its start.
	frames        []kernel.Block
	steps, blocks int
	seconds       float32
	// A gait has the metres that its cycle covers, and the share of it for
	// which a foot is planted. Other clips have neither.
	stride, duty float32
	// measured is set where the stride is known, and not a guess.
	measured bool
	// yaw is the degrees by which a strafing clip's hips face away from its travel.
	yaw float32
}

// at returns the frames either side of a phase from 0 to 1, and how far it is
// between them.
func (c *clip) at(phase float32) (from, to []kernel.Block, f float32) {
	i := min(int(phase*float32(c.steps)), c.steps-1)
	return c.frames[i*c.blocks:][:c.blocks], c.frames[(i+1)*c.blocks:][:c.blocks], phase*float32(c.steps) - float32(i)
}

// place returns the body as the figure's nodes put it.
func (b *builder) place(worlds []mgl64.Mat4) body.Pose {
	p := body.Pose{Body: b.body, World: make([]Matrix, len(b.body.Nodes))}
	p.World[0] = geom.Identity()
	for joint := 1; joint < len(p.World); joint++ {
		p.World[joint] = geom.Narrow(b.upright.Mul4(worlds[b.body.Nodes[joint]]))
	}
	return p
}

// show returns the body at a phase of a baked clip. It lasts until the next call.
func (b *builder) show(c *clip, phase float32) body.Pose {
	p := &b.scratch
	p.begin(b.Rig)
	p.add(c, phase, 1)
	pose := p.compose()
	pose.Attach(0, 0, 0)
	return pose
}

// bake makes a clip from the body at each phase from 0 to 1.
func (b *builder) bake(steps int, seconds float32, at func(phase float32) body.Pose) *clip {
	blocks := len(b.whole)
	c := &clip{frames: make([]kernel.Block, (steps+1)*blocks), steps: steps, blocks: blocks, seconds: seconds}
	for i := range steps + 1 {
		world := at(float32(i) / float32(steps)).World
		for joint := 1; joint < len(b.body.Parents); joint++ {
			parent := geom.Identity()
			if p := b.body.Parents[joint]; p != 0 {
				parent = geom.Inverse(&world[p])
			}
			local := geom.Mul(&parent, &world[joint])
			b.overflow = b.overflow || !(geom.Origin(&world[joint]).Len() < farthest) ||
				!(geom.Stretch(&world[joint])+geom.Stretch(&local)+geom.Origin(&local).Len() < 1e15)
			block := i*blocks + joint/kernel.Lanes
			store(&c.frames[block], &c.frames[max(block-blocks, block%blocks)], joint%kernel.Lanes, &local)
		}
	}
	return c
}

// store puts a matrix in a lane, with its rotation's sign matching the frame before.
func store(block, before *kernel.Block, lane int, m *Matrix) {
	t := skeleton.Decompose(geom.Widen(m))
	q := mgl64.Vec4{t.Rotation.V[0], t.Rotation.V[1], t.Rotation.V[2], t.Rotation.W}
	var dot float64
	for k, x := range q {
		dot += x * float64(before[kernel.Rotation+k][lane])
	}
	if dot < 0 {
		q = q.Mul(-1)
	}
	for k, x := range q {
		block[kernel.Rotation+k][lane] = float32(x)
	}
	for k := range 3 {
		block[kernel.Translation+k][lane] = float32(t.Translation[k])
		block[kernel.Scale+k][lane] = float32(t.Scale[k])
	}
}

// resample bakes the clip for a role, or returns nil without one.
func (b *builder) resample(role Role) *clip {
	const rate, mostSteps = 30, 120
	c := b.sources[role]
	if c == nil {
		return nil
	}
	steps := int(geom.Clamp(c.seconds*rate+0.5, 1, mostSteps))
	return b.bake(steps, c.seconds, func(phase float32) body.Pose { return b.place(c.at(phase)) })
}

// bakeClips gives each role its clip, or one made from the others.
func (b *builder) bakeClips() {
	for role := RoleIdle; role < roleCount; role++ {
		switch {
		case !role.isGait():
			b.clips[role] = b.resample(role)
		case b.sources[role] != nil && role.way() == ahead:
			b.clips[role] = b.bakeGait(role, b.onTheSpot(role))
		}
	}
	b.makeUpClips()
	b.shoots = b.shoots && b.firesFromAim()
}

func (r Role) isGait() bool { return r.speed() > 0 }

// shift moves a whole body.
func shift(p body.Pose, by geom.Vec) { p.Move(0, geom.Still(), geom.Vec{}, by) }
